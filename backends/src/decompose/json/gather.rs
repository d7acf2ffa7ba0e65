//! `Gather` from `Extract`.

use ir::op::{JsonOp, LogicOp};
use ir::pattern::JsonStep::{self, Each, Index, Key};
use ir::{ExprRef, Result};

use super::Build;
use super::place::{self, Detail};
use crate::lower::Lowering;

pub fn decompose<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (make, steps) = (Build(cx.arena), place::steps(cx, call)?);
    let document = make.text(JsonOp::Standard, &call.args[..1]);
    let text = |steps: &[JsonStep<'a>]| match steps.last() {
        Some(Key(_)) => make.at(JsonOp::Extract, document, steps),
        Some(_) => {
            let is_null = make.equals(make.at(JsonOp::Value, document, steps), "null");
            cx.arena.case(&[make.test(LogicOp::Not, &[is_null]), make.at(JsonOp::Extract, document, steps)])
        }
        None => cx.arena.case(&[make.matches(call.args[0], r"^\s*[\[{]"), make.at(JsonOp::Extract, document, steps)]),
    };
    // The matches of a wildcard as an array, even if there is only one.
    let all = |steps: &[JsonStep<'a>]| {
        make.with(cx, make.at(JsonOp::Extract, document, steps), |found| {
            Ok(cx.arena.case(&[make.starts_with(found, "["), found, make.enclosed("[", found, "]")]))
        })
    };
    let with =
        |position: usize, step, skipped: usize| [&steps[..position], &[step], &steps[position + skipped..]].concat();
    if let Some(wildcard) = steps.iter().position(|step| *step == Each) {
        let rest = &steps[wildcard + 1..];
        if !rest.iter().all(|step| matches!(step, Key(_))) {
            return Err(cx.refuse(call, "the source flattens the matches of this path in a way of its own"));
        }
        let second = make.at(JsonOp::Extract, document, &with(wildcard, Index(1), 1 + rest.len()));
        let is_alone = make.test(LogicOp::IsNull, &[second]);
        return Ok(cx.arena.case(&[is_alone, text(&with(wildcard, Index(0), 1)), all(steps)?]));
    }
    let mut forms = vec![text(steps)];
    // No array is a number.
    if !Detail::ScalarText.is_enough(cx, call) {
        let keys_at_end = steps.iter().rev().take_while(|step| matches!(step, Key(_))).count();
        for position in steps.len() - keys_at_end.saturating_sub(1)..steps.len() {
            forms.push(all(&with(position, Each, 0))?);
        }
    }
    Ok(make.first_of(&forms))
}
