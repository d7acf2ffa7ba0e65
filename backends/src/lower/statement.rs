//! Statements: the parts that every target writes alike.

use dialects::recipe::TokenKind;
use ir::{
    Code, ColumnDefinition, Name, ObjectKind, OnConflict, RelationKind, Result, Setting, SettingEffect, Statement,
    StatementKind, TableDefinition, View, time_text,
};

use super::{Lowering, Naming};
use crate::sql::{Builder, Piece, Sql};
use crate::views::StandIn;

/// What stands for a statement on the target.
pub enum Output<'a> {
    Sql(Sql<'a>),
    /// The author's text, which is the target's own.
    AsWritten,
    /// Nothing: the target has no use for it.
    Omitted,
    /// Nothing yet: the statements that read this view will define it.
    StandIn(Name<'a>, StandIn),
}

impl<'a> Lowering<'a> {
    pub fn statement(&mut self, statement: &Statement<'a>) -> Result<Output<'a>> {
        (self.statement, self.span) = (Some(statement.kind), statement.span);
        let (target, has_views) = (self.target, self.capabilities.temporary_views);
        let output = match statement.kind {
            StatementKind::Query(query) => Output::Sql(self.top_query(query, Naming::Result)?.sql),
            StatementKind::CreateView(view) if view.temporary && !has_views => match view.on_conflict {
                OnConflict::Keep if view.exists => Output::Omitted,
                _ => Output::StandIn(view.name[0], self.stand_in(view)?),
            },
            StatementKind::CreateView(view) => target.create_view(self, view)?,
            StatementKind::CreateTable(table)
                if table.engine == target.name()
                    && table.columns.iter().all(|column| target.shares_type(self.dialect, column.ty)) =>
            {
                Output::AsWritten
            }
            StatementKind::CreateTable(table) => Output::Sql(target.create_table(self, table)?),
            StatementKind::Drop { name, .. } if self.views.named(name).is_some_and(|it| it.stand_in.is_some()) => {
                Output::Omitted
            }
            StatementKind::Drop { object, name, if_exists } => Output::Sql(self.drop(object, name, if_exists)?),
            StatementKind::Use(name) => self.use_database(name)?,
            StatementKind::Set(setting) => self.set(setting)?,
            StatementKind::Tuning { engine, .. } if engine == target.name() => Output::AsWritten,
            StatementKind::Tuning { .. } => {
                self.note_dropped(statement.span, "a statement about caches or statistics");
                Output::Omitted
            }
        };
        if matches!(output, Output::Sql(sql) if sql.size > self.max_size) { Err(self.too_large()) } else { Ok(output) }
    }

    /// The output after the setting that gives it the optimizer or keeps that away, and whether the optimizer is then off.
    pub fn with_optimizer_switched(&self, statement: &Statement<'a>, output: Output<'a>) -> (Output<'a>, bool) {
        let must_be_off = self.optimizer_switch().is_some();
        match (self.target.optimizer_switch(), output) {
            (Some(switch), Output::Sql(sql)) if must_be_off != self.is_optimizer_off => {
                let setting = self.arena.format(format_args!("{}={}", switch.key, !must_be_off));
                let mut both = self.builder();
                both.keyword("SET").token(TokenKind::Exact, setting).push(Piece::Semicolon);
                (Output::Sql(both.child(&sql.at(statement.span)).atom()), must_be_off)
            }
            (_, output) => (output, self.is_optimizer_off),
        }
    }

    fn set(&mut self, setting: Setting<'a>) -> Result<Output<'a>> {
        let target = self.target;
        let is_utc = |zone: Option<&str>| zone.is_none_or(|zone| time_text::fixed_offset(zone) == Some(0));
        Ok(match setting.effect {
            _ if target.keeps(self.dialect, &setting) => Output::AsWritten,
            SettingEffect::TimeZone => match target.set_time_zone(self, setting.value)? {
                Some(sql) => Output::Sql(sql),
                None if setting.value.is_none() || setting.value == self.table_zone => Output::Omitted,
                None if is_utc(setting.value) && is_utc(self.table_zone) => Output::Omitted,
                None => {
                    let refusal = self.refuse_at(self.span, "this setting", "no statement changes its time zone");
                    return Err(refusal.help("run the session in that zone, and give the same setting with `--set`"));
                }
            },
            SettingEffect::Tuning => {
                self.note_dropped(self.span, &format!("the setting `{}`", setting.key));
                Output::Omitted
            }
            SettingEffect::Semantics | SettingEffect::Variable => Output::Omitted,
        })
    }

    pub fn drop(&self, object: ObjectKind, name: &[Name<'a>], if_exists: bool) -> Result<Sql<'a>> {
        let mut sql = self.builder();
        sql.keyword("DROP").keywords(self.target.object_words(object));
        Ok(sql.keywords(if if_exists { &["IF", "EXISTS"] } else { &[] }).child(&self.object(name)?).atom())
    }

    /// Refuses a table whose definition says more than its columns, partitions, format and location.
    pub fn check_plain(&self, table: &TableDefinition<'a>, replaces: bool) -> Result<()> {
        let replacement = (table.on_conflict == OnConflict::Replace && !replaces).then_some(self.span);
        table.other_clause.or(replacement).map_or(Ok(()), |clause| {
            Err(Code::NotTranslated
                .at(clause, "this part of a table's definition is not translated")
                .because("what stands for it depends on the connector")
                .help("pass the definition with `--schema`, and write the table's DDL by hand"))
        })
    }

    /// The table's format, if engines read its files alike. Any other matters only if there are files already.
    pub fn shared_format(&self, table: &TableDefinition<'a>) -> Result<Option<&'a str>> {
        match (table.format, table.location) {
            (Some("parquet" | "orc" | "avro"), _) => Ok(table.format),
            (_, None) => Ok(None),
            _ => Err(self
                .refuse_at(self.span, "a table over these files", "engines differ in how they read text")
                .help("pass the definition with `--schema`, and write the table's DDL by hand")),
        }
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
            sql.push(Piece::Synonyms(if self.capabilities.shorthands {
                &["TEMPORARY", "TEMP"]
            } else {
                &["TEMPORARY"]
            }));
        }
        sql.keyword(object);
        if on_conflict == OnConflict::Keep {
            sql.keywords(&["IF", "NOT", "EXISTS"]);
        }
        sql.child(&self.object(name)?);
        Ok(sql)
    }

    pub fn create_view(&mut self, view: &View<'a>) -> Result<Sql<'a>> {
        let mut sql = self.create("VIEW", view.name, view.temporary, view.on_conflict)?;
        if view.renames {
            sql.child(&self.column_list(view.columns)?);
        }
        self.comment(&mut sql, view.comment)?;
        let query = self.top_query(view.query, if view.renames { Naming::StoredTypes } else { Naming::Stored })?;
        Ok(sql.at(self.token_before(view.query.span)).keyword("AS").push(Piece::EndBlock).child(&query.sql).atom())
    }

    /// The view with its query's columns renamed, for a target that takes no list of names.
    pub fn without_names(&self, view: &View<'a>) -> Result<View<'a>> {
        let query = if view.renames { self.renamed(view.query, view.columns)? } else { view.query };
        Ok(View { query, renames: false, ..*view })
    }

    pub fn comment(&mut self, sql: &mut Builder<'a>, comment: Option<&'a str>) -> Result<()> {
        if let Some(comment) = comment {
            sql.keyword("COMMENT").child(&self.string(comment)?);
        }
        Ok(())
    }

    /// `(name type, ...)`, with `NOT NULL` if the target `constrains` its tables.
    pub fn column_definitions(&mut self, columns: &[ColumnDefinition<'a>], constrains: bool) -> Result<Sql<'a>> {
        let arena = self.arena;
        let end = columns.iter().map(|column| column.span.end).max().unwrap_or(0);
        let columns = arena.try_collect(columns.iter().map(|column| {
            self.span = column.span;
            let mut sql = self.builder();
            sql.push(self.name_piece(column.name)?).child(&self.type_name(column.ty)?);
            if !column.nullable && constrains {
                sql.keywords(&["NOT", "NULL"]);
            }
            self.comment(&mut sql, column.comment)?;
            Ok(sql.atom().at(column.span))
        }))?;
        Ok(self.builder().open().list(columns).push(Piece::At(end)).close().atom())
    }
}
