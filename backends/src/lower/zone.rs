//! Stored timestamps after a script has changed the session's time zone.
//!
//! An instant's wall-clock time moves with the zone, and a stored wall-clock time does not. So the two differ once the
//! session is in another zone than the one which the table was written in.

use ir::time_text::Zone;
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
        if is_same_zone(held_in, self.dialect.settings.time_zone.as_deref()) {
            return;
        }
        let stores_instants = self.capabilities.stores_instants;
        let differs = |ty: Type<'_>| match ty {
            Type::Timestamp(clock) => (clock.zone == Zone::Absent) == stores_instants,
            _ => false,
        };
        self.in_other_zone
            .extend(relation.columns.iter().filter(|column| column.ty.contains(&differs)).map(|column| column.id));
    }

    pub(super) fn is_in_other_zone(&self, id: Option<ColumnId>) -> bool {
        id.is_some_and(|id| self.in_other_zone.contains(&id))
    }

    pub(super) fn other_zone(&self, span: Span) -> Box<Diagnostic> {
        let engine = self.dialect.engine;
        let reason = match self.capabilities.stores_instants {
            true => format!("{engine} holds it as an instant, whose wall-clock time moves with the session's zone"),
            false => format!("{engine} holds its wall-clock time, which does not move with the session's zone"),
        };
        self.refuse_at(span, "a stored timestamp after a change of time zone", reason)
            .help("if the tables hold the times of this zone, give the same setting with `--set`")
    }
}
