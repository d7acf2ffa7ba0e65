//! Apache Flink 1.20 and 2.x.

mod aggregate;
mod collection;
mod json;
mod keywords;
mod logic;
mod number;
mod text;
mod time;
pub mod types;

use std::sync::LazyLock;

use crate::spelling::Spellings;
use crate::{Capabilities, Version};

pub use keywords::is_reserved;
pub use text::is_spelled;

/// The first version with what 2.3 has and 1.20 lacks. Earlier 2.x releases are written for as 1.20 is.
pub const FLINK_2: Version = Version(2, 3);

pub static CAPABILITIES: Capabilities = Capabilities {
    case_sensitive_names: true,
    nulls_are_smallest: true,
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

pub static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    Spellings::new(&[
        logic::SPELLINGS,
        number::SPELLINGS,
        text::SPELLINGS,
        time::SPELLINGS,
        collection::SPELLINGS,
        json::SPELLINGS,
        aggregate::SPELLINGS,
    ])
});

#[cfg(test)]
mod tests {
    use crate::recipe::Part;

    #[test]
    fn every_row_has_a_recipe_that_parses_or_a_reason() {
        for entry in super::SPELLINGS.entries() {
            match entry.form() {
                Ok(recipe) => {
                    assert!(recipe.parts.iter().any(|part| matches!(part, Part::Token(..) | Part::Argument { .. })))
                }
                Err(reason) => assert!(!reason.is_empty(), "{:?}", entry.row.op),
            }
        }
    }
}
