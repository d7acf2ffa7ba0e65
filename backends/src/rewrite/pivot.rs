//! `PIVOT` as filtered aggregates, and `UNPIVOT` as a generator.

use ir::op::{AggregateOp, Comparison, LogicOp};
use ir::*;

use crate::lower::Lowering;

/// The relation as a subquery.
pub fn reshaped<'a>(cx: &mut Lowering<'a>, relation: &'a Relation<'a>) -> Result<&'a Relation<'a>> {
    let arena = cx.arena;
    let (values, select) = match relation.kind {
        RelationKind::Pivot(pivot) => pivoted(arena, pivot),
        RelationKind::Unpivot(unpivot) => unpivoted(arena, unpivot, &relation.columns[unpivot.kept.len()..]),
        _ => return Ok(relation),
    };
    let item =
        |(&value, column): (&ExprRef<'a>, &Column<'a>)| Item::Value(Projection::new(value, arena.copy_column(column)));
    let items = arena.collect(values.iter().zip(relation.columns).map(item));
    let query = arena.alloc(Query::of(arena, Select { items, ..select }, Span::NONE));
    Ok(arena.alloc(Relation { kind: RelationKind::Subquery { query, lateral: false }, span: Span::NONE, ..*relation }))
}

fn pivoted<'a>(arena: &'a Arena, pivot: &Pivot<'a>) -> (Vec<ExprRef<'a>>, Select<'a>) {
    let mut values = pivot.groups.to_vec();
    for value in pivot.values {
        let matches = |(&key, &wanted): (&ExprRef<'a>, &ExprRef<'a>)| match wanted.is_null() {
            true => arena.call(LogicOp::IsNull, &[key], Type::Boolean),
            false => arena.call(LogicOp::Compare(Comparison::Equal), &[key, wanted], Type::Boolean),
        };
        let conditions: Vec<_> = pivot.keys.iter().zip(value.values).map(matches).collect();
        values.extend(
            pivot.aggregates.iter().map(|aggregate| cell(arena, aggregate.value, &conditions, pivot.absent_is_null)),
        );
    }
    let grouping = arena.collect(pivot.groups.iter().map(|&key| Grouping::Key(key)));
    (values, Select { from: Some(pivot.input), grouping: Some(grouping), ..Select::default() })
}

/// `value` over only the rows that meet the conditions.
fn cell<'a>(arena: &'a Arena, value: ExprRef<'a>, conditions: &[ExprRef<'a>], absent_is_null: bool) -> ExprRef<'a> {
    let mut filter = |node: ExprRef<'a>| {
        let aggregate = node.aggregate()?;
        let filter = arena.and(&[conditions, aggregate.filter.as_slice()].concat());
        Some(arena.alloc(node.rebuilt(ExprKind::Aggregate(arena.alloc(Aggregate { filter, ..*aggregate })), node.args)))
    };
    let filtered = value.rewrite(arena, &mut filter);
    match value.aggregate() {
        _ if !absent_is_null => filtered,
        Some(count)
            if count.op == AggregateOp::Count
                && count.filter.is_none()
                && value.args.iter().all(|arg| !arg.nullable) =>
        {
            arena.call(
                LogicOp::NullIf,
                &[filtered, arena.coerce(arena.integer(0), value.ty, CastError::Lenient)],
                value.ty,
            )
        }
        Some(_) if value.nullable => filtered,
        _ => {
            let rows = arena.aggregate(AggregateOp::Count, &[], Type::BigInt).rewrite(arena, &mut filter);
            let none = arena.coerce(arena.integer(0), Type::BigInt, CastError::Lenient);
            arena.case(&[arena.call(LogicOp::Compare(Comparison::Greater), &[rows, none], Type::Boolean), filtered])
        }
    }
}

/// `made` are the label's column and the values' columns.
fn unpivoted<'a>(arena: &'a Arena, unpivot: &Unpivot<'a>, made: &[Column<'a>]) -> (Vec<ExprRef<'a>>, Select<'a>) {
    let cells = unpivot
        .rows
        .iter()
        .flat_map(|row| std::iter::once(arena.string(row.label.text)).chain(row.values.iter().copied()));
    let op = GeneratorOp::Stack { rows: unpivot.rows.len() as u32 };
    let generator = arena.alloc(Generator { op, args: arena.collect(cells), outer: false, span: Span::NONE });
    let view = arena.alloc(Relation::new(RelationKind::Generator(generator), arena.copy_columns(made)));
    let generated: Vec<_> = view.columns.iter().map(|column| arena.reference(column)).collect();
    let present: Vec<_> =
        generated[1..].iter().map(|&value| arena.call(LogicOp::IsNotNull, &[value], Type::Boolean)).collect();
    let filter = (!unpivot.include_nulls).then(|| arena.call(LogicOp::Or, &present, Type::Boolean));
    let select = Select { from: Some(unpivot.input.joined(arena, Join::cross(view))), filter, ..Select::default() };
    ([unpivot.kept, &generated].concat(), select)
}
