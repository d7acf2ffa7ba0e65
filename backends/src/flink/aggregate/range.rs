//! `RANGE` frames whose bounds are at a distance from the row's key.

use ir::op::{Comparison, LogicOp, TimeOp, TimeUnit};
use ir::*;

use crate::decompose::aggregate::frames::{
    MICROS_PER_DAY, bound, days, days_bound, is_plain, map_offsets, offsets, skips_current_row, whole_bound,
};
use crate::lower::Lowering;

/// The call over frames that Flink gets right, or `None` if its own is one. `over` gives the call over a window.
pub fn adapted<'a>(
    cx: &mut Lowering<'a>,
    window: &Window<'a>,
    frame: Frame<'a>,
    over: impl Fn(Window<'a>) -> ExprRef<'a>,
) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    let [key] = window.order_by else {
        return Err(Code::Invalid.at(window.span, "a range with a distance needs exactly one sort key"));
    };
    if key.value.ty == Type::Date
        && offsets(frame).all(|it| days(it).is_some())
        && offsets(frame).any(|it| it.ty.is_interval())
    {
        let frame = map_offsets(frame, |it, ahead| Ok(whole_bound(arena, days(it).unwrap_or_default(), ahead)))?;
        let window = Window { frame: Some(frame), ..*window };
        if skips_current_row(frame) {
            return Ok(Some(over(window)));
        }
    }
    let over = |value, frame| {
        over(Window { order_by: arena.slice(&[SortKey { value, ..*key }]), frame: Some(frame), ..*window })
    };
    if let Some(calls) = by_months(cx, key, frame, over)? {
        return Ok(Some(calls));
    }
    let (value, frame, changed) = measured(cx, window, key.value, frame)?;
    if !(value.nullable && skips_current_row(frame)) {
        return Ok(changed.then(|| over(value, frame)));
    }
    // Flink stops at a NULL key. Those rows are peers, so their frame reaches no further than each other.
    let peers = map_offsets(frame, |_, _| Ok(Bound::CurrentRow))?;
    let is_null = arena.call(LogicOp::IsNull, &[key.value], Type::Boolean);
    let never_null = beyond_all(arena, value, key.nulls_first != key.descending);
    Ok(Some(arena.case(&[is_null, over(key.value, peers), over(never_null, frame)])))
}

/// A key and a frame in which Flink measures distances rightly, and whether they are other than those given.
/// It subtracts keys in their own type, and fails on timestamps.
fn measured<'a>(
    cx: &Lowering<'a>,
    window: &Window<'a>,
    key: ExprRef<'a>,
    frame: Frame<'a>,
) -> Result<(ExprRef<'a>, Frame<'a>, bool)> {
    let arena = cx.arena;
    if key.ty == Type::Unknown {
        return Err(cx.needs_type(key, "Flink measures a range differently for each type of key"));
    }
    let scale = |ty| if let Type::Decimal(_, scale) = ty { scale } else { 0 };
    let fits = |distance: ExprRef<'a>| match (key.ty, distance.literal()) {
        (Type::Date, Some(Literal::Interval(length))) => length.micros > 0 && !skips_current_row(frame),
        (Type::BigInt, _) => is_plain(distance) && !distance.ty.is_decimal(),
        (Type::Decimal(..), _) => is_plain(distance) && scale(distance.ty) <= scale(key.ty),
        _ => false,
    };
    if offsets(frame).all(fits) {
        return Ok((key, frame, false));
    }
    let refuse = |reason| cx.refuse_at(window.span, "this range", reason);
    let keeps_date = key.ty == Type::Date && !offsets(frame).any(|days| days.folded().is_none_or(|days| days < 0));
    let keeps_date = keeps_date && !skips_current_row(frame);
    let frame = map_offsets(frame, |distance, ahead| match (distance.literal(), distance.folded()) {
        (Some(Literal::Interval(Interval { months: 0, days: 0, micros })), _) if key.ty.is_timestamp() => {
            Ok(whole_bound(arena, micros, ahead))
        }
        (Some(Literal::Interval(_)), _) => {
            Err(refuse("Flink's frames have a fixed length, and this one depends on the calendar"))
        }
        (_, Some(days @ 1..=999_999)) if keeps_date => Ok(days_bound(arena, days, ahead)),
        (_, Some(1..)) if keeps_date => Err(refuse("Flink's intervals have at most six digits of days")),
        (_, Some(whole)) if !key.ty.is_timestamp() => Ok(whole_bound(arena, whole, ahead)),
        _ if fits(distance) || (distance.ty == Type::Unknown && key.ty.is_integer()) => Ok(bound(distance, ahead)),
        _ => Err(refuse("its distance must be a plain constant that the key's type holds")),
    })?;
    let since_epoch = |unit, ty| arena.alloc(arena.call(TimeOp::ToEpoch(unit), &[key], ty).nullable_if(key.nullable));
    let widened = |key| arena.coerce(key, Type::BigInt, CastError::Lenient);
    let key = match key.ty {
        Type::Date if keeps_date => key,
        Type::Date => widened(since_epoch(TimeUnit::Day, Type::Int)),
        ty if ty.is_timestamp() => since_epoch(TimeUnit::Microsecond, Type::BigInt),
        ty if ty.is_integer() => widened(key),
        Type::Decimal(..) => key,
        _ => return Err(refuse("Flink measures ranges only over numbers and dates")),
    };
    Ok((key, frame, true))
}

/// A frame with one bound that is some months away. The key counts every month as 31 days. Where the other month lacks
/// the row's day, the bound is up to three days earlier, and each of those cases gets a frame of its own.
fn by_months<'a>(
    cx: &mut Lowering<'a>,
    key: &SortKey<'a>,
    frame: Frame<'a>,
    over: impl Fn(ExprRef<'a>, Frame<'a>) -> ExprRef<'a>,
) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    let mut distances = offsets(frame).map(Expr::literal);
    let (Some(Some(Literal::Interval(Interval { months: months @ 1..=120_000, days: 0, micros: 0 }))), None) =
        (distances.next(), distances.next())
    else {
        return Ok(None);
    };
    if !key.value.ty.is_datetime() {
        return Ok(None);
    }
    let ahead = [frame.start, frame.end].iter().any(|bound| matches!(bound, Bound::Following(_)));
    let later = ahead != key.descending;
    let date = arena.coerce(key.value, Type::Date, CastError::Lenient);
    let other =
        arena.call(TimeOp::AddMonths, &[date, arena.integer(if later { months } else { -months }.into())], Type::Date);
    let (day, other) = (cx.expr(date)?, cx.expr(other)?);
    let mut place = sql!(cx, "YEAR($0) * 372 + MONTH($0) * 31 + DAYOFMONTH($0)", day)?;
    let mut unit = 1;
    if key.value.ty != Type::Date {
        let since_epoch = |unit, value, ty| arena.call(TimeOp::ToEpoch(unit), &[value], ty);
        let days = cx.expr(since_epoch(TimeUnit::Day, date, Type::Int))?;
        let micros = cx.expr(since_epoch(TimeUnit::Microsecond, key.value, Type::BigInt))?;
        unit = MICROS_PER_DAY;
        place = sql!(cx, "($0 - $1) * $2 + $3", place, days, cx.integer(unit), micros)?;
    }
    let value = cx.opaque(place.typed(Type::BigInt), Type::BigInt);
    let lacking = cx.opaque(sql!(cx, "DAYOFMONTH($0) - DAYOFMONTH($1)", day, other)?.typed(Type::BigInt), Type::BigInt);
    let mut arms = Vec::new();
    for days in [1, 2, 3, 0] {
        let distance = (i64::from(months) * 31 + if later { -days } else { days }) * unit;
        let is_case = [lacking, arena.coerce(arena.integer(days), Type::BigInt, CastError::Lenient)];
        arms.extend((days > 0).then(|| arena.call(LogicOp::Compare(Comparison::Equal), &is_case, Type::Boolean)));
        arms.push(over(value, map_offsets(frame, |_, ahead| Ok(whole_bound(arena, distance, ahead)))?));
    }
    Ok(Some(arena.case(&arms)))
}

/// The key with NULL as a value that is far below, or else far above, all others.
fn beyond_all<'a>(arena: &'a Arena, key: ExprRef<'a>, below: bool) -> ExprRef<'a> {
    const FAR: i64 = 4_000_000_000_000_000_000;
    let sign = if below { -1 } else { 1 };
    let is_narrow = key.uncoerced().ty != Type::BigInt || key.is(TimeOp::ToEpoch(TimeUnit::Microsecond));
    let far = match key.ty {
        Type::BigInt if is_narrow => arena.integer(i64::from(sign) * FAR),
        ty => {
            let scale = if let Type::Decimal(_, scale) = ty { scale } else { 0 };
            arena.literal(Literal::Decimal(i128::from(sign) * 10i128.pow(36)), Type::Decimal(37, scale.min(37)))
        }
    };
    let key = arena.coerce(key, far.ty, CastError::Lenient);
    arena.alloc(arena.call(LogicOp::Coalesce, &[key, far], far.ty).nullable_if(false))
}
