//! `LAG` and `LEAD`.

use ir::op::AggregateOp;
use ir::{Aggregate, Bound, ExprRef, Frame, FrameUnit, Result, Type, Window};

use super::values::{self, Position};
use super::window;
use crate::decompose::aggregate::Rows;
use crate::decompose::aggregate::frames::constant;
use crate::flink::types::unify;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A look at another row of the partition.
#[derive(Clone, Copy)]
struct Offset<'a> {
    rows: Rows<'a>,
    window: &'a Window<'a>,
    ahead: bool,
    distance: i64,
    /// The distance as the author wrote it, if Flink can take it so.
    written: Option<ExprRef<'a>>,
    /// Whether the block has a window with another sort. Flink then mistakes another constant for the distance.
    crowded: bool,
}

pub fn lower<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let window = aggregate.over.ok_or_else(|| cx.refuse(call, "it needs a window"))?;
    let signed = call.args.get(1).map_or(Ok(1), |distance| constant(cx, distance))?;
    let crowded = cx.window_calls().any(|(_, other)| !window::sorts_alike(window, other));
    let offset = Offset {
        rows: Rows::of(aggregate),
        window,
        ahead: (aggregate.op == AggregateOp::Lead) == (signed >= 0),
        distance: signed.abs(),
        written: call.args.get(1).copied().filter(|distance| distance.size == 1 && signed >= 0 && !crowded),
        crowded,
    };
    let (value, default) = (call.args[0], call.args.get(2).copied().filter(|default| !default.is_null()));
    if signed == 0 {
        return cx.expr(value);
    }
    let skips = aggregate.ignore_nulls && value.nullable;
    // Flink cuts a default to the length of the value's type, which for a constant is its own.
    let may_cut = value.ty == Type::String;
    if let Some(default) = default.filter(|_| !skips && !may_cut && !crowded && offset.is_native(value.ty)) {
        let (sql, distance) = (cx.expr(value)?, offset.distance(cx)?);
        let default = crate::flink::types::unwidened(default);
        let default =
            if value.nullable || default.nullable { values::nullable(cx, default) } else { cx.expr(default) }?;
        return Ok(offset.rows.around(cx, cx.function(offset.name(), &[sql, distance, default]))?.typed(sql.ty));
    }
    let found = if skips { offset.skipping(cx, value)? } else { offset.value(cx, value)? };
    let Some(default) = default else { return Ok(found) };
    let found = cx.opaque(found, value.ty);
    let (results, held) = unify(cx, &[found, default], call.ty)?;
    if skips || !value.nullable {
        return Ok(cx.function("COALESCE", results).typed(held));
    }
    let exists = offset.value(cx, cx.arena.boolean(true))?;
    Ok(cx.case(false, &[exists, results[0], results[1]]).typed(held))
}

impl<'a> Offset<'a> {
    fn name(self) -> &'static str {
        if self.ahead { "LEAD" } else { "LAG" }
    }

    fn is_native(self, ty: Type<'a>) -> bool {
        super::block::has_order(ty) && (self.distance == 1 || !self.crowded)
    }

    fn distance(self, cx: &mut Lowering<'a>) -> Result<Sql<'a>> {
        self.written.map_or(Ok(cx.integer(self.distance)), |written| cx.expr(written))
    }

    fn framed(self, cx: &Lowering<'a>, start: Bound<'a>, end: Bound<'a>) -> Rows<'a> {
        let frame = Some(Frame { unit: FrameUnit::Rows, start, end, short: false });
        self.rows.over(cx.arena.alloc(Window { name: None, frame, ..*self.window }))
    }

    /// The value in that row, or NULL if there is no such row.
    fn value(self, cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
        if self.is_native(value.ty) {
            let args = [cx.expr(value)?, self.distance(cx)?];
            let count = if self.distance == 1 && self.written.is_none() { 1 } else { 2 };
            return Ok(self.rows.around(cx, cx.function(self.name(), &args[..count]))?.typed(args[0].ty));
        }
        let distance = cx.arena.integer(self.distance);
        let row = if self.ahead { Bound::Following(distance) } else { Bound::Preceding(distance) };
        values::pick(cx, self.framed(cx, row, row), value, Position::FromStart(1), true)
    }

    /// Like `value`, counting only the rows that have one. Flink accepts `IGNORE NULLS` here, and ignores it.
    fn skipping(self, cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
        let one = cx.arena.integer(1);
        let (rows, position) = match self.ahead {
            true => {
                (self.framed(cx, Bound::Following(one), Bound::UnboundedFollowing), Position::FromStart(self.distance))
            }
            false => {
                (self.framed(cx, Bound::UnboundedPreceding, Bound::Preceding(one)), Position::FromEnd(self.distance))
            }
        };
        values::pick(cx, rows, value, position, true)
    }
}
