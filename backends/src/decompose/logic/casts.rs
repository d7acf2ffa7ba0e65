//! Casts among booleans, numbers, text and values of unknown type, by the description of the target's own.

use dialects::{Casts, Legacy};
use ir::op::{Notation, Spelling, Truths};
use ir::{Assumption, CastError, ExprKind, ExprRef, Literal, Result, Type};

use super::{fits, integers, parse, spell};
use crate::decompose::number::constant;
use crate::lower::Lowering;
use crate::sql::Sql;

pub use super::integers::or_null as integer_or_null;
pub use super::spell::spell as to_text;

impl<'a> Lowering<'a> {
    /// How the target's casts treat booleans and numbers.
    pub fn casts(&self) -> Casts {
        self.dialect.semantics().casts(self.dialect)
    }

    /// The target's own cast that gives NULL for text which it cannot read, and for a decimal that is too large.
    pub fn cast_or_null(&self, value: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        let raises = self.dialect.semantics().cast_error(&self.dialect.settings) == CastError::Raise;
        if raises { self.try_cast(value, ty) } else { self.plain_cast(value, ty) }
    }
}

/// Any cast but one of a nested value, a time or a constant NULL.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let ExprKind::Cast { implicit, on_error } = cast.kind else { return cx.expr(cast) };
    if let Some(constant) = folded(cx, cast) {
        return cx.expr(constant);
    }
    let (source, from, to) = (cast.args[0], cast.args[0].ty, cast.ty);
    match (from, to) {
        (Type::Unknown, _) => from_unknown(cx, cast, implicit, on_error),
        (Type::String, _) if to.is_numeric() || to == Type::Boolean => {
            parse::parse(cx, source, Notation::of_cast(to, on_error), to, on_error)
        }
        (_, Type::String) if from.is_numeric() || from == Type::Boolean => {
            Ok(spell::spell(cx, source, Spelling::of_cast(from, on_error))?.typed(to))
        }
        _ if from.is_numeric() && to.is_integer() && ir::cast_may_fail(from, to) => {
            integers::cast(cx, source, to, on_error)
        }
        (Type::Float | Type::Double, Type::Decimal(..)) => {
            let mut value = cx.expr(source)?;
            if from == Type::Float && cx.casts().reads_floats_as_text {
                value = cx.plain_cast(value, Type::Double)?;
            }
            // Hive reads the float's text, and takes no exponent of three digits. This changes no digit that counts.
            let has_short_exponents = cx.dialect.semantics().notation(cx.dialect, to, false).short_exponents;
            if has_short_exponents && from == Type::Double && may_be_tiny(source) {
                value = sql!(cx, "$0 + 1E-60", value)?;
            }
            to_decimal(cx, (source, value), to, on_error)
        }
        (Type::Boolean, Type::Decimal(precision, scale)) if precision == scale => {
            let value = cx.expr(source)?;
            to_decimal(cx, (source, cx.plain_cast(value, Type::Int)?), to, on_error)
        }
        (_, Type::Decimal(..)) => {
            let value = cx.expr_as_held(source)?;
            to_decimal(cx, (source, value), to, on_error)
        }
        // Spark would skip the rounding of an integer to FLOAT.
        (Type::Float, Type::Double)
            if cx.casts().skips_floats
                && matches!(source.kind, ExprKind::Cast { .. })
                && source.args[0].ty.is_integer() =>
        {
            let value = sql!(cx, "$0 + 0F", cx.expr(source)?)?;
            cx.plain_cast(value, to)
        }
        _ => {
            let value = cx.expr_as_held(source)?;
            if implicit && value.ty == to { Ok(value) } else { cx.plain_cast(value, to) }
        }
    }
}

fn to_decimal<'a>(
    cx: &Lowering<'a>,
    (source, value): (ExprRef<'a>, Sql<'a>),
    to: Type<'a>,
    on_error: CastError,
) -> Result<Sql<'a>> {
    if on_error == CastError::Raise || fits(cx, source, to) {
        cx.plain_cast(value, to)
    } else {
        cx.cast_or_null(value, to)
    }
}

/// Whether a double can be nearer to zero than any decimal's arithmetic comes.
fn may_be_tiny(value: ExprRef<'_>) -> bool {
    use ir::op::NumberOp::*;
    match value.op() {
        _ if value.ty.is_exact() || value.size > 50 => value.size > 50,
        Some(ir::Op::Number(Round(_) | RoundToWhole | Random)) => false,
        Some(ir::Op::Number(Add | Subtract | Multiply | Divide)) => {
            value.args.iter().any(|arg| may_be_tiny(arg.uncoerced()))
        }
        _ => constant::as_double(value).is_none_or(|constant| constant != 0.0 && constant.abs() < 1e-9),
    }
}

/// A float as the decimal that its shortest spelling is in a notation.
pub fn spelled_float<'a>(
    cx: &mut Lowering<'a>,
    float: ExprRef<'a>,
    wanted: Notation,
    to: Type<'a>,
    on_error: CastError,
) -> Result<Sql<'a>> {
    let own = cx.dialect.semantics().notation(cx.dialect, to, false);
    let is_alike = match float.ty {
        Type::Float => cx.casts().reads_floats_as_text,
        _ => own.short_exponents == wanted.short_exponents || !cx.options.strict,
    };
    if is_alike && (float.ty == Type::Float || own.short_exponents) {
        let value = cx.expr(float)?;
        return to_decimal(cx, (float, value), to, on_error);
    }
    let arena = cx.arena;
    if float.ty == Type::Float {
        return cx.expr(arena.coerce(arena.coerce(float, Type::String, on_error), to, on_error));
    }
    let decimal = cx.expr(arena.coerce(float, to, on_error))?;
    if is_alike {
        Ok(decimal)
    } else {
        sql!(cx, "CASE WHEN $0 = 0 OR ABS($0) >= 1E-99 THEN $1 END", cx.expr(float)?, decimal)
    }
}

/// The constant that an implicit cast of a constant comes to, if it is plain.
pub fn folded<'a>(cx: &Lowering<'a>, cast: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let ExprKind::Cast { implicit: true, .. } = cast.kind else { return None };
    let (arena, source, to) = (cx.arena, cast.args[0], cast.ty);
    let exact = || constant::as_exact(source).filter(|_| source.string().is_none_or(|text| !text.contains(' ')));
    let literal = match (source.literal().filter(|_| source.via.is_none())?, to) {
        (Literal::Integer(value), Type::String) => Literal::String(arena.format(format_args!("{value}"))),
        (Literal::String(word @ ("true" | "false")), Type::Boolean) => Literal::Boolean(word == "true"),
        (_, Type::Double) => Literal::Float(constant::as_double(source).filter(|_| exact().is_some())?),
        (_, _) if to.is_integer() && source.string().is_none_or(|text| !text.contains('.')) => {
            let (least, greatest) = to.integer_range()?;
            let (digits, _) = exact().filter(|&(_, scale)| scale == 0)?;
            Literal::Integer(i64::try_from(digits).ok().filter(|value| (least..=greatest).contains(value))?)
        }
        (_, Type::Decimal(precision, scale @ 1..))
            if !ir::cast_may_fail(source.ty, to) && cx.casts().decimals != Spelling::Trimmed =>
        {
            let (digits, from) = exact()?;
            Literal::Decimal(constant::rescaled(digits, from, scale).filter(|_| precision < Type::MAX_PRECISION)?)
        }
        _ => return None,
    };
    Some(arena.alloc(arena.literal(literal, to).at(source.span)))
}

/// A spelling that is right whatever the value's type, or that the target rejects.
fn from_unknown<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>, implicit: bool, on_error: CastError) -> Result<Sql<'a>> {
    let (to, casts, semantics) = (cast.ty, cx.casts(), cx.dialect.semantics());
    let value = cx.expr(cast.args[0])?;
    let own_error = semantics.cast_error(&cx.dialect.settings);
    // An operand is taken to be of a type that the target converts by itself, or rejects.
    if implicit {
        return if to.is_float() && casts.rounds { cx.plain_cast(value, to) } else { Ok(value) };
    }
    let or_null = match on_error {
        CastError::Null => casts.has_try,
        CastError::Lenient => own_error == CastError::Raise && to != Type::String,
        CastError::Raise => false,
    };
    let direct = if or_null { cx.try_cast(value, to)? } else { cx.plain_cast(value, to)? };
    let (wanted, own) = (Notation::of_cast(to, on_error), semantics.notation(cx.dialect, to, or_null));
    let is_alike = match to {
        Type::String => {
            let spells_alike = |ty| casts.spelling(ty) == Spelling::of_cast(ty, on_error);
            [Type::Boolean, Type::Double, Type::Decimal(9, 9)].into_iter().all(spells_alike)
                && !cx.dialect.keeps(Legacy::BracketedText)
        }
        Type::Binary => !casts.rounds,
        // The cast of the value's text cannot undo what the direct one takes.
        Type::Boolean => !matches!(own.truths, Truths::UnlessDenied | Truths::UnlessEmpty),
        Type::Decimal(..) => !casts.reads_floats_as_text,
        Type::Float | Type::Double => true,
        _ if casts.rounds => false,
        _ => match on_error {
            CastError::Raise => true,
            CastError::Null => or_null,
            CastError::Lenient => (casts.to_integer, casts.decimal_to_integer) == (on_error, on_error),
        },
    };
    if !is_alike {
        return cx.guess(cx.needs_type(cast, format!("{} casts some types otherwise", cx.dialect)), direct);
    }
    let reads_alike = Notation { short_zeros: wanted.short_zeros, ..own } == wanted;
    if reads_alike
        || matches!(to, Type::String | Type::Binary)
        || to.is_numeric() && cx.assumes(Assumption::CleanNumberStrings)
    {
        return Ok(direct);
    }
    let text = (cast.args[0], cx.plain_cast(value, Type::String)?);
    sql!(
        cx,
        "COALESCE($0, $1)",
        cx.cast_or_null(cx.repeated(value)?, to)?,
        parse::parse_lowered(cx, text, wanted, to, on_error)?
    )
}

/// An integer's bytes, the highest first, on a target that has `hex` and `unhex`.
pub fn integer_bytes<'a>(cx: &mut Lowering<'a>, source: ExprRef<'a>) -> Result<Sql<'a>> {
    let digits = i64::from(source.ty.integer_bits().unwrap_or(64) / 4);
    sql!(cx, "UNHEX(SUBSTR(LPAD(HEX($0), 16, '0'), $1))", cx.expr(source)?, cx.integer(17 - digits))
}
