//! Questions about how a subquery reads the block round it.

use ir::op::{LogicOp, NumberOp};
use ir::*;

/// Whether the column comes from one of these relations. Without a schema only a qualifier can tell.
pub fn provides<'a>(from: &From<'a>, column: &ColumnRef<'a>) -> bool {
    from.relations().any(|relation| match (relation.kind, column.id) {
        (RelationKind::Group(inner), _) => deeper(|| provides(&inner, column)),
        (_, Some(id)) => relation.columns.iter().any(|own| own.id == id),
        (_, None) => column.qualifier.last().is_some_and(|&written| relation.qualifier() == Some(written)),
    })
}

/// Tells a subquery's own columns from those of the relations outside it.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    own: Option<From<'a>>,
    outer: From<'a>,
}

impl<'a> Sides<'a> {
    pub fn new(subquery: &Query<'a>, outer: From<'a>) -> Self {
        Sides { own: subquery.select().and_then(|select| select.from), outer }
    }

    pub fn is_outer(&self, column: &ColumnRef<'a>) -> bool {
        provides(&self.outer, column) && !self.own.is_some_and(|own| provides(&own, column))
    }

    /// Whether the value reads any outer column, and whether it reads any other.
    pub fn read_by(&self, value: ExprRef<'a>) -> (bool, bool) {
        let mut read = [false; 2];
        value.for_each_column(&mut |_, column| read[usize::from(!self.is_outer(column))] = true);
        (read[0], read[1])
    }
}

/// One reference to each column of `outer` that the subquery reads.
pub fn outer_columns<'a>(subquery: &Query<'a>, outer: From<'a>) -> Vec<ExprRef<'a>> {
    let (sides, mut found) = (Sides::new(subquery, outer), Vec::<ExprRef<'a>>::new());
    subquery.for_each_expr(&mut |value| {
        value.for_each_column(&mut |node, column| {
            if sides.is_outer(column) && !found.iter().any(|known| known.same_as(node)) {
                found.push(node);
            }
        });
    });
    found
}

/// How a correlated block is built, as far as planners care.
pub struct Shape {
    /// Only its own `WHERE` reads outer columns, and no subquery there does.
    pub only_filters: bool,
    /// And only to find them equal to columns of its own.
    pub only_matches_columns: bool,
    /// It has `LIMIT` or `OFFSET`.
    pub is_cut: bool,
    /// It aggregates without keys.
    pub is_total: bool,
    /// It has `GROUP BY` or `DISTINCT`.
    pub has_groups: bool,
    pub has_windows: bool,
}

impl Shape {
    /// `None` if the query is no plain block.
    pub fn of<'a>(mut query: &Query<'a>, outer: From<'a>) -> Option<Shape> {
        while let (Body::Nested(inner), false) = (query.body, query.has_tail()) {
            query = inner;
        }
        let (block, sides) = (query.select()?, Sides::new(query, outer));
        let mut only_filters = true;
        query.for_each_expr(&mut |value| {
            only_filters &= match block.filter.is_some_and(|filter| std::ptr::eq(filter, value)) {
                true => subqueries(value).into_iter().all(|inner| !sides.read_by(inner).0),
                false => !sides.read_by(value).0,
            };
        });
        let is_match = |part: ExprRef<'a>| {
            part.is(LogicOp::Compare(op::Comparison::Equal))
                && part.args.iter().all(|key| matches!(key.kind, ExprKind::Column(_)))
        };
        let mut parts = block.filter.iter().flat_map(|filter| filter.conjuncts());
        Some(Shape {
            only_filters,
            only_matches_columns: only_filters && parts.all(|part| !sides.read_by(part).0 || is_match(part)),
            is_cut: query.limit.or(query.offset).is_some(),
            is_total: block.grouping.is_some_and(<[_]>::is_empty),
            has_groups: block.distinct || block.grouping.is_some_and(|keys| !keys.is_empty()),
            has_windows: block.projects(Traits::WINDOW),
        })
    }
}

/// The subqueries in an expression, but not those inside them.
pub fn subqueries(value: ExprRef<'_>) -> Vec<ExprRef<'_>> {
    let mut found = Vec::new();
    value.walk(&mut |node| {
        found.extend(node.subquery().map(|_| node));
        node.traits.has(Traits::SUBQUERY)
    });
    found
}

/// Whether the query's filters leave it no input while the outer column is NULL.
pub fn is_empty_for_null<'a>(query: &Query<'a>, column: ExprRef<'a>) -> bool {
    deeper(|| match query.body {
        Body::Select(select) => {
            let input = select.from.filter(|from| from.joins.is_empty()).map(|from| from.first.kind);
            select.filter.is_some_and(|filter| rejects_null(filter, column))
                || matches!(input, Some(RelationKind::Subquery { query, .. }) if is_empty_for_null(query, column))
        }
        Body::SetOperation(first, rest) => {
            rest.iter().map(|branch| branch.query).chain([first]).all(|query| is_empty_for_null(query, column))
        }
        Body::Nested(inner) => is_empty_for_null(inner, column),
        Body::Values(_) => false,
    })
}

/// Whether the condition cannot be true while the column is NULL.
fn rejects_null<'a>(condition: ExprRef<'a>, column: ExprRef<'a>) -> bool {
    deeper(|| match condition.op() {
        Some(Op::Logic(LogicOp::And)) => condition.args.iter().any(|part| rejects_null(part, column)),
        Some(Op::Logic(LogicOp::Or)) => condition.args.iter().all(|part| rejects_null(part, column)),
        Some(Op::Logic(LogicOp::Between | LogicOp::IsNotNull)) => {
            condition.args.iter().any(|part| is_null_with(part, column))
        }
        _ => is_null_with(condition, column),
    })
}

/// Whether the value is NULL while the column is, as far as its commonest operations show.
fn is_null_with<'a>(value: ExprRef<'a>, column: ExprRef<'a>) -> bool {
    let operands = match value.kind {
        ExprKind::Column(_) => return value.same_as(column),
        ExprKind::Cast { .. } | ExprKind::Field(_) => value.args,
        ExprKind::Call { op, .. } => match op {
            Op::Logic(LogicOp::Compare(_) | LogicOp::Not) | Op::Time(_) => value.args,
            Op::Number(NumberOp::Add | NumberOp::Subtract | NumberOp::Multiply) => value.args,
            Op::Logic(LogicOp::In) | Op::Text(_) => value.args.get(..1).unwrap_or_default(),
            Op::Number(_) if value.args.len() == 1 => value.args,
            _ => &[],
        },
        _ => &[],
    };
    deeper(|| operands.iter().any(|operand| is_null_with(operand, column)))
}
