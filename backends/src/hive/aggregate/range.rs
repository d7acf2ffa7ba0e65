//! `RANGE` frames whose bounds are at a distance from the row's key. Hive takes whole distances of 32 bits, rounds
//! those between decimals and timestamps, and leaves out the near edge of a range that skips the current row.

use dialects::hive::{HIVE_3, HIVE_4};
use ir::op::{LogicOp, NumberOp, TimeOp, TimeUnit};
use ir::*;

use crate::decompose::aggregate::frames::*;
use crate::decompose::number::{Build, constant, facts};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn over<'a>(
    cx: &mut Lowering<'a>,
    head: Sql<'a>,
    window: &Window<'a>,
    mut key: SortKey<'a>,
    frame: Frame<'a>,
) -> Result<Sql<'a>> {
    let (arena, make, ty) = (cx.arena, Build(cx.arena), key.value.ty);
    let refuse = |cx: &Lowering<'a>, reason| cx.refuse_at(window.span, "this range", reason);
    // Hive 4 gives leading NULLs the whole partition as their range, and its predecessors those that are the greatest.
    let (serves_old, serves_new) = (!cx.since(HIVE_4), cx.since(HIVE_3));
    let is_safe = |nulls_first: bool| !(serves_old && nulls_first == key.descending) && !(serves_new && nulls_first);
    let mut partition_by = window.partition_by;
    if key.value.nullable && !is_safe(key.nulls_first) {
        if reaches_ends(window) != (false, false) {
            return Err(match serves_new && key.nulls_first {
                true => refuse(cx, "Hive 4 mixes NULL keys with others in a range where they come first"),
                false => refuse(cx, "Hive mixes NULL keys with others in a range where NULL is the greatest"),
            });
        }
        // Where both ends are near, it does not matter where the NULLs are.
        if is_safe(!key.nulls_first) {
            key.nulls_first ^= true;
        } else {
            let is_null = arena.call(LogicOp::IsNull, &[key.value], Type::Boolean);
            partition_by = arena.collect(partition_by.iter().copied().chain([is_null]));
        }
    }
    let over = |cx: &mut Lowering<'a>, value, frame| {
        let order_by = arena.slice(&[SortKey { value, ..key }]);
        cx.over(head, &Window { name: None, partition_by, order_by, frame: Some(frame), ..*window })
    };
    let is_final = |distance: ExprRef<'a>| is_plain(distance) && !distance.ty.is_decimal();
    if offsets(frame).all(is_final) && !skips_current_row(frame) && !ty.is_decimal() {
        return over(cx, key.value, frame);
    }
    let whole = |distance: ExprRef<'a>| match ty {
        Type::Date => days(distance),
        Type::Decimal(_, scale) => {
            let (digits, own) = constant::as_exact(distance).filter(|&(_, own)| own <= scale)?;
            constant::rescaled(digits, own, scale)?.try_into().ok()
        }
        _ if ty.is_timestamp() => micros(distance).filter(|it| it % 1_000_000 == 0).map(|it| it / 1_000_000),
        _ => distance.folded(),
    };
    let frame = map_offsets(frame, |distance, ahead| {
        let whole = whole(distance).filter(|whole| whole.unsigned_abs() < 1 << 30);
        Ok(whole_bound(arena, whole.ok_or_else(|| refuse(cx, "Hive's distances are whole numbers"))?, ahead))
    })?;
    let counted = match ty {
        Type::Decimal(..=18, scale) => {
            make.cast(make.by(key.value, NumberOp::Multiply, 10i64.pow(scale.into())), Type::BigInt)
        }
        Type::Decimal(..) => return Err(refuse(cx, "Hive rounds the distance between two decimals")),
        _ if ty.is_timestamp() => arena.coerce(key.value, Type::Double, CastError::Lenient),
        Type::Date if skips_current_row(frame) => arena.call(TimeOp::ToEpoch(TimeUnit::Day), &[key.value], Type::Int),
        _ => key.value,
    };
    if !skips_current_row(frame) {
        return over(cx, counted, frame);
    }
    if !counted.ty.is_integer() || facts::of(cx, counted).magnitude() > 4e18 {
        return Err(refuse(cx, "Hive leaves out the edge that is nearer to the row"));
    }
    // Between doubled keys, the edge can lie where no row does.
    let doubled = make.by(make.cast(counted, Type::BigInt), NumberOp::Multiply, 2);
    let twice = |bound: Bound<'a>, is_start: bool| match bound {
        Bound::Preceding(it) => whole_bound(arena, 2 * it.integer().unwrap_or(1) - i64::from(!is_start), false),
        Bound::Following(it) => whole_bound(arena, 2 * it.integer().unwrap_or(1) - i64::from(is_start), true),
        other => other,
    };
    let near = over(cx, doubled, Frame { start: twice(frame.start, true), end: twice(frame.end, false), ..frame })?;
    if !key.value.nullable {
        return Ok(near);
    }
    let peers = over(cx, key.value, map_offsets(frame, |_, _| Ok(Bound::CurrentRow))?)?;
    let is_null = cx.expr(arena.call(LogicOp::IsNull, &[key.value], Type::Boolean))?;
    Ok(cx.case(false, &[is_null, peers, near]).typed(head.ty))
}
