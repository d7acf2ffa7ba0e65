//! What later statements must know of the views that a script has created.

use ir::{Name, Relation, RelationKind};
use rustc_hash::FxHashMap;

pub struct ViewFacts {
    /// Whether its query has a generator.
    pub generates_rows: bool,
    /// The keys that its rows are sorted by. A key is `None` if it is not one of the view's columns.
    pub order: Vec<Option<ViewKey>>,
    /// Whether a statement that reads it must do without the optimizer.
    pub is_misplanned: bool,
    /// The session's time zone when it was created.
    pub time_zone: Option<String>,
    /// Set for a temporary view on a target that has none.
    pub stand_in: Option<StandIn>,
}

#[derive(Clone, Copy)]
pub struct ViewKey {
    pub position: usize,
    pub descending: bool,
    pub nulls_first: bool,
}

/// A view as CTEs, which each statement that reads it starts with.
pub struct StandIn {
    /// Each CTE's name and definition, the view's own being the last.
    pub ctes: Vec<(String, String)>,
    /// The unqualified tables and views that they read.
    pub reads: Vec<String>,
    /// Whether their text has come to mean something else since.
    pub is_stale: bool,
}

#[derive(Default)]
pub struct Views(FxHashMap<String, ViewFacts>);

fn key(name: &[Name<'_>]) -> String {
    name.iter().map(|part| part.text.to_lowercase()).collect::<Vec<_>>().join(".")
}

impl Views {
    /// Records a view, or with `None` forgets it.
    pub fn set(&mut self, name: &[Name<'_>], facts: Option<ViewFacts>) {
        let key = key(name);
        self.spoil(|stand_in| stand_in.reads.iter().any(|read| Name::new(read) == Name::new(&key)));
        match facts {
            Some(facts) => self.0.insert(key, facts),
            None => self.0.remove(&key),
        };
    }

    pub fn spoil(&mut self, test: impl Fn(&StandIn) -> bool) {
        for stand_in in self.0.values_mut().filter_map(|view| view.stand_in.as_mut()) {
            stand_in.is_stale |= test(stand_in);
        }
    }

    pub fn named(&self, name: &[Name<'_>]) -> Option<&ViewFacts> {
        if self.0.is_empty() { None } else { self.0.get(&key(name)) }
    }

    pub fn read_by(&self, relation: &Relation<'_>) -> Option<&ViewFacts> {
        match relation.kind {
            RelationKind::Table(name) => self.named(name),
            _ => None,
        }
    }

    pub fn stand_ins(&self) -> impl Iterator<Item = &StandIn> {
        self.0.values().filter_map(|view| view.stand_in.as_ref())
    }
}
