//! Operations in terms of simpler ones, for any target that has no form of its own for them.
//!
//! A rule gives an expression of the call's type, or `None` if it has nothing for the operation. It must not lead back
//! to the operation that it replaces. Lowering refuses a result that repeats a random argument.

pub mod aggregate;
pub mod collection;
pub mod json;
pub mod logic;
pub mod number;
pub mod text;
pub mod time;

use ir::{ExprRef, Op, Result};

use crate::lower::Lowering;

pub fn decompose<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    match call.op() {
        Some(Op::Logic(op)) => logic::decompose(cx, op, call),
        Some(Op::Number(op)) => number::decompose(cx, op, call),
        Some(Op::Text(op)) => text::decompose(cx, op, call),
        Some(Op::Time(op)) => time::decompose(cx, op, call),
        Some(Op::Collection(op)) => collection::decompose(cx, op, call),
        Some(Op::Json(op)) => json::decompose(cx, op, call),
        _ => Ok(None),
    }
}
