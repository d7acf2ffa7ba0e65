//! Binds statements, and notes what each changes for those after it.

use dialects::without_lengths;
use ir::catalog::Table;
use ir::{
    Code, Column, Diagnostic, Name, ObjectKind, OnConflict, Result, Setting, Span, Statement, StatementKind, Type, View,
};
use ir::{SettingEffect, TableDefinition, Traits};

use super::Binder;
use super::scope::{Scope, Visible};
use crate::ast;
use crate::session::{ChangeKind, user_function};
use crate::variables::bare_name;

impl<'a> Binder<'a> {
    pub fn statement(&mut self, statement: ast::Statement<'a>, span: Span) -> Result<Statement<'a>> {
        let kind = match statement {
            ast::Statement::Query(functions, query) => {
                self.definitions.own = functions;
                StatementKind::Query(self.query(query).map(|query| self.with_padding(query))?)
            }
            ast::Statement::Define(definition) => self.define(definition, span)?,
            ast::Statement::Undefine { name, is_variable } => {
                self.change = Some(ChangeKind::Define { name: name.text.to_lowercase(), is_variable, text: None });
                without_effect(name)
            }
            ast::Statement::CreateTableAs { name, temporary: true, columns, query } => {
                let view =
                    ast::View { name, temporary: true, on_conflict: OnConflict::Fail, columns, comment: None, query };
                self.snapshot(&view, span)?
            }
            ast::Statement::Cache(view) => self.snapshot(view, span)?,
            ast::Statement::CreateView(view) => self.view(view, span)?,
            ast::Statement::CreateTable { table, computed, like } => self.create_table(table, computed, like, span)?,
            ast::Statement::CreateTableAs { name, columns, query, .. } => {
                let query = self.query(query)?;
                let columns = self.renamed(query.columns, columns, span)?.iter().map(|c| (c.name, c.ty, true));
                self.create(name, false, OnConflict::Replace, columns);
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

    fn define(&mut self, definition: &ast::Definition<'a>, span: Span) -> Result<StatementKind<'a>> {
        let (name, text) = (definition.name.text.to_lowercase(), Some(self.text.to_owned()));
        self.change = Some(ChangeKind::Define { name, is_variable: definition.kind.is_variable(), text });
        if definition.kind == ast::DefinitionKind::StoredFunction {
            return Err(
                untranslated("CREATE FUNCTION", span).help("or make it temporary: its calls are then written out")
            );
        }
        let column = |parameter: &ast::Parameter<'a>| {
            self.arena.column(parameter.name, without_lengths(self.arena, parameter.ty), true)
        };
        let args: Vec<_> =
            definition.parameters.iter().map(|parameter| self.arena.reference(&column(parameter))).collect();
        self.applied(definition, self.session.definitions.len(), &args)?;
        Ok(without_effect(definition.name))
    }

    /// A temporary table of a query's rows, as a view. Nothing that is translated changes the rows that it reads.
    fn snapshot(&mut self, view: &ast::View<'a>, span: Span) -> Result<StatementKind<'a>> {
        self.tables_read = Some(Vec::new());
        let kind = self.view(view, span)?;
        let mut is_random = false;
        if let StatementKind::CreateView(view) = kind {
            view.query.for_each_expr(&mut |value| is_random |= value.traits.has(Traits::VOLATILE));
        }
        if is_random {
            let error = Code::Volatile.at(span, "a temporary table of random values is not translated");
            return Err(error
                .because("it becomes a view, which would draw them at each reading")
                .help("port it by hand"));
        }
        if let Some(ChangeKind::Create(table)) = self.change.take() {
            self.change = Some(ChangeKind::Snapshot(table, self.tables_read.take().unwrap_or_default()));
        }
        Ok(kind)
    }

    pub(super) fn note_read(&mut self, table: &Table, span: Span) -> Result<()> {
        if self.session.is_outdated(table) {
            let error = Code::NotTranslated.at(span, "reading this temporary table is not translated");
            return Err(error
                .because("it becomes a view, and a table that it reads has changed since")
                .help("drop tables at the end of the script"));
        }
        if let Some(tables) = &mut self.tables_read {
            tables.push(table.name.clone());
        }
        Ok(())
    }

    fn create_table(
        &mut self,
        table: &'a TableDefinition<'a>,
        computed: &[(Name<'a>, ast::Expr<'a>)],
        like: Option<(usize, &[Name<'a>])>,
        span: Span,
    ) -> Result<StatementKind<'a>> {
        let arena = self.arena;
        let mut columns: Vec<_> =
            table.columns.iter().map(|column| arena.column(column.name, column.ty, column.nullable)).collect();
        if let Some((position, model)) = like {
            let rest = || arena.slice(&[arena.column(Name::new(Column::REST), Type::Unknown, true)]);
            columns.splice(
                position..position,
                self.session.table(model).map_or_else(rest, |model| model.columns(arena)).iter().copied(),
            );
        }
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

/// What stands for a statement whose effect is written into the later ones.
fn without_effect(name: Name<'_>) -> StatementKind<'_> {
    StatementKind::Set(Setting { engine: "", key: name.text, value: None, effect: SettingEffect::Variable })
}

fn untranslated(statement: &str, span: Span) -> Box<Diagnostic> {
    Code::NotTranslated
        .at(span, format!("this `{statement}` statement is not translated"))
        .because("only queries, views, plain table definitions and settings are")
        .help("port it by hand")
}
