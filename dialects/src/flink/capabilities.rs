//! What Flink's query language can say.

use crate::capabilities::*;

pub static CAPABILITIES: Capabilities = Capabilities {
    identifier_quote: '`',
    case_sensitive_names: true,
    peeks_at_fields: true,
    temporary_views: true,
    anonymous_columns: false,
    unites_nulls: false,
    unites_decimals: false,
    using: Using::NamesSides,
    orders_joins: false,
    clauses_without_from: false,
    totals_no_rows: false,
    nulls_first: Some([true, false]),
    offset: Offset::WithLimit,
    ..Capabilities::STANDARD
};
