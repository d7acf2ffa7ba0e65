//! Spark's implicit conversions.

use ir::op::{Blanks, Notation};
use ir::{Arena, CastError, ExprRef, Field, Result, Type};

use super::{SPARK_3_0, SPARK_3_2, SPARK_3_3, SPARK_4_0};
use crate::function::{Call, Param};
use crate::{Casts, Context, Conversions, Dialect, Legacy, Settings, logic, parameter_by, standard_type};

impl Conversions for super::Spark {
    fn parameter_type<'a>(&self, _: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        parameter_type(param, argument)
    }

    fn common_type<'a>(&self, cx: Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        // Spark 2 converts no key that may be NULL.
        let has_no_keys = |ty: Type<'_>| matches!(ty, Type::Map(Type::Null, _));
        if has_no_keys(a) != has_no_keys(b) && a != Type::Null && b != Type::Null && !cx.1.since(super::SPARK_3_0) {
            return None;
        }
        whole_first(cx.1, a, b).or_else(|| wider(cx.0, &cx.1.settings, a, b, true))
    }

    fn comparison_type<'a>(&self, call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        let ty = match (a, b) {
            (Type::Boolean, number) | (number, Type::Boolean) if number.is_numeric() => {
                (logic::is_equality(call.op()) && !call.settings().ansi).then_some(number)
            }
            (Type::String, time) | (time, Type::String)
                if time.is_datetime() && call.dialect.keeps(Legacy::TimesCompareAsText) =>
            {
                Some(if time.is_timestamp() && logic::is_equality(call.op()) { time } else { Type::String })
            }
            _ => whole_first(call.dialect, a, b).or_else(|| comparison_type(call.arena, call.settings(), a, b)),
        };
        ty.filter(|ty| !ty.contains(&|part| matches!(part, Type::Map(..))))
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        can_cast(from, to)
    }

    fn cast_error(&self, settings: &Settings) -> CastError {
        if settings.ansi { CastError::Raise } else { CastError::Lenient }
    }

    fn casts(&self, dialect: &Dialect) -> Casts {
        let on_error = self.cast_error(&dialect.settings);
        Casts { has_try: dialect.since(SPARK_3_2), skips_floats: dialect.since(SPARK_3_3), ..Casts::uniform(on_error) }
    }

    fn notation(&self, dialect: &Dialect, to: Type<'_>, or_null: bool) -> Notation {
        let usual = Notation::of_cast(to, if or_null { CastError::Null } else { self.cast_error(&dialect.settings) });
        match dialect.version {
            version if version < SPARK_3_0 => {
                Notation { blanks: Blanks::None, any_case: false, short_zeros: false, ..usual }
            }
            version if version >= SPARK_4_0 => Notation { short_zeros: false, ..usual },
            _ => usual,
        }
    }

    fn cast_other<'a>(&self, call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        let from = call.ty(0);
        match to {
            Type::String if let Some(text) = super::collection::as_text(call, call.args[0]) => Ok(text),
            _ if from.is_nested() && to.is_nested() && on_error != CastError::Null => {
                crate::common::collection::cast(call, to, on_error)
            }
            _ => call.cast(to, on_error),
        }
    }

    fn cast_time<'a>(&self, call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        super::time::cast(call, to, or_null)
    }

    fn coerce_time<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        super::time::coerce(call, value, ty)
    }

    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        match name {
            "VARIANT" if dialect.since(SPARK_4_0) => Some(Type::Own("VARIANT")),
            _ => type_named(name, parameters),
        }
    }
}

/// The precision and scale that Spark counts an exact number as.
pub fn as_decimal(ty: Type<'_>) -> Option<(u8, u8)> {
    Some(match ty {
        Type::TinyInt => (3, 0),
        Type::SmallInt => (5, 0),
        Type::Int => (10, 0),
        Type::BigInt => (20, 0),
        Type::Decimal(precision, scale) => (precision, scale),
        _ => return None,
    })
}

/// A decimal type cut to the largest there is.
pub fn bounded(precision: u8, scale: u8) -> Type<'static> {
    Type::Decimal(precision.min(Type::MAX_PRECISION), scale.min(Type::MAX_PRECISION))
}

/// The type that holds both, as for `CASE` and `UNION`. With `promote_text`, text is common to most types.
pub fn wider<'a>(
    arena: &'a Arena,
    settings: &Settings,
    a: Type<'a>,
    b: Type<'a>,
    promote_text: bool,
) -> Option<Type<'a>> {
    use Type::*;
    let nested = |a: &Type<'a>, b: &Type<'a>| wider(arena, settings, *a, *b, promote_text);
    Some(match (a, b) {
        (Null, other) | (other, Null) => other,
        (Unknown, _) | (_, Unknown) => Unknown,
        (Array(a), Array(b)) => Array(arena.alloc(nested(a, b)?)),
        (Map(a_key, a), Map(b_key, b)) => Map(arena.alloc(nested(a_key, b_key)?), arena.alloc(nested(a, b)?)),
        (Struct(a), Struct(b)) if a.len() == b.len() => {
            let field = |(a, b): (&Field<'a>, &Field<'a>)| {
                (a.name == b.name).then_some(())?;
                Some(Field { name: a.name, ty: nested(&a.ty, &b.ty)? })
            };
            Struct(arena.slice(&a.iter().zip(b).map(field).collect::<Option<Vec<_>>>()?))
        }
        _ if a == b => a,
        _ if a.is_numeric() && b.is_numeric() => wider_number(settings, a, b)?,
        (Date, other) | (other, Date) if other.is_timestamp() => other,
        _ if a.is_timestamp() && b.is_timestamp() => Type::TIMESTAMP,
        (Interval(a_from, a_to), Interval(b_from, b_to)) if a_from.counts_months() == b_from.counts_months() => {
            Interval(a_from.min(b_from), a_to.max(b_to))
        }
        (String, other) | (other, String) if promote_text && !other.is_nested() => match other {
            _ if settings.ansi => text_beside(other)?,
            Boolean | Binary | CalendarInterval => return None,
            _ => String,
        },
        _ => return None,
    })
}

/// Past 38 digits, Spark 4 gives up a common decimal's fraction digits, where Spark 3 gives up whole ones.
fn whole_first<'a>(dialect: &Dialect, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    if !dialect.since(SPARK_4_0) || !a.is_decimal() && !b.is_decimal() {
        return None;
    }
    let [a, b] = [a, b].map(|ty| as_decimal(ty).map(|(precision, scale)| Type::Decimal(precision, scale)));
    crate::wider_number(a?, b?, true)
}

fn wider_number<'a>(settings: &Settings, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    Some(if a.is_integer() && b.is_integer() {
        if a.integer_bits() > b.integer_bits() { a } else { b }
    } else if a.is_float() || b.is_float() {
        let stays_float = |ty: Type<'_>| ty == Type::Float || (ty.is_integer() && !settings.ansi);
        if stays_float(a) && stays_float(b) { Type::Float } else { Type::Double }
    } else {
        let ((a_precision, a_scale), (b_precision, b_scale)) = (as_decimal(a)?, as_decimal(b)?);
        let scale = a_scale.max(b_scale);
        bounded((a_precision - a_scale).max(b_precision - b_scale) + scale, scale)
    })
}

/// What text becomes beside a value of another type in ANSI mode.
pub fn text_beside(other: Type<'_>) -> Option<Type<'_>> {
    match other {
        _ if other.is_integer() => Some(Type::BigInt),
        _ if other.is_numeric() => Some(Type::Double),
        _ => Some(other).filter(|other| !other.is_interval()),
    }
}

/// The type in which `a` and `b` are compared.
pub fn comparison_type<'a>(arena: &'a Arena, settings: &Settings, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    match (a, b) {
        _ if a == b => Some(a),
        (Type::String, other) | (other, Type::String) if !other.is_nested() && other != Type::Null => match other {
            _ if settings.ansi => text_beside(other),
            Type::Decimal(..) => Some(Type::Double),
            _ => Some(other),
        },
        // Structs compare by position, whatever their fields are called.
        (Type::Struct(a), Type::Struct(b)) if a.len() == b.len() => {
            let renamed = arena.collect(a.iter().zip(b).map(|(a, b)| Field { name: a.name, ty: b.ty }));
            wider(arena, settings, Type::Struct(a), Type::Struct(renamed), false)
        }
        _ => wider(arena, settings, a, b, false),
    }
}

pub(super) fn parameter_type<'a>(param: Param, argument: Type<'a>) -> Option<Type<'a>> {
    parameter_by(converts, param, argument)
}

/// Whether a function that wants `to` takes `from`.
pub(super) fn converts(from: Type<'_>, to: Type<'_>) -> bool {
    match (from, to) {
        (Type::Null | Type::Unknown, _) => true,
        (Type::Array(from), Type::Array(to)) => converts(*from, *to),
        (Type::String, _) => to.is_numeric() || to.is_datetime() || matches!(to, Type::String | Type::Binary),
        (_, Type::String) => !from.is_nested() && from != Type::CalendarInterval,
        _ => from == to || (from.is_numeric() && to.is_numeric()) || (from.is_datetime() && to.is_datetime()),
    }
}

pub(super) fn can_cast(from: Type<'_>, to: Type<'_>) -> bool {
    use Type::*;
    match (from, to) {
        (Null | Unknown | Own(_), _) | (_, String | Own(_)) => true,
        _ if let Some(by_part) = crate::casts_by_part(from, to, can_cast) => by_part,
        (String, _) => !to.is_nested() && to != Null,
        (_, Binary) => from.is_integer() || from == Binary,
        (Interval(from, _), Interval(to, _)) => from.counts_months() == to.counts_months(),
        (Interval(..), other) | (other, Interval(..)) => other.is_exact(),
        (_, Date | TimestampNtz) | (TimestampNtz, _) => from.is_datetime() && to.is_datetime(),
        _ => {
            let is_plain = |ty: Type<'_>| ty.is_numeric() || matches!(ty, Boolean | Date | Timestamp(_));
            from == to || (is_plain(from) && is_plain(to))
        }
    }
}

pub fn type_named(name: &str, parameters: &[u32]) -> Option<Type<'static>> {
    Some(match (name, parameters) {
        ("BYTE", []) => Type::TinyInt,
        ("SHORT", []) => Type::SmallInt,
        ("LONG", []) => Type::BigInt,
        ("FLOAT" | "REAL", []) => Type::Float,
        ("STRING", []) => Type::String,
        ("BINARY", []) => Type::Binary,
        ("TIMESTAMP" | "TIMESTAMP_LTZ", []) => Type::TIMESTAMP,
        ("TIMESTAMP_NTZ", []) => Type::TimestampNtz,
        ("INTERVAL", []) => Type::CalendarInterval,
        ("VOID", []) => Type::Null,
        _ => standard_type(name, parameters, 10)?,
    })
}
