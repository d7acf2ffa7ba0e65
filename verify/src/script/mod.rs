//! What a script reads, writes and returns, and which of its statements are safe to run.

mod guards;
mod open;
pub mod order;
pub mod probe;
mod read;
mod schema;
#[cfg(test)]
mod tests;
pub mod tokens;

use std::collections::{BTreeMap, BTreeSet};

pub use open::{Open, Openness};
pub use read::Reader;
pub use schema::{Object, Schema};

use crate::table::{Table, TableName};
use probe::{Probe, Subject};
use tokens::Tokens;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub statements: Vec<Statement>,
    /// The schema's tables and views that it names before it creates any of that name.
    pub inputs: BTreeMap<TableName, Object>,
    /// The lasting tables and views that it creates, changes or drops.
    pub changes: BTreeMap<TableName, Change>,
    pub databases: BTreeSet<String>,
    /// The session's time zone at the start, and at the end.
    pub zones: [Option<String>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A table that it declares, and does not write to.
    Declared,
    Written,
    View,
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// Where it starts in the script.
    pub line: usize,
    pub tokens: Tokens,
    /// The statement for a local engine, where no table is in a catalog of the user's.
    pub local: Tokens,
    pub action: Action,
    /// Known if the translator can read its query.
    pub facts: Option<Facts>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Query,
    /// It changes only the session. A local engine needs neither a cluster's tuning nor its addresses.
    Session {
        runs_locally: bool,
    },
    /// Like `Session`, and it sets the time zone.
    Zone(Option<String>),
    /// It changes something that lasts. With the table and the columns that an `INSERT` fills, in order.
    Write(Option<(TableName, Vec<String>)>),
    /// `CREATE TABLE` with columns. A stand-in is created, which has rows unless the real table would be new.
    Define {
        table: Table,
        is_new: bool,
    },
    /// It changes no rows.
    Skip,
    /// It reaches outside the engine or cannot run, for this reason.
    Forbidden(String),
}

/// What the IR says of a statement's query.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Whether the author gave each column its name.
    pub named: Vec<bool>,
    /// What the query leaves open, without ties in its windows and inner limits, and with them.
    pub open: [Openness; 2],
    pub probes: Vec<Probe>,
}

/// Whether an engine cannot have made the name up, as it does `_c1`, `EXPR$1` or `count(1)`.
pub fn is_plain_name(name: &str) -> bool {
    let is_numbered =
        ["_c", "_col"].iter().any(|start| name.strip_prefix(start).is_some_and(|rest| rest.parse::<u32>().is_ok()));
    !is_numbered && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') && name.parse::<f64>().is_err()
}

impl Statement {
    pub fn title(&self) -> String {
        format!("the query in line {}", self.line)
    }

    /// Whether the author gave a query's column the name that the engine reports.
    pub fn has_named(&self, column: usize, name: &str) -> bool {
        let is_written =
            || self.tokens.all.iter().any(|token| token.kind == tokens::Kind::Quoted && token.value == name);
        let known = self.facts.as_ref().and_then(|facts| facts.named.get(column).copied());
        known.unwrap_or_else(|| is_plain_name(name) || is_written())
    }
}

impl Script {
    /// The probes of these subjects, each with its statement's position and with its query if it has one.
    pub fn probes(&self, is_wanted: impl Fn(&Subject) -> bool) -> Vec<(usize, &Probe, Option<String>)> {
        let mut probes = Vec::new();
        for (at, statement) in self.statements.iter().enumerate() {
            let own = statement.facts.iter().flat_map(|facts| &facts.probes).filter(|probe| is_wanted(&probe.subject));
            probes.extend(own.map(|probe| (at, probe, probe.sql(&statement.local))));
        }
        probes
    }

    /// Whether a `CREATE` with a query, or like another table, gives the table its columns.
    pub fn is_created_by_query(&self, name: &TableName) -> bool {
        self.statements.iter().any(|statement| {
            statement.tokens.is(0, "CREATE REPLACE")
                && matches!(&statement.action, Action::Write(Some((own, _))) if own == name)
        })
    }

    /// The positions of the statements that return rows.
    pub fn queries(&self) -> Vec<usize> {
        (0..self.statements.len()).filter(|&at| matches!(self.statements[at].action, Action::Query)).collect()
    }

    pub fn definitions(&self) -> impl Iterator<Item = (&Table, bool)> {
        self.statements.iter().filter_map(|statement| match &statement.action {
            Action::Define { table, is_new } => Some((table, *is_new)),
            _ => None,
        })
    }

    /// Whether it returns nothing, writes nothing, and drops only tables that it declares anew.
    pub fn only_declares(&self) -> bool {
        let is_idle = |(name, change): (_, &Change)| match change {
            Change::Declared => true,
            Change::Dropped => !self.inputs.contains_key(name),
            Change::Written | Change::View => false,
        };
        self.queries().is_empty() && self.changes.iter().all(is_idle)
    }

    /// Why the script cannot be run.
    pub fn obstacle(&self) -> Option<String> {
        self.statements.iter().find_map(|statement| match &statement.action {
            Action::Forbidden(reason) => Some(format!("line {}: {reason}", statement.line)),
            _ => None,
        })
    }
}
