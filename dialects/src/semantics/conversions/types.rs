//! The rules for types that the engines share.

use ir::time_text::Zone;
use ir::{Arena, Clock, Field, Type};

use crate::function::Param;

/// The types that every engine has under these names. A bare `DECIMAL` has `default_precision`.
pub fn standard_type(name: &str, parameters: &[u32], default_precision: u32) -> Option<Type<'static>> {
    Some(match (name, parameters) {
        ("BOOLEAN", []) => Type::Boolean,
        ("TINYINT", []) => Type::TinyInt,
        ("SMALLINT", []) => Type::SmallInt,
        ("INT" | "INTEGER", []) => Type::Int,
        ("BIGINT", []) => Type::BigInt,
        ("DOUBLE", []) => Type::Double,
        ("DECIMAL" | "DEC" | "NUMERIC", []) => Type::decimal(default_precision, 0)?,
        ("DECIMAL" | "DEC" | "NUMERIC", &[precision]) => Type::decimal(precision, 0)?,
        ("DECIMAL" | "DEC" | "NUMERIC", &[precision, scale]) => Type::decimal(precision, scale)?,
        ("CHAR" | "CHARACTER", &[length]) => Type::Char(length),
        ("VARCHAR", &[length]) => Type::Varchar(length),
        ("DATE", []) => Type::Date,
        _ => return None,
    })
}

/// The clock of a time type with these parameters, where it may have up to `most` digits.
pub fn declared_clock(parameters: &[u32], default: u8, most: u8, zoned: bool) -> Option<Clock> {
    let digits = match *parameters {
        [] => default,
        [digits] => u8::try_from(digits).ok().filter(|&digits| digits <= most)?,
        _ => return None,
    };
    Some(Clock { digits, zoned, zone: if zoned { Zone::Session } else { Zone::Absent } })
}

/// The type that values of a declared type have: a length limits only what is stored.
pub fn without_lengths<'a>(arena: &'a Arena, ty: Type<'a>) -> Type<'a> {
    let inner = |ty: &Type<'a>| arena.alloc(without_lengths(arena, *ty));
    match ty {
        Type::Char(_) | Type::Varchar(_) => Type::String,
        Type::Array(element) => Type::Array(inner(element)),
        Type::Map(key, value) => Type::Map(inner(key), inner(value)),
        Type::Struct(fields) => Type::Struct(arena.collect(fields.iter().map(|f| Field { ty: *inner(&f.ty), ..*f }))),
        other => other,
    }
}

/// What a parameter makes of an argument, where `converts` says whether a function that wants the second type takes
/// the first.
pub fn parameter_by<'a>(
    converts: fn(Type<'_>, Type<'_>) -> bool,
    param: Param,
    argument: Type<'a>,
) -> Option<Type<'a>> {
    let argument = if matches!(argument, Type::Char(_)) { Type::String } else { argument };
    let or_default = |accepted: bool, default: Type<'a>| match argument {
        Type::Null => Some(default),
        _ => (accepted || argument == Type::Unknown).then_some(argument),
    };
    let takes = |wanted: &Type<'_>| matches!(argument, Type::Null | Type::Unknown) || converts(argument, *wanted);
    match param {
        Param::Any | Param::Common | Param::Lambda => Some(argument),
        Param::Is(wanted) if wanted == argument => Some(argument),
        Param::Is(wanted) => Some(wanted).filter(takes),
        Param::OneOf(types) if argument == Type::Unknown || types.contains(&argument) => Some(argument),
        Param::OneOf(types) => types.iter().copied().find(takes),
        Param::Numeric if argument == Type::String => Some(Type::Double).filter(takes),
        Param::Numeric => or_default(argument.is_numeric(), Type::Double),
        Param::Integral => or_default(argument.is_integer(), Type::Int),
        Param::Array => or_default(matches!(argument, Type::Array(_)), Type::Array(&Type::Null)),
        Param::Map => or_default(matches!(argument, Type::Map(..)), Type::Map(&Type::Null, &Type::Null)),
    }
}

/// Whether `to` is `from` or lies above it in the standard's order: integers, decimals, `FLOAT` and `DOUBLE`, or dates
/// and timestamps.
pub fn widens(from: Type<'_>, to: Type<'_>) -> bool {
    match (from, to) {
        (Type::Null | Type::Unknown, _) => true,
        (Type::Array(from), Type::Array(to)) => widens(*from, *to),
        (Type::Map(from_key, from), Type::Map(to_key, to)) => widens(*from_key, *to_key) && widens(*from, *to),
        (Type::Interval(from, _), Type::Interval(to, _)) => from.counts_months() == to.counts_months(),
        (_, Type::Double) => from.is_numeric(),
        _ if from.is_exact() => to == Type::Float || to.is_exact() && !ir::cast_may_fail(from, to),
        _ => from == to || from.is_datetime() && to.is_timestamp(),
    }
}

/// The type that holds both, part by part. `leaf` gives that of two different types which are neither nested nor times.
pub fn common_by<'a>(
    arena: &'a Arena,
    a: Type<'a>,
    b: Type<'a>,
    leaf: &impl Fn(Type<'a>, Type<'a>) -> Option<Type<'a>>,
) -> Option<Type<'a>> {
    use Type::*;
    let nested = |a: &Type<'a>, b: &Type<'a>| common_by(arena, *a, *b, leaf);
    let finer = |a: Clock, b: Clock| Clock {
        digits: a.digits.max(b.digits),
        zoned: a.zoned || b.zoned,
        zone: a.zone.or(b.zone),
    };
    Some(match (a, b) {
        (Char(_), other) | (other, Char(_)) if a != b => return nested(&String, &other),
        (Null, other) | (other, Null) => other,
        (Unknown, _) | (_, Unknown) => Unknown,
        (Array(a), Array(b)) => Array(arena.alloc(nested(a, b)?)),
        (Map(a_key, a), Map(b_key, b)) => Map(arena.alloc(nested(a_key, b_key)?), arena.alloc(nested(a, b)?)),
        (Struct(a), Struct(b)) if a.len() == b.len() => {
            let field = |(a, b): (&Field<'a>, &Field<'a>)| Some(Field { name: a.name, ty: nested(&a.ty, &b.ty)? });
            Struct(arena.slice(&a.iter().zip(b).map(field).collect::<Option<Vec<_>>>()?))
        }
        (Timestamp(a), Timestamp(b)) => Timestamp(finer(a, b)),
        (Time(a), Time(b)) => Time(finer(a, b)),
        _ if a == b => a,
        (Date | TimestampNtz, other) | (other, Date | TimestampNtz) if matches!(other, Timestamp(_)) => other,
        (Date, TimestampNtz) | (TimestampNtz, Date) => TimestampNtz,
        (Interval(a_from, a_to), Interval(b_from, b_to)) if a_from.counts_months() == b_from.counts_months() => {
            Interval(a_from.min(b_from), a_to.max(b_to))
        }
        _ => leaf(a, b)?,
    })
}

/// The higher of two numeric types in the standard's order. Past 38 digits, a decimal gives up fraction digits if it
/// `keeps_whole` ones, and else whole ones.
pub fn wider_number<'a>(a: Type<'a>, b: Type<'a>, keeps_whole: bool) -> Option<Type<'a>> {
    Some(match (a, b) {
        _ if !a.is_numeric() || !b.is_numeric() => return None,
        (Type::Double, _) | (_, Type::Double) => Type::Double,
        (Type::Float, _) | (_, Type::Float) => Type::Float,
        _ if a.is_integer() && b.is_integer() => std::cmp::max_by_key(a, b, |ty| ty.integer_bits()),
        _ => {
            let ((a_precision, a_scale), (b_precision, b_scale)) = (a.digits()?, b.digits()?);
            let (whole, scale) = ((a_precision - a_scale).max(b_precision - b_scale), a_scale.max(b_scale));
            let scale = if keeps_whole { scale.min(Type::MAX_PRECISION - whole) } else { scale };
            Type::Decimal((whole + scale).min(Type::MAX_PRECISION), scale)
        }
    })
}

/// Whether nested types have one shape, and `can_cast` holds of their parts. `None` unless both are nested.
pub fn casts_by_part(from: Type<'_>, to: Type<'_>, can_cast: fn(Type<'_>, Type<'_>) -> bool) -> Option<bool> {
    use Type::*;
    Some(match (from, to) {
        (Array(from), Array(to)) => can_cast(*from, *to),
        (Map(from_key, from), Map(to_key, to)) => can_cast(*from_key, *to_key) && can_cast(*from, *to),
        (Struct(from), Struct(to)) => from.len() == to.len() && from.iter().zip(to).all(|(a, b)| can_cast(a.ty, b.ty)),
        _ => return None,
    })
}
