//! Dates, timestamps and intervals.

use ir::op::TimeOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: TimeOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}
