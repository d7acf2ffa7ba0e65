//! Trino's types and conversions.

use ir::op::{Notation, Spelling};
use ir::{CastError, ExprRef, Result, Type};

use super::TRINO;
use crate::function::{Call, Param};
use crate::{
    Casts, Context, Conversions, Dialect, Lengths, Settings, casts_by_part, common_by, declared_clock, parameter_by,
    standard_type, widens, wider_number,
};

/// The types that no other engine has.
const OWN_TYPES: &[&str] = &[
    "UUID",
    "IPADDRESS",
    "HYPERLOGLOG",
    "P4HYPERLOGLOG",
    "SETDIGEST",
    "QDIGEST",
    "TDIGEST",
    "GEOMETRY",
    "SPHERICALGEOGRAPHY",
    "BINGTILE",
    "COLOR",
];

impl Conversions for super::Trino {
    fn parameter_type<'a>(&self, _: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        parameter_by(widens, param, argument)
    }

    fn common_type<'a>(&self, (arena, _): Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        common_by(arena, a, b, &|a, b| wider_number(a, b, false))
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        can_cast(from, to)
    }

    fn cast_error(&self, _: &Settings) -> CastError {
        CastError::Raise
    }

    fn casts(&self, dialect: &Dialect) -> Casts {
        Casts {
            rounds: true,
            reads_floats_as_text: true,
            floats: if dialect.since(TRINO) { Spelling::Scientific } else { Spelling::Java },
            lengths: Lengths::CutText,
            ..Casts::uniform(CastError::Raise)
        }
    }

    fn notation(&self, _: &Dialect, to: Type<'_>, _: bool) -> Notation {
        Notation { any_script: to.is_exact(), ..Notation::PLAIN }
    }

    fn cast_other<'a>(&self, call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        let from = call.ty(0);
        if from == Type::Json || to == Type::Json {
            super::json::cast(call, to, on_error)
        } else if from.is_nested() && to.is_nested() {
            super::collection::cast(call, to, on_error)
        } else {
            call.cast(to, on_error)
        }
    }

    fn cast_time<'a>(&self, call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        super::time::cast(call, to, or_null)
    }

    fn coerce_time<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        super::time::coerce(call, value, ty)
    }

    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        let clock = |zoned| declared_clock(parameters, 3, if dialect.since(TRINO) { 12 } else { 0 }, zoned);
        Some(match (name, parameters) {
            ("REAL", []) => Type::Float,
            ("VARCHAR", []) => Type::String,
            ("CHAR", []) => Type::Char(1),
            ("VARBINARY", []) => Type::Binary,
            ("JSON", []) => Type::Json,
            ("TIMESTAMP", _) => Type::Timestamp(clock(false)?),
            ("TIMESTAMP WITH TIME ZONE", _) => Type::Timestamp(clock(true)?),
            ("TIME", _) => Type::Time(clock(false)?),
            ("TIME WITH TIME ZONE", _) => Type::Own("TIME WITH TIME ZONE"),
            (_, []) if let Some(own) = OWN_TYPES.iter().find(|&&own| own == name) => Type::Own(own),
            ("DEC" | "NUMERIC" | "CHARACTER", _) => return None,
            _ => standard_type(name, parameters, 38)?,
        })
    }
}

fn can_cast(from: Type<'_>, to: Type<'_>) -> bool {
    use Type::*;
    let is_plain = |ty: Type<'_>| ty.is_numeric() || ty == Boolean;
    casts_by_part(from, to, can_cast).unwrap_or_else(|| match (from, to) {
        (Null | Unknown | Json | Own(_), _) | (_, Json | Own(_)) => true,
        (String, _) => !to.is_nested() && !to.is_interval(),
        (_, String) => !from.is_nested() && from != Binary,
        (Timestamp(_) | TimestampNtz, Time(_)) | (Time(_), Timestamp(_)) => true,
        _ => widens(from, to) || is_plain(from) && is_plain(to) || from.is_datetime() && to.is_datetime(),
    })
}
