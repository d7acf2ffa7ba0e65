//! What Spark's query language can say.

use crate::Capabilities;

pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    case_sensitive_names: false,
    nulls_are_smallest: true,
    nulls_first: Some([true, false]),
    semi_joins: true,
    full_using: true,
    stores_instants: true,
    comma_joins_left_to_right: true,
    orders_joins: true,
    generators_in_select: true,
    pivot: true,
    alias_references: true,
    clauses_without_from: true,
    distribution: true,
    keeps_subquery_order: true,
    flexible_limit: true,
    nested_comments: true,
};
