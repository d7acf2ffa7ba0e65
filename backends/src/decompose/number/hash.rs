//! Hash functions, as arithmetic on integers. Those of text need a loop, which is left to the targets that have lambdas.

use ir::op::NumberOp::{self, *};
use ir::op::{BitOperator, CollectionOp, HashFunction, Shift, TimeOp, TimeUnit};
use ir::{Assumption, Expr, ExprKind, ExprRef, Literal, Result, Type};

use super::Build;
use crate::lower::Lowering;

const XOR: NumberOp = Bitwise(BitOperator::Xor);

pub fn rule<'a>(cx: &Lowering<'a>, function: HashFunction, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let b = Build(cx.arena);
    let result = match function {
        HashFunction::Polynomial => polynomial(cx, call.args, call.args.len() == 1),
        HashFunction::HashCode if call.args[0].ty == Type::String && cx.assumes(Assumption::AsciiText) => {
            let signed = b.call(Hash(HashFunction::Polynomial), call.args, Type::Int);
            Ok(b.case(&[b.is_present(call.args[0]), cx.arena.call(Abs, &[signed], Type::Int)]))
        }
        HashFunction::HashCode => hash_code(b, call.args[0], (1231, 1237)),
        HashFunction::Murmur3 => {
            hashed_parts(cx, call).iter().try_fold(cx.arena.integer(42), |seed, part| murmur3(b, seed, part))
        }
        HashFunction::XxHash64 => Err(call.args[0].ty),
    };
    result.map_err(|ty| {
        cx.refuse(
            call,
            format!("{} has no function for this hash, and none to compute it of a {ty}", cx.dialect.engine),
        )
    })
}

/// A hash, or the type that has no form.
type Hashed<'a> = std::result::Result<ExprRef<'a>, Type<'a>>;

fn field<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, position: usize) -> ExprRef<'a> {
    if value.is(CollectionOp::Struct) && value.args.len() == value.ty.fields().len() {
        return value.args[position];
    }
    let field = value.ty.fields()[position];
    cx.arena.alloc(Expr::new(ExprKind::Field(field.name), cx.arena.slice(&[value]), field.ty))
}

fn days<'a>(b: Build<'a>, date: ExprRef<'a>) -> ExprRef<'a> {
    b.call(TimeOp::ToEpoch(TimeUnit::Day), &[date], Type::Int)
}

fn truth<'a>(b: Build<'a>, value: ExprRef<'a>, (yes, no): (i64, i64)) -> ExprRef<'a> {
    let is_false = b.0.call(ir::op::LogicOp::Not, &[value], Type::Boolean);
    b.case(&[value, b.0.integer(yes), is_false, b.0.integer(no)])
}

/// Java's `hashCode`, with these for TRUE and FALSE.
fn hash_code<'a>(b: Build<'a>, value: ExprRef<'a>, truths: (i64, i64)) -> Hashed<'a> {
    Ok(match value.ty {
        Type::Null => b.0.null(Type::Int),
        Type::Boolean => truth(b, value, truths),
        Type::TinyInt | Type::SmallInt | Type::Int => b.cast(value, Type::Int),
        Type::BigInt => {
            let high = b.call(NumberOp::Shift(Shift::Right), &[value, b.0.integer(32)], Type::BigInt);
            b.wrapped(b.binary(value, XOR, high), Type::Int)
        }
        Type::Date => days(b, value),
        ty => return Err(ty),
    })
}

/// `is_whole` says that the values are all of a call that the target could not write.
fn polynomial<'a>(cx: &Lowering<'a>, values: &[ExprRef<'a>], is_whole: bool) -> Hashed<'a> {
    /// So many steps stay within a `BIGINT`.
    const STEPS: usize = 6;
    let b = Build(cx.arena);
    let mut sum = None;
    for (position, &value) in values.iter().enumerate() {
        let part = match value.ty {
            Type::String if !is_whole => {
                cx.arena.alloc(b.call(Hash(HashFunction::Polynomial), &[value], Type::Int).nullable_if(false))
            }
            Type::Struct(fields) => {
                polynomial(cx, cx.arena.collect((0..fields.len()).map(|position| field(cx, value, position))), false)?
            }
            _ => hash_code(b, value, (1, 0))?,
        };
        let part = if part.nullable { b.coalesce(&[part, cx.arena.integer(0)]) } else { part };
        sum = Some(sum.map_or(part, |sum| {
            let sum = if position % STEPS == 0 { b.wrapped(sum, Type::Int) } else { sum };
            b.binary(b.by(b.cast(sum, Type::BigInt), Multiply, 31), Add, part)
        }));
    }
    Ok(sum.map_or(cx.arena.integer(0), |sum| b.wrapped(sum, Type::Int)))
}

/// The values that `Murmur3` and `XxHash64` mix in, one after the other. What has an `INT` or a `BIGINT` for its bytes
/// becomes that, and structs and written collections give their parts.
pub fn hashed_parts<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    let b = Build(cx.arena);
    let (mut pending, mut parts) = (call.args.iter().rev().copied().collect::<Vec<_>>(), Vec::new());
    while let Some(value) = pending.pop() {
        match value.ty {
            _ if value.is_null() => {}
            _ if value.is(CollectionOp::Array) || value.is(CollectionOp::Map) && value.args.len() == 2 => {
                pending.extend(value.args.iter().rev());
            }
            Type::Struct(fields) => pending.extend((0..fields.len()).rev().map(|position| field(cx, value, position))),
            Type::Boolean => parts.push(truth(b, value, (1, 0))),
            Type::TinyInt | Type::SmallInt => parts.push(b.cast(value, Type::Int)),
            Type::Date => parts.push(days(b, value)),
            Type::Timestamp(_) => parts.push(b.call(TimeOp::ToEpoch(TimeUnit::Microsecond), &[value], Type::BigInt)),
            Type::Decimal(..=18, scale) => {
                let factor = cx.arena.literal(Literal::Decimal(10i128.pow(scale.into())), Type::Decimal(scale + 1, 0));
                parts.push(b.cast(if scale == 0 { value } else { b.binary(value, Multiply, factor) }, Type::BigInt));
            }
            _ => parts.push(value),
        }
    }
    parts
}

/// One value mixed into `seed`. All steps hold 32 bits without a sign in a `BIGINT`, which no product overflows.
fn murmur3<'a>(b: Build<'a>, seed: ExprRef<'a>, value: ExprRef<'a>) -> Hashed<'a> {
    let low = |bits| b.by(b.cast(bits, Type::BigInt), Bitwise(BitOperator::And), u32::MAX.into());
    let times = |bits, factor: u32| low(b.by(bits, Multiply, (factor as i32).into()));
    let right =
        |bits, distance| b.call(NumberOp::Shift(Shift::RightUnsigned), &[bits, b.0.integer(distance)], Type::BigInt);
    // Modulo 2^32 - 1, doubling rotates. The ones keep all 32 bits set from becoming none.
    let rotated = |bits, distance: u32| {
        b.by(b.by(b.by(b.by(bits, Multiply, 1 << distance), Subtract, 1), Remainder, u32::MAX.into()), Add, 1)
    };
    let mix = |hash, block| {
        let block = times(rotated(times(block, 0xcc9e_2d51), 15), 0x1b87_3593);
        low(b.by(b.by(rotated(b.binary(block, XOR, hash), 13), Multiply, 5), Add, 0xe654_6b64))
    };
    let start = if seed.literal().is_some() { seed } else { low(seed) };
    let (mixed, length) = match value.ty {
        Type::Int => (mix(start, b.cast(value, Type::BigInt)), 4),
        Type::BigInt => (mix(mix(start, low(value)), right(value, 32)), 8),
        ty => return Err(ty),
    };
    let spread = |bits, distance| b.binary(bits, XOR, right(bits, distance));
    let bits = spread(times(spread(times(spread(b.by(mixed, XOR, length), 16), 0x85eb_ca6b), 13), 0xc2b2_ae35), 16);
    let hash = b.wrapped(bits, Type::Int);
    Ok(if value.nullable { b.coalesce(&[hash, seed]) } else { hash })
}
