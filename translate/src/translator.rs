//! The translator and its options.

use backends::{Backend, Options};
use dialects::{Dialect, Engine};
use frontends::Session;
use ir::catalog::Catalog;
use ir::{Assumption, Code, Diagnostic, Severity};

use crate::explain::{self, Explanation};
use crate::script::{Step, for_each_statement};
use crate::upgrade::{self, Piece};

/// Translates scripts from one dialect to another. Set it up once; it can then be shared between threads.
#[derive(Clone)]
pub struct Translator {
    pub(crate) from: Dialect,
    to: Dialect,
    pub(crate) schema: Catalog,
    settings: Vec<(String, String)>,
    options: Options,
    streaming: bool,
    /// Whether a dialect's own text goes through the backend too.
    rereads: bool,
}

/// What translating one script came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// The whole script for the target, or `None` if any statement has an error.
    pub sql: Option<String>,
    /// The first error of every failing statement, and all warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

/// A translator could not be set up as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The setting has a wrong value, or changes results in a way that is not supported.
    #[error("{0}")]
    Setting(String),
    /// The DDL has errors, whose spans are in its text.
    #[error("the schema has {} invalid statements, first {}", .0.len(), .0[0])]
    Schema(Vec<Diagnostic>),
}

impl Translator {
    /// A translator that knows no tables and makes no assumptions.
    pub fn new(from: Dialect, to: Dialect) -> Result<Translator, Error> {
        let (schema, options) = (Catalog::default(), Options::default());
        Ok(Translator { from, to, schema, settings: Vec::new(), options, streaming: false, rereads: false })
    }

    /// Learns the tables and views that DDL in the source dialect creates, and skips its other statements.
    /// On an error, those that were valid have still been learnt.
    pub fn add_schema(&mut self, ddl: &str) -> Result<(), Error> {
        let (created, errors) = self.created_by(ddl);
        self.schema.extend(created.into_tables());
        if errors.is_empty() { Ok(()) } else { Err(Error::Schema(errors)) }
    }

    /// Learns the tables and views that a script leaves behind for others: not its temporary ones.
    pub fn add_tables_of(&mut self, script: &str) {
        let (created, _) = self.created_by(script);
        self.schema.extend(created.into_tables().filter(|table| !table.temporary));
    }

    /// What a script creates, and the errors of its invalid statements.
    fn created_by(&self, script: &str) -> (Catalog, Vec<Diagnostic>) {
        let mut session = self.session();
        let mut errors = for_each_statement(&mut session, script, |step| match &step.statement {
            Some(Err(error)) if !error.code.is_refusal() => vec![*error.clone()],
            _ => Vec::new(),
        });
        errors.retain(|diagnostic| diagnostic.code.severity() == Severity::Error);
        (session.created, errors)
    }

    /// Gives a setting of the source cluster, or a variable, the value that it has when a script starts.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        self.session().set(key, Some(value)).map_err(Error::Setting)?;
        if self.from.engine == self.to.engine {
            self.to.semantics().set(&mut self.to, key, Some(value)).map_err(Error::Setting)?;
        }
        self.settings.push((key.to_owned(), value.to_owned()));
        Ok(())
    }

    /// States a fact about the data.
    pub fn assume(&mut self, assumption: Assumption) -> &mut Self {
        self.options.assumptions.insert(assumption);
        self
    }

    /// Treats a NaN, an infinity or -0.0 stored in a table as the source does, at the price of longer SQL.
    pub fn strict(&mut self, on: bool) -> &mut Self {
        self.options.strict = on;
        self
    }

    /// Writes a guess in place of each refusal, with a warning and a comment.
    pub fn best_effort(&mut self, on: bool) -> &mut Self {
        self.options.best_effort = on;
        self
    }

    /// Lays statements out afresh from the IR, instead of following the author's text.
    pub fn reformat(&mut self, on: bool) -> &mut Self {
        self.options.reformat = on;
        self
    }

    /// Says that the Flink side runs in streaming mode. Every query is then refused: only batch is supported.
    pub fn streaming(&mut self, on: bool) -> &mut Self {
        self.streaming = on;
        self
    }

    pub(crate) fn session(&self) -> Session<'_> {
        let mut session = Session::new(self.from.clone(), &self.schema);
        for (key, value) in &self.settings {
            // `set` has checked each one.
            let _checked = session.set(key, Some(value));
        }
        session
    }

    /// The source dialect and the target dialect.
    pub fn dialects(&self) -> (&Dialect, &Dialect) {
        (&self.from, &self.to)
    }

    /// A translator that reads the target's SQL, and knows this one's tables and variables.
    #[doc(hidden)]
    pub fn of_target(&self) -> Translator {
        Translator { from: self.to.clone(), ..self.clone() }
    }

    /// The settings and variables that a script starts with.
    #[doc(hidden)]
    pub fn settings(&self) -> &[(String, String)] {
        &self.settings
    }

    #[doc(hidden)]
    pub fn options(&self) -> Options {
        self.options
    }

    /// Shows each statement of a script to a tool that works on the IR.
    #[doc(hidden)]
    pub fn for_each_step(&self, script: &str, mut visit: impl FnMut(&Step<'_>)) {
        for_each_statement(&mut self.session(), script, |step| {
            visit(step);
            Vec::new()
        });
    }

    /// Translates a script of any number of statements.
    pub fn translate(&self, script: &str) -> Translation {
        // A later Hive rejects some of what an earlier one takes, in ways that only the backend knows.
        let is_upgrade = self.from.engine == self.to.engine
            && self.from.engine != Engine::Hive
            && self.from.version < self.to.version
            && !self.options.reformat;
        let mut pieces = Vec::new();
        let (mut sql, diagnostics) = self.write(script, is_upgrade.then_some(&mut pieces));
        let failed = diagnostics.iter().any(|diagnostic| diagnostic.code.severity() == Severity::Error);
        if is_upgrade && !failed && !diagnostics.iter().any(|diagnostic| diagnostic.code == ir::Code::Guess) {
            let mut own = Translator { from: self.to.clone(), rereads: true, ..self.clone() };
            own.best_effort(false);
            sql = upgrade::minimal(&pieces, |script| {
                let mut pieces = Vec::new();
                own.write(script, Some(&mut pieces));
                pieces
            });
        }
        Translation { sql: (!failed).then_some(sql), diagnostics }
    }

    /// The statements that translate, and everyone's diagnostics. `pieces` gets each statement by itself.
    fn write(&self, script: &str, mut pieces: Option<&mut Vec<Piece>>) -> (String, Vec<Diagnostic>) {
        let mut session = self.session();
        let mut to = self.to.clone();
        to.settings.time_zone.clone_from(&session.dialect.settings.time_zone);
        let mut backend = Backend::new(to, self.options);
        let mut sql = String::with_capacity(script.len() + script.len() / 2);
        let diagnostics = for_each_statement(&mut session, script, |step| {
            let start = sql.len();
            let diagnostics = self.statement(&mut backend, step, &mut sql);
            if let Some(pieces) = &mut pieces {
                let is_written = diagnostics.iter().all(|diagnostic| diagnostic.code.severity() != Severity::Error);
                let original = [step.original, if step.has_semicolon { ";" } else { "" }].concat();
                pieces.push(Piece { original, translated: is_written.then(|| sql[start..].to_owned()) });
            }
            diagnostics
        });
        (sql, diagnostics)
    }

    fn statement(&self, backend: &mut Backend, step: &Step<'_>, sql: &mut String) -> Vec<Diagnostic> {
        let semicolon = if step.has_semicolon { ";" } else { "" };
        let is_valid =
            !matches!(&step.statement, Some(Err(error)) if !error.code.is_refusal() || error.code == Code::Limit);
        // The same engine and version reads the same text alike.
        if is_valid
            && (self.from.engine, self.from.version) == (self.to.engine, self.to.version)
            && !(self.options.reformat || self.rereads)
        {
            sql.extend([step.original, semicolon]);
            return Vec::new();
        }
        let start = sql.len();
        let written = match &step.statement {
            None => {
                backend.write_comments(step.arena, step.source, sql);
                return Vec::new();
            }
            Some(Ok(statement)) if self.streaming => Err(Code::NotTranslated
                .at(statement.span, "translation for streaming mode is not supported")
                .because("a stream's planner rejects some batch queries and returns other rows for some")
                .help("leave out `--streaming`, and run the translation in batch mode")),
            Some(Ok(statement)) => backend.write(step.arena, statement, step.source, sql),
            Some(Err(error)) => Err(error.clone()),
        };
        match written {
            Ok(written) => {
                // Another version of the engine fills in the same variables.
                if self.from.engine == self.to.engine && sql[start..] == *step.source.text {
                    sql.replace_range(start.., step.original);
                }
                sql.push_str(if written.is_statement { semicolon } else { "" });
                written.diagnostics
            }
            Err(mut refusal) if self.options.best_effort && refusal.code.is_refusal() => {
                refusal.message = format!("left as written: {}", refusal.message);
                let warning = backend.write_untranslated(step.arena, step.source, *refusal, sql);
                sql.push_str(semicolon);
                vec![warning]
            }
            Err(error) => vec![*error],
        }
    }

    /// The typed IR of each statement that the source engine accepts, and the errors of the others.
    pub fn explain(&self, script: &str) -> Explanation {
        let mut nodes = Vec::new();
        let diagnostics = for_each_statement(&mut self.session(), script, |step| match &step.statement {
            Some(Ok(statement)) => {
                explain::describe(step, statement, &mut nodes).err().map(|error| *error).into_iter().collect()
            }
            Some(Err(error)) => vec![*error.clone()],
            None => Vec::new(),
        });
        Explanation { nodes, diagnostics }
    }
}
