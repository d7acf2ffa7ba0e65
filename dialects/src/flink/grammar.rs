//! How Flink reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Flink};
use crate::Feature::*;
use crate::function::{Call, Functions};
use crate::{Dialect, Features, Precedence, Semantics, Syntax};

const SYNTAX: Syntax = Syntax {
    engine: "flink",
    identifier_quotes: b"`",
    string_quotes: b"'",
    features: Features::of(&[
        DoubledQuotes,
        UnicodeStrings,
        DollarNames,
        Hints,
        ChainedPredicates,
        QuantifiedComparisons,
        StandardConstructors,
        JsonClauses,
        DistinctWindows,
        BareUnits,
    ]),
    precedence: Precedence {
        comparison: 2,
        distinction: 2,
        predicate: 3,
        concatenation: Precedence::PRODUCT,
        ..Precedence::STANDARD
    },
    bare_calls: &["CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "PI"],
    other_types: &[
        "TIME",
        "TIMESTAMP",
        "TIMESTAMP_LTZ",
        "MULTISET",
        "RAW",
        "VARIANT",
        "STRUCTURED",
        "BITMAP",
        "BINARY",
        "VARBINARY",
    ],
    time_zone_key: "table.local-time-zone",
};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Semantics for Flink {
    fn syntax(&self, _: &Dialect) -> Syntax {
        SYNTAX
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool) {
        crate::spark::names::column_name(arena, value)
    }

    fn aggregate<'a>(&self, call: Call<'a>, value: ExprRef<'a>) -> ir::Result<ExprRef<'a>> {
        super::aggregate::with_clauses(call, value)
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
