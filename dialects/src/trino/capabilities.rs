//! What Trino's query language can say.

use crate::Capabilities;

pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '"',
    case_sensitive_names: false,
    nulls_are_smallest: false,
    nulls_first: Some([false, false]),
    semi_joins: false,
    full_using: false,
    stores_instants: false,
    comma_joins_left_to_right: false,
    orders_joins: true,
    generators_in_select: false,
    pivot: false,
    alias_references: false,
    clauses_without_from: true,
    distribution: false,
    keeps_subquery_order: false,
    flexible_limit: true,
    nested_comments: false,
};
