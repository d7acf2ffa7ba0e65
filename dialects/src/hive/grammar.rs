//! How Hive reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Hive};
use crate::function::Functions;
use crate::{Dialect, Semantics, Syntax};

static SYNTAX: Syntax = Syntax {
    identifier_quote: b'`',
    string_quotes: b"'\"",
    backslash_escapes: true,
    nested_comments: true,
    continued_comments: true,
};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Semantics for Hive {
    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool) {
        crate::spark::names::column_name(arena, value)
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

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        crate::spark::settings::set(dialect, key, value)
    }
}
