//! What a query leaves unspecified, so that two right answers can differ.

use std::collections::HashMap;

use ir::op::{AggregateOp, CollectionOp, LogicOp, TimeOp};
use ir::{Aggregate, Body, ColumnId, ExprKind, ExprRef, FrameUnit, From, Op, Query, Relation, RelationKind, Type};

/// How far a column's values are open. A reason completes the sentence "It ...".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Open {
    #[default]
    No,
    /// The order of its arrays' elements.
    Order,
    Value(&'static str),
}

const CLOCK: Open = Open::Value("reads the clock");
const RANDOM: Open = Open::Value("is random");
const TIES: &str = "depends on the order of tied rows";
const ROW_ORDER: &str = "depends on the order of rows";

#[derive(Clone, Debug, Default)]
pub struct Openness {
    pub columns: Vec<Open>,
    /// Why it is open which rows there are.
    pub rows: Option<&'static str>,
    /// Whether the keys of its `ORDER BY` are open.
    pub order: bool,
}

struct Walker<'w> {
    /// Whether rows tie in the order of a window or of an inner `LIMIT`.
    ties: bool,
    views: &'w HashMap<String, Openness>,
    columns: HashMap<ColumnId, Open>,
    rows: Option<&'static str>,
}

pub fn of(query: &Query<'_>, ties: bool, views: &HashMap<String, Openness>) -> Openness {
    let mut walker = Walker { ties, views, columns: HashMap::new(), rows: None };
    let columns = walker.body(query);
    let order = query.order_by.iter().any(|key| walker.expr(key.value) != Open::No);
    if order && query.limit.is_some() {
        walker.rows = walker.rows.or(Some("depends on an order that is open"));
    }
    Openness { columns, rows: walker.rows, order }
}

/// Whether a window function tells rows apart that its order does not.
pub fn tells_ties_apart(aggregate: &Aggregate<'_>) -> bool {
    use AggregateOp::*;
    aggregate.over.is_some_and(|window| {
        let is_whole = |frame: ir::Frame<'_>| {
            matches!((frame.start, frame.end), (ir::Bound::UnboundedPreceding, ir::Bound::UnboundedFollowing))
        };
        matches!(
            aggregate.op,
            RowNumber | Ntile | Lag | Lead | Nth | First | Last | List | ListWithNulls | ListOrNull | Join
        ) || window.frame.is_some_and(|frame| frame.unit == FrameUnit::Rows && !is_whole(frame))
    })
}

impl Walker<'_> {
    fn define(&mut self, columns: &[ir::Column<'_>], open: &[Open]) {
        self.columns.extend(columns.iter().map(|column| column.id).zip(open.iter().copied()));
    }

    fn inner(&mut self, query: &Query<'_>) -> Vec<Open> {
        let columns = ir::deeper(|| self.body(query));
        if query.limit.is_some() && (self.ties || query.order_by.is_empty()) {
            self.rows =
                self.rows.or(Some(if query.order_by.is_empty() { "has a LIMIT without an order" } else { TIES }));
        }
        columns
    }

    fn body(&mut self, query: &Query<'_>) -> Vec<Open> {
        for cte in query.with {
            let open = self.inner(cte.query);
            self.define(cte.columns, &open);
        }
        let widest = |a: Vec<Open>, b: Vec<Open>| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect();
        let open = match query.body {
            Body::Select(select) => {
                select.from.iter().for_each(|from| self.from(from));
                select.generator().iter().for_each(|relation| self.relation(relation));
                select
                    .filter
                    .into_iter()
                    .chain(select.keys())
                    .chain(select.having)
                    .for_each(|value| self.choose_rows(value));
                select.projections().map(|projection| self.expr(projection.value)).collect()
            }
            Body::SetOperation(first, rest) => {
                let first = self.inner(first);
                rest.iter().fold(first, |open, branch| widest(open, self.inner(branch.query)))
            }
            Body::Values(rows) => rows.iter().fold(vec![Open::No; query.columns.len()], |open, row| {
                widest(open, row.values.iter().map(|value| self.expr(value)).collect())
            }),
            Body::Nested(inner) => self.inner(inner),
        };
        self.define(query.columns, &open);
        open
    }

    fn choose_rows(&mut self, value: ExprRef<'_>) {
        if let Open::Value(reason) = self.expr(value) {
            self.rows = self.rows.or(Some(reason));
        }
    }

    fn from(&mut self, from: &From<'_>) {
        from.relations().for_each(|relation| self.relation(relation));
        from.joins.iter().filter_map(|join| join.condition).for_each(|condition| self.choose_rows(condition));
    }

    fn relation(&mut self, relation: &Relation<'_>) {
        self.rows = self.rows.or(relation.sample.map(|_| "reads a sample"));
        let open = match relation.kind {
            RelationKind::Table(name) if relation.is_view => {
                let view =
                    name.last().and_then(|name| self.views.get(&name.text.to_lowercase())).cloned().unwrap_or_default();
                self.rows = self.rows.or(view.rows);
                view.columns
            }
            RelationKind::Cte(cte) => {
                cte.columns.iter().map(|column| self.columns.get(&column.id).copied().unwrap_or_default()).collect()
            }
            RelationKind::Subquery { query, .. } => self.inner(query),
            RelationKind::Generator(generator) => {
                let open = generator.args.iter().map(|arg| self.expr(arg)).max().filter(|&open| open != Open::Order);
                vec![open.unwrap_or_default(); relation.columns.len()]
            }
            RelationKind::Group(from) => return self.from(&from),
            RelationKind::Pivot(ir::Pivot { input, .. }) | RelationKind::Unpivot(ir::Unpivot { input, .. }) => {
                return self.from(input);
            }
            RelationKind::Table(_) | RelationKind::Range { .. } => return,
        };
        self.define(relation.columns, &open);
    }

    fn expr(&mut self, value: ExprRef<'_>) -> Open {
        use CollectionOp::*;
        let mut inside = Open::No;
        value.for_each_child(|child| inside = inside.max(ir::deeper(|| self.expr(child))));
        let inside = match (inside, value.op()) {
            // Two runs on one day agree on these.
            (CLOCK, _) if matches!(value.ty, Type::Date | Type::Boolean) => Open::No,
            (Open::Order, Some(Op::Collection(Sort { .. } | SortBy | Size { .. } | Contains | Has | HasAlike))) => {
                Open::No
            }
            (Open::Order, Some(Op::Collection(Min | Max | MinOfAll | MaxOfAll | Overlap))) => Open::No,
            (Open::Order, Some(Op::Logic(LogicOp::IsNull | LogicOp::IsNotNull))) => Open::No,
            (Open::Order, op) if !value.ty.is_nested() || op == Some(Slice.into()) => {
                Open::Value("depends on an array's order")
            }
            _ => inside,
        };
        inside.max(match value.kind {
            ExprKind::Column(column) => column.id.and_then(|id| self.columns.get(&id).copied()).unwrap_or_default(),
            ExprKind::Call { op, .. } if op.is_volatile() => RANDOM,
            ExprKind::Call { op: Op::Time(TimeOp::CurrentTimestamp), .. } => CLOCK,
            ExprKind::Call {
                op: Op::Collection(Shuffle | Keys | Values | KeysOrNone | ValuesOrNone | Entries),
                ..
            } => Open::Order,
            ExprKind::Aggregate(aggregate) => self.aggregate(aggregate),
            ExprKind::Subquery(ir::SubqueryKind::Exists, _) => Open::No,
            ExprKind::Subquery(_, query) => self.inner(query).into_iter().max().unwrap_or_default(),
            _ => Open::No,
        })
    }

    fn aggregate(&self, aggregate: &Aggregate<'_>) -> Open {
        use AggregateOp::*;
        let is_ordered =
            !aggregate.within_group.is_empty() || aggregate.over.is_some_and(|window| !window.order_by.is_empty());
        match aggregate.op {
            CountEstimate | PercentileEstimate | RoughPercentile => Open::Value("is an estimate"),
            Set | MultiMap => Open::Order,
            List | ListWithNulls | ListOrNull if !is_ordered => Open::Order,
            First | Last | Join | Mode if !is_ordered => Open::Value(ROW_ORDER),
            MinBy | MaxBy | MaxByNumber if self.ties => Open::Value(TIES),
            _ if self.ties && tells_ties_apart(aggregate) => Open::Value(TIES),
            _ => Open::No,
        }
    }
}
