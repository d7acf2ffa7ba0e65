//! Binds statements, and notes what each changes for those after it.

use dialects::without_lengths;
use ir::TableDefinition;
use ir::catalog::Table;
use ir::{
    Code, Column, Diagnostic, Name, ObjectKind, OnConflict, Result, Setting, Span, Statement, StatementKind, Type, View,
};

use super::Binder;
use super::scope::{Scope, Visible};
use crate::ast;
use crate::session::{ChangeKind, user_function};
use crate::variables::bare_name;

impl<'a> Binder<'a> {
    pub fn statement(&mut self, statement: ast::Statement<'a>, span: Span) -> Result<Statement<'a>> {
        let kind = match statement {
            ast::Statement::Query(query) => StatementKind::Query(self.query(query)?),
            ast::Statement::CreateView(view) => self.view(view, span)?,
            ast::Statement::CreateTable { table, computed, like } => self.create_table(table, computed, like, span)?,
            ast::Statement::CreateTableAs { name, temporary, columns, query } => {
                let query = self.query(query)?;
                let columns = self.renamed(query.columns, columns, span)?.iter().map(|c| (c.name, c.ty, true));
                self.create(name, temporary, OnConflict::Replace, columns);
                return Err(untranslated("CREATE TABLE ... AS", span));
            }
            ast::Statement::CreateFunction(name) => {
                self.change = Some(ChangeKind::Function(name.text.to_lowercase()));
                return Err(user_function(span));
            }
            ast::Statement::AlterColumns(name) => {
                self.forget(name);
                return Err(untranslated("ALTER", span));
            }
            ast::Statement::Drop { view, name, if_exists } => {
                let object = match self.forget(name) {
                    Some(table) if table.temporary && table.is_view => ObjectKind::TemporaryView,
                    Some(table) if table.temporary => ObjectKind::TemporaryTable,
                    _ if view => ObjectKind::View,
                    _ => ObjectKind::Table,
                };
                StatementKind::Drop { object, name: self.declared_name(name), if_exists }
            }
            ast::Statement::Use(name) => {
                self.change = name.last().map(|database| ChangeKind::Use(database.text.to_owned()));
                StatementKind::Use(name)
            }
            ast::Statement::Set { key, value } => {
                let effect =
                    self.session.semantics.set(&mut self.session.dialect.clone(), bare_name(key), value).map_err(
                        |reason| {
                            Code::Setting
                                .at(span, "this setting cannot be honoured")
                                .because(reason)
                                .help("remove it if the script does not rely on it")
                        },
                    )?;
                self.change = Some(ChangeKind::Set { key: key.to_owned(), value: value.map(str::to_owned) });
                StatementKind::Set(Setting { engine: self.syntax.engine, key, value, effect })
            }
            ast::Statement::Tuning(text) => StatementKind::Tuning { engine: self.syntax.engine, text },
            ast::Statement::Other(word) => return Err(untranslated(word, span)),
        };
        Ok(Statement { kind, span })
    }

    fn create_table(
        &mut self,
        table: &'a TableDefinition<'a>,
        computed: &[(Name<'a>, ast::Expr<'a>)],
        like: Option<&[Name<'a>]>,
        span: Span,
    ) -> Result<StatementKind<'a>> {
        let arena = self.arena;
        let mut columns = match like.map(|name| self.session.table(name)) {
            Some(Some(model)) => model.columns(arena).to_vec(),
            Some(None) => vec![arena.column(Name::new(Column::REST), Type::Unknown, true)],
            None => Vec::new(),
        };
        columns.extend(table.columns.iter().map(|column| arena.column(column.name, column.ty, column.nullable)));
        let readable = columns.iter().map(|column| Column { ty: without_lengths(arena, column.ty), ..*column });
        let readable = Visible::new(arena, &[], arena.collect(readable));
        for (name, value) in computed {
            let ty = self.in_scope(Scope::of(readable), |binder| binder.expr(value)).map_or(Type::Unknown, |v| v.0.ty);
            columns.iter_mut().filter(|column| column.name == *name).for_each(|column| column.ty = ty);
        }
        let columns = columns.iter().map(|column| (column.name, column.ty, column.nullable));
        self.create(table.name, table.temporary, table.on_conflict, columns);
        if like.is_some() {
            Err(untranslated("CREATE TABLE ... LIKE", span))
        } else {
            Ok(StatementKind::CreateTable(table))
        }
    }

    fn view(&mut self, view: &ast::View<'a>, span: Span) -> Result<StatementKind<'a>> {
        let &ast::View { name, temporary, on_conflict, comment, .. } = view;
        let exists = self.session.table(name).is_some_and(|table| table.temporary == temporary);
        // If the query fails, later statements should not see the view that this one replaces.
        self.create(name, temporary, on_conflict, [(Name::new(Column::REST), Type::Unknown, true)].into_iter());
        let query = self.query(view.query)?;
        let columns = self.renamed(query.columns, view.columns, span)?;
        let stored = |column: &Column<'a>| self.padded.get(&column.id).map_or(column.ty, |&length| Type::Char(length));
        let stored: Vec<_> = columns.iter().map(|column| (column.name, stored(column), column.nullable)).collect();
        self.create(name, temporary, on_conflict, stored.into_iter());
        if let Some(ChangeKind::Create(table)) = &mut self.change {
            table.is_view = true;
        }
        let (name, renames) = (if exists { self.declared_name(name) } else { name }, !view.columns.is_empty());
        Ok(StatementKind::CreateView(self.arena.alloc(View {
            name,
            temporary,
            on_conflict,
            exists,
            columns,
            renames,
            comment,
            query,
        })))
    }

    fn create(
        &mut self,
        name: &[Name<'a>],
        temporary: bool,
        on_conflict: OnConflict,
        columns: impl Iterator<Item = (Name<'a>, Type<'a>, bool)>,
    ) {
        let existing = self.session.table(name).filter(|table| table.temporary == temporary);
        if on_conflict != OnConflict::Keep || existing.is_none() {
            let name =
                existing.filter(|_| temporary).map_or_else(|| self.session.full_name(name), |table| table.name.clone());
            self.change = Some(ChangeKind::Create(Table::new(name, temporary, columns)));
        }
    }

    fn forget(&mut self, name: &[Name<'a>]) -> Option<&'a Table> {
        let table = self.session.table(name)?;
        self.change = Some(ChangeKind::Forget { name: table.name.clone(), temporary: table.temporary });
        Some(table)
    }

    /// The name as its table was declared, which is the spelling that a case-sensitive target knows.
    pub(super) fn declared_name(&self, name: &'a [Name<'a>]) -> &'a [Name<'a>] {
        self.session.table(name).map_or(name, |table| self.spelled_like(name, table))
    }

    pub(super) fn spelled_like(&self, name: &[Name<'a>], table: &'a Table) -> &'a [Name<'a>] {
        self.arena.collect(name.iter().enumerate().map(|(position, &written)| {
            let part = (position + 2).checked_sub(name.len()).map(|index| Name::new(&table.name[index]));
            part.filter(|&part| part == written).unwrap_or(written)
        }))
    }
}

fn untranslated(statement: &str, span: Span) -> Box<Diagnostic> {
    Code::NotTranslated
        .at(span, format!("this `{statement}` statement is not translated"))
        .because("only queries, views, plain table definitions and settings are")
        .help("port it by hand")
}
