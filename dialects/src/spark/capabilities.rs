//! What Spark's query language can say.

use crate::Dialect;
use crate::capabilities::*;

/// Spark 3.4 and later.
pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    nested_comments: true,
    stores_instants: true,
    temporary_views: true,
    widens_alternatives: true,
    shorthands: true,
    nested_with: NestedWith::Anywhere,
    values: Values::Constants,
    semi_joins: SemiJoins::Any,
    using: Using::NamesAll,
    comma_joins: CommaJoins::LeftToRight,
    generators_in_select: true,
    pivot: true,
    unpivot: true,
    samples_after_alias: false,
    alias_references: true,
    lateral_aliases: true,
    group_by_position: true,
    key_matching: KeyMatching::ByMeaning,
    totals_no_rows: false,
    nulls_first: Some([true, false]),
    sort_keys: SortKeys::Any,
    distribution: true,
    keeps_subquery_order: true,
    computed_limits: true,
    offset: Offset::AfterLimit,
    ..Capabilities::STANDARD
};

static SPARK_3_2: Capabilities =
    Capabilities { unpivot: false, lateral_aliases: false, offset: Offset::None, ..CAPABILITIES };

static SPARK_3_0: Capabilities =
    Capabilities { using: Using::NamesMerged, grouping_sets: GroupingSets::Single, ..SPARK_3_2 };

static SPARK_2_4: Capabilities = Capabilities {
    nested_comments: false,
    nested_with: NestedWith::Nowhere,
    cte_column_lists: false,
    // Its `EXCEPT ALL` loses a filter above it.
    set_differences: [true, false],
    comma_joins: CommaJoins::None,
    aliases_hide_keys: true,
    ..SPARK_3_0
};

pub fn of(dialect: &Dialect) -> &'static Capabilities {
    match dialect.version {
        version if version >= super::SPARK_3_4 => &CAPABILITIES,
        version if version >= super::SPARK_3_2 => &SPARK_3_2,
        version if version >= super::SPARK_3_0 => &SPARK_3_0,
        _ => &SPARK_2_4,
    }
}
