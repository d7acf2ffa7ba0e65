//! How Trino reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Trino};
use crate::Feature::*;
use crate::function::Functions;
use crate::{Dialect, Features, Precedence, Semantics, Syntax};

const SYNTAX: Syntax = Syntax {
    engine: "trino",
    identifier_quotes: b"\"",
    string_quotes: b"'",
    features: Features::of(&[
        DoubledQuotes,
        TotalsNoRows,
        UnicodeStrings,
        AnyTypedLiteral,
        QuantifiedComparisons,
        StandardConstructors,
    ]),
    precedence: Precedence::STANDARD,
    bare_calls: &[
        "CURRENT_DATE",
        "CURRENT_TIME",
        "CURRENT_TIMESTAMP",
        "LOCALTIME",
        "LOCALTIMESTAMP",
        "CURRENT_USER",
        "CURRENT_CATALOG",
        "CURRENT_SCHEMA",
        "CURRENT_PATH",
    ],
    other_types: &[
        "TIME",
        "TIMESTAMP",
        "JSON",
        "UUID",
        "IPADDRESS",
        "IPPREFIX",
        "HYPERLOGLOG",
        "P4HYPERLOGLOG",
        "KHYPERLOGLOG",
        "SETDIGEST",
        "QDIGEST",
        "TDIGEST",
        "GEOMETRY",
        "SPHERICALGEOGRAPHY",
        "BINGTILE",
        "COLOR",
    ],
    time_zone_key: "time zone",
};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Semantics for Trino {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        let is_trino = dialect.since(super::TRINO);
        SYNTAX.with(RadixNumbers, is_trino).with(JsonClauses, is_trino)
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
