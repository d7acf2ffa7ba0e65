//! Where a collection comes from, which decides what Flink can do with it.
//!
//! Flink types the elements of `ARRAY[1, 2]` as `NOT NULL`, and those of `ARRAY['a']` as `CHAR(1)`. A subscript past
//! the end then gives -1 or `''`, and functions reject or misread other values. A subscript of a map that
//! `MAP_UNION` or `MAP_FROM_ARRAYS` made fails the job. All of this survives subqueries.

use ir::op::CollectionOp::*;
use ir::op::LogicOp;
use ir::{Body, CaseParts, ColumnId, ExprKind, ExprRef, From, Op, Query, Relation, RelationKind, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

/// Lowers an array so that its type has room for NULL and for every value of the element type.
pub fn roomy<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(array)?;
    if array.ty.has_unknown() || is_ordinary(cx, array) { Ok(sql) } else { cx.plain_cast(sql, array.ty) }
}

/// Whether a collection surely behaves like a table's column.
pub fn is_ordinary<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> bool {
    Trace { steps_left: 200 }.value(cx.block().and_then(|block| block.from), value)
}

struct Trace {
    steps_left: u32,
}

impl Trace {
    fn value<'a>(&mut self, from: Option<From<'a>>, value: ExprRef<'a>) -> bool {
        let Some(left) = self.steps_left.checked_sub(1) else { return false };
        self.steps_left = left;
        let is_map = matches!(value.ty, Type::Map(..));
        match value.kind {
            ExprKind::Column(column) => column.id.is_none_or(|id| from.is_some_and(|from| self.column(from, id))),
            ExprKind::Field(_) | ExprKind::Cast { .. } => self.value(from, value.args[0]),
            ExprKind::Case { operand } => {
                let case = CaseParts::new(value.args, operand);
                let results: Vec<_> = case.results().collect();
                self.alternatives(from, &results, is_map)
            }
            ExprKind::Call { op, .. } => match op {
                Op::Logic(LogicOp::Coalesce) | Op::Collection(Concat) => self.alternatives(from, value.args, is_map),
                Op::Logic(LogicOp::If) => self.alternatives(from, &value.args[1..], is_map),
                Op::Text(_) | Op::Json(_) => value.ty.element().is_some() && !value.is_constant(),
                Op::Collection(Map) => value.args.is_empty(),
                Op::Collection(TextToMap) => value.raises(),
                Op::Collection(Append | Prepend | Insert | Remove | Union | Intersect | Except) => true,
                Op::Collection(
                    Element(_) | Lookup | Sort { .. } | Reverse | Slice | Compact | Distinct | Filter | Keys | Values,
                ) => self.value(from, value.args[0]),
                _ => false,
            },
            _ => false,
        }
    }

    /// One roomy alternative widens the type of all, but a map may be any of them.
    fn alternatives<'a>(&mut self, from: Option<From<'a>>, values: &[ExprRef<'a>], is_map: bool) -> bool {
        let mut answers = values.iter().filter(|value| !value.is_null()).map(|value| self.value(from, value));
        if is_map { answers.all(|ordinary| ordinary) } else { answers.any(|ordinary| ordinary) }
    }

    fn column(&mut self, from: From<'_>, id: ColumnId) -> bool {
        from.relations().any(|relation| self.relation(relation, id))
    }

    fn relation(&mut self, relation: &Relation<'_>, id: ColumnId) -> bool {
        match (relation.kind, relation.columns.iter().position(|column| column.id == id)) {
            (RelationKind::Group(from), _) => self.column(from, id),
            (RelationKind::Table(_), Some(_)) => !relation.is_view,
            (RelationKind::Cte(cte), Some(position)) => self.output(cte.query, position),
            (RelationKind::Subquery { query, .. }, Some(position)) => self.output(query, position),
            _ => false,
        }
    }

    fn output(&mut self, query: &Query<'_>, position: usize) -> bool {
        match query.body {
            Body::Select(select) => {
                select.projections().nth(position).is_some_and(|item| self.value(select.from, item.value))
            }
            Body::SetOperation(first, rest) => {
                self.output(first, position) && rest.iter().all(|branch| self.output(branch.query, position))
            }
            Body::Nested(query) => self.output(query, position),
            Body::Values(_) => false,
        }
    }
}
