//! A statement as tokens. Ports and writes may hold what the translator cannot parse, so most facts are read from these.

use std::ops::Range;

use frontends::TokenKind;
use sqlx_translate::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A name in quotes.
    Quoted,
    String,
    Number,
    /// A variable that has no value.
    Template,
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A name or a string without its quotes.
    pub value: String,
    pub range: Range<usize>,
    /// How many pairs of parentheses it is inside.
    pub depth: i32,
}

impl Token {
    /// Whether it is one of these keywords or symbols, which have blanks between them.
    pub fn is(&self, words: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Other)
            && words.split(' ').any(|word| word.eq_ignore_ascii_case(&self.value))
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted)
    }
}

#[derive(Clone, Debug)]
pub struct Tokens {
    /// The statement with the blanks and comments before it, and with its variables filled in.
    pub text: String,
    pub all: Vec<Token>,
}

/// What ends a query block.
const AFTER_BLOCK: &str = "ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET FETCH UNION INTERSECT EXCEPT MINUS";

impl Tokens {
    pub fn of(step: &Step<'_>) -> Tokens {
        let (text, mut depth) = (step.tokens.text, 0);
        let token = |(span, kind): (&ir::Span, &TokenKind)| {
            let written = &text[span.range()];
            let (kind, value) = match kind {
                TokenKind::Word => (Kind::Word, written.to_owned()),
                TokenKind::Quoted => {
                    let quote = &written[..1];
                    (Kind::Quoted, written[1..written.len() - 1].replace(&quote.repeat(2), quote))
                }
                TokenKind::String if written.starts_with(['\'', '"', 'r', 'R']) => (
                    Kind::String,
                    step.session.semantics.string((step.arena, &step.session.dialect), written).to_owned(),
                ),
                TokenKind::Number => (Kind::Number, written.to_owned()),
                TokenKind::Template => (Kind::Template, written.to_owned()),
                _ => (Kind::Other, written.to_owned()),
            };
            depth -= i32::from(written == ")");
            let token = Token { kind, value, range: span.range(), depth };
            depth += i32::from(written == "(");
            token
        };
        Tokens { text: text.to_owned(), all: step.tokens.spans().iter().zip(step.tokens.kinds).map(token).collect() }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is(&self, at: usize, words: &str) -> bool {
        self.all.get(at).is_some_and(|token| token.is(words))
    }

    /// Whether the token before this one is one of the words.
    pub fn follows(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn has_kind(&self, at: usize, kind: Kind) -> bool {
        self.all.get(at).is_some_and(|token| token.kind == kind)
    }

    /// The first token from `at` on that is none of the words.
    pub fn past(&self, at: usize, words: &str) -> usize {
        (at..self.len()).find(|&at| !self.is(at, words)).unwrap_or(self.len())
    }

    /// The first of these keywords from `start` on and within its parentheses, or else the end of those.
    pub fn next(&self, start: usize, words: &str) -> usize {
        let depth = self.all.get(start).map_or(0, |token| token.depth);
        let is_found = |&at: &usize| {
            let own = self.all[at].depth;
            own < depth || (own == depth && self.is(at, words) && !self.is_a_name(at))
        };
        (start..self.len()).find(is_found).unwrap_or(self.len())
    }

    /// Whether a word that may start a clause does not here.
    fn is_a_name(&self, at: usize) -> bool {
        let is_count = || self.has_kind(at + 1, Kind::Number) || self.is(at + 1, "ALL FIRST NEXT (");
        self.follows(at, ".")
            || (self.is(at, "ORDER SORT CLUSTER DISTRIBUTE GROUP") && !self.is(at + 1, "BY"))
            || (self.is(at, "LIMIT OFFSET FETCH") && !is_count())
            || (self.is(at, "FROM") && self.follows(at, "DISTINCT"))
            || (self.is(at, "EXCEPT") && self.follows(at, "*"))
    }

    /// Like [`Tokens::next`], but `None` at the end.
    pub fn find(&self, start: usize, words: &str) -> Option<usize> {
        Some(self.next(start, words)).filter(|&at| self.is(at, words))
    }

    /// The text of these tokens, with the comments between them.
    pub fn slice(&self, tokens: Range<usize>) -> &str {
        let tokens = self.all.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or("", |(first, last)| &self.text[first.range.start..last.range.end])
    }

    pub fn whole(&self) -> &str {
        self.slice(0..self.len())
    }

    /// The token that starts at this byte.
    pub fn at_byte(&self, offset: u32) -> Option<usize> {
        self.all.binary_search_by_key(&(offset as usize), |token| token.range.start).ok()
    }

    /// The parts of the name with dots that starts here.
    pub fn name(&self, start: usize) -> Vec<&str> {
        if self.is(start, "IDENTIFIER") && self.is(start + 1, "(") && self.has_kind(start + 2, Kind::String) {
            return self.all[start + 2].value.split('.').collect();
        }
        let is_part = |&at: &usize| self.all[at].is_name() && (at == start || self.follows(at, "."));
        (start..self.len()).step_by(2).take_while(is_part).map(|at| self.all[at].value.as_str()).collect()
    }

    /// The items of the list with commas that these tokens are.
    pub fn items(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let (mut items, mut start, mut brackets) = (Vec::new(), list.start, 0);
        for at in list.clone().filter(|&at| self.all[at].depth == self.all[list.start].depth) {
            brackets += i32::from(self.is(at, "[")) - i32::from(self.is(at, "]"));
            if brackets == 0 && self.is(at, ",") {
                items.push(std::mem::replace(&mut start, at + 1)..at);
            }
        }
        items.push(start..list.end);
        items
    }

    /// The first token after the `WITH` clause that starts here, if one does.
    pub fn past_with(&self, start: usize) -> usize {
        let is_after = |&at: &usize| {
            let starts = self.is(at, "SELECT INSERT FROM VALUES TABLE MERGE UPDATE DELETE") && !self.is(at + 1, "AS");
            self.all[at].depth == self.all[start].depth && (starts || (self.is(at, "(") && self.follows(at, ")")))
        };
        if self.is(start, "WITH") { (start..self.len()).find(is_after).unwrap_or(start) } else { start }
    }

    /// The end of the query block that has this token.
    pub fn block_end(&self, at: usize) -> usize {
        self.next(at, AFTER_BLOCK)
    }
}
