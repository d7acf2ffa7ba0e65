//! Casts among booleans, numbers, text, bytes and values of unknown type.

use dialects::flink::FLINK_2;
use ir::op::{NumberOp, Spelling};
use ir::{Assumption, CastError, ExprKind, ExprRef, Literal, Result, Type};

use super::{constant, facts, integer_range, is_typed_nullable, may_fuse, radix, shown_as, spelling};
use crate::decompose::logic::{casts, fits};
use crate::flink::null;
use crate::flink::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The digits of a zero with an exponent of 38 or more, which the source finds too long for a decimal.
const LONG_ZERO: &str = r"^[\W0]+(?=[eE]\+?0*(3[89]|[4-9]\d|[1-9]\d\d))";

pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let ExprKind::Cast { implicit, on_error } = cast.kind else { return cx.expr(cast) };
    let (source, from) = (cast.args[0], cast.args[0].ty);
    let to = if matches!(cast.ty, Type::Char(_) | Type::Varchar(_)) { Type::String } else { cast.ty };
    if let Some(folded) = folded(cx, source, to, implicit, on_error)? {
        return Ok(folded);
    }
    if source.is(NumberOp::ConvertBase)
        && to.is_numeric()
        && facts::of(cx, source).fits(to)
        && let Some(integer) = radix::as_integer(cx, source)?
    {
        return shown_as(cx, integer, to);
    }
    if to == Type::String && (from == Type::Boolean || from.is_decimal()) {
        return casts::to_text(cx, source, Spelling::of_cast(from, on_error));
    }
    let source = if skips_inner_cast(cx, cast) { source.args[0] } else { source };
    let value = cx.expr_as_held(source)?;
    match (source.ty, to) {
        _ if implicit && to.is_integer() && value.ty == to && !ir::cast_may_fail(from, to) => Ok(value),
        (Type::Unknown, _) => from_unknown(cx, cast, value, implicit, on_error),
        (Type::String, Type::String | Type::Binary) => cx.plain_cast(value, to),
        (Type::String, _) => from_text(cx, source, value, to, on_error),
        (_, Type::Decimal(..)) => to_decimal(cx, source, value, to),
        (_, Type::Binary) if from.is_integer() => integer_bytes(cx, cast, value),
        _ if on_error == CastError::Null && to.is_integer() && from.is_numeric() && !fits(cx, source, to) => {
            casts::integer_or_null(cx, value, to)
        }
        _ => cx.plain_cast(value, to),
    }
}

/// Whether this widens a boolean's cast to `INT`, which can then be left out.
fn skips_inner_cast<'a>(cx: &Lowering<'a>, cast: ExprRef<'a>) -> bool {
    let inner = cast.args[0];
    matches!((cast.kind, inner.kind), (ExprKind::Cast { implicit: true, .. }, ExprKind::Cast { .. }))
        && matches!((inner.args[0].ty, inner.ty, cast.ty), (Type::Boolean, Type::Int, Type::BigInt | Type::Double))
        && !inner.is_constant()
        && may_fuse(cx, inner)
}

/// The cast of a constant, where its value reads better or Flink would come to another.
fn folded<'a>(
    cx: &mut Lowering<'a>,
    source: ExprRef<'a>,
    to: Type<'a>,
    implicit: bool,
    on_error: CastError,
) -> Result<Option<Sql<'a>>> {
    let is_text = source.ty == Type::String;
    let is_float = source.ty == Type::Float && constant::as_double(source).is_some();
    if source.via.is_some() || !(is_float || source.literal().is_some() && (implicit || is_text)) {
        return Ok(None);
    }
    let sql = match (to, source.literal()) {
        (Type::Double, _) if let Some(value) = constant::as_double(source) => constant::float(cx, value, to)?,
        (Type::Float, _) if let Some(value) = constant::as_double(source).filter(|value| !value.is_finite()) => {
            constant::float(cx, value, to)?
        }
        (Type::String, Some(Literal::Integer(value))) => string(cx, &value.to_string()),
        (Type::Boolean, Some(Literal::String(word))) if implicit && matches!(word, "true" | "false") => {
            cx.keyword(if word == "true" { "TRUE" } else { "FALSE" })
        }
        (Type::Decimal(precision, scale), _) if let Some((digits, from)) = constant::as_exact(source) => {
            match constant::rescaled(digits, from, scale).filter(|digits| digits.abs() < 10i128.pow(precision.into())) {
                Some(digits) => constant::decimal(cx, digits, scale)?,
                None if on_error == CastError::Raise => return Ok(None),
                None => null(cx, to)?,
            }
        }
        _ if let Some((bits, (digits, 0))) = to.integer_bits().zip(constant::as_exact(source)) => {
            let (least, greatest) = integer_range(bits);
            let is_plain = source.string().is_none_or(|text| !text.contains('.'));
            match i64::try_from(digits) {
                Ok(value) if is_plain && (least..=greatest).contains(&value) => shown_as(cx, cx.integer(value), to)?,
                _ => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    // The author's cast stays: a bare integer would be a position in `ORDER BY`.
    Ok(Some(if implicit || sql.size > 1 { sql } else { cx.plain_cast(sql, to)? }))
}

fn from_text<'a>(
    cx: &Lowering<'a>,
    source: ExprRef<'a>,
    text: Sql<'a>,
    to: Type<'a>,
    on_error: CastError,
) -> Result<Sql<'a>> {
    let is_clean = cx.assumes(Assumption::CleanNumberStrings) && to != Type::Boolean;
    // The planner would join a cast of a number to text and this one into one, but not a `TRY_CAST`.
    let is_plain = on_error == CastError::Raise && !matches!(source.kind, ExprKind::Cast { .. });
    let parse = |text, ty| if is_plain { cx.plain_cast(text, ty) } else { cx.try_cast(text, ty) };
    // The source trims tabs, line breaks and other control characters too. Inside a number, blanks are as wrong.
    let may_be_word = !is_clean && facts::may_be_word(source, facts::of(cx, source));
    let blanked = || match to {
        Type::Decimal(..) if may_be_word && source.ty != Type::Unknown => {
            sql!(cx, "REGEXP_REPLACE($0, $1, ' ')", text, string(cx, &format!(r"{LONG_ZERO}|[\x00-\x1F]")))
        }
        _ if is_clean || spelling::is_printable(source) => Ok(text),
        Type::Decimal(..) => sql!(cx, r"REGEXP_REPLACE($0, '[\x00-\x1F]', ' ')", text),
        _ => sql!(cx, r"REGEXP_REPLACE($0, '\p{Cntrl}', ' ')", text),
    };
    match to {
        Type::Boolean => parse(sql!(cx, "TRIM($0)", blanked()?)?, to),
        Type::Float | Type::Double if !may_be_word || cx.assumes(Assumption::FiniteFloats) => parse(text, to),
        Type::Float | Type::Double => parse(
            sql!(
                cx,
                "REGEXP_REPLACE(REGEXP_REPLACE($0, '(?i)inf(inity)?', 'Infinity'), '(?i)(?<![+-])nan', 'NaN')",
                text
            )?,
            to,
        ),
        // Up to 18 digits Flink has a parser of its own, which reads `1.5x` as 1.5 and `N` as 0.
        Type::Decimal(..=18, scale) if !is_clean => cx.plain_cast(parse(blanked()?, Type::Decimal(38, scale))?, to),
        _ if to.is_integer() && on_error == CastError::Null && !is_clean => {
            // Flink would drop a fraction, which makes the text invalid here.
            parse(sql!(cx, "REPLACE($0, '.', '!')", blanked()?)?, to)
        }
        _ => parse(blanked()?, to),
    }
}

/// A spelling that is right whatever the value's type, or that Flink rejects.
fn from_unknown<'a>(
    cx: &mut Lowering<'a>,
    cast: ExprRef<'a>,
    value: Sql<'a>,
    implicit: bool,
    on_error: CastError,
) -> Result<Sql<'a>> {
    let to = cast.ty;
    let reason = match to {
        // An operand is taken to be a number. Text that is none fails the job.
        Type::Float | Type::Double if implicit => return cx.plain_cast(value, to),
        _ if implicit => return Ok(value),
        Type::Binary => return cx.plain_cast(value, to),
        _ if to.is_integer() && on_error == CastError::Null => "TRY_CAST wraps a number round on Flink",
        _ if to.is_numeric() && cx.assumes(Assumption::CleanNumberStrings) => return cx.try_cast(value, to),
        _ if to.is_numeric() || to == Type::Boolean => {
            let direct = match to {
                Type::Decimal(..=18, scale) => cx.plain_cast(cx.try_cast(value, Type::Decimal(38, scale))?, to)?,
                _ => cx.try_cast(value, to)?,
            };
            let text = cx.plain_cast(value, Type::String)?;
            let either = sql!(cx, "COALESCE($0, $1)", direct, from_text(cx, cast.args[0], text, to, on_error)?)?;
            if !to.is_decimal() {
                return Ok(either);
            }
            return sql!(cx, "CASE WHEN NOT REGEXP($0, $1) THEN $2 END", text, string(cx, LONG_ZERO), either);
        }
        _ => "Flink spells booleans, timestamps, arrays and tiny decimals otherwise",
    };
    let guess = if to.is_integer() { cx.try_cast(value, to)? } else { cx.plain_cast(value, to)? };
    cx.guess(cx.needs_type(cast, reason), guess)
}

fn to_decimal<'a>(cx: &Lowering<'a>, source: ExprRef<'a>, value: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
    let facts = facts::of(cx, source);
    if source.ty.is_float() && !facts.is_finite() {
        return Ok(sql!(cx, "CASE WHEN ABS($0) < 1E38 THEN $1 END", value, cx.plain_cast(value, to)?)?.typed(to));
    }
    let (value, fits) = match (source.ty, to) {
        (Type::Boolean, Type::Decimal(precision, scale)) if precision > scale => (value, true),
        (Type::Boolean, _) => (cx.plain_cast(value, Type::Int)?, false),
        _ => (value, !ir::cast_may_fail(source.ty, to) || facts.fits(to)),
    };
    if fits || is_typed_nullable(source) { cx.plain_cast(value, to) } else { cx.try_cast(value, to) }
}

/// An integer's bytes, the highest first.
fn integer_bytes<'a>(cx: &Lowering<'a>, cast: ExprRef<'a>, value: Sql<'a>) -> Result<Sql<'a>> {
    if !cx.since(FLINK_2) {
        return Err(cx.refuse(cast, "it needs UNHEX, which came with Flink 2"));
    }
    let digits = cx.integer(cast.args[0].ty.integer_bits().map_or(16, |bits| bits / 4).into());
    sql!(cx, "UNHEX(RIGHT(LPAD(HEX($0), 16, '0'), $1))", value, digits)
}
