//! Cuts the next statement of a script into tokens. It never fails: what it cannot read becomes a bad token,
//! which the parser reports if it gets there.

use dialects::{Feature, Syntax};
use ir::{Arena, Span, is_word_byte};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A name in quotes.
    Quoted,
    String,
    Number,
    Symbol,
    /// An opening parenthesis, with the position of the token that closes it.
    Open(u32),
    /// `/*+ ... */` after `SELECT`, or with options after a table.
    Hint,
    /// `${x}` or `{{ x }}`, with any letters that it is joined to.
    Template,
    /// A quote, comment or variable that is never closed.
    Unclosed,
    /// A character that has no meaning here.
    Stray,
    End,
}

/// One statement's tokens. Spans count from the start of `text`.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    /// The statement with the blanks and comments before it, and without its semicolon.
    pub text: &'a str,
    /// Ends with an empty span at the end of the text.
    pub(crate) spans: &'a [Span],
    pub kinds: &'a [Kind],
    pub comments: &'a [Span],
}

impl Tokens<'_> {
    pub fn spans(&self) -> &[Span] {
        &self.spans[..self.spans.len() - 1]
    }

    /// From the first token to the last.
    pub fn span(&self) -> Span {
        self.spans().last().map_or(Span::NONE, |&last| self.spans[0].to(last))
    }
}

/// Reads up to the first semicolon outside quotes and comments, or to the end.
pub fn lex<'a>(arena: &'a Arena, syntax: &Syntax, script: &'a str) -> Tokens<'a> {
    let lexer = Lexer { text: script, bytes: script.as_bytes(), syntax };
    let expected = script.len().min(4096) / 4 + 2;
    let (mut spans, mut kinds) = (arena.list::<Span>(expected), arena.list::<Kind>(expected));
    let (mut comments, mut open) = (arena.list(0), arena.list::<usize>(16));
    let mut at = 0;
    while let Some(&first) = lexer.bytes.get(at) {
        let (kind, end) = match (first, lexer.byte(at + 1)) {
            (b' ' | b'\t' | b'\r' | b'\n' | b'\x0c', _) => {
                at += 1;
                continue;
            }
            (b';', _) => break,
            (b'-', b'-') | (b'/', b'*') if !lexer.is_in_argument(at, &spans) => {
                let follows_select = |span: &Span| script[span.range()].eq_ignore_ascii_case("select");
                let may_hint = syntax.has(Feature::Hints)
                    && (kinds.last() == Some(&Kind::Hint) || spans.last().is_some_and(follows_select));
                match lexer.comment_end(at) {
                    None => (Kind::Unclosed, script.len()),
                    Some(end) if may_hint && script[at..].starts_with("/*+") => (Kind::Hint, end),
                    Some(end) if syntax.has(Feature::TableHints) && sets_options(&script[at..end]) => (Kind::Hint, end),
                    Some(end) => {
                        comments.push(Span::new(at, end));
                        at = end;
                        continue;
                    }
                }
            }
            (b'(', _) => {
                open.push(kinds.len());
                (Kind::Open(u32::MAX), at + 1)
            }
            (b')', _) => {
                if let Some(opening) = open.pop() {
                    kinds[opening] = Kind::Open(kinds.len() as u32);
                }
                (Kind::Symbol, at + 1)
            }
            _ => lexer.token(at),
        };
        spans.push(Span::new(at, end));
        kinds.push(kind);
        at = end;
    }
    spans.push(Span::new(at, at));
    kinds.push(Kind::End);
    Tokens {
        text: &script[..at],
        spans: spans.into_bump_slice(),
        kinds: kinds.into_bump_slice(),
        comments: comments.into_bump_slice(),
    }
}

fn sets_options(comment: &str) -> bool {
    comment.starts_with("/*+") && comment.to_ascii_uppercase().contains("OPTIONS")
}

struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    syntax: &'a Syntax,
}

impl Lexer<'_> {
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    fn skip(&self, from: usize, test: impl Fn(u8) -> bool) -> usize {
        self.bytes[from..].iter().position(|&byte| !test(byte)).map_or(self.bytes.len(), |length| from + length)
    }

    /// Whether `at` continues a word of a command that takes plain text, as the `/*` of `ADD JAR lib/*.jar` does.
    fn is_in_argument(&self, at: usize, before: &[Span]) -> bool {
        let [first, _, .., last] = before else { return false };
        let is_command =
            |word: &str| ["set", "add", "dfs", "!"].iter().any(|command| command.eq_ignore_ascii_case(word));
        last.end as usize == at && self.syntax.has(Feature::TextSettings) && is_command(&self.text[first.range()])
    }

    fn token(&self, at: usize) -> (Kind, usize) {
        let (first, second) = (self.bytes[at], self.byte(at + 1));
        let quotes_name = |byte| match byte {
            b'"' => self.syntax.has(Feature::DoubleQuotedNames),
            _ => byte == b'`' && self.syntax.backticks,
        };
        let is_quote =
            |byte| byte == b'\'' || (byte == b'"' && self.syntax.double_quoted_strings && !quotes_name(byte));
        match first {
            b'r' | b'R' if is_quote(second) && self.syntax.has(Feature::RawStrings) => {
                self.quoted(at + 1, Kind::String, false, false)
            }
            b'u' | b'U' if (second, self.byte(at + 2)) == (b'&', b'\'') && self.syntax.has(Feature::UnicodeStrings) => {
                self.quoted(at + 2, Kind::String, false, true)
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(at),
            b'0'..=b'9' => self.number(at),
            b'.' if second.is_ascii_digit() && self.number(at).0 == Kind::Number => self.number(at),
            b'<' if self.bytes[at..].starts_with(b"<=>") => (Kind::Symbol, at + 3),
            _ if matches!(
                &[first, second],
                b"<=" | b">=" | b"<>" | b"!=" | b"==" | b"||" | b"->" | b"=>" | b"!<" | b"!>" | b"|>"
            ) =>
            {
                (Kind::Symbol, at + 2)
            }
            b':' if second == b':' && self.syntax.has(Feature::ColonOperators) => (Kind::Symbol, at + 2),
            b',' | b'.' | b'+' | b'-' | b'*' | b'/' | b'%' | b'=' | b'<' | b'>' | b'[' | b']' => (Kind::Symbol, at + 1),
            b'!' | b'~' | b'&' | b'|' | b'^' | b':' | b'?' => (Kind::Symbol, at + 1),
            _ if is_quote(first) => {
                let has = |feature| self.syntax.has(feature);
                self.quoted(at, Kind::String, has(Feature::BackslashEscapes), has(Feature::DoubledQuotes))
            }
            _ if quotes_name(first) => self.quoted(at, Kind::Quoted, false, true),
            _ => match self.word(at) {
                (_, end) if end == at => (Kind::Stray, at + self.text[at..].chars().next().map_or(1, char::len_utf8)),
                word => word,
            },
        }
    }

    fn word(&self, start: usize) -> (Kind, usize) {
        let (mut kind, mut at) = (Kind::Word, start);
        loop {
            at = self.skip(at, is_word_byte);
            let closer = match (self.byte(at), self.byte(at + 1)) {
                (b'$', b'{') => "}",
                // Engines make up names such as `EXPR$0`.
                (b'$', _) if self.syntax.has(Feature::DollarNames) => {
                    at += 1;
                    continue;
                }
                (b'{', b'{') => "}}",
                (b'{', b'%') => "%}",
                (0x80.., _) => match self.text[at..].chars().next().filter(|letter| letter.is_alphanumeric()) {
                    Some(letter) => {
                        at += letter.len_utf8();
                        continue;
                    }
                    None => return (kind, at),
                },
                _ => return (kind, at),
            };
            let Some(length) = self.text[at..].find(closer) else { return (Kind::Unclosed, self.text.len()) };
            (kind, at) = (Kind::Template, at + length + closer.len());
        }
    }

    /// A number, or a name that starts with digits.
    fn number(&self, start: usize) -> (Kind, usize) {
        let radixes = self.syntax.has(Feature::RadixNumbers);
        if radixes && self.byte(start) == b'0' && matches!(self.byte(start + 1) | 0x20, b'x' | b'o' | b'b') {
            return (Kind::Number, self.skip(start, is_word_byte));
        }
        let digits = |from| self.skip(from, |byte| byte.is_ascii_digit() || (byte == b'_' && radixes));
        let whole = digits(start);
        let mut at = if self.byte(whole) == b'.' { digits(whole + 1) } else { whole };
        let exponent = at + 1 + usize::from(matches!(self.byte(at + 1), b'+' | b'-'));
        if self.byte(at).eq_ignore_ascii_case(&b'e') && self.byte(exponent).is_ascii_digit() {
            at = digits(exponent);
        }
        if !self.syntax.has(Feature::NumberSuffixes) {
            return (Kind::Number, at);
        }
        let end = self.skip(at, is_word_byte);
        let suffixes: &[&str] = if at == whole { &["", "L", "S", "Y", "F", "D", "BD"] } else { &["", "F", "D", "BD"] };
        if suffixes.iter().any(|suffix| suffix.eq_ignore_ascii_case(&self.text[at..end])) {
            (Kind::Number, end)
        } else {
            self.word(start)
        }
    }

    fn quoted(&self, start: usize, kind: Kind, escapes: bool, doubles: bool) -> (Kind, usize) {
        let quote = self.bytes[start];
        let mut at = start + 1;
        while let Some(length) = self.bytes.get(at..).and_then(|rest| memchr::memchr2(quote, b'\\', rest)) {
            at += length + 1;
            if self.bytes[at - 1] == b'\\' {
                at += usize::from(escapes);
            } else if doubles && self.byte(at) == quote {
                at += 1;
            } else {
                return (kind, at);
            }
        }
        (Kind::Unclosed, self.bytes.len())
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        let mut at = start + 2;
        if self.bytes[start] == b'-' {
            loop {
                at = memchr::memchr2(b'\n', b'\r', &self.bytes[at..]).map_or(self.bytes.len(), |length| at + length);
                if !(self.syntax.has(Feature::ContinuedComments)
                    && self.byte(at) == b'\n'
                    && self.bytes[at - 1] == b'\\')
                {
                    return Some(at);
                }
                at += 1;
            }
        }
        let mut depth = 1;
        while depth > 0 {
            at += memchr::memchr2(b'*', b'/', self.bytes.get(at..)?)?;
            match (self.bytes[at], self.byte(at + 1)) {
                (b'*', b'/') => (depth, at) = (depth - 1, at + 2),
                (b'/', b'*') if self.syntax.has(Feature::NestedComments) && self.byte(at + 2) != b'+' => {
                    (depth, at) = (depth + 1, at + 2)
                }
                _ => at += 1,
            }
        }
        Some(at)
    }
}
