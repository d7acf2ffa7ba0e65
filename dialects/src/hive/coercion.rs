//! Hive's types and conversions.

use ir::op::{Blanks, Notation, Spelling, Truths};
use ir::{CastError, ExprRef, IntervalUnit, Result, Type};

use super::{HIVE_3, HIVE_4};
use crate::function::{Call, Param};
use crate::{
    Casts, Context, Conversions, Dialect, Lengths, Settings, common_by, declared_clock, parameter_by, standard_type,
    widens, wider_number,
};

impl Conversions for super::Hive {
    fn parameter_type<'a>(&self, _: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        parameter_by(converts, param, argument)
    }

    fn common_type<'a>(&self, (arena, _): Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        common_by(arena, a, b, &|a, b| match (a, b) {
            (Type::String, other) | (other, Type::String) if other.is_numeric() || other.is_datetime() => {
                Some(Type::String)
            }
            _ => wider_number(a, b, true),
        })
    }

    fn comparison_type<'a>(&self, call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        let is_number =
            |ty: Type<'_>| ty.is_numeric() || matches!(ty, Type::String | Type::Boolean | Type::Timestamp(_));
        common_by(call.arena, a, b, &|a, b| match (a, b) {
            (Type::String, other) | (other, Type::String) if other.is_datetime() => Some(other),
            _ => wider_number(a, b, true).or((is_number(a) && is_number(b)).then_some(Type::Double)),
        })
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        use Type::*;
        let is_plain = |ty: Type<'_>| ty.is_numeric() || matches!(ty, Boolean | Timestamp(_) | Date);
        match (from, to) {
            (Null | Unknown, _) => true,
            (String, other) | (other, String) => !other.is_nested(),
            (_, Date) => from.is_datetime(),
            _ => widens(from, to) || is_plain(from) && is_plain(to),
        }
    }

    fn cast_error(&self, _: &Settings) -> CastError {
        CastError::Lenient
    }

    fn casts(&self, dialect: &Dialect) -> Casts {
        Casts {
            has_try: false,
            decimal_to_integer: CastError::Null,
            reads_floats_as_text: true,
            booleans: Spelling::Capitals,
            decimals: if dialect.since(HIVE_4) { Spelling::Padded } else { Spelling::Trimmed },
            lengths: Lengths::CutAndStripped,
            ..Casts::uniform(CastError::Lenient)
        }
    }

    fn notation(&self, dialect: &Dialect, to: Type<'_>, _: bool) -> Notation {
        let (plain, is_old) = (Notation::PLAIN, !dialect.since(HIVE_3));
        match to {
            Type::Boolean => {
                Notation { truths: if is_old { Truths::UnlessEmpty } else { Truths::UnlessDenied }, ..plain }
            }
            Type::Decimal(..) => {
                let blanks = if dialect.since(HIVE_4) { Blanks::Tabs } else { Blanks::Spaces };
                Notation { blanks, short_exponents: true, ..plain }
            }
            Type::Float | Type::Double => plain,
            _ => Notation { blanks: if is_old { Blanks::None } else { Blanks::Whitespace }, fraction: true, ..plain },
        }
    }

    fn cast_time<'a>(&self, call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        super::time::cast(call, to, or_null)
    }

    fn coerce_time<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        super::time::coerce(call, value, ty)
    }

    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        let has_zones = dialect.since(HIVE_3);
        Some(match (name, parameters) {
            ("FLOAT" | "REAL", []) => Type::Float,
            ("STRING", []) => Type::String,
            ("BINARY", []) => Type::Binary,
            ("TIMESTAMP", []) => Type::Timestamp(declared_clock(&[], 9, 9, false)?),
            ("TIMESTAMP WITH LOCAL TIME ZONE" | "TIMESTAMPLOCALTZ", []) if has_zones => {
                Type::Timestamp(declared_clock(&[], 9, 9, true)?)
            }
            ("INTERVAL_YEAR_MONTH", []) => Type::Interval(IntervalUnit::Year, IntervalUnit::Month),
            ("INTERVAL_DAY_TIME", []) => Type::Interval(IntervalUnit::Day, IntervalUnit::Second),
            _ => standard_type(name, parameters, 10)?,
        })
    }
}

/// Whether a function that wants `to` takes `from`. Many take more, which their rows say.
fn converts(from: Type<'_>, to: Type<'_>) -> bool {
    match (from, to) {
        (Type::String, Type::Double | Type::Date | Type::Timestamp(_)) | (Type::Timestamp(_), Type::Date) => true,
        (_, Type::String) => !from.is_nested(),
        _ => widens(from, to),
    }
}
