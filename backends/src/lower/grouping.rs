//! The `GROUP BY` clause.

use dialects::capabilities::GroupingSets;
use ir::{ExprIndex, ExprRef, Grouping, Result, Select, Span, ViaKind};

use super::Lowering;
use crate::sql::{Builder, Sql};

impl<'a> Lowering<'a> {
    pub(super) fn group_by(
        &mut self,
        sql: &mut Builder<'a>,
        select: &Select<'a>,
        items: &[Grouping<'a>],
    ) -> Result<()> {
        let can = self.capabilities;
        sql.clause(select.clauses.group_by, &["GROUP", "BY"]);
        let first = self.token_after(self.token_after(select.clauses.group_by));
        let starts_with = |word: &str| self.source_text(first).eq_ignore_ascii_case(word) && !self.options.reformat;
        let has_suffixes = can.grouping_sets == GroupingSets::Listed || can.shorthands;
        match *items {
            [Grouping::Sets(_)] if can.grouping_sets == GroupingSets::Listed => {
                let mut seen = ExprIndex::default();
                let keys: Vec<_> = select.keys().into_iter().filter(|key| seen.insert(key)).collect();
                for (position, key) in keys.into_iter().enumerate() {
                    let key = self.expr_as_held(key)?.unplaced(self.arena);
                    if position > 0 { sql.comma() } else { &mut *sql }.child(&key);
                }
                sql.list(self.groupings(items)?);
            }
            [item @ (Grouping::Rollup(keys) | Grouping::Cube(keys))]
                if has_suffixes
                    && !(first.is_none() || self.options.reformat || starts_with("ROLLUP") || starts_with("CUBE"))
                    && keys.iter().all(|key| matches!(key, Grouping::Key(_))) =>
            {
                let word = if matches!(item, Grouping::Rollup(_)) { "ROLLUP" } else { "CUBE" };
                sql.list(self.groupings(keys)?).keywords(&["WITH", word]);
            }
            _ => {
                let is_added = |position: usize| matches!(items[position], Grouping::Key(key) if key.via.is_some());
                let keys = self.arena.try_collect(items.iter().map(|item| match *item {
                    Grouping::Key(key) => self.key(select, key),
                    _ => Ok(self.groupings(&[*item])?[0]),
                }))?;
                sql.wrapped_list(keys, is_added);
            }
        }
        Ok(())
    }

    /// A select item that the author referred to goes by its position, unless the target takes its alias or it is a
    /// plain column.
    fn key(&mut self, select: &Select<'a>, key: ExprRef<'a>) -> Result<Sql<'a>> {
        let takes_positions = self.capabilities.group_by_position && self.dialect.settings.group_by_ordinal;
        let wants_position = key.via.is_some_and(|via| match via.kind {
            ViaKind::Ordinal(_) => true,
            ViaKind::Alias(name) => !self.takes_alias(name, key) && key.column_id().is_none(),
            _ => false,
        });
        let position = (takes_positions && wants_position).then(|| position_of(select, key)).flatten();
        match position {
            Some(position) => Ok(self.integer(position as i64 + 1).at(key.place())),
            None => self.written_key(select, key),
        }
    }

    fn written_key(&mut self, select: &Select<'a>, key: ExprRef<'a>) -> Result<Sql<'a>> {
        let sql = self.expr_as_held(key)?;
        if self.target.groups_by(self.dialect, &sql) {
            return Ok(sql);
        }
        let position = position_of(select, key).ok_or_else(|| {
            self.refuse_at(key.place(), "this grouping key", "it groups by a lambda's result only if that is selected")
        })?;
        Ok(self.integer(position as i64 + 1).at(key.place()))
    }

    fn groupings(&mut self, items: &[Grouping<'a>]) -> Result<&'a [Sql<'a>]> {
        let arena = self.arena;
        arena.try_collect(items.iter().map(|item| {
            let mut sql = self.builder();
            let items = match *item {
                Grouping::Key(key) => return self.expr_as_held(key),
                Grouping::Set(keys) => self.keys(keys)?,
                Grouping::Rollup(items) | Grouping::Cube(items) | Grouping::Sets(items) => {
                    match item {
                        Grouping::Rollup(_) => sql.keyword("ROLLUP"),
                        Grouping::Cube(_) => sql.keyword("CUBE"),
                        _ => sql.keywords(&["GROUPING", "SETS"]),
                    };
                    ir::deeper(|| self.groupings(items))?
                }
            };
            Ok(sql.open().list(items).close().atom())
        }))
    }

    fn token_after(&self, span: Span) -> Span {
        let tokens = self.source.tokens;
        let after = tokens.get(tokens.partition_point(|token| token.start <= span.start));
        after.copied().filter(|_| !span.is_none()).unwrap_or(Span::NONE)
    }
}

/// Where the select list has this value, if no unknown columns come before it.
fn position_of<'a>(select: &Select<'a>, value: ExprRef<'a>) -> Option<usize> {
    let known = || select.projections().take_while(|item| !item.column.is_rest());
    match value.via.map(|via| via.kind) {
        Some(ViaKind::Ordinal(written))
            if known().nth(written as usize - 1).is_some_and(|it| it.value.same_as(value)) =>
        {
            Some(written as usize - 1)
        }
        _ => known().position(|item| item.value.same_as(value)),
    }
}
