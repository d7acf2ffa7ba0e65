//! What takes a loop over the characters, for targets that have lambdas.

use ir::op::CollectionOp;
use ir::op::NumberOp::{Abs, IntegerDivide, Multiply, Remainder};
use ir::op::TextOp::{self, *};
use ir::{ExprRef, Result, Type};

use super::{Term, term, terms};
use crate::lower::Lowering;

const INTS: Type<'static> = Type::Array(&Type::Int);

pub fn decompose<'a>(cx: &Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Term<'a>> {
    if !cx.has_function(CollectionOp::Reduce) {
        return Err(cx.refuse(call, "the target has no such function, and no lambdas to loop over characters"));
    }
    let [text] = terms(cx, call);
    Ok(match op {
        HammingDistance => {
            let differ = text.lambda([("a", Type::String), ("b", Type::String)], |[a, b]| a.equals(b).pick(0, 1));
            sum(characters(text).apply(
                CollectionOp::ZipWith,
                &[characters(text.operand(call.args[1])).expr, differ],
                INTS,
            ))
        }
        LuhnCheck => luhn_check(text),
        _ => hash_code(text),
    })
}

fn characters(text: Term<'_>) -> Term<'_> {
    term!(text, RegexExtractAll, text, "(?s).", 0)
}

fn fold<'a>(array: Term<'a>, start: Term<'a>, step: impl FnOnce([Term<'a>; 2]) -> Term<'a>) -> Term<'a> {
    let element = array.expr.ty.element().unwrap_or(Type::Unknown);
    let step = array.lambda([("total", start.expr.ty), ("x", element)], step);
    array.apply(CollectionOp::Reduce, &[start.expr, step], start.expr.ty)
}

fn sum(numbers: Term<'_>) -> Term<'_> {
    fold(numbers, numbers.operand(0), |[total, number]| total.plus(number))
}

/// From the right, every second digit counts as the sum of the digits of its double.
fn luhn_check<'a>(text: Term<'a>) -> Term<'a> {
    let pairs = term!(text, RegexExtractAll, term!(text, Reverse, text), r"\d\d?", 0);
    let value = |digit: Term<'a>, digits: &'a str| term!(digit, Position, digit, digits).minus(1);
    let total = fold(pairs, text.operand(0), |[total, pair]| {
        let second = term!(pair, Substring, pair, 2);
        total.plus(value(term!(pair, Left, pair, 1), "0123456789")).plus(value(second, "0516273849"))
    });
    text.matches(r"^\d+\z").and(total.arithmetic(Remainder, 10).equals(0))
}

fn hash_code<'a>(text: Term<'a>) -> Term<'a> {
    let wide = |value: i64| text.operand(text.arena.literal(ir::Literal::Integer(value), Type::BigInt));
    let unsigned = fold(characters(text), wide(0), |[total, letter]| {
        let code = term!(letter, CodePoint, letter).raising().cast(Type::BigInt);
        let times = |value: Term<'a>, factor: i64| value.arithmetic(Multiply, factor);
        let high = code.arithmetic(IntegerDivide, 1024).plus(0xD7C0);
        let pair = times(total, 31 * 31).plus(times(high, 31)).plus(code.arithmetic(Remainder, 1024)).plus(0xDC00);
        code.below(0x10000).pick(times(total, 31).plus(code), pair).arithmetic(Remainder, wide(1 << 32))
    });

    let wrapped = |value: Term<'a>| value.plus(wide(1 << 31)).arithmetic(Remainder, wide(1 << 32)).minus(wide(1 << 31));
    wrapped(wrapped(unsigned).apply(Abs, &[], Type::BigInt).raising()).cast(Type::Int)
}
