//! The `FROM` clause.

use dialects::capabilities::CommaJoins;
use dialects::recipe::TokenKind;
use ir::{Body, Column, From, Join, JoinKind, Pivot, PivotValue, Relation, RelationKind, Result, Span, Unpivot};

use super::{Lowering, Naming};
use crate::rewrite;
use crate::sql::{Builder, Piece, Sql};

impl<'a> Lowering<'a> {
    /// Lowers the relations into the current frame.
    pub(super) fn from(&mut self, from: &From<'a>) -> Result<Sql<'a>> {
        if !self.frame().merges_keys && from.joins.iter().any(|join| !join.using.is_empty()) {
            self.careful = true;
        }
        let mut sql = Builder::new(self.arena, 1 + 2 * from.joins.len());
        sql.child(&self.relation(from.first)?);
        let is_generator = |join: &Join<'a>| matches!(join.right.kind, RelationKind::Generator(_));
        let last_explicit = from.joins.iter().rposition(|join| join.kind != JoinKind::Comma || is_generator(join));
        for (position, join) in from.joins.iter().enumerate() {
            match join.right.kind {
                RelationKind::Generator(generator)
                    if join.condition.is_none() && !matches!(join.kind, JoinKind::Semi | JoinKind::Anti) =>
                {
                    let outer = generator.outer || join.kind == JoinKind::Left;
                    let generator = self.arena.alloc(ir::Generator { outer, ..*generator });
                    if let Some(view) = self.target.generator(self, join.right, generator, false)? {
                        self.defeats_optimizer = true;
                        sql.push(Piece::Clause).child(&view.at(join.span));
                    }
                }
                _ if join.kind == JoinKind::Comma
                    && match self.capabilities.comma_joins {
                        CommaJoins::None => false,
                        CommaJoins::Loose => Some(position) > last_explicit,
                        CommaJoins::LeftToRight => true,
                    } =>
                {
                    sql.comma().child(&self.relation(join.right)?);
                }
                _ => drop(sql.push(Piece::Clause).child(&self.join(join)?)),
            }
        }
        Ok(sql.atom())
    }

    fn join(&mut self, join: &Join<'a>) -> Result<Sql<'a>> {
        let mut sql = self.builder();
        let is_constrained = join.condition.is_some() || !join.using.is_empty();
        let is_cross = matches!(join.kind, JoinKind::Comma | JoinKind::Cross | JoinKind::Inner) && !is_constrained;
        match join.kind {
            _ if is_cross => sql.keyword("CROSS"),
            JoinKind::Comma | JoinKind::Cross | JoinKind::Inner => sql.push(Piece::Optional("INNER", false)),
            JoinKind::Left => sql.keyword("LEFT").push(Piece::Optional("OUTER", false)),
            JoinKind::Right => sql.keyword("RIGHT").push(Piece::Optional("OUTER", false)),
            JoinKind::Full => sql.keyword("FULL").push(Piece::Optional("OUTER", false)),
            JoinKind::Semi => sql.keywords(&["LEFT", "SEMI"]),
            JoinKind::Anti => sql.keywords(&["LEFT", "ANTI"]),
        };
        let visible = self.frame().relations.len();
        sql.keyword("JOIN").child(&self.relation(join.right)?);
        if !join.using.is_empty() && self.keeps_using(join) {
            self.frame().using_kept += 1;
            let names = self.arena.try_collect(join.using.iter().map(|&name| self.identifier(name)))?;
            sql.keyword("USING").open().list(names).close();
        } else if !join.using.is_empty() && join.condition.is_none() {
            return Err(self.needs_schema(join.span, "it is not known which table each column of `USING` is in"));
        } else if !is_cross {
            self.frame().using_rewritten += usize::from(!join.using.is_empty());
            let outer = std::mem::replace(&mut self.in_join_condition, true);
            let condition = self.expr(join.condition.map_or_else(|| self.arena.boolean(true), |it| self.as_filter(it)));
            self.in_join_condition = outer;
            sql.keyword("ON").child(&condition?);
        }
        if matches!(join.kind, JoinKind::Semi | JoinKind::Anti) {
            self.frame().relations.truncate(visible);
        }
        Ok(sql.atom().at(if join.kind == JoinKind::Comma { Span::NONE } else { join.span }))
    }

    fn relation(&mut self, relation: &'a Relation<'a>) -> Result<Sql<'a>> {
        let sample = match relation.sample {
            None => None,
            Some(sample) => match self.target.sample(self, sample)? {
                None => return self.relation(rewrite::sampled(self.arena, relation, sample)),
                clause => clause,
            },
        };
        let mut sql = Builder::new(self.arena, 4);
        let mut columns = relation.columns;
        let can = self.capabilities;
        let mut lists_names = relation.renames && can.column_lists;
        let mut needs_alias = relation.alias.is_some();
        match relation.kind {
            RelationKind::Table(name) => {
                if relation.renames && !lists_names {
                    return Err(self.refuse_at(
                        relation.span,
                        "this list of names",
                        "only a subquery's columns can be renamed",
                    ));
                }
                self.defeats_optimizer |= self.views.read_by(relation).is_some_and(|view| view.generates_rows);
                self.misplanned += u32::from(self.views.read_by(relation).is_some_and(|view| view.is_misplanned));
                if let &[name] = name {
                    self.read_view(name, relation.span)?;
                }
                self.note_other_zone(relation);
                sql.child(&self.object(name)?);
            }
            RelationKind::Cte(cte) => {
                let (name, defined) = self.ctes.known[&cte.columns[0].id];
                needs_alias |= name != cte.name;
                sql.push(self.name_piece(name)?);
                columns = self.columns_from(&Relation { renames: lists_names, ..*relation }, defined);
            }
            RelationKind::Subquery { mut query, lateral } => {
                while let (Body::Nested(inner), [], false) =
                    (query.body, query.with, query.has_tail() || can.column_lists)
                {
                    query = inner;
                }
                let is_values = matches!(query.body, Body::Values(rows) if rewrite::takes_values(self, rows));
                lists_names |= is_values;
                needs_alias |= !can.anonymous_subqueries;
                if relation.renames && !lists_names {
                    query = self.renamed(query, relation.columns)?;
                }
                // Without LATERAL the subquery cannot see the relations beside it.
                let beside = if lateral { Vec::new() } else { std::mem::take(&mut self.frame().relations) };
                let query = self.query(query, if lists_names { Naming::Unused } else { Naming::Outer });
                self.frame().relations.extend(beside);
                let query = query?;
                if lateral {
                    sql.keyword("LATERAL");
                }
                let starts_bare =
                    self.source_text(relation.span).get(..6).is_some_and(|it| it.eq_ignore_ascii_case("VALUES"));
                if is_values && starts_bare && can.shorthands {
                    sql.child(&query.sql);
                } else {
                    sql.open().child(&query.sql).close();
                }
                columns = self.columns_from(&Relation { renames: lists_names, ..*relation }, query.columns);
            }
            RelationKind::Range { start, end, step } => {
                sql.child(&self.target.range(self, [start, end, step])?);
                needs_alias |= !can.anonymous_subqueries;
                if !lists_names {
                    columns = self.arena.slice(&[Column { name: ir::Name::new("id"), ..columns[0] }]);
                }
            }
            RelationKind::Generator(generator) => {
                self.defeats_optimizer = true;
                let alone = self.target.generator(self, relation, generator, true)?;
                return alone
                    .map(|sql| sql.at(relation.span))
                    .ok_or_else(|| self.refuse_at(relation.span, "this generator", "it needs rows to join to"));
            }
            RelationKind::Group(from) => {
                return Ok(sql.open().child(&ir::deeper(|| self.from(&from))?).close().atom().at(relation.span));
            }
            RelationKind::Pivot(_) | RelationKind::Unpivot(_)
                if !(can.unpivot || (can.pivot && matches!(relation.kind, RelationKind::Pivot(_)))) =>
            {
                let subquery = rewrite::reshaped(self, relation)?;
                let careful = std::mem::replace(&mut self.careful, true);
                let sql = self.relation(subquery);
                self.careful = careful;
                return sql;
            }
            RelationKind::Pivot(pivot) => return ir::deeper(|| self.pivot(relation, pivot)),
            RelationKind::Unpivot(unpivot) => return ir::deeper(|| self.unpivot(relation, unpivot)),
        }
        if let Some(sample) = sample.filter(|_| !can.samples_after_alias) {
            sql.child(&sample);
        }
        let own = relation.qualifier();
        let is_needed = own.is_some() || lists_names || needs_alias || self.careful;
        let qualifier = is_needed.then(|| self.unique_alias(own));
        if let Some(alias) = qualifier.filter(|_| needs_alias || qualifier != own || lists_names) {
            let word = self.token_before(self.place_of(alias));
            sql.at(if self.source_text(word).eq_ignore_ascii_case("AS") { word } else { Span::NONE });
            sql.push(if relation.alias.is_some() {
                Piece::Optional("AS", true)
            } else {
                Piece::Token(TokenKind::Keyword, "AS")
            });
            sql.push(self.name_piece(alias)?);
        }
        if lists_names {
            sql.child(&self.column_list(columns)?);
        }
        if let Some(sample) = sample.filter(|_| can.samples_after_alias) {
            sql.child(&sample);
        }
        self.place(qualifier, columns);
        Ok(sql.atom().at(relation.span))
    }

    /// A relation's columns on the target, given those of the query that it reads.
    fn columns_from(&self, relation: &Relation<'a>, query: &[Column<'a>]) -> &'a [Column<'a>] {
        if relation.renames { self.with_types(relation.columns, query) } else { self.with_ids(relation.columns, query) }
    }

    /// One value bare, or several in parentheses.
    fn tuple(&self, values: &[Sql<'a>]) -> Sql<'a> {
        if let [only] = values { *only } else { self.builder().open().list(values).close().atom() }
    }

    /// The `IN` list of a `PIVOT` or an `UNPIVOT`. The engine converts its values itself.
    fn labelled(&mut self, rows: &[PivotValue<'a>]) -> Result<Sql<'a>> {
        let arena = self.arena;
        let rows = arena.try_collect(rows.iter().map(|row| {
            let values = arena.try_collect(row.values.iter().map(|value| self.expr(value.uncoerced())))?;
            sql!(self, "$0 AS $1", self.tuple(values), self.identifier(row.label)?)
        }))?;
        Ok(self.builder().keyword("IN").open().list(rows).close().atom())
    }

    fn pivot(&mut self, relation: &'a Relation<'a>, pivot: &Pivot<'a>) -> Result<Sql<'a>> {
        let (arena, mut sql) = (self.arena, self.builder());
        sql.child(&self.from(&pivot.input)?);
        let aggregates = arena.try_collect(pivot.aggregates.iter().map(|item| {
            let value = self.expr(item.value)?;
            if item.aliased { sql!(self, "$0 AS $1", value, self.identifier(item.column.name)?) } else { Ok(value) }
        }))?;
        let keys = self.exprs(pivot.keys)?;
        sql.clause(relation.span, &["PIVOT"]).open().list(aggregates).keyword("FOR").child(&self.tuple(keys));
        sql.child(&self.labelled(pivot.values)?).close();
        self.frame().relations.clear();
        self.place(None, relation.columns);
        Ok(sql.atom())
    }

    fn unpivot(&mut self, relation: &'a Relation<'a>, unpivot: &Unpivot<'a>) -> Result<Sql<'a>> {
        let mut sql = self.builder();
        sql.child(&self.from(&unpivot.input)?).clause(relation.span, &["UNPIVOT"]);
        if unpivot.include_nulls {
            sql.keywords(&["INCLUDE", "NULLS"]);
        }
        let names = self
            .arena
            .try_collect(relation.columns[unpivot.kept.len()..].iter().map(|column| self.identifier(column.name)))?;
        sql.open()
            .child(&self.tuple(&names[1..]))
            .keyword("FOR")
            .child(&names[0])
            .child(&self.labelled(unpivot.rows)?)
            .close();
        if let Some(alias) = relation.alias {
            sql.keyword("AS").push(self.name_piece(alias)?);
        }
        self.frame().relations.clear();
        self.place(relation.alias, relation.columns);
        Ok(sql.atom())
    }
}
