//! What Hive's query language can say.

use crate::{Capabilities, Dialect};

pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    case_sensitive_names: false,
    nulls_are_smallest: true,
    nulls_first: Some([true, false]),
    semi_joins: false,
    full_using: false,
    stores_instants: false,
    comma_joins_left_to_right: true,
    orders_joins: false,
    generators_in_select: false,
    pivot: false,
    alias_references: false,
    clauses_without_from: false,
    distribution: true,
    keeps_subquery_order: false,
    flexible_limit: false,
    nested_comments: false,
};

/// Hive 4 moved NULL to the other end, and a translation for 3.1 must be right there too.
static HIVE_3: Capabilities = Capabilities { nulls_first: None, ..CAPABILITIES };
static HIVE_4: Capabilities = Capabilities { nulls_first: Some([false, true]), ..HIVE_3 };

pub fn of(dialect: &Dialect) -> &'static Capabilities {
    match dialect.version {
        version if version >= super::HIVE_4 => &HIVE_4,
        version if version >= super::HIVE_3 => &HIVE_3,
        _ => &CAPABILITIES,
    }
}
