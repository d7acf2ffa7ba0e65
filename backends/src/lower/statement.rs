//! Statements: the parts that every target writes alike.

use ir::{ColumnDefinition, OnConflict, RelationKind, Result, Statement, StatementKind, View};

use super::{Lowering, Naming};
use crate::sql::{Builder, Piece, Sql};

impl<'a> Lowering<'a> {
    /// `None` if the target has no use for the statement.
    pub fn statement(&mut self, statement: &Statement<'a>) -> Result<Option<Sql<'a>>> {
        (self.statement, self.span) = (Some(statement.kind), statement.span);
        let sql = match statement.kind {
            StatementKind::Query(query) => Some(self.query(query, Naming::Result)?.sql),
            _ => self.target.statement(self, statement)?,
        };
        if sql.is_some_and(|sql| sql.size > self.max_size) { Err(self.too_large()) } else { Ok(sql) }
    }

    /// Whether the statement has a generator, itself or in a view that it reads.
    pub fn generates_rows(&mut self) -> bool {
        let (Some(StatementKind::Query(query) | StatementKind::CreateView(&View { query, .. })), views) =
            (self.statement, self.views)
        else {
            return false;
        };
        *self.generates_rows.get_or_insert_with(|| {
            query.any_relation(&|relation| match relation.kind {
                RelationKind::Table(_) => views.read_by(relation).is_some_and(|view| view.generates_rows),
                kind => matches!(kind, RelationKind::Generator(_) | RelationKind::Unpivot(_)),
            })
        })
    }

    pub fn string(&mut self, text: &'a str) -> Result<Sql<'a>> {
        self.expr(self.arena.string(text))
    }

    /// `CREATE [OR REPLACE] [TEMPORARY] object [IF NOT EXISTS] name`.
    pub fn create(
        &self,
        object: &'static str,
        name: &[ir::Name<'a>],
        temporary: bool,
        on_conflict: OnConflict,
    ) -> Result<Builder<'a>> {
        let mut sql = self.builder();
        sql.push(Piece::Block).clause(ir::Span::NONE, &["CREATE"]);
        if on_conflict == OnConflict::Replace {
            sql.keywords(&["OR", "REPLACE"]);
        }
        if temporary {
            sql.keyword("TEMPORARY");
        }
        sql.keyword(object);
        if on_conflict == OnConflict::Keep {
            sql.keywords(&["IF", "NOT", "EXISTS"]);
        }
        sql.child(&self.path(name)?);
        Ok(sql)
    }

    pub fn create_view(&mut self, view: &View<'a>) -> Result<Sql<'a>> {
        let mut sql = self.create("VIEW", view.name, view.temporary, view.on_conflict)?;
        if view.renames {
            sql.child(&self.column_list(view.columns)?);
        }
        self.comment(&mut sql, view.comment)?;
        let query = self.query(view.query, if view.renames { Naming::StoredTypes } else { Naming::Stored })?;
        Ok(sql.at(self.token_before(view.query.span)).keyword("AS").push(Piece::EndBlock).child(&query.sql).atom())
    }

    pub fn comment(&mut self, sql: &mut Builder<'a>, comment: Option<&'a str>) -> Result<()> {
        if let Some(comment) = comment {
            sql.keyword("COMMENT").child(&self.string(comment)?);
        }
        Ok(())
    }

    /// `(name type, ...)`.
    pub fn column_definitions(&mut self, columns: &[ColumnDefinition<'a>]) -> Result<Sql<'a>> {
        let arena = self.arena;
        let end = columns.iter().map(|column| column.span.end).max().unwrap_or(0);
        let columns = arena.try_collect(columns.iter().map(|column| {
            self.span = column.span;
            let mut sql = self.builder();
            sql.push(self.name_piece(column.name)?).child(&self.type_name(column.ty)?);
            if !column.nullable {
                sql.keywords(&["NOT", "NULL"]);
            }
            self.comment(&mut sql, column.comment)?;
            Ok(sql.atom().at(column.span))
        }))?;
        Ok(self.builder().open().list(columns).push(Piece::At(end)).close().atom())
    }
}
