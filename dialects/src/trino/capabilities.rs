//! What the query languages of Trino and Presto can say.

use crate::Dialect;
use crate::capabilities::*;

pub static CAPABILITIES: Capabilities = Capabilities {
    compares_maps: true,
    widens_alternatives: true,
    group_by_position: true,
    grouping_sets: GroupingSets::OfColumns,
    nulls_first: Some([false, false]),
    ..Capabilities::STANDARD
};

static PRESTO: Capabilities = Capabilities {
    set_differences: [true, false],
    key_matching: KeyMatching::ByText,
    named_windows: false,
    // It is off unless a session asks for it.
    offset: Offset::None,
    ..CAPABILITIES
};

pub fn of(dialect: &Dialect) -> &'static Capabilities {
    if dialect.since(super::TRINO) { &CAPABILITIES } else { &PRESTO }
}
