//! The rows of a sequence that is too long to write out, or not constant. Flink cannot make the array, but it can
//! number the rows of another array of the same size.

use dialects::flink::FLINK_2;
use ir::op::CollectionOp::Sequence;
use ir::{ExprRef, Literal, Result, Type};

use crate::decompose::collection::known::{DAY, items};
use crate::lower::Lowering;
use crate::sql::Sql;

pub struct Numbered<'a> {
    /// An array with one element for each of the sequence's.
    pub array: Sql<'a>,
    first: Sql<'a>,
    /// `None` is 1.
    step: Option<Sql<'a>>,
    ty: Type<'a>,
}

impl<'a> Numbered<'a> {
    /// `None` unless this is a sequence of integers or days that needs numbering.
    pub fn of(cx: &mut Lowering<'a>, sequence: ExprRef<'a>) -> Result<Option<Self>> {
        if !sequence.is(Sequence) || !cx.since(FLINK_2) || items(cx, sequence).is_some_and(|items| items.len() <= 20) {
            return Ok(None);
        }
        let ty = sequence.args[0].ty;
        let step = sequence.args.get(2).map(|step| match step.literal() {
            Some(Literal::Interval(step)) if step.months == 0 && step.micros % DAY == 0 => {
                Some(i64::from(step.days) + step.micros / DAY)
            }
            _ => step.integer(),
        });
        if !matches!(ty, Type::Int | Type::BigInt | Type::Date) || matches!(step, Some(None | Some(0))) {
            return Ok(None);
        }
        let (first, last) = (cx.expr(sequence.args[0])?, cx.expr(sequence.args[1])?);
        let distance = match ty {
            Type::Date => sql!(cx, "TIMESTAMPDIFF(DAY, $0, $1)", first, last)?,
            _ => sql!(cx, "$1 - $0", first, last)?,
        };
        let (steps, step) = match step.flatten() {
            Some(1) => (distance, None),
            Some(step) => (sql!(cx, "$0 / $1", distance, cx.integer(step))?, Some(cx.integer(step))),
            None => (sql!(cx, "ABS($0)", distance)?, Some(sql!(cx, "SIGN($0)", distance)?)),
        };
        let steps = if ty == Type::BigInt { cx.plain_cast(steps, Type::Int)? } else { steps };
        Ok(Some(Numbered { array: sql!(cx, "SPLIT(REPEAT('x', $0 + 1), '')", steps)?, first, step, ty }))
    }

    /// The element at an index from 0.
    pub fn element(&self, cx: &Lowering<'a>, index: Sql<'a>) -> Result<Sql<'a>> {
        let offset = self.step.map_or(Ok(index), |step| sql!(cx, "$0 * $1", index, step))?;
        let value = match self.ty {
            Type::Date => sql!(cx, "TIMESTAMPADD(DAY, $0, $1)", offset, self.first)?,
            _ => sql!(cx, "$0 + $1", self.first, offset)?,
        };
        Ok(value.typed(self.ty))
    }
}
