//! Arithmetic and mathematics.

pub mod constant;
pub mod facts;
pub mod spelling;

use ir::op::NumberOp;
use ir::{ExprRef, Result};

use crate::lower::Lowering;

// SCAFFOLD
pub fn decompose<'a>(_: &mut Lowering<'a>, _: NumberOp, _: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(None)
}

/// The least and the greatest integer of this many bits.
pub fn integer_range(bits: u32) -> (i64, i64) {
    (i64::MIN >> (64 - bits), i64::MAX >> (64 - bits))
}
