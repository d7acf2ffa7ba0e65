//! A recursive-descent parser, with precedence climbing for expressions. This file holds its token cursor.

mod call;
mod constants;
mod definitions;
mod expr;
mod from;
mod json;
mod operators;
mod pipes;
mod query;
mod select;
mod settings;
mod statement;
mod table;
mod types;
mod window;

use dialects::{Dialect, Feature, Semantics, Syntax};
use ir::{Arena, Code, Diagnostic, Name, Result, Span};

use crate::lexer::{Kind, Tokens};

pub use types::read_type;

/// How deep parentheses, calls, subqueries and chains of binary operators may nest. `AND`, `OR`, `||`, joins and
/// set operations do not count: their chains are flat.
pub const MAX_DEPTH: u32 = 5_000;

pub struct Parser<'a> {
    arena: &'a Arena,
    semantics: &'static dyn Semantics,
    dialect: &'a Dialect,
    syntax: Syntax,
    tokens: Tokens<'a>,
    /// The text in upper case, which keywords are compared with.
    upper: &'a str,
    position: usize,
    /// The current token in upper case.
    word: &'a str,
    depth: u32,
    /// Set where the text is not that of the statement being translated, so that nodes get no place.
    pub elsewhere: bool,
    pub lower_case_functions: Option<bool>,
}

impl<'a> Parser<'a> {
    pub fn new(arena: &'a Arena, semantics: &'static dyn Semantics, dialect: &'a Dialect, tokens: Tokens<'a>) -> Self {
        let upper = arena.upper_case(tokens.text);
        let word = &upper[tokens.spans[0].range()];
        let syntax = semantics.syntax(dialect);
        Parser {
            arena,
            semantics,
            dialect,
            syntax,
            tokens,
            upper,
            position: 0,
            word,
            depth: 0,
            elsewhere: false,
            lower_case_functions: None,
        }
    }

    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.syntax.has(feature)
    }

    /// Positions past the end all stand for the end.
    fn index(&self, ahead: usize) -> usize {
        self.position.saturating_add(ahead).min(self.tokens.spans.len() - 1)
    }

    fn kind(&self) -> Kind {
        self.tokens.kinds[self.position]
    }

    fn kind_ahead(&self, ahead: usize) -> Kind {
        self.tokens.kinds[self.index(ahead)]
    }

    fn word_ahead(&self, ahead: usize) -> &'a str {
        &self.upper[self.tokens.spans[self.index(ahead)].range()]
    }

    /// How far ahead the token after the parenthesis that opens `ahead` is.
    fn past_parentheses(&self, ahead: usize) -> usize {
        match self.kind_ahead(ahead) {
            Kind::Open(closing) => closing as usize - self.position + 1,
            _ => ahead + 1,
        }
    }

    fn span(&self) -> Span {
        if self.elsewhere { Span::NONE } else { self.tokens.spans[self.position] }
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        let end = if self.elsewhere { 0 } else { self.tokens.spans[self.position.saturating_sub(1)].end };
        Span { start: start.start, end: end.max(start.start) }
    }

    fn text(&self) -> &'a str {
        &self.tokens.text[self.tokens.spans[self.position].range()]
    }

    fn skip(&mut self, count: usize) {
        self.position = self.index(count);
        self.word = &self.upper[self.tokens.spans[self.position].range()];
    }

    /// Takes the current token and gives it as written.
    fn take(&mut self) -> &'a str {
        let text = self.text();
        self.skip(1);
        text
    }

    #[inline]
    fn eat(&mut self, word: &str) -> bool {
        let found = self.word == word;
        if found {
            self.skip(1);
        }
        found
    }

    #[inline]
    fn at_all(&self, words: &[&str]) -> bool {
        self.word == words[0] && words.iter().enumerate().all(|(ahead, word)| self.word_ahead(ahead) == *word)
    }

    #[inline]
    fn eat_all(&mut self, words: &[&str]) -> bool {
        let found = self.at_all(words);
        if found {
            self.skip(words.len());
        }
        found
    }

    /// Takes the keywords that start a clause, and gives the place of the first.
    fn clause(&mut self, words: &[&str]) -> Option<Span> {
        let start = self.span();
        self.eat_all(words).then_some(start)
    }

    #[inline]
    fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Box<Diagnostic> {
        let (span, text) = (self.span(), self.text());
        let previous = self.position.saturating_sub(1);
        if let Some(at) = [self.position, previous].into_iter().find(|&at| self.tokens.kinds[at] == Kind::Template) {
            return Code::NotTranslated
                .at(self.tokens.spans[at], "a template stands where it cannot be kept")
                .because("a template is kept only as a name, as a value or inside a string")
                .help("fill it in first, or give it a value with `SET`");
        }
        let first = text.chars().next().unwrap_or_default();
        match self.kind() {
            Kind::End => Code::Syntax
                .at(self.tokens.spans[previous], format!("expected {expected}, but the statement ends here")),
            Kind::Unclosed => {
                let what = match first {
                    '/' => "comment",
                    '`' => "quoted name",
                    _ if text.chars().take(2).any(|letter| "'\"".contains(letter)) => "string",
                    _ => "variable",
                };
                Code::Syntax.at(
                    Span { end: span.start + first.len_utf8() as u32, ..span },
                    format!("this {what} is never closed"),
                )
            }
            Kind::Stray => Code::Syntax
                .at(
                    span,
                    format!("the character U+{:04X} `{}` has no meaning here", u32::from(first), first.escape_debug()),
                )
                .help("if it came from a word processor or a web page, retype it as a plain blank or quote"),
            _ => {
                let shown: String = text.chars().take(40).collect();
                Code::Syntax.at(span, format!("expected {expected}, found `{shown}`"))
            }
        }
    }

    /// Valid syntax that is not translated, starting at the current token.
    fn untranslated(&self, what: &str, reason: &str) -> Box<Diagnostic> {
        Code::NotTranslated
            .at(self.span(), format!("{what} is not translated"))
            .because(reason)
            .help("port this statement by hand")
    }

    /// Counts one more level of nesting. The caller restores `depth`.
    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let error = Code::Limit.at(self.span(), format!("this is nested more than {MAX_DEPTH} levels deep"));
            return Err(error.help("split the statement"));
        }
        Ok(())
    }

    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let result = ir::deeper(|| parse(self));
        self.depth = depth;
        result
    }

    /// One or more items with commas between.
    fn list<T: Copy>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        let first = item(self)?;
        if self.word != "," {
            return Ok(self.arena.slice(&[first]));
        }
        let mut items = self.arena.list(4);
        items.push(first);
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items.into_bump_slice())
    }

    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let value = inside(self)?;
        self.expect(")")?;
        Ok(value)
    }

    fn at_name(&self) -> bool {
        matches!(self.kind(), Kind::Word | Kind::Quoted | Kind::Template)
    }

    fn name(&mut self) -> Result<Name<'a>> {
        match self.kind() {
            Kind::Template if self.word.contains("{%") => {
                Err(self.untranslated("a Jinja block", "the statement has a different shape for each value"))
            }
            Kind::Word if self.at_identifier_clause() => match self.identifier_clause()? {
                [name] => Ok(*name),
                _ => Err(self.unexpected("a name of one part")),
            },
            Kind::Word | Kind::Template => Ok(Name::new(self.take())),
            Kind::Quoted => {
                let token = self.take();
                let (quote, inside) = (&token[..1], &token[1..token.len() - 1]);
                let doubled = inside.contains(quote);
                Ok(Name::new(if doubled { self.arena.str(&inside.replace(&quote.repeat(2), quote)) } else { inside }))
            }
            _ => Err(self.unexpected("a name")),
        }
    }

    /// Names with dots between. It stops before `.*`.
    fn qualified_name(&mut self) -> Result<&'a [Name<'a>]> {
        if self.at_identifier_clause() {
            return self.identifier_clause();
        }
        let first = self.name()?;
        if self.word != "." {
            return Ok(self.arena.slice(&[first]));
        }
        let mut parts = self.arena.list(2);
        parts.push(first);
        while self.word == "." && self.word_ahead(1) != "*" {
            self.skip(1);
            parts.push(self.name()?);
            if parts.len() > MAX_DEPTH as usize {
                return Err(Code::Limit.at(self.span(), format!("this name has more than {MAX_DEPTH} parts")));
            }
        }
        Ok(parts.into_bump_slice())
    }

    #[inline]
    fn at_identifier_clause(&self) -> bool {
        self.word == "IDENTIFIER" && self.word_ahead(1) == "(" && self.has(Feature::IdentifierClause)
    }

    /// The name that `IDENTIFIER('a.b')` spells.
    fn identifier_clause(&mut self) -> Result<&'a [Name<'a>]> {
        let computed = self.untranslated("a computed name", "the statement has a different shape for each value");
        self.skip(2);
        let mut text = String::new();
        while self.kind() == Kind::String {
            text.push_str(self.string()?);
            self.eat("||");
        }
        let tokens = crate::lex(self.arena, &self.syntax, self.arena.str(&text));
        let mut inner = Parser::new(self.arena, self.semantics, self.dialect, tokens);
        inner.syntax.features.set(Feature::IdentifierClause, false);
        inner.qualified_name().ok().filter(|_| inner.kind() == Kind::End && self.eat(")")).ok_or(computed)
    }

    /// Any number of items with commas between, and then `closer`.
    fn list_until<T: Copy>(&mut self, closer: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        let items = if self.word == closer { &[] } else { self.list(item)? };
        self.expect(closer)?;
        Ok(items)
    }

    fn names_in_parentheses(&mut self) -> Result<&'a [Name<'a>]> {
        self.parenthesized(|parser| parser.list(Self::name))
    }

    fn unsigned(&mut self) -> Result<u32> {
        let number = self.word.parse().map_err(|_| self.unexpected("a whole number"))?;
        self.skip(1);
        Ok(number)
    }

    /// Whether the current word starts a clause, and so is not an alias.
    fn at_clause(&self) -> bool {
        match self.word {
            "FROM" | "WHERE" | "HAVING" | "UNION" | "EXCEPT" | "INTERSECT" | "SELECT" | "INSERT" | "FOR" => true,
            "MINUS" => self.has(Feature::HiveClauses),
            "GROUP" | "ORDER" | "CLUSTER" | "DISTRIBUTE" | "SORT" => self.word_ahead(1) == "BY",
            "FETCH" => matches!(self.word_ahead(1), "FIRST" | "NEXT"),
            "QUALIFY" => self.has(Feature::Qualify) && !matches!(self.word_ahead(1), "," | ")" | "FROM" | ""),
            "WITH" => matches!(self.word_ahead(1), "DATA" | "NO"),
            "LATERAL" => self.word_ahead(1) == "VIEW",
            "WINDOW" => self.word_ahead(2) == "AS",
            "LIMIT" | "OFFSET" => {
                matches!(self.kind_ahead(1), Kind::Number | Kind::Template | Kind::Open(_))
                    || matches!(self.word_ahead(1), "ALL" | "-" | "?" | ":")
                    || (self.kind_ahead(1) == Kind::Word && self.word_ahead(2).is_empty())
                    || self.word_ahead(2) == "(" && self.word_ahead(1) != "FROM"
            }
            _ => false,
        }
    }
}
