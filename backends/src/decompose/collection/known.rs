//! Collections whose parts the query spells out. A lambda over one is applied to each part in turn.

use dialects::common::collection::{element as element_type, has_distinct_keys};
use ir::op::AggregateOp;
use ir::op::CollectionOp::*;
use ir::{Assumption, Expr, ExprKind, ExprRef, Literal, Name, Op, Type};

use crate::lower::Lowering;

/// The most elements that are written out in place of a call.
const MOST_ITEMS: usize = 400;
/// In microseconds.
pub const DAY: i64 = ir::op::TimeUnit::Day.size();

/// The elements of an array, if it is known what they are. Such an array is never NULL.
pub fn items<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> Option<Vec<ExprRef<'a>>> {
    if cx.may_open(array) { ir::deeper(|| computed(cx, array)) } else { None }
}

/// Like [`items`], for the expression that is being lowered.
pub fn computed<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> Option<Vec<ExprRef<'a>>> {
    let (arena, element) = (cx.arena, array.ty.element()?);
    let of = |position: usize| items(cx, array.args.get(position)?);
    let padded = |items: &[ExprRef<'a>], index: usize, ty| items.get(index).copied().unwrap_or(arena.null(ty));
    let op = match array.kind {
        ExprKind::Cast { .. } => {
            return Some(of(0)?.into_iter().map(|item| cast_like(cx, array, item, element)).collect());
        }
        ExprKind::Field(name) if array.args[0].ty.element().is_some() => {
            return Some(of(0)?.into_iter().map(|item| member(cx, item, name)).collect());
        }
        ExprKind::Call { op: Op::Collection(op), .. } => op,
        _ => return None,
    };
    let items = match op {
        Array => return Some(array.args.to_vec()),
        Sequence => sequence(cx, array.args)?,
        Repeat => {
            let count = usize::try_from(array.args[1].integer()?).unwrap_or(0);
            (count <= 8 && !array.args[0].traits.has(ir::Traits::VOLATILE)).then(|| vec![array.args[0]; count])?
        }
        Concat => array.args.iter().map(|input| items(cx, input)).collect::<Option<Vec<_>>>()?.concat(),
        Keys | Values => pairs(cx, array.args[0])?.iter().map(|pair| pair[usize::from(op == Values)]).collect(),
        Entries => pairs(cx, array.args[0])?.iter().map(|pair| arena.call(Struct, pair, element)).collect(),
        Transform => {
            let each = |(item, index)| apply(cx, array.args[1], &[item, arena.integer(index)]);
            of(0)?.into_iter().zip(0..).map(each).collect()
        }
        Zip | ZipWith => {
            let inputs = &array.args[..if op == Zip { array.args.len() } else { 2 }];
            let columns = inputs.iter().map(|input| items(cx, input)).collect::<Option<Vec<_>>>()?;
            let each = |index| {
                let values =
                    columns.iter().zip(inputs).map(|(items, input)| padded(items, index, element_type(input.ty)));
                let values = arena.collect(values);
                if op == Zip { arena.call(Struct, values, element) } else { apply(cx, array.args[2], values) }
            };
            (0..columns.iter().map(Vec::len).max()?).map(each).collect()
        }
        _ => return None,
    };
    is_small(&items).then_some(items)
}

/// Whether expressions that lambdas have made are still fit to be written.
pub fn is_small(items: &[ExprRef<'_>]) -> bool {
    items.iter().map(|item| u64::from(item.size)).sum::<u64>() <= 10_000
}

/// The entries of a map, if it is known what they are. No key is repeated.
pub fn pairs<'a>(cx: &Lowering<'a>, map: ExprRef<'a>) -> Option<Vec<[ExprRef<'a>; 2]>> {
    let pairs = if cx.may_open(map) { ir::deeper(|| computed_pairs(cx, map))? } else { return None };
    (map.raises() || has_distinct_keys(&pairs)).then_some(pairs)
}

/// Like [`pairs`], for the expression that is being lowered. A key may be repeated.
pub fn computed_pairs<'a>(cx: &Lowering<'a>, map: ExprRef<'a>) -> Option<Vec<[ExprRef<'a>; 2]>> {
    let Type::Map(&key_type, &value_type) = map.ty else { return None };
    let each = |change: &dyn Fn([ExprRef<'a>; 2]) -> [ExprRef<'a>; 2]| {
        let pairs: Vec<_> = pairs(cx, map.args[0])?.into_iter().map(change).collect();
        is_small(pairs.as_flattened()).then_some(pairs)
    };
    match map.kind {
        ExprKind::Cast { .. } => {
            each(&|[key, value]| [cast_like(cx, map, key, key_type), cast_like(cx, map, value, value_type)])
        }
        _ if map.is(MapConcat) => Some(map.args.iter().map(|map| pairs(cx, map)).collect::<Option<Vec<_>>>()?.concat()),
        _ if map.is(Map) => Some(map.args.as_chunks().0.to_vec()),
        _ if map.is(TransformKeys) => each(&|pair| [apply(cx, map.args[1], &pair), pair[1]]),
        _ if map.is(TransformValues) => each(&|pair| [pair[0], apply(cx, map.args[1], &pair)]),
        _ if map.is(MapFromArrays) => {
            let (keys, values) = (items(cx, map.args[0])?, items(cx, map.args[1])?);
            (keys.len() == values.len()).then(|| keys.into_iter().zip(values).map(Into::into).collect())
        }
        _ if map.is(MapFromEntries) => {
            items(cx, map.args[0])?.iter().map(|entry| <[_; 2]>::try_from(parts(cx, entry)?).ok()).collect()
        }
        _ => None,
    }
}

/// The fields of a struct that the query builds.
pub fn parts<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> Option<Vec<ExprRef<'a>>> {
    if cx.may_open(value) { computed_parts(cx, value) } else { None }
}

pub fn computed_parts<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> Option<Vec<ExprRef<'a>>> {
    match (value.kind, value.ty) {
        (ExprKind::Cast { .. }, Type::Struct(fields)) => {
            let parts = ir::deeper(|| parts(cx, value.args[0]))?;
            Some(parts.into_iter().zip(fields).map(|(part, field)| cast_like(cx, value, part, field.ty)).collect())
        }
        _ => value.is(Struct).then(|| value.args.to_vec()),
    }
}

/// A part of the collection that `cast` converts, converted alike.
pub fn cast_like<'a>(cx: &Lowering<'a>, cast: ExprRef<'a>, part: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    match cast.kind {
        // An implicit cast of an unknown type is left to the target.
        ExprKind::Cast { implicit: false, .. } if part.ty.has_unknown() => {
            cx.arena.alloc(Expr::new(cast.kind, cx.arena.slice(&[part]), ty))
        }
        ExprKind::Cast { on_error, .. } => cx.arena.coerce(part, ty, on_error),
        _ => part,
    }
}

/// Whether an element of the array may be NULL.
pub fn may_hold_null<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> bool {
    let inner = |array| ir::deeper(|| may_hold_null(cx, array));
    let may = match array.kind {
        ExprKind::Call { op: Op::Collection(op), .. } => match op {
            Array => array.args.iter().any(|item| item.nullable),
            Compact | Keys | KeysOrNone | Entries | Sequence | Zip => false,
            Filter if drops_nulls(array.args[1]) => false,
            Sort { .. } | SortBy | Shuffle | Reverse | Slice | Distinct | Filter | Remove | Except | Intersect => {
                inner(array.args[0])
            }
            Concat | Union => array.args.iter().any(|array| inner(array)),
            Transform | ZipWith => array.args[array.args.len() - 1].args[0].nullable,
            Repeat => array.args[0].nullable,
            _ => true,
        },
        // Splitting and matching text gives no NULLs, but for a group that takes no part.
        ExprKind::Call { op: Op::Text(op), .. } => op == ir::op::TextOp::RegexGroups,
        ExprKind::Cast { on_error, .. } => {
            let (from, to) = (element_type(array.args[0].ty), element_type(array.ty));
            inner(array.args[0]) || (on_error != ir::CastError::Raise && !to.is_nested() && ir::cast_may_fail(from, to))
        }
        ExprKind::Aggregate(aggregate) => match aggregate.op {
            AggregateOp::List | AggregateOp::Set => false,
            AggregateOp::ListWithNulls | AggregateOp::ListOrNull => !aggregate.ignore_nulls && array.args[0].nullable,
            _ => true,
        },
        _ => true,
    };
    may && !cx.assumes(Assumption::NoNullElements)
}

/// Whether a filter surely leaves out a NULL element.
fn drops_nulls(lambda: ExprRef<'_>) -> bool {
    use ir::op::LogicOp::{Compare, IsNotNull};
    let ExprKind::Lambda([element, ..]) = lambda.kind else { return false };
    lambda.args[0].conjuncts().iter().any(|test| {
        matches!(test.op(), Some(Op::Logic(IsNotNull | Compare(_))))
            && test.args.iter().any(|side| side.uncoerced().column_id() == Some(element.id))
    })
}

/// Whether a NULL may stand anywhere inside the value.
pub fn may_have_null_part<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> bool {
    let is_open = |part: &ExprRef<'a>| part.nullable || ir::deeper(|| may_have_null_part(cx, part));
    match (value.ty, items(cx, value).or_else(|| parts(cx, value))) {
        (_, Some(parts)) => parts.iter().any(is_open),
        (Type::Array(_), _) => may_hold_null(cx, value) || elements_may_have_null_part(cx, value),
        (ty, _) => ty.is_nested(),
    }
}

/// Whether a NULL may stand inside an element of the array.
pub fn elements_may_have_null_part<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> bool {
    use AggregateOp::{List, ListOrNull, ListWithNulls, Set};
    let collected = array.aggregate().filter(|it| matches!(it.op, List | Set | ListWithNulls | ListOrNull));
    match items(cx, array) {
        _ if !element_type(array.ty).is_nested() => false,
        Some(items) => items.iter().any(|item| may_have_null_part(cx, item)),
        None => collected.is_none() || may_have_null_part(cx, array.args[0]),
    }
}

/// A field of a struct, or of each struct in an array.
pub fn member<'a>(cx: &Lowering<'a>, base: ExprRef<'a>, name: Name<'a>) -> ExprRef<'a> {
    let fields = base.ty.element().unwrap_or(base.ty).fields();
    let position = fields.iter().position(|field| field.name == name);
    if let Some(part) = position.and_then(|position| parts(cx, base)?.get(position).copied()) {
        return part;
    }
    let ty = position.map_or(Type::Unknown, |position| fields[position].ty);
    let ty = if base.ty.element().is_some() { cx.make().array_of(ty) } else { ty };
    cx.arena.alloc(Expr::new(ExprKind::Field(name), cx.arena.slice(&[base]), ty))
}

/// A lambda's body with these values in place of its parameters.
pub fn apply<'a>(cx: &Lowering<'a>, lambda: ExprRef<'a>, values: &[ExprRef<'a>]) -> ExprRef<'a> {
    let ExprKind::Lambda(parameters) = lambda.kind else { return lambda };
    lambda.args[0].rewrite(cx.arena, &mut |node| {
        let position = parameters.iter().position(|parameter| Some(parameter.id) == node.column_id())?;
        values.get(position).copied()
    })
}

fn sequence<'a>(cx: &Lowering<'a>, args: &[ExprRef<'a>]) -> Option<Vec<ExprRef<'a>>> {
    let ty = args[0].ty;
    if let (Some(first), Some(last)) = (args[0].integer(), args[1].integer()) {
        let step = args.get(2).map_or(Some(if first <= last { 1 } else { -1 }), |step| step.integer())?;
        let steps = usize::try_from(last.checked_sub(first)?.checked_div(step)?).ok().filter(|&n| n < MOST_ITEMS)?;
        return Some((0..=steps as i64).map(|n| cx.arena.literal(Literal::Integer(first + n * step), ty)).collect());
    }
    let date = |value: ExprRef<'a>| match value.literal() {
        Some(Literal::Date(date)) => Some(date),
        _ if value.ty == Type::Date && matches!(value.kind, ExprKind::Cast { .. }) => {
            value.args[0].uncoerced().string().filter(|text| text.len() == 10)?.parse().ok()
        }
        _ => None,
    };
    let (first, last): (jiff::civil::Date, _) = (date(args[0])?, date(args[1])?);
    let (months, days) = match args.get(2).map(|step| step.literal()) {
        None => (0, if first <= last { 1 } else { -1 }),
        Some(Some(Literal::Interval(step))) if step.micros % DAY == 0 => {
            (i64::from(step.months), i64::from(step.days) + step.micros / DAY)
        }
        _ => return None,
    };
    let mut dates = Vec::new();
    for n in 0..=MOST_ITEMS as i64 {
        let date = first.checked_add(jiff::Span::new().try_months(n * months).ok()?).ok()?;
        let date = date.checked_add(jiff::Span::new().try_days(n * days).ok()?).ok()?;
        if date < first.min(last) || date > first.max(last) {
            return Some(dates);
        }
        dates.push(cx.arena.literal(Literal::Date(date), ty));
    }
    None
}
