//! Calls without a clause that the target lacks.

use ir::op::AggregateOp::{self, *};
use ir::op::{CollectionOp, Comparison, NumberOp};
use ir::*;

use super::frames::constant;
use super::{Rows, SIZE, all_present, changed, count_is, decompose, field, masked, tuple};
use crate::lower::Lowering;

/// Whether `WITHIN GROUP` has a say in the result.
pub fn is_order_sensitive(op: AggregateOp) -> bool {
    let is_list = matches!(op, ListWithNulls | ListOrNull | Join | Map | MultiMap);
    is_list || matches!(op, First | Last | Mode | ContinuousPercentile | DiscretePercentile | Own(_))
}

/// The call without a `WITHIN GROUP` that has no say, or `None` if it has none.
pub fn without_needless_order<'a>(
    arena: &'a Arena,
    aggregate: &Aggregate<'a>,
    call: ExprRef<'a>,
) -> Option<ExprRef<'a>> {
    let is_needless = !aggregate.within_group.is_empty() && !is_order_sensitive(aggregate.op);
    is_needless.then(|| changed(arena, call, Aggregate { within_group: &[], ..*aggregate }, call.args))
}

/// The call without `FILTER`: what it would skip becomes NULL in the other rows.
pub fn unfiltered<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, filter) = (cx.arena, aggregate.filter);
    let plain = Aggregate { filter: None, ..*aggregate };
    let masking = |position: usize| {
        let mask = |(at, &arg): (usize, &ExprRef<'a>)| {
            if at == position { masked_under_casts(arena, filter, arg) } else { arg }
        };
        changed(arena, call, plain, arena.collect(call.args.iter().enumerate().map(mask)))
    };
    Ok(match (aggregate.op, call.args) {
        (Count, []) => changed(arena, call, plain, &[masked(arena, filter, arena.integer(1))]),
        (MinBy | MaxBy | MaxByNumber, _) => masking(1),
        (ContinuousPercentile | DiscretePercentile, _) => {
            let keys =
                aggregate.within_group.iter().map(|key| SortKey { value: masked(arena, filter, key.value), ..*key });
            changed(arena, call, Aggregate { within_group: arena.collect(keys), ..plain }, call.args)
        }
        (First | Last, [value]) if !aggregate.ignore_nulls && aggregate.within_group.is_empty() => {
            let boxed = masked(arena, filter, tuple(arena, &[value]));
            let head = Aggregate { ignore_nulls: true, ..Aggregate::plain(aggregate.op) };
            field(arena, Rows::of(&plain).build(arena, head, &[boxed], boxed.ty), 0)
        }
        (First | Last | ListWithNulls | ListOrNull, _) if !aggregate.ignore_nulls => {
            decompose(cx, aggregate, call)?.ok_or_else(|| cx.refuse(call, "it takes no `FILTER` here"))?
        }
        (Own(_), _) | (_, []) => return Err(cx.refuse(call, "it takes no `FILTER` here")),
        _ => masking(0),
    })
}

/// Keeps a widening outside, where the target may do it unasked.
fn masked_under_casts<'a>(arena: &'a Arena, condition: Option<ExprRef<'a>>, value: ExprRef<'a>) -> ExprRef<'a> {
    arena.coerce(masked(arena, condition, value.unwidened()), value.ty, CastError::Lenient)
}

/// A window function with `DISTINCT`, from the set of the frame's values.
pub fn over_distinct<'a>(cx: &Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, rows) = (cx.arena, Rows::of(aggregate).distinct(true));
    let value = match call.args {
        [value] => value,
        values => masked(arena, all_present(cx, values), tuple(arena, values)),
    };
    let set = rows.list(arena, value, &[], true);
    let size = arena.alloc(arena.call(SIZE, &[set], Type::Int).nullable_if(false));
    let sum = |ty: Type<'a>| {
        let parameters = [("total", ty), ("x", value.ty)].map(|(name, ty)| arena.column(Name::new(name), ty, true));
        let terms = parameters.each_ref().map(|it| arena.coerce(arena.reference(it), ty, CastError::Lenient));
        let step = arena.slice(&[arena.call(NumberOp::Add, &terms, ty)]);
        let step = arena.alloc(Expr::new(ExprKind::Lambda(arena.slice(&parameters)), step, ty));
        let zero = arena.coerce(arena.integer(0), ty, CastError::Lenient);
        arena.call(CollectionOp::Reduce, &[set, zero, step], ty)
    };
    Ok(match (aggregate.op, call.ty) {
        (Count, _) => arena.coerce(size, call.ty, CastError::Lenient),
        (List | Set, _) => set,
        (Sum, ty) if ty.is_numeric() => arena.case(&[count_is(arena, size, Comparison::Greater, 0), sum(ty)]),
        (Average, ty @ Type::Double) => {
            arena.call(NumberOp::Divide, &[sum(ty), arena.coerce(size, ty, CastError::Lenient)], ty)
        }
        _ if !super::drops_repeats(aggregate) => {
            changed(arena, call, Aggregate { distinct: false, ..*aggregate }, call.args)
        }
        _ => return Err(cx.refuse(call, format!("{} takes no `DISTINCT` in a window function", cx.dialect.engine))),
    })
}

/// `Lag`, `Lead`, `Nth` or `Ntile` with its number as a constant that is not negative, or `None` if it is one.
pub fn with_plain_offset<'a>(
    cx: &Lowering<'a>,
    aggregate: &Aggregate<'a>,
    call: ExprRef<'a>,
) -> Result<Option<ExprRef<'a>>> {
    let position = usize::from(aggregate.op != Ntile);
    let is_plain = |it: ExprRef<'a>| match it.kind {
        ExprKind::Literal(Literal::Integer(rows)) => rows >= 0 && it.ty == Type::Int,
        _ => matches!(it.uncoerced().kind, ExprKind::Template { quoted: false, .. }),
    };
    let counts_rows = matches!(aggregate.op, Lag | Lead | Nth | Ntile);
    let Some(&written) = call.args.get(position).filter(|it| counts_rows && !is_plain(it)) else { return Ok(None) };
    let rows = constant(cx, written)?;
    let op = match aggregate.op {
        Lag if rows < 0 => Lead,
        Lead if rows < 0 => Lag,
        op => op,
    };
    let mut args = call.args.to_vec();
    args[position] = cx.arena.integer(rows.abs().min(i32::MAX.into()));
    Ok(Some(changed(cx.arena, call, Aggregate { op, ..*aggregate }, &args)))
}
