//! What DDL says of tables and views, beyond the columns that the translator's catalog keeps.

use std::collections::{BTreeMap, BTreeSet};

use ir::{Name, StatementKind, TableDefinition};
use sqlx_translate::{Engine, Step, Translator};

use super::tokens::Tokens;
use crate::table::{Column, Table, TableName};
use crate::types::DataType;

#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// Only their partitions and formats count: the catalog also knows the columns that queries give.
    tables: BTreeMap<TableName, Table>,
    /// What follows each view's name in its DDL, and the database that was the current one there.
    views: BTreeMap<TableName, (String, String)>,
    /// For the target's schema: the source's engine, and the objects that only the source's DDL declares.
    inherited: Option<(Engine, BTreeSet<TableName>)>,
}

/// What a name in a script stands for.
#[derive(Clone, Debug)]
pub enum Object {
    Table(Table),
    /// One that `is_inherited` has its definition in the source's dialect, though the target reads it.
    View {
        definition: String,
        database: String,
        is_inherited: bool,
    },
}

/// `CREATE [OR REPLACE] [TEMPORARY] KIND [IF NOT EXISTS]`, and `DROP` and `ALTER` alike.
pub struct Head {
    /// The token of the object's kind.
    pub kind: usize,
    /// The first token of its name.
    pub name: usize,
    pub is_temporary: bool,
    /// Whether it has `IF [NOT] EXISTS` or `OR REPLACE`.
    pub allows_existing: bool,
}

impl Head {
    pub fn of(tokens: &Tokens) -> Head {
        let kind = tokens.past(1, "OR REPLACE GLOBAL TEMPORARY TEMP EXTERNAL TRANSACTIONAL MANAGED SYSTEM");
        let name = if tokens.is(kind + 1, "IF") { tokens.past(kind + 1, "IF NOT EXISTS") } else { kind + 1 };
        let has = |words| (0..kind).any(|at| tokens.is(at, words));
        Head { kind, name, is_temporary: has("TEMPORARY TEMP"), allows_existing: name > kind + 1 || has("REPLACE") }
    }
}

/// The name as the engine would look it up.
pub fn full_name(step: &Step<'_>, parts: &[&str]) -> TableName {
    TableName::of(&step.session.full_name(&parts.iter().map(|part| Name::new(part)).collect::<Vec<_>>()))
}

pub fn stored<'s>(step: &Step<'s>, parts: &[&str]) -> Option<&'s ir::catalog::Table> {
    step.session.table(&parts.iter().map(|part| Name::new(part)).collect::<Vec<_>>())
}

pub fn defined(step: &Step<'_>, tokens: &Tokens, definition: &TableDefinition<'_>) -> Table {
    let column = |column: &ir::ColumnDefinition<'_>| Column {
        name: column.name.to_string(),
        ty: DataType::of(column.ty),
        nullable: column.nullable,
        partitions: definition.partitioned_by.contains(&column.name),
    };
    Table {
        name: TableName::of(&step.session.full_name(definition.name)),
        columns: definition.columns.iter().map(column).collect(),
        is_hive_format: step.session.dialect.engine == Engine::Spark
            && tokens.find(0, "USING").map_or_else(
                // From Spark 4 on, a table that names no format is not Hive's.
                || step.session.dialect.version.0 < 4 || tokens.find(0, "STORED ROW").is_some(),
                |using| tokens.is(using + 1, "HIVE"),
            ),
    }
}

impl Schema {
    /// The schema that the target has until its own DDL is added.
    pub fn inherited_from(&self, source: Engine) -> Schema {
        let names = self.tables.keys().chain(self.views.keys()).cloned().collect();
        Schema { inherited: Some((source, names)), ..self.clone() }
    }

    pub fn is_source(&self) -> bool {
        self.inherited.is_none()
    }

    pub fn add(&mut self, translator: &Translator, ddl: &str) {
        translator.for_each_step(ddl, |step| {
            if !step
                .tokens
                .spans()
                .first()
                .is_some_and(|word| step.tokens.text[word.range()].eq_ignore_ascii_case("create"))
            {
                return;
            }
            let tokens = Tokens::of(step);
            let head = Head::of(&tokens);
            let parts = tokens.name(head.name);
            let (name, end) = (full_name(step, &parts), head.name + (2 * parts.len()).saturating_sub(1));
            if head.is_temporary && (self.tables.contains_key(&name) || self.views.contains_key(&name)) {
                return;
            }
            self.inherited.iter_mut().for_each(|(_, names)| _ = names.remove(&name));
            if let Some(Ok(ir::Statement { kind: StatementKind::CreateTable(definition), .. })) = step.statement {
                self.tables.insert(name, defined(step, &tokens, definition));
            } else if tokens.is(head.kind, "VIEW") {
                let database = full_name(step, &[""]).database;
                self.views.insert(name, (tokens.slice(end..tokens.len()).to_owned(), database));
            } else if tokens.is(head.kind, "TABLE") {
                let model = tokens.find(end, "LIKE").and_then(|like| stored(step, &tokens.name(like + 1)));
                let model = model.and_then(|model| self.tables.get(&TableName::of(&model.name))).cloned();
                self.tables
                    .insert(name.clone(), model.unwrap_or(Table { name, columns: Vec::new(), is_hive_format: false }));
            }
        });
    }

    /// What the catalog's entry is, under the name that the script knows it by.
    pub fn object(&self, step: &Step<'_>, stored: &ir::catalog::Table, name: TableName) -> Object {
        let declared = TableName::of(&stored.name);
        let source = self.inherited.as_ref().filter(|(_, names)| names.contains(&declared)).map(|(source, _)| *source);
        if let Some((definition, database)) = self.views.get(&declared).filter(|_| stored.is_view).cloned() {
            // A view that is declared in no database is where the script looks for it, and so are its tables.
            let database = if declared == name { database } else { name.database };
            return Object::View { definition, database, is_inherited: source.is_some() };
        }
        let known = self.tables.get(&declared);
        let is_key =
            |name: Name<'_>| known.is_some_and(|known| known.partition_keys().any(|key| Name::new(&key.name) == name));
        let column = |column: &ir::Column<'_>| Column {
            name: column.name.to_string(),
            ty: DataType::of(column.ty),
            nullable: column.nullable,
            partitions: is_key(column.name),
        };
        let columns = stored.columns(step.arena).iter().map(column).collect();
        let (table, engine) = (
            Table { name, columns, is_hive_format: known.is_some_and(|known| known.is_hive_format) },
            step.session.dialect.engine,
        );
        Object::Table(if source.is_some_and(|source| source != engine) { table.moved_to(engine) } else { table })
    }
}
