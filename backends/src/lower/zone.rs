//! Stored timestamps after a script has changed the session's time zone.
//!
//! A `TIMESTAMP` is an instant, whose wall-clock time moves with the zone. A target that stores the wall-clock time
//! would go on showing that of the zone which the table was written in.

use ir::{ColumnId, Diagnostic, Relation, Span, Type, time_text};

use super::Lowering;

/// A session that names no zone is taken to be in UTC.
fn is_same_zone(a: Option<&str>, b: Option<&str>) -> bool {
    let offset = |zone: Option<&str>| zone.map_or(Some(0), time_text::fixed_offset);
    a == b || offset(a).is_some_and(|own| offset(b) == Some(own))
}

impl<'a> Lowering<'a> {
    /// Remembers the timestamp columns of a table or view that holds them in another zone than the session's.
    pub(super) fn note_other_zone(&mut self, relation: &Relation<'a>) {
        let held_in = self.views.read_by(relation).map_or(self.table_zone, |view| view.time_zone.as_deref());
        if !self.capabilities.stores_instants && !is_same_zone(held_in, self.dialect.settings.time_zone.as_deref()) {
            let timestamps = relation.columns.iter().filter(|column| column.ty.contains(&|ty| ty == Type::TIMESTAMP));
            self.in_other_zone.extend(timestamps.map(|column| column.id));
        }
    }

    pub(super) fn is_in_other_zone(&self, id: Option<ColumnId>) -> bool {
        id.is_some_and(|id| self.in_other_zone.contains(&id))
    }

    pub(super) fn other_zone(&self, span: Span) -> Box<Diagnostic> {
        let engine = self.dialect.engine;
        self.refuse_at(
            span,
            "a stored timestamp after a change of time zone",
            format!("{engine} holds its wall-clock time, which does not move with the session's zone"),
        )
        .help("if the tables hold the times of this zone, give the same setting with `--set`")
    }
}
