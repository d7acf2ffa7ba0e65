//! Shows diagnostics as a compiler does.

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use ir::{Diagnostic, Severity};

/// How much of a long line or a long span is shown on each side.
const CONTEXT: usize = 400;

/// Renders the diagnostics of one script.
pub struct Renderer<'a> {
    script: &'a str,
    path: &'a str,
    line_starts: Vec<usize>,
    color: bool,
}

impl<'a> Renderer<'a> {
    /// A renderer for diagnostics about `script`, which `path` names in the output.
    pub fn new(script: &'a str, path: &'a str) -> Self {
        let first = script.len() - script.trim_start_matches('\u{feff}').len();
        let line_starts = std::iter::once(first).chain(script.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Renderer { script, path, line_starts, color: false }
    }

    /// Uses a terminal's colours.
    pub fn color(self, color: bool) -> Self {
        Renderer { color, ..self }
    }

    /// The code and message, the source line underlined, the reason, and what to do.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let script = self.script;
        let start = self.boundary(diagnostic.span.start as usize).max(self.line_starts[0]);
        let end = self.boundary((diagnostic.span.end as usize).clamp(start, start + CONTEXT));
        let line = self.line_starts.partition_point(|&line_start| line_start <= start);
        let line_start = self.line_starts[line - 1];
        let level = match diagnostic.code.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            // Without the line, since a setting's value can be a secret.
            Severity::Note => {
                return format!("note[{}]: {}:{line}: {}", diagnostic.code.id(), self.path, diagnostic.message);
            }
        };
        let from = self.boundary(line_start.max(start.saturating_sub(CONTEXT)));
        let rest = &script[end..self.boundary(end + CONTEXT)];
        let to = end + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let snippet = Snippet::source(&script[from..to])
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));
        let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.id()));
        group = if from == line_start {
            group.element(snippet.path(self.path))
        } else {
            group.element(snippet).element(Level::NOTE.message(format!(
                "in {}, line {line}, byte {}",
                self.path,
                start - line_start + 1
            )))
        };
        group = group.elements(diagnostic.reason.iter().map(|reason| Level::NOTE.with_name("reason").message(reason)));
        group = group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
        let renderer =
            if self.color { annotate_snippets::Renderer::styled() } else { annotate_snippets::Renderer::plain() };
        renderer.render(&[group]) + "\n"
    }

    /// The nearest place at or before `offset` where the script can be cut.
    fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.script.len())).rev().find(|&at| self.script.is_char_boundary(at)).unwrap_or(0)
    }
}
