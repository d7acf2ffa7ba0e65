//! Queries: `WITH`, set operations, `VALUES`, and the clauses that sort and cut.

use dialects::capabilities::{Offset, SortKeys};
use dialects::recipe::TokenKind;
use ir::{Body, Branch, Column, From, Query, Result, Row, Select, SetOperator, SortKey, Span, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::names::{Binding, Frame};
use crate::rewrite::grouping::Sets;
use crate::rewrite::subqueries::Subquery;
use crate::sql::{Builder, Piece, Sql};

/// Who reads the names of a query's columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// Nobody.
    Unused,
    /// Nobody, and the reader widens integers by itself.
    Branch,
    /// The user, who sees the names that the author gave.
    Result,
    /// An outer query, which needs some unique name for each.
    Outer,
    /// Later statements, which expect exactly the IR's names and types.
    Stored,
    /// Later statements, which expect exactly the IR's types, under names given elsewhere.
    StoredTypes,
}

pub struct Lowered<'a> {
    pub sql: Sql<'a>,
    /// The result's columns, with the target's names and types.
    pub columns: &'a [Column<'a>],
}

impl<'a> Lowering<'a> {
    pub fn query(&mut self, query: &'a Query<'a>, naming: Naming) -> Result<Lowered<'a>> {
        self.query_in(query, naming, naming == Naming::Branch)
    }

    /// A statement's own query, which starts with the CTEs that cannot stand further in.
    pub(super) fn top_query(&mut self, query: &'a Query<'a>, naming: Naming) -> Result<Lowered<'a>> {
        let mut sql = self.builder();
        self.with(&mut sql, query.with, true)?;
        let body = self.query(self.arena.alloc(Query { with: &[], ..*query }), naming)?;
        let (block, rest) = body.sql.pieces.split_at(1);
        self.first_ctes(sql.push(block[0]));
        sql.child(&Sql { pieces: rest, place: Default::default(), ..body.sql });
        Ok(Lowered { sql: sql.atom().at(query.span), ..body })
    }

    /// With `widens`, the reader widens integers by itself.
    fn query_in(&mut self, query: &'a Query<'a>, naming: Naming, widens: bool) -> Result<Lowered<'a>> {
        let outer = (self.careful, self.span, self.frames.len(), self.replaced.len());
        self.span = query.span.or(self.span);
        let result = ir::deeper(|| {
            let mut sql = Builder::new(self.arena, 24);
            sql.push(Piece::Block);
            self.with(&mut sql, query.with, false)?;
            let query = crate::rewrite::prepare(self, query, naming)?;
            self.frames.push(Frame { select: query.select(), ..Frame::default() });
            let columns = match query.body {
                Body::Select(select) => self.select(&mut sql, query, select, naming, widens)?,
                body => {
                    let naming = if query.order_by.is_empty() { naming } else { naming.readable() };
                    let columns = self.body(&mut sql, body, naming, widens)?;
                    let columns = self.with_ids(query.columns, columns);
                    self.tail(&mut sql, query, columns)?;
                    columns
                }
            };
            Ok(Lowered { sql: sql.push(Piece::EndBlock).atom().at(query.span), columns })
        });
        (self.careful, self.span) = (outer.0, outer.1);
        self.frames.truncate(outer.2);
        for (id, binding) in self.replaced.drain(outer.3..).rev() {
            self.bindings[id.0 as usize] = Some(binding);
        }
        result
    }

    /// Lets the target make its own rewrite of a query.
    pub fn target_rewrite(&mut self, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
        let target = self.target;
        target.rewrite(self, query)
    }

    pub fn plans(&mut self, subquery: &Subquery<'a>) -> bool {
        self.target.plans(self, subquery)
    }

    pub fn plans_lateral(&mut self, join: &ir::Join<'a>, query: &Query<'a>, left: From<'a>) -> bool {
        self.target.plans_lateral(self, join, query, left)
    }

    pub fn misplans_sets(&self, select: &Select<'a>, sets: &Sets<'a>, naming: Naming) -> bool {
        self.target.misplans_sets(self, select, sets, naming == Naming::Result)
    }

    /// The target's columns under the ids by which the IR reads them.
    pub(super) fn with_ids(&self, ids: &[Column<'a>], columns: &[Column<'a>]) -> &'a [Column<'a>] {
        self.arena.collect(ids.iter().zip(columns).map(|(ir, target)| Column { id: ir.id, ..*target }))
    }

    /// The IR's names with the target's types, for columns that a list of names renames.
    pub(super) fn with_types(&self, named: &'a [Column<'a>], columns: &[Column<'a>]) -> &'a [Column<'a>] {
        if columns.len() != named.len() {
            return named;
        }
        self.arena.collect(named.iter().zip(columns).map(|(ir, target)| Column { ty: target.ty, ..*ir }))
    }

    fn body(
        &mut self,
        sql: &mut Builder<'a>,
        body: Body<'a>,
        naming: Naming,
        widens: bool,
    ) -> Result<&'a [Column<'a>]> {
        match body {
            Body::SetOperation(first, rest) => self.set_operation(sql, first, rest, naming),
            Body::Values(rows) => self.values(sql, rows),
            Body::Nested(inner) => {
                let inner = self.query_in(inner, naming, widens)?;
                sql.push(Piece::Clause).open().child(&inner.sql).close();
                Ok(inner.columns)
            }
            Body::Select(_) => Ok(&[]),
        }
    }

    /// Spark 2 takes a set operator after a last select item for its alias.
    fn would_swallow_operator(&self, branch: &Query<'a>) -> bool {
        let ends_bare = |block: &ir::Select<'a>| {
            block.from.is_none() && block.projections().last().is_some_and(|item| !item.aliased)
        };
        self.dialect.engine == dialects::Engine::Spark
            && !self.since(dialects::spark::SPARK_3_0)
            && branch.select().is_some_and(ends_bare)
    }

    fn set_operation(
        &mut self,
        sql: &mut Builder<'a>,
        first: &'a Query<'a>,
        rest: &'a [Branch<'a>],
        naming: Naming,
    ) -> Result<&'a [Column<'a>]> {
        let binds_tightly = rest.iter().all(|branch| branch.operator == SetOperator::Intersect);
        let mut operand = |cx: &mut Self, query: &'a Query<'a>, naming: Naming, operator: Option<&Branch<'a>>| {
            if let Some(branch) = operator {
                let except = &["EXCEPT", "MINUS"][..1 + usize::from(cx.capabilities.shorthands)];
                let words = [&["UNION"], &["INTERSECT"], except][branch.operator as usize];
                sql.clause(branch.span, &[]).push(Piece::Synonyms(words));
                sql.push(if branch.all {
                    Piece::Token(TokenKind::Keyword, "ALL")
                } else {
                    Piece::Optional("DISTINCT", false)
                });
            }
            let has_namesakes = || {
                let mut seen = FxHashSet::default();
                !query.columns.iter().all(|column| !column.named || seen.insert(column.name))
            };
            let widens = !naming.is_stored();
            let naming = if widens && !cx.capabilities.namesakes_in_branches && has_namesakes() {
                Naming::Outer
            } else {
                naming
            };
            let is_rewritten = matches!(query.body, Body::Values(rows) if !crate::rewrite::takes_values(cx, rows));
            let is_rewritten =
                is_rewritten || query.select().is_some_and(|it| it.totals_no_rows && it.has_grouping_sets());
            let query = match query.body {
                Body::Nested(inner) if cx.must_wrap(inner) && !query.has_tail() => {
                    cx.arena.alloc(inner.wrapped(cx.arena))
                }
                _ => query,
            };
            let is_loose = match query.body {
                Body::SetOperation(_, inner) => {
                    let is_tight =
                        cx.capabilities.intersect_binds_tighter && inner[0].operator == SetOperator::Intersect;
                    query.has_tail() || ((binds_tightly || operator.is_some()) && !is_tight)
                }
                // A rewrite may make a union of these.
                _ => query.has_tail() || !query.with.is_empty() || is_rewritten || cx.would_swallow_operator(query),
            };
            let lowered = cx.query_in(query, naming, widens)?;
            sql.push(Piece::Clause);
            if is_loose {
                sql.open().child(&lowered.sql).close()
            } else {
                sql.child(&lowered.sql)
            };
            Ok(lowered.columns)
        };
        let first: Result<_> = operand(self, first, naming, None);
        let mut columns = first?.to_vec();
        for branch in rest {
            let naming = if naming.is_stored() { Naming::StoredTypes } else { Naming::Unused };
            let others = operand(self, branch.query, naming, Some(branch))?;
            self.widen(&mut columns, others.iter().map(|column| column.ty));
        }
        Ok(self.arena.slice(&columns))
    }

    fn widen(&self, columns: &mut [Column<'a>], types: impl Iterator<Item = Type<'a>>) {
        for (column, ty) in columns.iter_mut().zip(types) {
            column.ty = self.target.common_type(column.ty, ty).unwrap_or(Type::Unknown);
        }
    }

    /// Bare `VALUES`, whose columns' names are the target's own business.
    fn values(&mut self, sql: &mut Builder<'a>, rows: &[Row<'a>]) -> Result<&'a [Column<'a>]> {
        let arena = self.arena;
        let mut columns: Vec<_> =
            rows[0].values.iter().map(|_| arena.column(ir::Name::new("value"), Type::Null, true)).collect();
        let rows = arena.try_collect(rows.iter().map(|row| {
            let values = arena.try_collect(row.values.iter().map(|value| self.branch_value(value)))?;
            self.widen(&mut columns, values.iter().map(|value| value.ty));
            Ok(self.builder().open().list(values).close().atom().at(row.span))
        }))?;
        sql.clause(Span::NONE, &["VALUES"]).list(rows);
        Ok(arena.slice(&columns))
    }

    /// `ORDER BY` and what follows it. `outputs` are the query's columns on the target.
    pub(super) fn tail(&mut self, sql: &mut Builder<'a>, query: &Query<'a>, outputs: &'a [Column<'a>]) -> Result<()> {
        if !query.has_tail() {
            return Ok(());
        }
        self.frame().outputs = outputs;
        outputs.iter().for_each(|column| self.bind(column.id, Binding::Output(column)));
        if !query.order_by.is_empty() {
            let start = self.token_before(self.token_before(query.order_by[0].span));
            sql.clause(start, &["ORDER", "BY"]).list(self.order_keys(query.order_by)?);
        }
        if let Some(distribution) = query.distribution {
            self.defeats_optimizer = true;
            sql.at(distribution.span);
            let is_clustered =
                self.source_text(distribution.span).get(..7).is_some_and(|it| it.eq_ignore_ascii_case("CLUSTER"))
                    && (query.limit.is_none() || self.capabilities.nulls_first == Some([true, false]));
            if is_clustered {
                sql.clause(Span::NONE, &["CLUSTER", "BY"]).list(self.exprs(distribution.distribute_by)?);
            } else if !distribution.distribute_by.is_empty() {
                sql.clause(Span::NONE, &["DISTRIBUTE", "BY"]).list(self.exprs(distribution.distribute_by)?);
            }
            if !distribution.sort_by.is_empty() && !is_clustered {
                sql.clause(Span::NONE, &["SORT", "BY"]).list(self.order_keys(distribution.sort_by)?);
            }
        }
        let mut counts = [("LIMIT", query.limit), ("OFFSET", query.offset)];
        counts.rotate_left(usize::from(self.capabilities.offset == Offset::BeforeLimit));
        for (word, count) in counts {
            if let Some(count) = count {
                sql.clause(self.token_before(count.span), &[word]).child(&self.row_count(count)?);
            }
        }
        Ok(())
    }

    /// A number of rows takes no suffix or cast for its type.
    fn row_count(&mut self, count: ir::ExprRef<'a>) -> Result<Sql<'a>> {
        match count.integer() {
            Some(rows) => Ok(self.integer(rows).at(count.span)),
            None => self.expr(count),
        }
    }

    /// Whether an integer in `ORDER BY` is a position.
    pub(super) fn sorts_by_position(&self) -> bool {
        self.capabilities.sort_keys != SortKeys::Outputs && self.dialect.settings.order_by_ordinal
    }

    pub(super) fn token_before(&self, span: Span) -> Span {
        let tokens = self.source.tokens;
        let before = tokens.partition_point(|token| token.start < span.start).checked_sub(1);
        before.filter(|_| !span.is_none()).map_or(Span::NONE, |before| tokens[before])
    }

    fn order_keys(&mut self, keys: &[SortKey<'a>]) -> Result<&'a [Sql<'a>]> {
        let (arena, outputs, takes_positions) = (self.arena, self.frame().outputs, self.sorts_by_position());
        let (mut positions, mut namesakes) = (FxHashMap::default(), FxHashMap::<_, u32>::default());
        for (position, column) in outputs.iter().enumerate().filter(|_| !keys.is_empty()) {
            positions.entry(column.id).or_insert(position);
            *namesakes.entry(column.name).or_default() += 1;
        }
        arena.try_collect(keys.iter().map(|key| {
            // A column without a name of its own on the target goes by its position.
            let position = key.value.column_id().and_then(|id| positions.get(&id).copied());
            let shares_name = |column: &Column<'a>| namesakes[&column.name] > 1;
            let is_position =
                matches!(key.value.via, Some(ir::Via { kind: ir::ViaKind::Ordinal(_), .. })) && takes_positions;
            let value = match position.filter(|&at| is_position || !outputs[at].named || shares_name(&outputs[at])) {
                Some(position) => self.integer(position as i64 + 1).at(key.value.place()),
                None => self.expr_as_held(key.value)?,
            };
            Ok(self.sorted_by(value, key))
        }))
    }

    /// A sort key, which says where NULL goes only if the target would put one elsewhere.
    pub fn sorted_by(&self, value: Sql<'a>, key: &SortKey<'a>) -> Sql<'a> {
        let mut sql = Builder::new(self.arena, 4);
        sql.child(&value).push(if key.descending {
            Piece::Token(TokenKind::Keyword, "DESC")
        } else {
            Piece::Optional("ASC", false)
        });
        let side = if key.nulls_first { "FIRST" } else { "LAST" };
        let by_default = self.capabilities.nulls_first.map(|first| first[usize::from(key.descending)]);
        if by_default == Some(key.nulls_first) || !key.value.nullable {
            sql.push(Piece::Optional("NULLS", false)).push(Piece::Optional(side, false));
        } else {
            sql.keywords(&["NULLS", side]);
        }
        sql.atom().at(key.span)
    }
}

impl Naming {
    /// A naming under which the query's own `ORDER BY` can name its columns.
    pub(super) fn readable(self) -> Naming {
        match self {
            Naming::Unused | Naming::Branch => Naming::Result,
            Naming::StoredTypes => Naming::Stored,
            _ => self,
        }
    }

    pub(super) fn is_stored(self) -> bool {
        matches!(self, Naming::Stored | Naming::StoredTypes)
    }
}
