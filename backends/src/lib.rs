//! Turns IR into a target's SQL: rewrites for what the target lacks, then the printer.
//!
//! Nothing here can tell which dialect the IR came from.

#[macro_use]
mod sql;
mod decompose;
mod flink;
mod hive;
mod lower;
mod rewrite;
mod spark;
mod target;
mod trino;
mod views;
mod writer;

use std::cell::Cell;

use dialects::{Dialect, Engine};
use ir::{
    Arena, Assumptions, Diagnostic, OnConflict, Result, Setting, SettingEffect, SourceText, Statement, StatementKind,
};

use lower::{Lowering, Output};
use target::Target;
use views::{ViewFacts, Views};
use writer::Writer;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Treat a NaN, an infinity or -0.0 stored in a table as the source does.
    pub strict: bool,
    /// Write a marked guess where there is no exact form.
    pub best_effort: bool,
    /// Lay the statement out afresh instead of following the author's text.
    pub reformat: bool,
    pub assumptions: Assumptions,
}

/// Writes statements for one target.
pub struct Backend {
    /// The target, with the settings that the statements so far have given it.
    pub dialect: Dialect,
    target: &'static dyn Target,
    options: Options,
    views: Views,
    starting_zone: Option<String>,
    in_default_database: bool,
    is_optimizer_off: bool,
    /// Whether the text so far ends in a comment that runs to the end of the line.
    is_in_comment: Cell<bool>,
}

/// What writing a statement came to.
pub struct Written {
    /// `false` if only a comment stands for the statement, so it needs no semicolon.
    pub is_statement: bool,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

impl Backend {
    pub fn new(dialect: Dialect, options: Options) -> Backend {
        let target: &'static dyn Target = match dialect.engine {
            Engine::Spark => &spark::Spark,
            Engine::Flink => &flink::Flink,
            Engine::Hive => &hive::Hive,
            Engine::Trino | Engine::Presto => &trino::Trino,
        };
        let starting_zone = dialect.settings.time_zone.clone();
        Backend {
            dialect,
            target,
            options,
            views: Views::default(),
            starting_zone,
            in_default_database: true,
            is_optimizer_off: false,
            is_in_comment: Cell::new(false),
        }
    }

    /// Appends the statement, with the comments before it and without a semicolon. On an error it appends nothing.
    pub fn write<'a>(
        &mut self,
        arena: &'a Arena,
        statement: &Statement<'a>,
        source: SourceText<'a>,
        out: &mut String,
    ) -> Result<Written> {
        if let StatementKind::Set(setting) = statement.kind {
            self.apply(setting);
        }
        let mut lowering = Lowering::new(arena, self, source);
        let mut output = lowering.statement(statement)?;
        while let Some(again) = lowering.again(self, &output) {
            lowering = again;
            output = lowering.statement(statement)?;
        }
        let (output, is_optimizer_off) = lowering.with_optimizer_switched(statement, output);
        let start = out.len();
        let writer = self.writer(arena, source, self.options.reformat, out);
        let is_statement = matches!(output, Output::Sql(_) | Output::AsWritten);
        self.is_in_comment.set(!is_statement && !lowering.capabilities.lone_block_comments);
        let mut stand_in = None;
        match output {
            Output::Sql(sql) => writer.statement(&sql.at(statement.span)),
            Output::AsWritten => writer.unchanged(),
            Output::Omitted => writer.commented_out(),
            Output::StandIn(name, ctes) => {
                writer.replaced_by(&format!("the temporary view {name} is a CTE of each query that reads it"));
                stand_in = Some(ctes);
            }
        }
        lowering.note_length(statement.span, out.len() - start);
        let view = match statement.kind {
            StatementKind::CreateView(view) if !(view.exists && view.on_conflict == OnConflict::Keep) => {
                let (order, generates_rows) =
                    (rewrite::order_of_view(&lowering, view.query), lowering.generates_rows());
                let time_zone = self.dialect.settings.time_zone.clone();
                Some((
                    view.name,
                    Some(ViewFacts {
                        generates_rows,
                        is_misplanned: lowering.misplanned > 0,
                        order,
                        time_zone,
                        stand_in,
                    }),
                ))
            }
            StatementKind::Drop { name, .. } => Some((name, None)),
            _ => None,
        };
        let written = Written { is_statement, diagnostics: lowering.diagnostics };
        self.is_optimizer_off = is_optimizer_off;
        match (view, statement.kind) {
            (Some((name, facts)), _) => self.views.set(name, facts),
            (_, StatementKind::Use(name)) => {
                self.in_default_database = lower::is_default_database(name);
                self.views.spoil(|view| !view.reads.is_empty());
            }
            _ => {}
        }
        Ok(written)
    }

    fn writer<'a, 'o>(
        &self,
        arena: &'a Arena,
        source: SourceText<'a>,
        reformat: bool,
        out: &'o mut String,
    ) -> Writer<'a, 'o> {
        if self.is_in_comment.take() && !source.text.starts_with(['\r', '\n']) {
            out.push('\n');
        }
        Writer::new(arena, source, self.target.capabilities(&self.dialect), reformat, out)
    }

    /// Follows a setting that the target will be given.
    fn apply(&mut self, setting: Setting<'_>) {
        if setting.effect == SettingEffect::TimeZone {
            if self.dialect.settings.time_zone.as_deref() != setting.value {
                self.views.spoil(|_| true);
            }
            self.dialect.settings.time_zone = setting.value.map(str::to_owned);
        } else if self.target.keeps(&self.dialect, &setting) {
            let _checked = self.dialect.semantics().set(&mut self.dialect, setting.key, setting.value);
        }
    }

    /// Appends text that holds only blanks and comments.
    pub fn write_comments(&self, arena: &Arena, source: SourceText<'_>, out: &mut String) {
        self.writer(arena, source, false, out).commented_out();
    }

    /// Appends a statement as the author wrote it, under a comment that says why it was not translated.
    /// Gives the warning for that.
    pub fn write_untranslated(
        &self,
        arena: &Arena,
        source: SourceText<'_>,
        why: Diagnostic,
        out: &mut String,
    ) -> Diagnostic {
        let writer = self.writer(arena, source, false, out);
        writer.untranslated(&lower::guess_comment(&why));
        lower::guess_warning(why)
    }
}
