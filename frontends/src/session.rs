//! What a script has set up so far: settings, variables, tables and the current database.

use dialects::{Dialect, Feature, Semantics};
use ir::catalog::{Catalog, Table};
use ir::{Arena, Code, Diagnostic, Name, Result, SourceText, Span, Statement};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::binder::Binder;
use crate::lexer::Tokens;
use crate::parser::Parser;
use crate::variables::{Expansion, bare_name};

pub struct Session<'s> {
    pub dialect: Dialect,
    pub semantics: &'static dyn Semantics,
    schema: &'s Catalog,
    /// What the script itself created.
    pub created: Catalog,
    /// Tables of the schema that the script dropped or altered, by their full lower-case names.
    forgotten: FxHashSet<Vec<String>>,
    database: String,
    variables: FxHashMap<String, String>,
    /// The functions whose code is outside the script.
    functions: FxHashSet<String>,
    /// The statements that defined macros, functions in SQL and typed variables, in order.
    pub(crate) definitions: Vec<String>,
    /// By whether it is a variable and its lower-case name: the numbers of its definitions, and whether each one stands.
    numbers: FxHashMap<(bool, String), Vec<(usize, bool)>>,
    /// The temporary tables that were made from each table, and those whose tables have changed since.
    made_from: FxHashMap<Vec<String>, Vec<Vec<String>>>,
    outdated: FxHashSet<Vec<String>>,
}

/// A statement that has been read.
pub struct Reading<'a> {
    pub statement: Result<Statement<'a>>,
    pub source: SourceText<'a>,
    /// What it changes for later statements, even if it has no translation.
    pub change: Option<Change>,
    pub warnings: Vec<Diagnostic>,
}

/// A change to a session. It borrows nothing, so it can be applied once the statement's IR is gone.
pub struct Change(pub(crate) ChangeKind);

pub(crate) enum ChangeKind {
    Create(Table),
    Forget {
        name: Vec<String>,
        temporary: bool,
    },
    Use(String),
    Set {
        key: String,
        value: Option<String>,
    },
    Function(String),
    /// A temporary table, and the tables that it is made from.
    Snapshot(Table, Vec<Vec<String>>),
    /// Without a text, it drops the definition.
    Define {
        name: String,
        is_variable: bool,
        text: Option<String>,
    },
}

const DEFAULT_DATABASE: &str = "default";

pub(crate) fn user_function(span: Span) -> Box<Diagnostic> {
    Code::NotTranslated
        .at(span, "a user-defined function is not translated")
        .because("its code is outside the script")
        .help("replace it with built-in functions, or port this statement by hand")
}

impl<'s> Session<'s> {
    pub fn new(dialect: Dialect, schema: &'s Catalog) -> Self {
        Session {
            semantics: dialect.semantics(),
            dialect,
            schema,
            created: Catalog::default(),
            forgotten: FxHashSet::default(),
            database: DEFAULT_DATABASE.to_owned(),
            variables: FxHashMap::default(),
            functions: FxHashSet::default(),
            definitions: Vec::new(),
            numbers: FxHashMap::default(),
            made_from: FxHashMap::default(),
            outdated: FxHashSet::default(),
        }
    }

    /// The statement with the script's variables filled in, if it uses any.
    pub fn expand(&self, tokens: &Tokens<'_>) -> Result<Option<Expansion>> {
        if self.variables.is_empty() || !self.dialect.settings.substitute_variables {
            return Ok(None);
        }
        let has_namespaces = self.semantics.syntax(&self.dialect).has(Feature::VariableNamespaces);
        Expansion::new(tokens.text, tokens.comments, |name| match name.contains(':') {
            false if has_namespaces => self.variables.get(&format!("hivevar:{name}")),
            true if has_namespaces && name.starts_with("hivevar:") => self.variables.get(name),
            _ => self.variables.get(bare_name(name)),
        })
    }

    /// Parses and binds one statement.
    pub fn read<'a>(&'a self, arena: &'a Arena, tokens: &'a Tokens<'a>) -> Reading<'a> {
        let mut parser = Parser::new(arena, self.semantics, &self.dialect, *tokens);
        let mut binder = Binder::new(arena, self, tokens.text, tokens.spans());
        let statement = parser.statement().and_then(|statement| binder.statement(statement, tokens.span()));
        let source = SourceText {
            text: tokens.text,
            tokens: tokens.spans(),
            comments: tokens.comments,
            lower_case_functions: parser.lower_case_functions,
        };
        Reading { statement, source, change: binder.change.map(Change), warnings: binder.warnings }
    }

    pub fn apply(&mut self, Change(change): Change) {
        match change {
            ChangeKind::Create(table) => self.create(table),
            ChangeKind::Snapshot(table, sources) => {
                let name = table.name.clone();
                self.create(table);
                sources.into_iter().for_each(|source| self.made_from.entry(source).or_default().push(name.clone()));
            }
            ChangeKind::Define { name, is_variable, text } => {
                if !is_variable {
                    self.functions.remove(&name);
                }
                self.numbers.entry((is_variable, name)).or_default().push((self.definitions.len(), text.is_some()));
                self.definitions.push(text.unwrap_or_default());
            }
            ChangeKind::Forget { name, temporary } => {
                self.outdate(&name);
                self.created.remove(&name, temporary);
                if !temporary {
                    self.forgotten.insert(name);
                }
            }
            ChangeKind::Use(database) => self.database = database,
            // The binder has tried the setting, so it cannot fail here.
            ChangeKind::Set { key, value } => drop(self.assign(&key, value.as_deref())),
            ChangeKind::Function(name) => drop(self.functions.insert(name)),
        }
    }

    fn create(&mut self, table: Table) {
        self.outdate(&table.name);
        self.outdated.remove(&table.name);
        self.created.insert(table);
    }

    /// Notes that a table has changed under the temporary tables that were made from it.
    fn outdate(&mut self, table: &[String]) {
        let mut pending = self.made_from.remove(table).unwrap_or_default();
        while let Some(name) = pending.pop() {
            pending.extend(self.made_from.remove(&name).unwrap_or_default());
            self.outdated.insert(name);
        }
    }

    pub(crate) fn is_outdated(&self, table: &Table) -> bool {
        !self.outdated.is_empty() && table.temporary && self.outdated.contains(&table.name)
    }

    /// Gives a setting or a variable the value that it has when the script starts. The error says why a setting cannot
    /// be honoured.
    pub fn set(&mut self, key: &str, value: Option<&str>) -> std::result::Result<(), String> {
        let is_text = self.semantics.syntax(&self.dialect).has(Feature::TextSettings);
        match self.assign(key, value) {
            // Where every key is a setting, one without a dot is meant for a template.
            Err(_) if !is_text && !key.contains('.') => {}
            result => result?,
        }
        for name in [format!("hivevar:{}", bare_name(key)), bare_name(key).to_owned()] {
            self.store(name, value);
        }
        Ok(())
    }

    fn assign(&mut self, key: &str, value: Option<&str>) -> std::result::Result<(), String> {
        let syntax = self.semantics.syntax(&self.dialect);
        let is_variable = syntax.has(Feature::VariableNamespaces) && key.starts_with("hivevar:");
        if !is_variable {
            self.semantics.set(&mut self.dialect, bare_name(key), value)?;
        }
        if syntax.has(Feature::TextSettings) {
            self.store(if is_variable { key } else { bare_name(key) }.to_owned(), value);
        }
        Ok(())
    }

    fn store(&mut self, name: String, value: Option<&str>) {
        match value {
            Some(value) => self.variables.insert(name, value.to_owned()),
            None => self.variables.remove(&name),
        };
    }

    /// The number of the name's last definition before the one numbered `before`.
    #[inline]
    pub(crate) fn definition(&self, name: Name<'_>, is_variable: bool, before: usize) -> Option<usize> {
        if self.definitions.is_empty() {
            return None;
        }
        let numbers = self.numbers.get(&(is_variable, name.text.to_lowercase()))?;
        let &(number, stands) = numbers[..numbers.partition_point(|&(number, _)| number < before)].last()?;
        stands.then_some(number)
    }

    pub(crate) fn defines_function(&self, name: Name<'_>) -> bool {
        !self.functions.is_empty() && self.functions.contains(&name.text.to_lowercase())
    }

    /// The name that a new table is stored under: its database and its own name.
    pub fn full_name(&self, name: &[Name<'_>]) -> Vec<String> {
        let (last, qualifier) = name.split_last().map_or(("", &[][..]), |(last, rest)| (last.text, rest));
        vec![self.database_in(qualifier).to_owned(), last.to_owned()]
    }

    /// The database that a qualifier names, or else the current one.
    fn database_in<'n>(&'n self, qualifier: &[Name<'n>]) -> &'n str {
        let database = qualifier.last().map_or(self.database.as_str(), |database| database.text);
        if database == "default_database" { DEFAULT_DATABASE } else { database }
    }

    pub fn table(&self, name: &[Name<'_>]) -> Option<&Table> {
        let (last, qualifier) = name.split_last()?;
        let database = self.database_in(qualifier);
        let candidates = || {
            let declared = self.schema.named(last.text).iter().filter(|table| !self.forgotten.contains(&table.name));
            self.created.named(last.text).iter().chain(declared)
        };
        let in_database = |database: &str| {
            candidates().find(|table| !table.temporary && table.name[0].eq_ignore_ascii_case(database))
        };
        // DDL often leaves the database to whoever runs it, and so do scripts.
        let implied = || match candidates().filter(|table| !table.temporary).collect::<Vec<_>>()[..] {
            [only] if only.name[0] == DEFAULT_DATABASE && database == self.database_in(&[]) => Some(only),
            [only] if qualifier.is_empty() && database == DEFAULT_DATABASE => Some(only),
            _ => None,
        };
        let temporary = candidates().find(|table| table.temporary && qualifier.is_empty());
        temporary.or_else(|| in_database(database)).or_else(implied)
    }

    pub(crate) fn table_names(&self) -> impl Iterator<Item = &str> {
        self.created.tables().chain(self.schema.tables()).map(|table| table.name[1].as_str())
    }
}
