//! Numbers in other bases, in terms of the one of the two kinds of `conv` that a target has.

use ir::op::NumberOp::{self, *};
use ir::op::{LogicOp, TextOp, TrimSide};
use ir::{ExprRef, Type};

use super::{Build, facts, spelling};
use crate::lower::Lowering;

pub fn rule<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (b, arena) = (Build(cx.arena), cx.arena);
    let (x, base) = (call.args[0], b.cast(call.args[1].uncoerced(), Type::Int));
    let convert = |op, text, from, to| b.like(call, op, &[text, from, to], Type::String);
    let replaced = |search, by| b.call(TextOp::Replace, &[x, arena.string(search), arena.string(by)], Type::String);
    let is_bare = spelling::is_bare(x);
    Some(match op {
        ConvertBase if !writes_high_numbers(call) => return None,
        ConvertBase if is_bare => convert(ConvertBaseUntrimmed, x, base, call.args[2]),
        ConvertBase => {
            let trimmed = b.call(TextOp::Trim(TrimSide::Both), &[x], Type::String);
            let text = arena.call(LogicOp::NullIf, &[trimmed, arena.string("")], Type::String);
            convert(ConvertBaseUntrimmed, text, base, call.args[2])
        }
        ConvertBaseUntrimmed => convert(ConvertBase, if is_bare { x } else { replaced(" ", "!") }, base, call.args[2]),
        ToBase => {
            let signed = match base.integer() {
                _ if facts::of(cx, x).low >= 0.0 => base,
                Some(base) => arena.integer(-base),
                None => b.unary(Negate, base),
            };
            let digits = convert(ConvertBase, b.cast(x.unwidened(), Type::String), arena.integer(10), signed);
            if facts::of(cx, base).high <= 10.0 { digits } else { b.call(TextOp::Lower, &[digits], Type::String) }
        }
        FromBase => {
            let (text, to) = if spelling::hex_digits(x).is_some() { (x, 10) } else { (replaced("+", ""), -10) };
            b.cast(convert(ConvertBase, text, base, arena.integer(to)), call.ty)
        }
        _ => return None,
    })
}

/// Whether `ConvertBaseUntrimmed` is sure to write the call's number. From 2^63 on, it divides wrongly by some bases.
fn writes_high_numbers(call: ExprRef<'_>) -> bool {
    let is_sound = |base: i64| base < 2 || 2 * (i64::MAX % base) + 2 % base >= base - 1;
    spelling::hex_digits(call.args[0]).is_some_and(|count| count < 16)
        && call.args[1].integer().is_some_and(|from| from <= 16)
        || call.args[0].string().is_some_and(|text| text.len() <= 12 && !text.contains('-'))
        || call.raises()
        || call.args[2].integer().is_some_and(is_sound)
}

/// Whether the text of a `FromBase` is valid, if its base is a constant.
pub fn is_number<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (b, arena, text) = (Build(cx.arena), cx.arena, call.args[0]);
    let base = call.args[1].integer().filter(|base| (2..=36).contains(base))?;
    // It is valid if it is what its number is written as, but for a plus, leading zeros and the letter case.
    let rewritten = b.call(ToBase, &[b.call(FromBase, call.args, call.ty), call.args[1]], Type::String);
    let bare = |text| b.call(TextOp::Trim(TrimSide::Leading), &[arena.string("+-0"), text], Type::String);
    let is_same =
        b.compare(bare(b.call(TextOp::Lower, &[text], Type::String)), ir::op::Comparison::Equal, bare(rewritten));
    let pattern = arena.string(arena.format(format_args!("(?i)^[+-]?[{}]+$", digit_class(base as u64))));
    arena.and(&[b.call(TextOp::RegexMatches, &[text, pattern], Type::Boolean), is_same])
}

/// The result of `conv` where no row can change it: for a base that is none, or for a plain constant.
pub fn converted_constant<'a>(cx: &Lowering<'a>, source: ExprRef<'a>, from: i64, to: i64) -> Option<ExprRef<'a>> {
    if !(2..=36).contains(&from) || !(2..=36).contains(&to.unsigned_abs()) {
        return Some(cx.arena.null(Type::String));
    }
    let text = source.string().map(str::to_owned).or_else(|| Some(source.uncoerced().integer()?.to_string()))?;
    let number = i64::from_str_radix(&text, from as u32).ok().filter(|_| text.starts_with(char::is_alphanumeric))?;
    Some(cx.arena.string(cx.arena.str(&in_base(number.unsigned_abs(), to.unsigned_abs()))))
}

/// The upper-case digits of a base, for the brackets of a regular expression.
pub fn digit_class(base: u64) -> String {
    let last = in_base(base - 1, base);
    if base <= 10 { format!("0-{last}") } else { format!("0-9A-{last}") }
}

pub fn in_base(number: u64, base: u64) -> String {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / base).filter(|&rest| rest > 0));
    let digits: Vec<_> = rests.filter_map(|rest| char::from_digit((rest % base) as u32, 36)).collect();
    digits.iter().rev().map(char::to_ascii_uppercase).collect()
}
