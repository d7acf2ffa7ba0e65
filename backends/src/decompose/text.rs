//! Strings and bytes.

use ir::op::TextOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: TextOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}
