//! How a target writes each operation, one table row for each way. The first row that fits a call is used.

use std::sync::OnceLock;

use ir::{Expr, Op};
use rustc_hash::FxHashMap;

use crate::Version;
use crate::recipe::Recipe;

#[derive(Clone, Copy)]
pub struct Spelling {
    pub op: Op,
    /// A [`Recipe`], or why there is none.
    form: Result<&'static str, &'static str>,
    arity: Option<usize>,
    pub since: Version,
    when: Option<fn(&Expr<'_>) -> bool>,
}

/// `op` is exactly this recipe.
pub const fn recipe(op: Op, recipe: &'static str) -> Spelling {
    Spelling { op, form: Ok(recipe), arity: None, since: Version(0, 0), when: None }
}

/// `op` has no exact form, for this reason.
pub const fn refusal(op: Op, reason: &'static str) -> Spelling {
    Spelling { form: Err(reason), ..recipe(op, "") }
}

impl Spelling {
    /// Only for calls with this many arguments.
    pub const fn arity(self, count: usize) -> Self {
        Spelling { arity: Some(count), ..self }
    }

    pub const fn since(self, version: Version) -> Self {
        Spelling { since: version, ..self }
    }

    /// Only for calls that pass the test.
    pub const fn when(self, test: fn(&Expr<'_>) -> bool) -> Self {
        Spelling { when: Some(test), ..self }
    }

    /// Whether the row is for this call, the version aside.
    pub fn fits(&self, call: &Expr<'_>) -> bool {
        self.arity.is_none_or(|count| count == call.args.len()) && self.when.is_none_or(|test| test(call))
    }
}

/// The rows of one family of operations.
pub type SpellingTables = &'static [&'static [Spelling]];

pub struct Entry {
    pub row: &'static Spelling,
    recipe: OnceLock<Recipe>,
}

impl Entry {
    /// The recipe, or why there is none.
    pub fn form(&self) -> Result<&Recipe, &'static str> {
        self.row.form.map(|text| self.recipe.get_or_init(|| Recipe::parse(text)))
    }
}

/// A target's rows, indexed by operation.
pub struct Spellings(FxHashMap<Op, Vec<Entry>>);

impl Spellings {
    pub fn new(rows: &[SpellingTables]) -> Spellings {
        let mut by_op = FxHashMap::<_, Vec<_>>::with_capacity_and_hasher(256, Default::default());
        for row in rows.iter().copied().flatten().copied().flatten() {
            by_op.entry(row.op).or_default().push(Entry { row, recipe: OnceLock::new() });
        }
        Spellings(by_op)
    }

    pub fn of(&self, op: Op) -> &[Entry] {
        self.0.get(&op).map_or(&[], Vec::as_slice)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flatten()
    }
}

#[cfg(test)]
mod tests {
    use crate::recipe::Part;
    use crate::{flink, hive, spark, trino};

    #[test]
    fn every_row_has_a_recipe_that_parses_or_a_reason() {
        let tables = [&flink::SPELLINGS, &hive::SPELLINGS, &spark::SPELLINGS, &trino::SPELLINGS];
        for entry in tables.iter().flat_map(|table| table.entries()) {
            match entry.form() {
                Ok(recipe) => {
                    assert!(recipe.parts.iter().any(|part| matches!(part, Part::Token(..) | Part::Argument { .. })))
                }
                Err(reason) => assert!(!reason.is_empty(), "{:?}", entry.row.op),
            }
        }
    }
}
