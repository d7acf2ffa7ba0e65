//! The types of a source dialect, and how values pass from one to another.

mod casts;
pub mod logic;
mod types;

use ir::op::Notation;
use ir::{CastError, ExprKind, ExprRef, Op, Result, Type};

use crate::function::{Call, Param};
use crate::{Context, Dialect, Settings};

pub use casts::{Casts, Lengths, cast_digest, stripped};
pub use types::*;

pub trait Conversions {
    /// The type that a parameter makes of an argument, if it takes it.
    fn parameter_type<'a>(&self, dialect: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>>;

    /// The type of a `CASE` or a `UNION` of these two.
    fn common_type<'a>(&self, cx: Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>>;

    /// The type in which the call compares values of these two.
    fn comparison_type<'a>(&self, call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        self.common_type((call.arena, call.dialect), a, b)
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool;

    /// What casts, written or implicit, do with bad values.
    fn cast_error(&self, settings: &Settings) -> CastError;

    /// The type of this name, given in upper case with single blanks between its words, with these parameters.
    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>>;

    /// A written cast from or to a date, a time or an interval.
    fn cast_time<'a>(&self, call: Call<'a>, to: Type<'a>, or_null: bool) -> Result<ExprRef<'a>>;

    /// An implicit conversion from or to a date, a time or an interval.
    fn coerce_time<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a>;

    /// How casts treat booleans and numbers.
    fn casts(&self, dialect: &Dialect) -> Casts;

    /// The text that `CAST` to a number or a boolean takes, or with `or_null` `TRY_CAST`.
    fn notation(&self, dialect: &Dialect, to: Type<'_>, or_null: bool) -> Notation;

    /// A cast from or to a nested type or one of the engine's own.
    fn cast_other<'a>(&self, call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        call.cast(to, on_error)
    }

    /// The engine's cast of the call's first argument to a type as it is declared.
    fn convert<'a>(&self, call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        let is_other = |ty: Type<'_>| ty.is_nested() || matches!(ty, Type::Json | Type::Own(_));
        match (call.ty(0), to) {
            (Type::Null, _) => call.cast(without_lengths(call.arena, to), on_error),
            (Type::Char(_), _) => self.convert(call.with_args(&[casts::as_string(&call, call.args[0])]), to, on_error),
            (_, Type::Char(_) | Type::Varchar(_)) => casts::to_length(call, to, on_error),
            (from, _) if !self.can_cast(from, without_lengths(call.arena, to)) => call.cast(to, on_error),
            (from, _) if is_other(from) || is_other(to) => {
                let is_limited = |part| matches!(part, Type::Char(_) | Type::Varchar(_));
                if self.casts(call.dialect).lengths != Lengths::Ignored && to.contains(&is_limited) {
                    return Err(call
                        .refuse("it cuts the text inside a collection to a length")
                        .help("cast to text without a length"));
                }
                self.cast_other(call, without_lengths(call.arena, to), on_error)
            }
            (from, _) if is_of_times(from, to) => self.cast_time(call, to, on_error == CastError::Null),
            _ => casts::plain(call, to, on_error),
        }
    }

    /// What the engine makes, unasked, of a value that has another type than `ty`.
    fn coerce<'a>(&self, call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        let (arena, on_error) = (call.arena, self.cast_error(call.settings()));
        if let Type::Char(_) = value.ty {
            return call.coerce(casts::as_string(call, value), ty);
        }
        let widens = value.ty.is_exact() && ty.is_numeric() && !ir::cast_may_fail(value.ty, ty);
        if widens || value.ty == Type::Null || value.ty == Type::Unknown && !ty.is_temporal() || ty.has_unknown() {
            return arena.coerce(value, ty, on_error);
        }
        if is_of_times(value.ty, ty) {
            return self.coerce_time(call, value, ty);
        }
        let mut call = call.with_args(&[value]);
        call.span = value.place();
        match self.convert(call, ty, on_error) {
            Ok(cast) => match cast.kind {
                ExprKind::Cast { on_error, .. } if std::ptr::eq(cast.args[0], value) => {
                    arena.coerce(value, cast.ty, on_error)
                }
                _ => cast,
            },
            Err(_) if !self.can_cast(value.ty, ty) => arena.coerce(value, ty, on_error),
            // No target lists this operation, so each refuses it.
            Err(_) => arena.alloc(arena.call(Op::Own("implicit conversion"), &[value], ty).at(call.span)),
        }
    }

    /// `CAST` of the call's argument to a type as it is declared, or with `or_null` `TRY_CAST`.
    fn cast<'a>(&self, call: Call<'a>, declared: Type<'a>, or_null: bool) -> Result<ExprRef<'a>> {
        let on_error = if or_null { CastError::Null } else { self.cast_error(call.settings()) };
        self.convert(call, declared, on_error)
    }
}

fn is_of_times(from: Type<'_>, to: Type<'_>) -> bool {
    from.is_temporal() || to.is_temporal()
}
