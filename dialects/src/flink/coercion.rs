//! Flink's types and conversions.

use ir::op::{Blanks, Notation, Spelling, Truths};
use ir::{CastError, ExprRef, Result, Type};

use crate::function::{Call, Param};
use crate::{
    Casts, Context, Conversions, Dialect, Lengths, Settings, casts_by_part, common_by, declared_clock, parameter_by,
    standard_type, widens, wider_number,
};

impl Conversions for super::Flink {
    fn parameter_type<'a>(&self, _: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        parameter_by(widens, param, argument)
    }

    fn common_type<'a>(&self, (arena, _): Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        common_by(arena, a, b, &common_number)
    }

    fn comparison_type<'a>(&self, call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        common_by(call.arena, a, b, &|a, b| match (a, b) {
            (Type::String, Type::Boolean) | (Type::Boolean, Type::String) => Some(Type::String),
            (Type::String, other) | (other, Type::String) => Some(other).filter(|other| !other.is_nested()),
            _ => common_number(a, b),
        })
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        can_cast(from, to)
    }

    fn cast_error(&self, _: &Settings) -> CastError {
        CastError::Raise
    }

    fn casts(&self, _: &Dialect) -> Casts {
        Casts {
            try_checks_range: false,
            booleans: Spelling::Capitals,
            decimals: Spelling::Padded,
            lengths: Lengths::CutAndPadded,
            ..Casts::uniform(CastError::Lenient)
        }
    }

    fn notation(&self, _: &Dialect, to: Type<'_>, _: bool) -> Notation {
        let plain = Notation::PLAIN;
        match to {
            Type::Boolean => Notation { truths: Truths::Long, ..plain },
            Type::Decimal(digits, _) => {
                Notation { blanks: Blanks::Layout, any_script: true, loose_end: digits <= 18, ..plain }
            }
            Type::Float | Type::Double => plain,
            _ => Notation { blanks: Blanks::Spaces, fraction: true, bare_point: true, ..plain },
        }
    }

    fn cast_other<'a>(&self, call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        let from = call.ty(0);
        if from.is_nested() { super::collection::cast(call, to, on_error) } else { call.cast(to, on_error) }
    }

    fn cast_time<'a>(&self, call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        super::time::cast(call, to, or_null)
    }

    fn coerce_time<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        super::time::coerce(call, value, ty)
    }

    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        let timestamp = |zoned| declared_clock(parameters, 6, 9, zoned).map(Type::Timestamp);
        Some(match (name, parameters) {
            ("FLOAT" | "REAL", []) => Type::Float,
            ("STRING", []) | ("VARCHAR", [] | [0x7FFF_FFFF]) => Type::String,
            ("CHAR" | "CHARACTER", []) => Type::Char(1),
            ("BYTES", []) | ("VARBINARY", [] | [0x7FFF_FFFF]) => Type::Binary,
            ("BINARY" | "VARBINARY", [] | [_]) => Type::Own("BINARY"),
            ("TIMESTAMP", _) => timestamp(false)?,
            ("TIMESTAMP_LTZ" | "TIMESTAMP WITH LOCAL TIME ZONE", _) => timestamp(true)?,
            ("TIME", _) => Type::Time(declared_clock(parameters, 0, 9, false)?),
            ("VARIANT", []) if dialect.since(super::FLINK_2) => Type::Own("VARIANT"),
            _ => standard_type(name, parameters, 10)?,
        })
    }
}

fn common_number<'a>(a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
    match (a, b) {
        // Of FLOAT and DOUBLE, Flink takes whichever comes first.
        _ if a.is_float() && b.is_float() => Some(a),
        (Type::Float, Type::Decimal(..)) | (Type::Decimal(..), Type::Float) => Some(Type::Double),
        _ => wider_number(a, b, true),
    }
}

fn can_cast(from: Type<'_>, to: Type<'_>) -> bool {
    use Type::*;
    let is_plain = |ty: Type<'_>| ty.is_numeric() || ty == Boolean;
    casts_by_part(from, to, can_cast).unwrap_or_else(|| match (from, to) {
        (Null | Unknown | Own(_), _) | (_, String | Own(_)) => true,
        (String, _) => !to.is_nested() && !to.is_interval(),
        (Timestamp(_) | TimestampNtz, Time(_)) | (Time(_), Timestamp(_)) => true,
        (Interval(..), other) | (other, Interval(..)) if other.is_exact() => true,
        _ => widens(from, to) || is_plain(from) && is_plain(to) || from.is_datetime() && to.is_datetime(),
    })
}
