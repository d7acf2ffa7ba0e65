//! What the shared parser and binder ask of a source dialect.

use ir::{Arena, CastError, Expr, ExprRef, Generator, JoinStrategy, Name, Result, SettingEffect, Span, Type};

use crate::Settings;
use crate::function::{Call, Functions, Param};

/// The lexical choices that set dialects apart.
pub struct Syntax {
    pub identifier_quote: u8,
    pub string_quotes: &'static [u8],
    /// A backslash keeps the next character from ending a string.
    pub backslash_escapes: bool,
    pub nested_comments: bool,
    /// A backslash at the end of a `--` comment continues it on the next line.
    pub continued_comments: bool,
}

/// An interval constant as written.
#[derive(Clone, Copy, Debug)]
pub enum IntervalText<'a> {
    /// `INTERVAL '1 day 2 hours'`
    Text(&'a str),
    /// `INTERVAL 1 DAY '2' HOURS`: amounts and their units, in upper case.
    Units(&'a [(&'a str, &'a str)]),
    /// `INTERVAL '1-2' YEAR TO MONTH`
    Range { negative: bool, text: &'a str, from: &'a str, to: &'a str },
}

/// A generator, with the default name and the type of each column that it yields.
pub struct GeneratorCall<'a> {
    pub generator: Generator<'a>,
    pub columns: Vec<(&'a str, Type<'a>)>,
}

pub trait Semantics: Sync {
    fn syntax(&self) -> &'static Syntax;

    /// Every function and operator. Operators go by their symbol or keywords, as in `+` or `is null`.
    fn functions(&self) -> &'static Functions;

    /// The functions that yield rows, such as `explode`.
    fn generator_names(&self) -> &'static [&'static str];

    fn is_generator(&self, name: Name<'_>) -> bool {
        self.generator_names().iter().any(|known| known.eq_ignore_ascii_case(name.text))
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>>;

    /// The type that a parameter makes of an argument, if it takes it.
    fn parameter_type<'a>(&self, param: Param, argument: Type<'a>) -> Option<Type<'a>>;

    /// The type of a `CASE` or a `UNION` of these two.
    fn common_type<'a>(&self, cx: (&'a Arena, &Settings), a: Type<'a>, b: Type<'a>) -> Option<Type<'a>>;

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool;

    /// What casts, written or implicit, do with bad values.
    fn cast_error(&self, settings: &Settings) -> CastError;

    /// The type of this name, given in upper case, with these parameters.
    fn type_named(&self, name: &str, parameters: &[u32]) -> Option<Type<'static>>;

    /// The value of a string token, quotes included.
    fn string<'a>(&self, cx: (&'a Arena, &Settings), token: &'a str) -> &'a str;

    /// The value of a number token, given in upper case.
    fn number<'a>(&self, token: &str, negative: bool, span: Span) -> Result<Expr<'a>>;

    /// The value of `DATE '...'` and its like. `kind` is in upper case.
    fn typed_literal<'a>(&self, cx: (&'a Arena, &Settings), kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>>;

    fn interval<'a>(&self, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>>;

    /// The name of a select item without an alias, and whether it comes from a name that the author wrote.
    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool);

    fn join_hint(&self, name: &str) -> Option<JoinStrategy>;

    /// Applies a setting. `None` puts the default back. The error says why it cannot be honoured.
    fn set(
        &self,
        settings: &mut Settings,
        key: &str,
        value: Option<&str>,
    ) -> std::result::Result<SettingEffect, String>;
}
