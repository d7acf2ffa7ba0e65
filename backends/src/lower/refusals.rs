//! Refusals, and the guesses that `--best-effort` puts in their place.

use ir::{Code, Diagnostic, ExprKind, ExprRef, Result, Span};

use super::Lowering;
use crate::sql::{Piece, Sql};

/// The comment that marks a guess in the output.
pub fn guess_comment(why: &Diagnostic) -> String {
    let reason = why.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    format!("sqlx-translate {}: {}{reason}", Code::Guess.id(), why.message)
}

/// The warning that takes a refusal's place once a guess has been written.
pub fn guess_warning(mut refusal: Diagnostic) -> Diagnostic {
    refusal.code = Code::Guess;
    refusal.help.retain(|help| !help.contains("--best-effort"));
    refusal
}

impl<'a> Lowering<'a> {
    /// The target has no exact form of this expression. `reason` says what the target does instead or lacks.
    pub fn refuse(&self, expr: ExprRef<'a>, reason: impl Into<String>) -> Box<Diagnostic> {
        let what = match expr.kind {
            ExprKind::Call { spelling, .. } | ExprKind::Aggregate(&ir::Aggregate { spelling, .. })
                if !spelling.is_empty() =>
            {
                format!("this `{spelling}`")
            }
            ExprKind::Cast { implicit: true, .. } => {
                format!("the conversion of this {} to {}", expr.args[0].ty, expr.ty)
            }
            ExprKind::Cast { .. } => format!("this cast from {} to {}", expr.args[0].ty, expr.ty),
            _ => "this expression".to_owned(),
        };
        self.refuse_at(expr.span, &what, reason)
    }

    /// The target has no exact form of `what`.
    pub fn refuse_at(&self, span: Span, what: &str, reason: impl Into<String>) -> Box<Diagnostic> {
        Code::NoExactForm
            .at(span.or(self.span), format!("{} has no exact form of {what}", self.dialect))
            .because(reason)
            .help("rewrite it, or pass `--best-effort` to get a marked guess")
    }

    /// The rows depend on the types in this expression, and no schema gives them. `reason` says how they matter.
    pub fn needs_type(&self, expr: ExprRef<'a>, reason: impl Into<String>) -> Box<Diagnostic> {
        const SHOWN: usize = 6;
        let mut names = Vec::new();
        let mut note = |node: ExprRef<'a>, name: &str| {
            let name = format!("`{name}`");
            if node.ty.has_unknown() && names.len() < SHOWN && !names.contains(&name) {
                names.push(name);
            }
        };
        expr.for_each_column(&mut |node, column| note(node, column.name.text));
        expr.walk(&mut |node| {
            if let ExprKind::Template { text, .. } = node.kind {
                note(node, text);
            }
            true
        });
        let names = if names.is_empty() { "this value".to_owned() } else { names.join(", ") };
        self.needs_schema(expr.span, format!("the result depends on the type of {names}")).because(reason)
    }

    pub fn needs_schema(&self, span: Span, message: impl Into<String>) -> Box<Diagnostic> {
        Code::NeedsSchema
            .at(span.or(self.span), message)
            .help("pass the tables' DDL with `--schema`, or pass `--best-effort` to get a marked guess")
    }

    pub fn evaluated_twice(&self, span: Span) -> Box<Diagnostic> {
        Code::Volatile
            .at(span.or(self.span), "this random value would be drawn twice")
            .because(format!("the exact form on {} repeats it", self.dialect.engine))
            .help("compute it in a subquery, and use that column")
    }

    /// Lowers a value that the caller writes more than once.
    pub fn repeatable(&mut self, value: ExprRef<'a>) -> Result<Sql<'a>> {
        let sql = self.expr(value)?;
        self.repeated(sql)
    }

    /// `sql`, unless it is random and so may not be written twice.
    pub fn repeated(&self, sql: Sql<'a>) -> Result<Sql<'a>> {
        if sql.volatile { Err(self.evaluated_twice(sql.place.span)) } else { Ok(sql) }
    }

    pub(super) fn too_large(&self) -> Box<Diagnostic> {
        Code::Limit
            .at(self.span, format!("the translation would have more than {} tokens", self.max_size))
            .because("exact forms and aliases repeat their arguments, which multiplies when they nest")
            .help("compute the inner values in a subquery")
    }

    /// Fails with `refusal`, unless `--best-effort` allows the inexact `sql`, which then gets a warning and a comment.
    pub fn guess(&mut self, refusal: Box<Diagnostic>, sql: Sql<'a>) -> Result<Sql<'a>> {
        if !self.options.best_effort {
            return Err(refusal);
        }
        let comment = self.arena.str(&guess_comment(&refusal));
        let warning = guess_warning(*refusal);
        if !self.diagnostics.iter().rev().take(8).any(|known| *known == warning) {
            self.diagnostics.push(warning);
        }
        let marked = self.builder().child(&sql).push(Piece::Remark(comment)).finish(sql.precedence);
        Ok(Sql { ty: sql.ty, name: sql.name, ..marked })
    }

    /// The last resort of `--best-effort`: the author's function over translated arguments, or the author's text.
    pub(super) fn as_written(&mut self, expr: ExprRef<'a>, refusal: Box<Diagnostic>) -> Result<Sql<'a>> {
        if !self.options.best_effort || refusal.code == Code::Limit || expr.span.is_none() {
            return Err(refusal);
        }
        let sql = match expr.kind {
            ExprKind::Cast { implicit: true, .. } => {
                let value = self.expr(expr.args[0])?;
                self.plain_cast(value, expr.ty)?
            }
            _ => self.verbatim(expr.span),
        };
        self.guess(refusal, sql)
    }

    /// The author's tokens at a span, as they are.
    pub fn verbatim(&self, span: Span) -> Sql<'a> {
        let tokens = self.source.tokens;
        let first = tokens.partition_point(|token| token.start < span.start);
        let mut sql = self.builder();
        for &token in tokens[first..].iter().take_while(|token| token.end <= span.end) {
            sql.token(dialects::recipe::TokenKind::Exact, self.source_text(token));
        }
        let is_call =
            self.source_text(span).ends_with(')') && tokens.get(first + 1).is_some_and(|&t| self.source_text(t) == "(");
        sql.finish(if is_call { dialects::recipe::Precedence::Atom } else { dialects::recipe::Precedence::Or }).at(span)
    }
}
