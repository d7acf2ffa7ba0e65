//! Arithmetic and mathematics.

use ir::op::NumberOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: NumberOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}
