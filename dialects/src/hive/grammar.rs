//! How Hive reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use super::{FUNCTIONS, Hive, settings};
use crate::Feature::*;
use crate::function::{Call, Functions};
use crate::settings::Assignment;
use crate::{Dialect, Features, Precedence, Semantics, Settings, Syntax, Version};

const SYNTAX: Syntax = Syntax {
    engine: "hive",
    backticks: true,
    double_quoted_strings: true,
    features: Features::of(&[
        BackslashEscapes,
        NumberSuffixes,
        Hints,
        HiveOperators,
        ChainedPredicates,
        LooseIntervals,
        DistinctWindows,
        CastsKeepNames,
        AliasesInHaving,
        ForwardCtes,
        UsingKeepsLeftKeys,
        HiveClauses,
        ParenthesizedKeys,
        BlockSamples,
        PartitionsLast,
        TrimmedChars,
        TextSettings,
        VariableNamespaces,
    ]),
    precedence: Precedence {
        predicate: 2,
        bit_or: 3,
        bit_and: 4,
        bit_xor: Precedence::PRODUCT + 1,
        ..Precedence::STANDARD
    },
    bare_calls: &["CURRENT_DATE", "CURRENT_TIMESTAMP"],
    virtual_columns: &[
        "INPUT__FILE__NAME",
        "BLOCK__OFFSET__INSIDE__FILE",
        "ROW__OFFSET__INSIDE__BLOCK",
        "ROW__ID",
        "ROW__IS__DELETED",
    ],
    other_types: &["UNIONTYPE", "TIMESTAMP", "TIMESTAMPLOCALTZ"],
    time_zone_key: settings::TIME_ZONE,
};

impl Semantics for Hive {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        let major = dialect.version.0;
        // Before Hive 4, `a = b IS NULL` tests `b`.
        let test = if major < 4 { Precedence::PRODUCT + 2 } else { 1 };
        Syntax { precedence: Precedence { test, ..SYNTAX.precedence }, ..SYNTAX }
            .with(major < 3, &[DoublesRepeatedSets, CaseComparesLikeIn])
            .with(major == 3, &[SplitsMeans])
            .with(major >= 3, &[TotalsNoRows, MergesRepeatedSets])
            .with(major >= 4, &[CastsFilters, QuantifiedComparisons, Qualify, NullsLastAscending, NullsFirstDescending])
            .flipped(dialect.settings.flipped)
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, _: ExprRef<'a>, position: usize) -> (Name<'a>, bool) {
        (Name::new(arena.format(format_args!("_c{position}"))), false)
    }

    fn aggregate<'a>(&self, call: Call<'a>, value: ExprRef<'a>) -> ir::Result<ExprRef<'a>> {
        super::aggregate::with_clauses(call, value)
    }

    fn join_hint(&self, name: &str) -> Option<JoinStrategy> {
        (name == "MAPJOIN").then_some(JoinStrategy::Broadcast)
    }

    fn default_settings(&self, version: Version) -> Settings {
        settings::default_settings(version)
    }

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        settings::set(dialect, Assignment { key, value })
    }
}
