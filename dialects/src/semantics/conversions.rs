//! The types of a source dialect, and how values pass from one to another.

use ir::{Arena, CastError, ExprRef, Field, Result, Type};

use crate::function::{Call, Param};
use crate::{Context, Dialect, Settings};

pub trait Conversions {
    /// The type that a parameter makes of an argument, if it takes it.
    fn parameter_type<'a>(&self, dialect: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>>;

    /// The type of a `CASE` or a `UNION` of these two.
    fn common_type<'a>(&self, cx: Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>>;

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool;

    /// What casts, written or implicit, do with bad values.
    fn cast_error(&self, settings: &Settings) -> CastError;

    /// The type of this name, given in upper case with single blanks between its words, with these parameters.
    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>>;

    /// What the engine makes, unasked, of a value that has another type than `ty`.
    fn coerce<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        call.arena.coerce(value, ty, self.cast_error(call.settings()))
    }

    /// `CAST` of the call's argument to a type as it is declared, or with `or_null` `TRY_CAST`.
    fn cast<'a>(&self, call: Call<'a>, declared: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        let on_error = if or_null { CastError::Null } else { self.cast_error(call.settings()) };
        call.cast(without_lengths(call.arena, declared), on_error)
    }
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
