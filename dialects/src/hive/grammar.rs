//! How Hive reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Hive};
use crate::Feature::*;
use crate::function::{Call, Functions};
use crate::{Dialect, Features, Precedence, Semantics, Syntax};

const SYNTAX: Syntax = Syntax {
    engine: "hive",
    identifier_quotes: b"`",
    string_quotes: b"'\"",
    features: Features::of(&[
        BackslashEscapes,
        NumberSuffixes,
        Hints,
        HiveOperators,
        ChainedPredicates,
        LooseIntervals,
        HiveClauses,
        DistinctWindows,
        PartitionsLast,
    ]),
    precedence: Precedence {
        test: Precedence::PRODUCT + 2,
        predicate: 2,
        bit_or: 3,
        bit_and: 4,
        bit_xor: Precedence::PRODUCT + 1,
        ..Precedence::STANDARD
    },
    bare_calls: &["CURRENT_DATE", "CURRENT_TIMESTAMP"],
    other_types: &["UNIONTYPE", "TIMESTAMP", "TIMESTAMPLOCALTZ"],
    time_zone_key: "hive.local.time.zone",
};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Semantics for Hive {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        SYNTAX.with(QuantifiedComparisons, dialect.version.0 >= 4).with(TotalsNoRows, dialect.version.0 >= 3)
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
