//! The clauses of aggregates and window functions, and sort keys.

use dialects::recipe::{Precedence, TokenKind};
use ir::{Aggregate, Bound, ExprRef, FrameUnit, Result, SortKey, Window};

use super::Lowering;
use crate::sql::{Builder, Piece, Sql};

impl<'a> Lowering<'a> {
    /// Adds an aggregate's `DISTINCT`, `WITHIN GROUP`, `FILTER` and `OVER` to a call, which must be `name(...)`.
    pub fn with_clauses(&mut self, call: Sql<'a>, aggregate: &Aggregate<'a>) -> Result<Sql<'a>> {
        let call = self.with_distinct_and_filter(call, aggregate)?;
        aggregate.over.map_or(Ok(call), |window| self.over(call, window))
    }

    pub fn with_distinct_and_filter(&mut self, call: Sql<'a>, aggregate: &Aggregate<'a>) -> Result<Sql<'a>> {
        if !aggregate.distinct && aggregate.filter.is_none() && aggregate.within_group.is_empty() {
            return Ok(call);
        }
        let (head, rest) = call.pieces.split_at(2.min(call.pieces.len()));
        let distinct = aggregate.distinct.then_some(Piece::Token(TokenKind::Keyword, "DISTINCT"));
        let pieces = self.arena.collect(head.iter().copied().chain(distinct).chain(rest.iter().copied()));
        let mut sql = self.builder();
        sql.child(&Sql { pieces, place: Default::default(), ..call });
        if !aggregate.within_group.is_empty() {
            sql.keywords(&["WITHIN", "GROUP"])
                .open()
                .keywords(&["ORDER", "BY"])
                .list(self.sort_keys(aggregate.within_group)?)
                .close();
        }
        if let Some(filter) = aggregate.filter {
            sql.keyword("FILTER").open().keyword("WHERE").child(&self.expr(filter)?).close();
        }
        Ok(sql.atom().typed(call.ty))
    }

    /// `name(... ORDER BY keys)`, from a call that must be `name(...)`.
    pub fn with_order_inside(&mut self, call: Sql<'a>, keys: &[SortKey<'a>]) -> Result<Sql<'a>> {
        let Some((close, open)) = call.pieces.split_last().filter(|_| !keys.is_empty()) else { return Ok(call) };
        let order = self.builder().keywords(&["ORDER", "BY"]).list(self.sort_keys(keys)?).atom();
        let pieces = self.arena.collect(open.iter().chain(order.pieces).chain([close]).copied());
        Ok(Sql { pieces, size: call.size.saturating_add(order.size), ..call })
    }

    pub fn ignoring_nulls(&self, call: Sql<'a>) -> Sql<'a> {
        self.builder().child(&call).keywords(&["IGNORE", "NULLS"]).atom().typed(call.ty)
    }

    /// `call OVER window`. A named window goes by its name.
    pub fn over(&mut self, call: Sql<'a>, window: &Window<'a>) -> Result<Sql<'a>> {
        let defines =
            |name| self.block().is_some_and(|block| block.windows.iter().any(|window| window.name == Some(name)));
        let window = match window.name.filter(|&name| defines(name)) {
            Some(name) => {
                self.frame().windows_used.push(name);
                self.identifier(name)?
            }
            None => self.window(window)?,
        };
        let call = Sql { place: if call.place.borrowed { Default::default() } else { call.place }, ..call };
        // The value cannot take a subscript or a field without parentheses.
        Ok(self.builder().child(&call).keyword("OVER").child(&window).finish(Precedence::Sign).typed(call.ty))
    }

    /// A window's definition, in parentheses.
    pub(super) fn window(&mut self, window: &Window<'a>) -> Result<Sql<'a>> {
        let mut sql = self.builder();
        sql.open();
        if !window.partition_by.is_empty() {
            sql.keywords(&["PARTITION", "BY"]).list(self.keys(window.partition_by)?);
        }
        if !window.order_by.is_empty() {
            sql.keywords(&["ORDER", "BY"]).list(self.sort_keys(window.order_by)?);
        }
        if let Some(frame) = window.frame {
            sql.keyword(if frame.unit == FrameUnit::Rows { "ROWS" } else { "RANGE" });
            if frame.short && matches!(frame.end, Bound::CurrentRow) {
                self.bound(&mut sql, frame.start)?;
            } else {
                self.bound(sql.keyword("BETWEEN"), frame.start)?;
                self.bound(sql.keyword("AND"), frame.end)?;
            }
        }
        Ok(sql.close().atom().at(window.span))
    }

    fn bound(&mut self, sql: &mut Builder<'a>, bound: Bound<'a>) -> Result<()> {
        match bound {
            Bound::UnboundedPreceding => sql.keywords(&["UNBOUNDED", "PRECEDING"]),
            Bound::Preceding(distance) => sql.child(&self.expr(distance)?).keyword("PRECEDING"),
            Bound::CurrentRow => sql.keywords(&["CURRENT", "ROW"]),
            Bound::Following(distance) => sql.child(&self.expr(distance)?).keyword("FOLLOWING"),
            Bound::UnboundedFollowing => sql.keywords(&["UNBOUNDED", "FOLLOWING"]),
        };
        Ok(())
    }

    pub fn keys(&mut self, keys: &[ExprRef<'a>]) -> Result<&'a [Sql<'a>]> {
        let arena = self.arena;
        arena.try_collect(keys.iter().map(|key| self.expr_as_held(key)))
    }

    pub fn sort_keys(&mut self, keys: &[SortKey<'a>]) -> Result<&'a [Sql<'a>]> {
        let arena = self.arena;
        arena.try_collect(keys.iter().map(|key| self.expr_as_held(key.value).map(|value| self.sorted_by(value, key))))
    }
}
