//! How Trino reads a script, apart from its functions and types.

use ir::{Arena, ExprRef, Name, SettingEffect};

use super::{FUNCTIONS, TRINO, Trino, settings};
use crate::Feature::*;
use crate::function::Functions;
use crate::settings::Assignment;
use crate::{Dialect, Features, Precedence, Semantics, Settings, Syntax, Version};

const SYNTAX: Syntax = Syntax {
    engine: "trino",
    backticks: false,
    double_quoted_strings: false,
    features: Features::of(&[
        DoubledQuotes,
        DoubleQuotedNames,
        UnicodeStrings,
        AnyTypedLiteral,
        QuantifiedComparisons,
        NullDiffersFromSome,
        StandardConstructors,
        UsingHidesKeys,
        IntersectFirst,
        LooseCommas,
        NestedJoins,
        TotalsNoRows,
        NullsLastAscending,
        PaddedChars,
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
    virtual_columns: &["$path", "$bucket", "$partition", "$file_size", "$file_modified_time", "$row_id"],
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
    time_zone_key: settings::TIME_ZONE,
};

impl Semantics for Trino {
    fn syntax(&self, dialect: &Dialect) -> Syntax {
        SYNTAX.with(dialect.since(TRINO), &[RadixNumbers, JsonClauses])
    }

    fn functions(&self) -> &'static Functions {
        &FUNCTIONS
    }

    fn column_name<'a>(&self, arena: &'a Arena, _: ExprRef<'a>, position: usize) -> (Name<'a>, bool) {
        (Name::new(arena.format(format_args!("_col{position}"))), false)
    }

    fn default_settings(&self, version: Version) -> Settings {
        settings::default_settings(version)
    }

    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String> {
        settings::set(dialect, Assignment { key, value })
    }
}
