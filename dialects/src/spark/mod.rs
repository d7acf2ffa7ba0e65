//! Apache Spark 3.5.

mod aggregate;
pub mod coercion;
mod collection;
mod generators;
mod json;
mod literals;
mod logic;
mod names;
mod number;
mod other;
mod settings;
mod text;
mod time;
mod time_literals;

use std::sync::LazyLock;

use ir::pattern::Pattern;
use ir::{Arena, CastError, Expr, ExprRef, JoinStrategy, Name, Result, SettingEffect, Span, Type};

use crate::function::{Call, Function, Functions, Param};
use crate::{Capabilities, GeneratorCall, IntervalText, Semantics, Settings, Syntax};

pub use generators::generator_name;
pub use names::is_reserved;

pub static CAPABILITIES: Capabilities = Capabilities {
    case_sensitive_names: false,
    nulls_are_smallest: true,
    semi_joins: true,
    full_using: true,
    stores_instants: true,
    comma_joins_left_to_right: true,
    orders_joins: true,
    generators_in_select: true,
    pivot: true,
    alias_references: true,
    clauses_without_from: true,
    distribution: true,
    keeps_subquery_order: true,
    flexible_limit: true,
    nested_comments: true,
};

static SYNTAX: Syntax = Syntax {
    identifier_quote: b'`',
    string_quotes: b"'\"",
    backslash_escapes: true,
    nested_comments: true,
    continued_comments: true,
};

/// Where overloads of one name have no `when`, the earlier table's is tried first.
static ROWS: &[&[Function]] = &[
    logic::FUNCTIONS,
    number::FUNCTIONS,
    text::FUNCTIONS,
    time::FUNCTIONS,
    collection::FUNCTIONS,
    json::FUNCTIONS,
    aggregate::FUNCTIONS,
    other::FUNCTIONS,
    other::TIME_WINDOWS,
];

static FUNCTIONS: LazyLock<Functions> = LazyLock::new(|| Functions::new(ROWS));

/// The string that Spark reads as this pattern.
pub fn pattern_text(pattern: &Pattern<'_>) -> String {
    match pattern {
        Pattern::Date(pattern) => pattern.to_string(),
        Pattern::JsonPath(path) => json::path_text(path),
        Pattern::Text(pattern) => pattern.to_string(),
    }
}

pub struct Spark;

impl Semantics for Spark {
    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn generator_names(&self) -> &'static [&'static str] {
        generators::NAMES
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        generators::read(call)
    }

    fn parameter_type<'a>(&self, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        coercion::parameter_type(param, argument)
    }

    fn common_type<'a>(&self, (arena, settings): (&'a Arena, &Settings), a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        coercion::wider(arena, settings, a, b, true)
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        coercion::can_cast(from, to)
    }

    fn cast_error(&self, settings: &Settings) -> CastError {
        if settings.ansi { CastError::Raise } else { CastError::Lenient }
    }

    fn type_named(&self, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        names::type_named(name, parameters)
    }

    fn string<'a>(&self, (arena, settings): (&'a Arena, &Settings), token: &'a str) -> &'a str {
        literals::string(arena, settings, token)
    }

    fn number<'a>(&self, token: &str, negative: bool, span: Span) -> Result<Expr<'a>> {
        literals::number(token, negative, span)
    }

    fn typed_literal<'a>(&self, cx: (&'a Arena, &Settings), kind: &str, text: &'a str, span: Span) -> Result<Expr<'a>> {
        match kind {
            "X" => literals::bytes(cx.0, text, span),
            _ => time_literals::datetime(cx, kind, text, span),
        }
    }

    fn interval<'a>(&self, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        time_literals::interval(text, span)
    }

    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool) {
        names::column_name(arena, value)
    }

    fn join_hint(&self, name: &str) -> Option<JoinStrategy> {
        Some(match name {
            "BROADCAST" | "BROADCASTJOIN" | "MAPJOIN" => JoinStrategy::Broadcast,
            "SHUFFLE_HASH" => JoinStrategy::ShuffleHash,
            "MERGE" | "SHUFFLE_MERGE" | "MERGEJOIN" => JoinStrategy::ShuffleMerge,
            "SHUFFLE_REPLICATE_NL" => JoinStrategy::NestedLoop,
            _ => return None,
        })
    }

    fn set(
        &self,
        settings: &mut Settings,
        key: &str,
        value: Option<&str>,
    ) -> std::result::Result<SettingEffect, String> {
        settings::set(settings, key, value)
    }
}
