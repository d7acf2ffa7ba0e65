//! How Spark reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, SPARK_3_0, SPARK_3_4, SPARK_3_5, SPARK_4_0, SPARK_4_1, Spark, settings};
use crate::Feature::*;
use crate::function::Functions;
use crate::settings::Assignment;
use crate::{Dialect, Features, Legacy, Precedence, Semantics, Settings, Syntax, Version};

const SYNTAX: Syntax = Syntax {
    engine: "spark",
    backticks: true,
    double_quoted_strings: true,
    features: Features::of(&[
        BackslashEscapes,
        RawStrings,
        NumberSuffixes,
        ContinuedComments,
        Hints,
        HiveOperators,
        TwoValuedIn,
        NamedStructs,
        BareUnits,
        TrimsCharactersFirst,
        IntervalTerms,
        ColumnsHideBareCalls,
        CastsKeepNames,
        AliasesInGroupBy,
        AliasesInHaving,
        HiveClauses,
        Pivots,
        IntersectFirst,
        PartitionsLast,
        TextSettings,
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
    virtual_columns: &["_metadata"],
    other_types: &["VARIANT", "TIME", "GEOMETRY", "GEOGRAPHY"],
    time_zone_key: "spark.sql.session.timeZone",
};

impl Semantics for Spark {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        let since = |version| dialect.since(version);
        let precedence = Precedence { shift: if since(SPARK_4_0) { 6 } else { 0 }, ..SYNTAX.precedence };
        let mut syntax = Syntax { precedence, ..SYNTAX }
            .with(!since(SPARK_3_0), &[DoublesRepeatedSets, ClausesWithoutSelect])
            .with(since(SPARK_3_0), &[NestedComments])
            .with(!dialect.keeps(Legacy::CharIsString), &[PaddedChars])
            .with(since(SPARK_3_4), &[AliasesInSelect, KeyAll])
            .with(since(SPARK_3_5), &[IdentifierClause])
            .with(since(SPARK_4_0), &[ColonOperators, Pipes, ManyGenerators, TypedVariables])
            .with(since(SPARK_4_1), &[DoubledQuotes])
            .flipped(dialect.settings.flipped);
        // The settings for these count only in ANSI mode.
        if !dialect.settings.ansi {
            syntax.features.set(DoubleQuotedNames, false);
            syntax.features.set(LooseCommas, false);
        }
        syntax
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>, _: usize) -> (Name<'a>, bool) {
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
        settings::default_settings(version)
    }

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        settings::set(dialect, Assignment { key, value })
    }
}
