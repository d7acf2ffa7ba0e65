//! JSON and URLs.

use ir::op::JsonOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: JsonOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}
