//! How Flink reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Flink, settings};
use crate::Feature::*;
use crate::function::{Call, Functions};
use crate::settings::Assignment;
use crate::{Dialect, Features, Precedence, Semantics, Settings, Syntax, Version};

const SYNTAX: Syntax = Syntax {
    engine: "flink",
    backticks: true,
    double_quoted_strings: false,
    features: Features::of(&[
        DoubledQuotes,
        UnicodeStrings,
        DollarNames,
        Hints,
        TableHints,
        ChainedPredicates,
        QuantifiedComparisons,
        StandardConstructors,
        JsonClauses,
        BareUnits,
        CaseLists,
        LateralTotalsNeedRows,
        DistinctWindows,
        CaseSensitive,
        NumbersRepeatedNames,
        IntersectFirst,
    ]),
    precedence: Precedence {
        comparison: 2,
        distinction: 2,
        predicate: 3,
        concatenation: Precedence::PRODUCT,
        ..Precedence::STANDARD
    },
    bare_calls: &["CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "PI"],
    virtual_columns: &[],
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
    time_zone_key: settings::TIME_ZONE,
};

impl Semantics for Flink {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        SYNTAX.with(dialect.version.0 >= 2, &[Qualify])
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, _: ExprRef<'a>, position: usize) -> (Name<'a>, bool) {
        (Name::new(arena.format(format_args!("EXPR${position}"))), false)
    }

    fn aggregate<'a>(&self, call: Call<'a>, value: ExprRef<'a>) -> ir::Result<ExprRef<'a>> {
        super::aggregate::with_clauses(call, value)
    }

    fn join_hint(&self, name: &str) -> Option<JoinStrategy> {
        Some(match name {
            "BROADCAST" => JoinStrategy::Broadcast,
            "SHUFFLE_HASH" => JoinStrategy::ShuffleHash,
            "SHUFFLE_MERGE" => JoinStrategy::ShuffleMerge,
            "NEST_LOOP" => JoinStrategy::NestedLoop,
            _ => return None,
        })
    }

    fn default_settings(&self, version: Version) -> Settings {
        settings::default_settings(version)
    }

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        settings::set(dialect, Assignment { key, value })
    }
}
