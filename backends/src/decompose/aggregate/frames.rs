//! Windows and their frames.

use ir::op::{AggregateOp, CollectionOp, TimeUnit};
use ir::*;

use crate::lower::Lowering;

pub const MICROS_PER_DAY: i64 = TimeUnit::Day.size();

pub fn window<'a>(partition_by: &'a [ExprRef<'a>], order_by: &'a [SortKey<'a>]) -> Window<'a> {
    Window { name: None, partition_by, order_by, frame: None, span: Span::NONE }
}

/// All of the partition's rows, in the window's order.
pub fn whole_partition<'a>(window: &Window<'a>) -> Window<'a> {
    let (start, end) = (Bound::UnboundedPreceding, Bound::UnboundedFollowing);
    Window { name: None, frame: Some(Frame { unit: FrameUnit::Rows, start, end, short: false }), ..*window }
}

/// Whether the frame always starts at the partition's first row, and whether it always ends at its last.
pub fn reaches_ends(window: &Window<'_>) -> (bool, bool) {
    window.frame.map_or((true, window.order_by.is_empty()), |frame| {
        (matches!(frame.start, Bound::UnboundedPreceding), matches!(frame.end, Bound::UnboundedFollowing))
    })
}

pub fn ascending(value: ExprRef<'_>) -> SortKey<'_> {
    SortKey { value, descending: false, nulls_first: true, span: Span::NONE }
}

pub fn offsets(frame: Frame<'_>) -> impl Iterator<Item = ExprRef<'_>> {
    [frame.start, frame.end].into_iter().filter_map(|bound| match bound {
        Bound::Preceding(distance) | Bound::Following(distance) => Some(distance),
        _ => None,
    })
}

pub fn has_offsets(frame: Frame<'_>) -> bool {
    offsets(frame).next().is_some()
}

/// Whether a distance is one token, and a positive one if its value is known.
pub fn is_plain(distance: ExprRef<'_>) -> bool {
    match distance.kind {
        ExprKind::Literal(Literal::Integer(value)) => value > 0 && distance.ty.integer_bits() >= Some(32),
        ExprKind::Literal(Literal::Decimal(digits)) => digits > 0,
        kind => matches!(kind, ExprKind::Template { quoted: false, .. }),
    }
}

/// `map` gets each distance, and whether it lies ahead.
pub fn map_offsets<'a>(frame: Frame<'a>, map: impl Fn(ExprRef<'a>, bool) -> Result<Bound<'a>>) -> Result<Frame<'a>> {
    let bound = |bound| match bound {
        Bound::Preceding(distance) => map(distance, false),
        Bound::Following(distance) => map(distance, true),
        other => Ok(other),
    };
    Ok(Frame { start: bound(frame.start)?, end: bound(frame.end)?, ..frame })
}

pub fn bound(distance: ExprRef<'_>, ahead: bool) -> Bound<'_> {
    if ahead { Bound::Following(distance) } else { Bound::Preceding(distance) }
}

pub fn whole_bound(arena: &Arena, distance: i64, ahead: bool) -> Bound<'_> {
    match distance {
        0 => Bound::CurrentRow,
        _ => bound(arena.integer(distance.saturating_abs()), ahead == (distance > 0)),
    }
}

pub fn skips_current_row(frame: Frame<'_>) -> bool {
    matches!(frame.start, Bound::Following(_)) || matches!(frame.end, Bound::Preceding(_))
}

/// The value of an offset or a position.
pub fn constant<'a>(cx: &Lowering<'a>, number: ExprRef<'a>) -> Result<i64> {
    let value = number.folded().filter(|&value| i32::try_from(value).is_ok());
    value.ok_or_else(|| cx.refuse_at(number.span, "this number of rows", "it must be written as a plain number"))
}

/// The call over another window.
pub fn over<'a>(arena: &'a Arena, aggregate: &Aggregate<'a>, call: ExprRef<'a>, window: Window<'a>) -> ExprRef<'a> {
    let over = Some(arena.alloc(Window { name: None, ..window }));
    super::changed(arena, call, Aggregate { over, ..*aggregate }, call.args)
}

/// The window without what only some engines take: a frame that the function ignores, and distances in rows that are
/// not plain positive numbers. `None` if it has neither.
pub fn standard<'a>(cx: &Lowering<'a>, op: AggregateOp, window: &Window<'a>) -> Result<Option<Window<'a>>> {
    let frame = match window.frame {
        Some(_) if op.needs_window() && op != AggregateOp::Nth => None,
        Some(frame) if frame.unit == FrameUnit::Rows && !offsets(frame).all(is_plain) => {
            Some(map_offsets(frame, |rows, ahead| Ok(whole_bound(cx.arena, constant(cx, rows)?, ahead)))?)
        }
        _ => return Ok(None),
    };
    Ok(Some(Window { frame, ..*window }))
}

/// The window with a constant key, for a function that the target takes only with `ORDER BY`.
pub fn with_any_order<'a>(arena: &'a Arena, window: &Window<'a>) -> Window<'a> {
    Window { order_by: arena.slice(&[ascending(arena.boolean(true))]), ..*window }
}

/// The one key of a range whose bounds are at a distance, and the frame.
pub fn measured_range<'a>(window: &Window<'a>) -> Option<(SortKey<'a>, Frame<'a>)> {
    let frame = window.frame.filter(|&frame| frame.unit == FrameUnit::Range && has_offsets(frame))?;
    if let [key] = window.order_by { Some((*key, frame)) } else { None }
}

/// The length of a constant interval that has no months.
pub fn micros(distance: ExprRef<'_>) -> Option<i64> {
    match distance.literal()? {
        Literal::Interval(Interval { months: 0, days, micros }) => {
            i64::from(days).checked_mul(MICROS_PER_DAY)?.checked_add(micros)
        }
        _ => None,
    }
}

/// A distance between dates in days.
pub fn days(distance: ExprRef<'_>) -> Option<i64> {
    let whole = |micros: i64| (micros % MICROS_PER_DAY == 0).then_some(micros / MICROS_PER_DAY);
    distance.folded().or_else(|| whole(micros(distance)?))
}

/// Like [`whole_bound`], as an interval of days.
pub fn days_bound(arena: &Arena, days: i64, ahead: bool) -> Bound<'_> {
    let micros = days.saturating_abs().saturating_mul(MICROS_PER_DAY);
    let length = Literal::Interval(Interval { micros, ..Interval::default() });
    match days {
        0 => Bound::CurrentRow,
        _ => bound(arena.literal(length, Type::Interval(IntervalUnit::Day, IntervalUnit::Day)), ahead == (days > 0)),
    }
}

/// The keys with each new struct taken apart.
pub fn by_fields<'a>(arena: &'a Arena, keys: &[SortKey<'a>]) -> &'a [SortKey<'a>] {
    let mut parts = arena.list(keys.len());
    for &key in keys {
        let field = |&value| SortKey { value, nulls_first: !key.descending, span: Span::NONE, ..key };
        if key.value.is(CollectionOp::Struct) {
            parts.extend(key.value.args.iter().map(field))
        } else {
            parts.push(key)
        }
    }
    parts.into_bump_slice()
}
