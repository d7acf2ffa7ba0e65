//! `WITH`: CTEs that must move to the start of the statement or change their names, and those that stand for views.

use std::cell::RefCell;

use dialects::capabilities::NestedWith;
use ir::{Column, ColumnId, Cte, Name, Query, RelationKind, Result, Span, StatementKind, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, Naming};
use crate::rewrite::renamed;
use crate::sql::{Builder, Piece, Sql};
use crate::views::StandIn;
use crate::writer::Writer;

#[derive(Default)]
pub(super) struct Ctes<'a> {
    /// Each CTE's name and columns on the target, by the id of its first column.
    pub known: FxHashMap<ColumnId, (Name<'a>, &'a [Column<'a>])>,
    /// The definitions that the statement starts with: of the views that it reads, and its own.
    of_views: Vec<Sql<'a>>,
    own: Vec<(Name<'a>, Sql<'a>)>,
    views_read: FxHashSet<Name<'a>>,
    /// The names that a CTE cannot have, gathered when first needed.
    taken: Option<FxHashSet<Name<'a>>>,
    /// The view whose stand-in is being made.
    owner: Option<Name<'a>>,
}

/// The unqualified tables and views that a query reads.
fn tables<'a>(query: &Query<'a>) -> FxHashSet<Name<'a>> {
    let found = RefCell::new(FxHashSet::default());
    query.any_relation(&|relation| {
        if let RelationKind::Table(&[name]) = relation.kind {
            found.borrow_mut().insert(name);
        }
        false
    });
    found.into_inner()
}

impl<'a> Lowering<'a> {
    /// Lowers a query's CTEs, and writes those that stay with it.
    pub(super) fn with(&mut self, sql: &mut Builder<'a>, ctes: &'a [Cte<'a>], is_top: bool) -> Result<()> {
        let moves = is_top || self.capabilities.nested_with == NestedWith::Nowhere;
        for (position, cte) in ctes.iter().enumerate() {
            // A rewrite may have repeated the query.
            if moves && self.ctes.known.contains_key(&cte.columns[0].id) {
                continue;
            }
            let name = if moves { self.free_name(cte.name) } else { cte.name };
            let lists_names = cte.renames && self.capabilities.cte_column_lists;
            let query = if cte.renames && !lists_names { self.renamed(cte.query, cte.columns)? } else { cte.query };
            let query = self.query(query, if lists_names { Naming::Unused } else { Naming::Outer })?;
            let columns = if lists_names { self.with_types(cte.columns, query.columns) } else { query.columns };
            self.ctes.known.insert(cte.columns[0].id, (name, columns));
            let definition = self.definition(name, lists_names.then_some(cte.columns), query.sql)?.at(cte.span);
            match position {
                _ if moves => self.ctes.own.push((name, definition)),
                0 => drop(sql.clause(Span::NONE, &["WITH"]).child(&definition)),
                _ => drop(sql.comma().child(&definition)),
            }
        }
        Ok(())
    }

    /// Whether the query's `WITH` can stand in a subquery but not in bare parentheses.
    pub fn must_wrap(&self, query: &Query<'a>) -> bool {
        !query.with.is_empty() && self.capabilities.nested_with == NestedWith::InSubqueries
    }

    /// The query with the names of `columns`, for a target that takes no list of them.
    pub(super) fn renamed(&self, query: &'a Query<'a>, columns: &[Column<'a>]) -> Result<&'a Query<'a>> {
        match query.is_open() {
            true => Err(self.needs_schema(query.span, "the columns that must be renamed are not known")),
            false => Ok(renamed(self.arena, query, columns)),
        }
    }

    fn definition(&self, name: Name<'a>, columns: Option<&[Column<'a>]>, query: Sql<'a>) -> Result<Sql<'a>> {
        let mut sql = self.builder();
        sql.push(self.name_piece(name)?);
        if let Some(columns) = columns {
            sql.child(&self.column_list(columns)?);
        }
        Ok(sql.keyword("AS").open().child(&query).close().atom())
    }

    /// The author's name for a CTE at the start of the statement, unless it would hide something there.
    fn free_name(&mut self, mut name: Name<'a>) -> Name<'a> {
        let (views, shares_scope) = (self.views, self.capabilities.nested_with == NestedWith::Nowhere);
        if let Some(view) = self.ctes.owner {
            name = Name::new(self.arena.format(format_args!("{view}_{name}")));
        }
        let query = match self.statement {
            Some(StatementKind::Query(query) | StatementKind::CreateView(&View { query, .. })) => Some(query),
            _ => None,
        };
        let taken = self.ctes.taken.get_or_insert_with(|| {
            let mut taken = query.filter(|_| shares_scope).map(tables).unwrap_or_default();
            for view in views.stand_ins() {
                let names = view.ctes.iter().map(|(name, _)| name).chain(view.reads.iter().filter(|_| shares_scope));
                taken.extend(names.map(|name| Name::new(name)));
            }
            taken
        });
        let stem = name;
        for number in 2.. {
            if taken.insert(name) {
                break;
            }
            name = Name::new(self.arena.format(format_args!("{stem}_{number}")));
        }
        name
    }

    /// Writes the CTEs that the statement starts with.
    pub(super) fn first_ctes(&mut self, sql: &mut Builder<'a>) {
        let ctes = &self.ctes;
        if ctes.owner.is_none() && !(ctes.of_views.is_empty() && ctes.own.is_empty()) {
            sql.clause(Span::NONE, &["WITH"]);
            let own = self.arena.collect(ctes.own.iter().map(|cte| cte.1));
            for (position, view) in ctes.of_views.iter().enumerate() {
                sql.child(view);
                if position + 1 < ctes.of_views.len() + own.len() {
                    sql.comma();
                }
                sql.push(Piece::Break);
            }
            sql.list(own);
        }
    }

    /// Makes the statement start with a view's stand-in, if the name has one, after those of the views that it reads.
    pub(super) fn read_view(&mut self, name: Name<'a>, span: Span) -> Result<()> {
        let Some(view) = self.views.named(&[name]).and_then(|view| view.stand_in.as_ref()) else { return Ok(()) };
        if view.is_stale {
            let reason = "it stands as a CTE, and what its text means has changed since it was created";
            return Err(self.refuse_at(span, "this temporary view", reason).help("create the view again before this"));
        }
        if self.ctes.views_read.insert(name) {
            for read in &view.reads {
                ir::deeper(|| self.read_view(Name::new(read), span))?;
            }
            let arena = self.arena;
            self.ctes.of_views.extend(view.ctes.iter().map(|(_, text)| Sql::exact(arena, text)));
        }
        Ok(())
    }

    /// A temporary view as CTEs.
    pub(super) fn stand_in(&mut self, view: &View<'a>) -> Result<StandIn> {
        let &[name] = view.name else {
            return Err(self.refuse_at(self.span, "this temporary view", "a CTE must stand for it, and has one name"));
        };
        let reads = tables(view.query);
        if reads.contains(&name) {
            return Err(self.refuse_at(self.span, "this temporary view", "it reads a table of its own name"));
        }
        self.ctes.owner = Some(name);
        let query = self.top_query(self.without_names(view)?.query, Naming::Stored)?.sql;
        let mut ctes = std::mem::take(&mut self.ctes.own);
        ctes.push((name, self.definition(name, None, query)?));
        let mut comments = 0;
        let text = |(name, sql): &(Name<'a>, Sql<'a>)| {
            let mut text = String::new();
            let writer = Writer::new(self.arena, self.source, self.capabilities, self.options.reformat, &mut text);
            comments = writer.fragment(sql, comments);
            (name.to_string(), text)
        };
        let mut reads: Vec<_> = reads.iter().map(Name::to_string).collect();
        reads.sort();
        Ok(StandIn { ctes: ctes.iter().map(text).collect(), reads, is_stale: false })
    }
}
