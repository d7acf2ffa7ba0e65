//! Arguments that are date patterns.

use ir::op::TimeOp;
use ir::pattern::{DateLanguage, DatePattern, Pattern, Reading};
use ir::{ExprRef, Result, Type};

use super::null;
use crate::function::Call;

pub const DEFAULT: &str = "yyyy-MM-dd HH:mm:ss";

pub const NO_PATTERN: &str =
    "each engine has its own language of date patterns, so a pattern must be a plain string of symbols that they share";

/// How one of an engine's functions takes a pattern as its second argument.
#[derive(Clone, Copy)]
pub struct Patterned {
    pub language: DateLanguage,
    pub reading: Reading,
    /// The pattern if none is written.
    pub default: &'static str,
    /// The operation of a call whose pattern is not understood.
    pub own: &'static str,
}

impl Patterned {
    pub const fn new(language: DateLanguage, own: &'static str) -> Self {
        Patterned { language, reading: Reading::Exact, default: DEFAULT, own }
    }

    pub const fn reading(self, reading: Reading) -> Self {
        Patterned { reading, ..self }
    }

    /// The call's pattern, if it is understood.
    pub fn pattern<'a>(self, call: &Call<'a>) -> Option<(DatePattern<'a>, ExprRef<'a>)> {
        let written = call.args.get(1).copied().unwrap_or_else(|| call.arena.string(self.default));
        let pattern = DatePattern { parts: self.language.parse(call.arena, written.string()?)?, reading: self.reading };
        Some((pattern, call.arena.pattern(Pattern::Date(pattern), written)))
    }

    /// The call as `op` of `value` and the pattern.
    pub fn read<'a>(self, call: Call<'a>, op: TimeOp, value: ExprRef<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
        match self.pattern(&call) {
            Some((_, pattern)) => Ok(call.as_time(op, &[value, pattern], ty)),
            None if call.args.get(1).is_some_and(|written| written.is_null()) => null(call, ty),
            None => Ok(call.as_own(self.own, ty)),
        }
    }
}
