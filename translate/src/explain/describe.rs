//! Walks a statement's IR into a list of nodes.

use ir::*;

use super::Node;
use crate::script::Step;

/// Aliases share their values, so a short statement can stand for a huge tree.
const MAX_NODES: usize = 5_000_000;

pub fn describe(step: &Step<'_>, statement: &Statement<'_>, nodes: &mut Vec<Node>) -> Result<()> {
    let first = nodes.len();
    let mut walk = Walk { step, nodes, depth: 0, room: MAX_NODES };
    walk.statement(statement);
    if walk.room > 0 {
        return Ok(());
    }
    nodes.truncate(first);
    Err(Code::Limit.at(statement.span, format!("this statement's IR has more than {MAX_NODES} nodes")))
}

struct Walk<'w> {
    step: &'w Step<'w>,
    nodes: &'w mut Vec<Node>,
    depth: usize,
    room: usize,
}

fn dotted(name: &[Name<'_>]) -> String {
    name.iter().map(|part| part.text).collect::<Vec<_>>().join(".")
}

fn lower_case(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn numbered(column: &Column<'_>) -> String {
    format!("{}#{}", if column.is_rest() { "*" } else { column.name.text }, column.id.0)
}

impl Walk<'_> {
    fn add(&mut self, node: Node, span: Span, children: impl FnOnce(&mut Self)) {
        if self.room == 0 {
            return;
        }
        self.room -= 1;
        self.nodes.push(Node { depth: self.depth, span: (!span.is_none()).then(|| self.step.locate(span)), ..node });
        self.depth += 1;
        deeper(|| children(self));
        self.depth -= 1;
    }

    fn node(&mut self, kind: &'static str, detail: impl Into<String>, span: Span, children: impl FnOnce(&mut Self)) {
        self.add(Node { kind, detail: detail.into(), ..Node::default() }, span, children);
    }

    fn column(&mut self, kind: &'static str, column: &Column<'_>, span: Span, children: impl FnOnce(&mut Self)) {
        let (ty, nullable) = (Some(column.ty.to_string()), Some(column.nullable));
        self.add(Node { kind, detail: numbered(column), ty, nullable, ..Node::default() }, span, children);
    }

    fn columns(&mut self, kind: &'static str, columns: &[Column<'_>]) {
        columns.iter().for_each(|column| self.column(kind, column, Span::NONE, |_| {}));
    }

    /// A clause, if it has any values.
    fn clause(&mut self, kind: &'static str, values: &[ExprRef<'_>]) {
        if !values.is_empty() {
            self.node(kind, "", Span::NONE, |walk| values.iter().for_each(|value| walk.expr(value)));
        }
    }

    fn sort(&mut self, kind: &'static str, keys: &[SortKey<'_>]) {
        for key in keys {
            let (direction, nulls) =
                (if key.descending { "desc" } else { "asc" }, if key.nulls_first { "first" } else { "last" });
            self.node(kind, format!("{direction} nulls {nulls}"), key.span, |walk| walk.expr(key.value));
        }
    }

    fn statement(&mut self, &Statement { kind, span }: &Statement<'_>) {
        match kind {
            StatementKind::Query(query) => self.query(query),
            StatementKind::CreateView(view) => self.node("create view", dotted(view.name), span, |walk| {
                walk.columns("yields", view.columns);
                walk.query(view.query);
            }),
            StatementKind::CreateTable(table) => self.node("create table", dotted(table.name), span, |walk| {
                for column in table.columns {
                    let (detail, ty) = (column.name.to_string(), Some(column.ty.to_string()));
                    walk.add(
                        Node { kind: "declares", detail, ty, nullable: Some(column.nullable), ..Node::default() },
                        column.span,
                        |_| {},
                    );
                }
            }),
            StatementKind::Drop { name, .. } => self.node("drop", dotted(name), span, |_| {}),
            StatementKind::Use(name) => self.node("use", dotted(name), span, |_| {}),
            StatementKind::Set(setting) => {
                self.node("set", format!("{} ({})", setting.key, lower_case(setting.effect)), span, |_| {})
            }
            StatementKind::Tuning { .. } => self.node("tuning", "", span, |_| {}),
        }
    }

    fn query(&mut self, query: &Query<'_>) {
        self.node("query", "", query.span, |walk| {
            for cte in query.with {
                walk.node("with", cte.name.text, cte.span, |walk| walk.query(cte.query));
            }
            if query.select().is_none() {
                walk.columns("output", query.columns);
            }
            match query.body {
                Body::Select(select) => walk.select(select),
                Body::SetOperation(first, rest) => {
                    walk.query(first);
                    for branch in rest {
                        let kind = ["union", "intersect", "except"][branch.operator as usize];
                        walk.node(kind, if branch.all { "all" } else { "distinct" }, branch.span, |walk| {
                            walk.query(branch.query)
                        });
                    }
                }
                Body::Values(rows) => rows.iter().for_each(|row| walk.clause("row", row.values)),
                Body::Nested(inner) => walk.query(inner),
            }
            walk.sort("order by", query.order_by);
            if let Some(distribution) = query.distribution {
                walk.clause("distribute by", distribution.distribute_by);
                walk.sort("sort by", distribution.sort_by);
            }
            walk.clause("limit", query.limit.as_slice());
            walk.clause("offset", query.offset.as_slice());
        });
    }

    fn select(&mut self, select: &Select<'_>) {
        for hint in select.hints {
            self.node("hint", format!("{}({})", hint.name, hint.args.join(", ")), hint.span, |_| {});
        }
        if let Some(from) = select.from {
            self.node("from", "", select.clauses.from, |walk| walk.from(&from));
        }
        self.clause("where", select.filter.as_slice());
        if let Some(grouping) = select.grouping {
            self.groupings("group by", grouping);
        }
        self.clause("having", select.having.as_slice());
        select.generator().inspect(|relation| self.relation(relation));
        if select.distinct {
            self.node("distinct", "", Span::NONE, |_| {});
        }
        for projection in select.projections() {
            self.column("output", &projection.column, projection.span, |walk| walk.expr(projection.value));
        }
    }

    fn groupings(&mut self, kind: &'static str, items: &[Grouping<'_>]) {
        self.node(kind, "", Span::NONE, |walk| {
            for item in items {
                match *item {
                    Grouping::Key(key) => walk.expr(key),
                    Grouping::Set(keys) => {
                        walk.node("set", "", Span::NONE, |walk| keys.iter().for_each(|key| walk.expr(key)))
                    }
                    Grouping::Rollup(items) => walk.groupings("rollup", items),
                    Grouping::Cube(items) => walk.groupings("cube", items),
                    Grouping::Sets(items) => walk.groupings("grouping sets", items),
                }
            }
        });
    }

    fn from(&mut self, from: &From<'_>) {
        self.relation(from.first);
        for join in from.joins {
            self.node("join", lower_case(join.kind), join.span, |walk| {
                walk.relation(join.right);
                walk.clause("on", join.condition.as_slice());
            });
        }
    }

    fn relation(&mut self, relation: &Relation<'_>) {
        let (kind, name) = match relation.kind {
            RelationKind::Table(name) => ("table", dotted(name)),
            RelationKind::Cte(cte) => ("cte", cte.name.to_string()),
            RelationKind::Subquery { lateral, .. } => ("subquery", if lateral { "lateral" } else { "" }.to_owned()),
            RelationKind::Generator(generator) => {
                ("generator", format!("{:?}{}", generator.op, if generator.outer { " outer" } else { "" }))
            }
            RelationKind::Range { start, end, step } => ("range", format!("{start} to {end} by {step}")),
            RelationKind::Group(_) => ("joins", String::new()),
            RelationKind::Pivot(_) => ("pivot", String::new()),
            RelationKind::Unpivot(_) => ("unpivot", String::new()),
        };
        let alias = relation.alias.map(|alias| format!(" as {alias}")).unwrap_or_default();
        self.node(kind, (name + &alias).trim_start(), relation.span, |walk| {
            walk.columns("yields", relation.columns);
            match relation.kind {
                RelationKind::Subquery { query, .. } => walk.query(query),
                RelationKind::Generator(generator) => walk.clause("arguments", generator.args),
                RelationKind::Group(from) => walk.from(&from),
                RelationKind::Pivot(pivot) => {
                    walk.from(&pivot.input);
                    walk.clause("group by", pivot.groups);
                    walk.clause("aggregates", &pivot.aggregates.iter().map(|item| item.value).collect::<Vec<_>>());
                    walk.clause("for", pivot.keys);
                    pivot.values.iter().for_each(|value| walk.clause("value", value.values));
                }
                RelationKind::Unpivot(unpivot) => {
                    walk.from(&unpivot.input);
                    unpivot.rows.iter().for_each(|row| walk.clause("row", row.values));
                }
                RelationKind::Table(_) | RelationKind::Cte(_) | RelationKind::Range { .. } => {}
            }
            match relation.sample {
                Some(Sample::Percent(percent)) => walk.node("sample", format!("{percent}%"), Span::NONE, |_| {}),
                Some(Sample::Rows(rows)) => walk.clause("sample", &[rows]),
                None => {}
            }
        });
    }

    fn expr(&mut self, expr: ExprRef<'_>) {
        let failing = |on_error| {
            if on_error == OnError::Lenient { String::new() } else { format!(", on error {}", lower_case(on_error)) }
        };
        let (kind, detail) = match expr.kind {
            ExprKind::Literal(value) => ("literal", literal(value, expr.ty)),
            ExprKind::Pattern(pattern) => ("pattern", format!("{pattern:?}")),
            ExprKind::Template { text, .. } => ("template", text.to_owned()),
            ExprKind::Column(column) => {
                let name = if column.name.text == Column::REST { "*" } else { column.name.text };
                ("column", column.id.map_or_else(|| name.to_owned(), |id| format!("{name}#{}", id.0)))
            }
            ExprKind::Call { op, on_error, .. } => ("call", format!("{op:?}{}", failing(on_error))),
            ExprKind::Cast { implicit, on_error } => {
                (if implicit { "implicit cast" } else { "cast" }, lower_case(on_error))
            }
            ExprKind::Field(name) => ("field", name.to_string()),
            ExprKind::Case { operand } => ("case", if operand { "of a value" } else { "" }.to_owned()),
            ExprKind::Aggregate(call) => {
                let (distinct, nulls) = (
                    if call.distinct { ", distinct" } else { "" },
                    if call.ignore_nulls { ", ignoring nulls" } else { "" },
                );
                (
                    if call.over.is_some() { "window" } else { "aggregate" },
                    format!("{:?}{distinct}{nulls}{}", call.op, failing(call.on_error)),
                )
            }
            ExprKind::Subquery(kind, _) => ("subquery", lower_case(kind)),
            ExprKind::Lambda(parameters) => ("lambda", parameters.iter().map(numbered).collect::<Vec<_>>().join(", ")),
        };
        let node =
            Node { kind, detail, ty: Some(expr.ty.to_string()), nullable: Some(expr.nullable), ..Node::default() };
        self.add(node, expr.place(), |walk| {
            expr.args.iter().for_each(|arg| walk.expr(arg));
            match expr.kind {
                ExprKind::Aggregate(aggregate) => walk.aggregate_clauses(aggregate),
                ExprKind::Subquery(_, query) => walk.query(query),
                _ => {}
            }
        });
    }

    fn aggregate_clauses(&mut self, aggregate: &Aggregate<'_>) {
        self.clause("filter", aggregate.filter.as_slice());
        self.sort("within group", aggregate.within_group);
        let Some(window) = aggregate.over else { return };
        self.clause("partition by", window.partition_by);
        self.sort("order by", window.order_by);
        let Some(frame) = window.frame else { return };
        self.node("frame", lower_case(frame.unit), Span::NONE, |walk| {
            for bound in [frame.start, frame.end] {
                match bound {
                    Bound::Preceding(distance) => walk.clause("preceding", &[distance]),
                    Bound::Following(distance) => walk.clause("following", &[distance]),
                    Bound::UnboundedPreceding => walk.node("preceding", "unbounded", Span::NONE, |_| {}),
                    Bound::UnboundedFollowing => walk.node("following", "unbounded", Span::NONE, |_| {}),
                    Bound::CurrentRow => walk.node("current row", "", Span::NONE, |_| {}),
                }
            }
        });
    }
}

fn literal(value: Literal<'_>, ty: Type<'_>) -> String {
    match (value, ty) {
        (Literal::Null, _) => "NULL".to_owned(),
        (Literal::Boolean(truth), _) => truth.to_string(),
        (Literal::Integer(number), _) => number.to_string(),
        (Literal::Decimal(digits), Type::Decimal(_, scale)) => decimal_text(digits, scale),
        (Literal::Float(number), _) => format!("{number:?}"),
        (Literal::String(text), _) => format!("{text:?}"),
        (Literal::Date(date), _) => date.to_string(),
        (Literal::Timestamp(time), _) => time.to_string(),
        (other, _) => format!("{other:?}"),
    }
}
