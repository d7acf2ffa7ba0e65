//! How Spark reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Spark};
use crate::Feature::*;
use crate::function::Functions;
use crate::{Dialect, Features, Precedence, Semantics, Settings, Syntax, Version};

const SYNTAX: Syntax = Syntax {
    engine: "spark",
    identifier_quotes: b"`",
    string_quotes: b"'\"",
    features: Features::of(&[
        BackslashEscapes,
        RawStrings,
        NumberSuffixes,
        NestedComments,
        ContinuedComments,
        Hints,
        HiveOperators,
        NamedStructs,
        BareUnits,
        IntervalTerms,
        TrimsCharactersFirst,
        ColumnsHideBareCalls,
        HiveClauses,
        PartitionsLast,
    ]),
    precedence: Precedence {
        comparison: 2,
        bit_or: 3,
        bit_xor: 4,
        bit_and: 5,
        concatenation: Precedence::SUM,
        ..Precedence::STANDARD
    },
    bare_calls: &["CURRENT_DATE", "CURRENT_TIMESTAMP", "CURRENT_USER", "USER", "SESSION_USER", "CURRENT_TIME"],
    other_types: &["VARIANT", "TIME", "GEOMETRY", "GEOGRAPHY"],
    time_zone_key: "spark.sql.session.timeZone",
};

impl Semantics for Spark {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        let is_4 = dialect.since(super::SPARK_4_0);
        Syntax { precedence: Precedence { shift: if is_4 { 6 } else { 0 }, ..SYNTAX.precedence }, ..SYNTAX }
            .with(ColonOperators, is_4)
            .with(NestedComments, dialect.since(super::SPARK_3_0))
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool) {
        super::names::column_name(arena, value)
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

    fn default_settings(&self, version: Version) -> Settings {
        super::settings::default_settings(version)
    }

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        super::settings::set(dialect, key, value)
    }
}
