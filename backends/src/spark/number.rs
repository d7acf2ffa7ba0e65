//! Arithmetic and mathematics, with or without ANSI mode.

use dialects::spark::number::{TYPING, rounded_type};
use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_3, SPARK_3_4, SPARK_4_0};
use ir::op::NumberOp::{self, *};
use ir::op::{CollectionOp, HashFunction, TextOp};
use ir::{ExprKind, ExprRef, Field, Name, OnError, Result, Type};

use crate::decompose::number::decimal::Decimals;
use crate::decompose::number::operators::{self, apply, may_wrap};
use crate::decompose::number::{self as shared, Build, extremes, facts, on_error, rounding, spelling, unguarded};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if shared::is_always_null(op, call) {
        return cx.native(op, call)?.map_or_else(|| cx.expr(cx.arena.null(call.ty)), Ok);
    }
    let must_be_null = checked_name(cx, op).is_none() && operators::overflows_to_null(cx, op, call)?;
    if must_be_null || cx.dialect.settings.ansi && operators::must_wrap(cx, op, call)? {
        return cx.expr(operators::in_wider_type(cx, op, call));
    }
    match op {
        Add | Subtract | Multiply | Divide | Remainder | PositiveRemainder => operator(cx, op, call),
        IntegerDivide => quotient(cx, call),
        Negate | Abs if operators::converts_text(call) => cx.by_table(op, unguarded(cx, call)),
        Negate | Abs => operators::unary(cx, op, call),
        Greatest | Least if call.ty.is_decimal() => extremes::plain(cx, op, call),
        Round(mode) => rounding::lower(cx, mode, unguarded(cx, call), rounded_type),
        ConvertBase if cx.dialect.settings.ansi && !call.raises() => saturating(cx, call),
        Hash(HashFunction::Murmur3 | HashFunction::XxHash64) => hash(cx, op, call),
        _ if on_error(call) == OnError::Null => shared::unless_invalid(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

/// The function that gives NULL where the operator fails or wraps round.
fn checked_name(cx: &Lowering<'_>, op: NumberOp) -> Option<&'static str> {
    let (name, since) = match op {
        Add => ("try_add", SPARK_3_2),
        Divide => ("try_divide", SPARK_3_2),
        Subtract => ("try_subtract", SPARK_3_3),
        Multiply => ("try_multiply", SPARK_3_3),
        Remainder => ("try_mod", SPARK_4_0),
        _ => return None,
    };
    cx.since(since).then_some(name)
}

fn operator<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if operators::converts_text(call)
        && let Some(sql) = cx.native(op, call)?
    {
        return Ok(sql);
    }
    let spelling = if let ExprKind::Call { spelling, .. } = call.kind { spelling } else { "" };
    let (ansi, divides) = (cx.dialect.settings.ansi, !matches!(op, Add | Subtract | Multiply));
    let fails = ansi && (divides && operators::needs_zero_guard(cx, call) || facts::overflows(cx, call));
    let is_checked = on_error(call) == OnError::Null
        && (spelling.len() > "mod".len() || call.ty == Type::Unknown || may_wrap(cx, op, call));
    let checked = checked_name(cx, op).filter(|_| fails || is_checked);
    let write = |cx: &Lowering<'a>, [a, b]: [Sql<'a>; 2]| {
        let ty = operators::result_type(cx, &TYPING, op, a.ty, b.ty);
        let b = if checked.is_none() && fails && divides { operators::divisor(cx, call, b)? } else { b };
        Ok(match checked {
            Some(name) => cx.function(name, &[a, b]),
            None if op == PositiveRemainder => cx.function("pmod", &[a, b]),
            None if spelling.eq_ignore_ascii_case("mod") => cx.function("mod", &[a, b]),
            None => apply(cx, &TYPING, op, [a, b])?,
        }
        .typed(ty))
    };
    if !call.ty.is_decimal() {
        let operands = operators::operands(cx, &TYPING, op, call)?;
        return write(cx, operands);
    }
    let promotes = !cx.since(SPARK_3_4);
    let operands = operators::decimal_operands(cx, &TYPING, call)?;
    Decimals { typing: &TYPING, rounded_type, folds_constants: false, promotes }.lower(cx, (op, call), operands, &write)
}

/// `DIV` gives a `BIGINT`. Before 3.0 it casts the result of `/`, which rounds a long quotient.
fn quotient<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [mut a, mut b] = [operators::value(cx, call.args[0])?, operators::value(cx, call.args[1])?];
    if cx.dialect.settings.ansi {
        b = operators::divisor(cx, call, b)?;
    }
    if !cx.since(SPARK_3_0) {
        if a.ty == Type::Unknown || b.ty == Type::Unknown {
            return Err(cx.needs_type(call, "Spark 2.4 rounds the quotient of long numbers"));
        } else if a.ty.is_decimal() || b.ty.is_decimal() {
            a = operators::without_remainder(cx, &TYPING, a, b)?;
        } else if facts::of(cx, call.args[0]).magnitude() > 2f64.powi(53) {
            a = cx.plain_cast(a, Type::Decimal(19, 0))?;
        }
    }
    operators::narrowed_quotient(cx, call, apply(cx, &TYPING, IntegerDivide, [a, b])?)
}

/// In ANSI mode `conv` fails on a number beyond 64 bits, instead of taking the greatest.
fn saturating<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (b, arena, text) = (Build(cx.arena), cx.arena, call.args[0]);
    let base = call.args[1].integer();
    let fits = spelling::hex_digits(text).is_some_and(|count| count <= 16) && base.is_some_and(|base| base <= 16)
        || text.uncoerced().ty.is_integer() && base.is_some_and(|base| base <= 10)
        || text.string().is_some_and(|text| text.len() <= 12);
    let plain = unguarded(cx, call);
    let base = match base {
        Some(base @ 2..=36) if !fits => base as u64,
        None if !fits => {
            return Err(cx.refuse(call, "in ANSI mode it fails on long numbers, and the guard needs a constant base"));
        }
        _ => return cx.by_table(ConvertBase, plain),
    };
    // Of two numbers with as many digits, the greater one is the greater text.
    let greatest = shared::in_base(u64::MAX, base);
    let pattern = arena.format(format_args!("^ *-?0*([{}]*)", shared::digit_class(base)));
    let upper = cx.repeatable(b.call(TextOp::Upper, &[text], Type::String))?;
    let digits = sql!(cx, "regexp_extract($0, $1, 1)", upper, cx.string(pattern)?)?;
    let (count, greatest) = (cx.integer(greatest.len() as i64), cx.string(arena.str(&greatest))?);
    let (own, to) = (cx.expr(text)?, cx.expr(call.args[2])?);
    let args = [digits, count, greatest, own, cx.integer(base as i64), to];
    sql!(cx, "conv(IF(length($0) > $1 OR length($0) = $1 AND $0 > $2, $2, $3), $4, $5)"; &args)
}

/// Since 3.0 Spark hashes no map, but its entries have the same hash.
fn hash<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let has_map = |ty: Type<'a>| ty.contains(&|ty| matches!(ty, Type::Map(..)));
    if cx.dialect.keeps(dialects::Legacy::HashesMaps) || !call.args.iter().any(|arg| has_map(arg.ty)) {
        return cx.by_table(op, call);
    }
    let arena = cx.arena;
    let args = arena.try_collect(call.args.iter().map(|&arg| match arg.ty {
        Type::Map(&key, &value) if !has_map(value) => {
            let fields = [("key", key), ("value", value)].map(|(name, ty)| Field { name: Name::new(name), ty });
            Ok(arena.call(CollectionOp::Entries, &[arg], Type::Array(arena.alloc(Type::Struct(arena.slice(&fields))))))
        }
        ty if has_map(ty) => Err(cx.refuse(call, "since 3.0 Spark hashes no map inside another value")),
        _ => Ok(arg),
    }))?;
    cx.by_table(op, arena.alloc(call.with_args(args)))
}
