//! What later statements must know of the views that a script has created.

use ir::{Name, Relation, RelationKind};
use rustc_hash::FxHashMap;

pub struct ViewFacts {
    /// Whether its query has a generator.
    pub generates_rows: bool,
    /// The keys that its rows are sorted by. A key is `None` if it is not one of the view's columns.
    pub order: Vec<Option<ViewKey>>,
    /// The session's time zone when it was created.
    pub time_zone: Option<String>,
}

#[derive(Clone, Copy)]
pub struct ViewKey {
    pub position: usize,
    pub descending: bool,
    pub nulls_first: bool,
}

#[derive(Default)]
pub struct Views(FxHashMap<String, ViewFacts>);

fn key(name: &[Name<'_>]) -> String {
    name.iter().map(|part| part.text.to_lowercase()).collect::<Vec<_>>().join(".")
}

impl Views {
    /// Records a view, or with `None` forgets it.
    pub fn set(&mut self, name: &[Name<'_>], facts: Option<ViewFacts>) {
        match facts {
            Some(facts) => self.0.insert(key(name), facts),
            None => self.0.remove(&key(name)),
        };
    }

    pub fn read_by(&self, relation: &Relation<'_>) -> Option<&ViewFacts> {
        match relation.kind {
            RelationKind::Table(name) if !self.0.is_empty() => self.0.get(&key(name)),
            _ => None,
        }
    }
}
