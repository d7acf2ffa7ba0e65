//! What Hive's query language can say.

use crate::Dialect;
use crate::capabilities::*;

/// Hive 2.3 without its cost-based optimizer.
pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    lone_block_comments: false,
    // It parses one, but every CTE of a statement sees every other.
    nested_with: NestedWith::Nowhere,
    cte_column_lists: false,
    column_lists: false,
    anonymous_subqueries: false,
    values: Values::None,
    set_differences: [false, false],
    intersect_binds_tighter: false,
    unites_decimals: false,
    namesakes_in_branches: false,
    semi_joins: SemiJoins::OnKeys,
    using: Using::None,
    comma_joins: CommaJoins::LeftToRight,
    parenthesized_joins: false,
    orders_joins: false,
    aliases_hide_keys: true,
    key_matching: KeyMatching::ByText,
    grouping_sets: GroupingSets::Listed,
    totals_no_rows: false,
    having_alone: false,
    distinct_groups: false,
    nulls_first: Some([true, false]),
    sort_keys: SortKeys::Outputs,
    distribution: true,
    keeps_subquery_order: true,
    offset: Offset::WithLimit,
    ..Capabilities::STANDARD
};

static HIVE_3: Capabilities = Capabilities {
    set_differences: [true, true],
    totals_no_rows: true,
    // Hive 4 moved NULL to the other end, and a translation for 3.1 must be right there too.
    nulls_first: None,
    sort_keys: SortKeys::Inputs,
    keeps_subquery_order: false,
    ..CAPABILITIES
};

/// Hive 3.1 gives up its optimizer on a statement that has a lateral view or spreads its rows.
pub static UNOPTIMIZED: Capabilities =
    Capabilities { set_differences: [false, false], sort_keys: SortKeys::Outputs, ..HIVE_3 };

static HIVE_4: Capabilities = Capabilities { cte_column_lists: true, nulls_first: Some([false, true]), ..HIVE_3 };

/// Hive 4 gives it up only on some statements with `GROUPING`.
pub static UNOPTIMIZED_4: Capabilities = Capabilities { sort_keys: SortKeys::Outputs, ..HIVE_4 };

pub fn of(dialect: &Dialect) -> &'static Capabilities {
    match dialect.version {
        version if version >= super::HIVE_4 => &HIVE_4,
        version if version >= super::HIVE_3 => &HIVE_3,
        _ => &CAPABILITIES,
    }
}
