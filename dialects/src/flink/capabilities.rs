//! What Flink's query language can say.

use crate::Capabilities;

pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    case_sensitive_names: true,
    nulls_are_smallest: true,
    nulls_first: Some([true, false]),
    semi_joins: false,
    full_using: false,
    stores_instants: false,
    comma_joins_left_to_right: false,
    orders_joins: false,
    generators_in_select: false,
    pivot: false,
    alias_references: false,
    clauses_without_from: false,
    distribution: false,
    keeps_subquery_order: false,
    flexible_limit: false,
    nested_comments: false,
};
