//! Logic, comparison and the handling of NULL.

mod operators;
mod types;

use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use crate::lower::Lowering;

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let arena = cx.arena;
    let test = |op: LogicOp, args: &[ExprRef<'a>]| arena.call(op, args, Type::Boolean);
    Ok(Some(match op {
        Is(truth) | IsNot(truth) => {
            let if_null = matches!(op, IsNot(_));
            let value = if truth == if_null { test(Not, call.args) } else { call.args[0] };
            if call.args[0].nullable { test(Coalesce, &[value, arena.boolean(if_null)]) } else { value }
        }
        Distinct => test(Not, &[test(NotDistinct, call.args)]),
        _ => return Ok(None),
    }))
}
