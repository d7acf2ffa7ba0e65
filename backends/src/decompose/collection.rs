//! Arrays, maps and structs.

use ir::op::CollectionOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: CollectionOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}
