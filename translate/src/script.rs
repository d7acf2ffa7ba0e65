//! Reads a script one statement at a time.

use frontends::{Expansion, Session, Tokens, lex};
use ir::{Arena, Code, Diagnostic, Result, SourceText, Span, Statement};

/// The longest script that is read.
pub const MAX_SCRIPT_BYTES: usize = 1 << 30;

/// One statement of a script, or a stretch of only blanks and comments.
#[expect(missing_docs, reason = "only the workspace's own crates see it")]
pub struct Step<'a> {
    pub arena: &'a Arena,
    /// `None` where there are no tokens.
    pub statement: Option<Result<Statement<'a>>>,
    pub source: SourceText<'a>,
    pub tokens: Tokens<'a>,
    /// The text as it stands in the script, before variables are filled in.
    pub original: &'a str,
    pub has_semicolon: bool,
    /// What the statements before this one have set up.
    pub session: &'a Session<'a>,
    offset: u32,
    expansion: Option<&'a Expansion>,
}

impl<'a> Step<'a> {
    /// Reads other text as if it stood in this statement's place.
    pub fn read(&self, text: &str) -> Result<Statement<'a>> {
        let syntax = self.session.semantics.syntax(&self.session.dialect);
        self.session.read(self.arena, self.arena.alloc(lex(self.arena, &syntax, self.arena.str(text)))).statement
    }

    /// Turns a span of the statement into one of the script.
    pub fn locate(&self, span: Span) -> Span {
        let span = self.expansion.map_or(span, |expansion| expansion.original(span));
        Span { start: span.start + self.offset, end: span.end + self.offset }
    }
}

/// Visits each statement. `visit` gives its diagnostics, which come back with their places in the script.
pub fn for_each_statement(
    session: &mut Session<'_>,
    script: &str,
    mut visit: impl FnMut(&Step<'_>) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    if script.len() > MAX_SCRIPT_BYTES {
        return vec![*Code::Limit.at(Span::NONE, "the script is longer than 1 GiB").help("split it")];
    }
    let mut arena = Arena::with_capacity(script.len().saturating_mul(128).clamp(16 << 10, 1 << 20));
    let mut diagnostics = Vec::new();
    let mut offset = script.len() - script.trim_start_matches('\u{feff}').len();
    while offset < script.len() {
        arena.reset();
        let syntax = &session.semantics.syntax(&session.dialect);
        let written = lex(&arena, syntax, &script[offset..]);
        let (expansion, failure) =
            session.expand(&written).map_or_else(|error| (None, Some(error)), |expansion| (expansion, None));
        let tokens = expansion.as_ref().map_or(written, |expansion| lex(&arena, syntax, &expansion.text));
        let is_cut = expansion.as_ref().is_some_and(|expansion| tokens.text.len() < expansion.text.len());
        let failure = failure.or_else(|| {
            is_cut.then(|| Code::Syntax.at(Span::NONE, "a variable's value puts a semicolon into this statement"))
        });
        let reading = session.read(&arena, &tokens);
        let end = offset + written.text.len();
        let step = Step {
            arena: &arena,
            statement: (!tokens.spans().is_empty() || is_cut).then(|| failure.map_or(reading.statement, Err)),
            source: reading.source,
            tokens,
            original: written.text,
            has_semicolon: end < script.len(),
            session,
            offset: offset as u32,
            expansion: expansion.as_ref(),
        };
        for mut diagnostic in reading.warnings.into_iter().chain(visit(&step)) {
            diagnostic.span = step.locate(diagnostic.span.or(tokens.span()));
            diagnostics.push(diagnostic);
        }
        if let Some(change) = reading.change {
            session.apply(change);
        }
        offset = end + 1;
    }
    diagnostics
}
