//! Functions of doubles, in terms of those that every target has.

use ir::op::Comparison::*;
use ir::op::NumberOp::{self, *};
use ir::op::RealFunction::{self, *};
use ir::op::{CollectionOp, FloatClass, LogicOp, Rounding};
use ir::{ExprRef, Result, Type};

use super::{Build, facts};
use crate::lower::Lowering;

pub fn rule<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (b, arena) = (Build(cx.arena), cx.arena);

    let x = match (op, call.args.first()) {
        (RandomNormal, None) => return Ok(Some(normal(b))),
        (_, None) => return Ok(None),
        (_, Some(&x)) => x,
    };
    let (y, known) = (call.args[call.args.len() - 1], facts::of(cx, x));
    let is_nan = |value| b.call(IsNan, &[value], Type::Boolean);
    Ok(Some(match op {
        Sign if x.ty == Type::Unknown => return Err(cx.needs_type(call, super::BY_TYPE)),
        Sign => b.cast(b.unary(Sign, b.cast(x, Type::Double)), call.ty),
        SignOrMinus if known.may_be_nan => b.case(&[is_nan(x), b.double(-1.0), b.unary(Sign, x)]),
        SignOrMinus => b.unary(Sign, x),
        RoundToWhole => b.unary(Round(Rounding::HalfEven), x),
        Real(function) => return Ok(real(cx, function, x)),
        RealOrNull(function) => {
            let result = b.unary(Real(function), x);
            match function {
                Sqrt if known.low < 0.0 => b.case(&[b.is(x, GreaterOrEqual, 0), result]),
                Asin | Acos if known.may_be_nan => b.case(&[is_nan(x), x, b.between(x, -1, 1), result]),
                Asin | Acos if known.magnitude() > 1.0 => b.case(&[b.between(x, -1, 1), result]),
                _ => result,
            }
        }
        Ln => b.unary(Real(NaturalLog), above(cx, x, 0)),
        Log2 => b.unary(Real(BinaryLog), above(cx, x, 0)),
        Log10 => b.unary(Real(CommonLog), above(cx, x, 0)),
        Log => b.call(RealLog, &[above(cx, x, 0), above(cx, y, 0)], Type::Double),
        LogAboveOne => arena.call(Log, &[above(cx, x, 1), y], Type::Double),
        RealLog if known.low > 1.0 && has_log(cx) => logarithm(cx, Log, call.args),
        RealLog => b.binary(b.unary(Real(NaturalLog), y), FloatDivide, b.unary(Real(NaturalLog), x)),
        LnOnePlus => {
            let sum = b.by(x, Add, 1);
            let plain = arena.call(Ln, &[sum], Type::Double);
            if x.unwidened().ty.digits().is_some_and(|(_, scale)| scale <= 4) {
                return Ok(Some(plain));
            }
            // The quotient undoes the rounding of the sum.
            let corrected = b.binary(plain, Multiply, b.binary(x, Divide, b.by(sum, Subtract, 1)));
            b.case(&[b.is(sum, Equal, 1), x, b.is(x, Greater, 1), plain, corrected])
        }
        Atan2 => angle(cx, x, y),
        Hypot => {
            let squares = |x, y| b.binary(b.by(x, Power, 2), Add, b.by(y, Power, 2));
            let plain = b.unary(Real(Sqrt), squares(x, y));
            if known.magnitude().max(facts::of(cx, y).magnitude()) < 1e150 {
                return Ok(Some(plain));
            }
            let shrunk = |value| b.binary(value, Divide, b.double(1e160));
            let large = b.binary(b.unary(Real(Sqrt), squares(shrunk(x), shrunk(y))), Multiply, b.double(1e160));
            b.case(&[b.compare(plain, Less, b.double(1e150)), plain, large])
        }
        Factorial => {
            let arms = (0..=20).flat_map(|n| [arena.integer(n), b.constant((1..=n).product(), Type::BigInt)]);
            let args = arena.collect(std::iter::once(x).chain(arms));
            arena.alloc(ir::Expr::new(ir::ExprKind::Case { operand: true }, args, Type::BigInt))
        }
        WidthBucket | MirroredBucket => bucket(cx, op, call),
        BoundsReached => {
            let bounds = y.uncoerced();
            if !bounds.is(CollectionOp::Array) {
                return Err(cx.refuse(call, "the exact form needs the bounds written out as an array"));
            }
            let arms =
                (0..).zip(bounds.args).flat_map(|(count, bound)| [b.compare(x, Less, bound), arena.integer(count)]);
            let rest = [b.is_present(x), arena.integer(bounds.args.len() as i64)];
            b.cast(b.case(arena.collect(arms.chain(rest))), call.ty)
        }
        WilsonBound { upper } => wilson(b, call, upper),
        IsNan => {
            let test = b.compare(b.cast(x, Type::String), Equal, arena.string("NaN"));
            b.coalesce(&[test, arena.boolean(false)])
        }
        IfNan => b.case(&[is_nan(x), y, x]),
        IsOfClass(FloatClass::Nan) if x.nullable => b.case(&[b.is_present(x), is_nan(x)]),
        IsOfClass(FloatClass::Nan) => is_nan(x),
        IsOfClass(FloatClass::Infinite) => b.compare(b.unary(Abs, x), Equal, b.double(f64::INFINITY)),
        IsOfClass(FloatClass::Finite) => b.compare(b.unary(Abs, x), Less, b.double(f64::INFINITY)),
        RandomInteger => {
            let low = (call.args.len() == 2).then_some(x);
            let count = match low.map(|low| low.integer().zip(y.integer())) {
                Some(Some((low, high))) => arena.integer(high.saturating_sub(low)),
                Some(None) => b.binary(b.cast(y, Type::Double), Subtract, x),
                None => y,
            };
            let offset = b.call(
                Round(Rounding::Floor),
                &[b.binary(b.call(Random, &[], Type::Double), Multiply, count)],
                Type::BigInt,
            );
            b.cast(low.map_or(offset, |low| b.binary(offset, Add, low)), call.ty)
        }
        _ => return Ok(None),
    }))
}

/// Whether the target has a logarithm to any base that is NULL outside its domain.
fn has_log(cx: &Lowering<'_>) -> bool {
    [Log, LogAboveOne].into_iter().any(|op| !cx.dialect.semantics().functions().writing(op.into()).is_empty())
}

/// The value, or NULL unless it is above the bound. NaN stays.
fn above<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, bound: i64) -> ExprRef<'a> {
    let (b, known) = (Build(cx.arena), facts::of(cx, value));
    if known.low > bound as f64 || known.low == 0.0 && bound == 0 && known.is_nonzero() {
        return value;
    }
    let x = value.unwidened();
    let guarded = if known.low == bound as f64 {
        cx.arena.call(LogicOp::NullIf, &[x, b.constant(bound, x.ty)], x.ty)
    } else if x.ty.digits().is_some_and(|(precision, scale)| precision == scale) {
        b.case(&[b.is(value, Greater, bound), value])
    } else {
        b.case(&[b.is(x, Greater, bound), x])
    };
    b.cast(guarded, Type::Double)
}

fn real<'a>(cx: &Lowering<'a>, function: RealFunction, x: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (b, known) = (Build(cx.arena), facts::of(cx, x));
    let of = |function, value| b.unary(Real(function), value);
    let ln = |value| of(NaturalLog, value);
    let (size, minus, nan) = (b.unary(Abs, x), b.unary(Negate, x), b.double(f64::NAN));
    let is_below = |value, bound| b.compare(value, Less, b.double(bound));
    // The start of a series, where a difference would cancel.
    let near_zero = |divisor| b.binary(x, Add, b.by(b.by(x, Power, 3), Divide, divisor));
    let or_nan = |op, is_valid: bool, invalid| {
        let result = cx.arena.call(op, &[x], Type::Double);
        if is_valid { result } else { b.case(&[invalid, nan, result]) }
    };
    let may_be_minus_infinity = known.may_be_infinite && known.low < 0.0;
    Some(match function {
        HalfPower if may_be_minus_infinity => b.binary(x, Power, b.double(0.5)),
        HalfPower => of(Sqrt, x),
        Sqrt if known.low < 0.0 && !may_be_minus_infinity => b.binary(x, Power, b.double(0.5)),
        Sqrt => or_nan(RealOrNull(Sqrt), known.low >= 0.0, b.is(x, Less, 0)),
        Asin | Acos => or_nan(RealOrNull(function), known.magnitude() <= 1.0, b.is(size, Greater, 1)),
        NaturalLog => logarithm(cx, Ln, &[x]),
        BinaryLog => logarithm(cx, Log2, &[x]),
        CommonLog => logarithm(cx, Log10, &[x]),
        ExpMinusOne => {
            let series = b.binary(near_zero(6), Add, b.by(b.by(x, Power, 2), Divide, 2));
            b.case(&[is_below(size, 1e-4), series, b.by(of(Exp, x), Subtract, 1)])
        }
        Cot => b.by(of(Tan, x), Power, -1),
        Sec => b.by(of(Cos, x), Power, -1),
        Csc => b.by(of(Sin, x), Power, -1),
        Sinh | Cosh => {
            let plain =
                b.by(b.binary(of(Exp, x), if function == Sinh { Subtract } else { Add }, of(Exp, minus)), Divide, 2);
            if function == Sinh { b.case(&[is_below(size, 1e-3), near_zero(6), plain]) } else { plain }
        }
        Tanh => {
            let quotient = b.binary(b.double(2.0), Divide, b.by(of(Exp, b.by(x, Multiply, 2)), Add, 1));
            b.case(&[is_below(size, 1e-3), near_zero(-3), b.binary(b.double(1.0), Subtract, quotient)])
        }
        Asinh | Acosh => {
            let root = of(Sqrt, b.by(b.binary(x, Multiply, x), if function == Asinh { Add } else { Subtract }, 1));
            let plain = ln(b.binary(x, Add, root));
            // Far below zero the sum rounds to zero.
            let plain = if function == Acosh && known.low < -1e7 {
                b.case(&[is_below(x, 0.0), b.double(f64::NAN), plain])
            } else {
                plain
            };
            if known.magnitude() < 1e150 {
                return Some(plain);
            }
            let large = b.binary(ln(if function == Asinh { size } else { x }), Add, b.double(std::f64::consts::LN_2));
            b.case(&[
                is_below(size, 1e150),
                plain,
                if function == Asinh { b.binary(b.unary(Sign, x), Multiply, large) } else { large },
            ])
        }
        Atanh => {
            let ratio = b.binary(b.by(x, Add, 1), FloatDivide, b.binary(b.double(1.0), Subtract, x));
            b.case(&[is_below(size, 1e-4), near_zero(3), b.by(ln(ratio), Divide, 2)])
        }
        _ => return None,
    })
}

/// A logarithm that is NULL where its last argument is not positive, with what IEEE 754 has there instead.
fn logarithm<'a>(cx: &Lowering<'a>, op: NumberOp, args: &[ExprRef<'a>]) -> ExprRef<'a> {
    let (b, x) = (Build(cx.arena), args[args.len() - 1]);
    let (known, mut arms) = (facts::of(cx, x), Vec::new());
    if known.low < 0.0 {
        arms.extend([b.is(x, Less, 0), b.double(f64::NAN)]);
    }
    if !known.is_nonzero() {
        arms.extend([b.is(x, Equal, 0), b.double(f64::NEG_INFINITY)]);
    }
    arms.push(cx.arena.call(op, args, Type::Double));
    if let [only] = arms[..] { only } else { b.case(&arms) }
}

/// By the method of Box and Muller.
fn normal(b: Build<'_>) -> ExprRef<'_> {
    let random = || b.call(Random, &[], Type::Double);
    let ln = b.0.call(Ln, &[b.binary(b.double(1.0), Subtract, random())], Type::Double);
    let turn = b.binary(b.by(b.call(Pi, &[], Type::Double), Multiply, 2), Multiply, random());
    let radius = b.binary(b.by(ln, Multiply, -2), Power, b.double(0.5));
    b.binary(radius, Multiply, b.unary(Real(Cos), turn))
}

fn angle<'a>(cx: &Lowering<'a>, y: ExprRef<'a>, x: ExprRef<'a>) -> ExprRef<'a> {
    let b = Build(cx.arena);
    let slope = b.unary(Real(Atan), b.binary(y, Divide, x));
    if facts::of(cx, x).low > 0.0 {
        return slope;
    }
    let pi = b.call(Pi, &[], Type::Double);
    let upright = b.by(b.binary(b.unary(Sign, y), Multiply, pi), Divide, 2);
    let behind = b.case(&[b.is(y, Less, 0), b.binary(slope, Subtract, pi), b.binary(slope, Add, pi)]);
    b.case(&[b.is(x, Equal, 0), upright, b.is(x, Less, 0), behind, slope])
}

fn bucket<'a>(cx: &Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> ExprRef<'a> {
    let (b, arena) = (Build(cx.arena), cx.arena);
    let [x, start, end, count] = [0, 1, 2, 3].map(|position| call.args[position]);
    let [known, from, to, buckets] = [x, start, end, count].map(|arg| facts::of(cx, arg));
    let last = count.integer().and_then(|count| count.checked_add(1));
    let last = last.map_or_else(|| b.by(count, Add, 1), |last| b.constant(last, Type::BigInt));
    let floor = |value| b.call(Round(Rounding::Floor), &[value], Type::BigInt);
    let within = |start, end, (before, after)| {
        let distance = b.binary(b.cast(count, Type::Double), Multiply, b.binary(x, Subtract, start));
        let share = b.binary(distance, Divide, b.binary(end, Subtract, start));
        let inside = if op == WidthBucket { b.by(floor(share), Add, 1) } else { floor(b.by(share, Add, 1)) };
        b.case(&[b.compare(x, before, start), b.constant(0, Type::BigInt), b.compare(x, after, end), last, inside])
    };
    let rising = within(start, end, (Less, GreaterOrEqual));
    let falling = match op {
        WidthBucket => within(start, end, (Greater, LessOrEqual)),
        _ => b.binary(last, Subtract, within(end, start, (Less, GreaterOrEqual))),
    };
    let result = match () {
        _ if from.high < to.low && !start.nullable && !end.nullable => rising,
        _ if from.low > to.high && !start.nullable && !end.nullable => falling,
        _ => b.case(&[b.compare(start, Less, end), rising, b.compare(start, Greater, end), falling]),
    };
    let is_number = arena.call(LogicOp::Not, &[b.call(IsNan, &[x], Type::Boolean)], Type::Boolean);
    let tests = [
        (count.nullable || buckets.low < 1.0 && !call.raises()).then(|| b.is(count, Greater, 0)),
        (known.may_be_nan && !call.raises()).then_some(is_number),
    ];
    arena.and(arena.collect(tests.into_iter().flatten())).map_or(result, |is_valid| b.case(&[is_valid, result]))
}

fn wilson<'a>(b: Build<'a>, call: ExprRef<'a>, upper: bool) -> ExprRef<'a> {
    let [successes, n, z] = [0, 1, 2].map(|position| b.cast(call.args[position], Type::Double));
    let (p, square) = (b.binary(successes, Divide, n), b.binary(z, Multiply, z));
    let variance = b.binary(b.binary(p, Multiply, b.binary(b.double(1.0), Subtract, p)), Divide, n);
    let correction = b.binary(square, Divide, b.binary(b.by(n, Multiply, 4), Multiply, n));
    let spread = b.binary(z, Multiply, b.unary(Real(Sqrt), b.binary(variance, Add, correction)));
    let centre = b.binary(p, Add, b.binary(square, Divide, b.by(n, Multiply, 2)));
    b.binary(
        b.binary(centre, if upper { Add } else { Subtract }, spread),
        Divide,
        b.by(b.binary(square, Divide, n), Add, 1),
    )
}
