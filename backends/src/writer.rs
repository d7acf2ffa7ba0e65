//! Prints a tree of tokens in the author's own layout.
//!
//! A cursor follows the source. Each subtree moves it to the text that the subtree stands for, and a token that
//! equals the one under the cursor is copied from there with the blanks and comments before it. Any other token
//! gets plain spacing and the author's letter case. Every comment is written once, in its original order.

use dialects::Capabilities;
use dialects::recipe::TokenKind;
use ir::{Arena, List, SourceText, Span};

use crate::sql::{Piece, Place, Sql};

const INDENT: &str = "  ";
const LONG_LINE: usize = 64;
/// Deeper blocks stay at this column, or the output would grow with the square of the nesting.
const LAST_COLUMN: usize = 80;

pub struct Writer<'a, 'o> {
    source: SourceText<'a>,
    capabilities: &'static Capabilities,
    reformat: bool,
    out: &'o mut String,
    /// The source token that the next one may equal.
    cursor: usize,
    /// Source tokens from this offset on lie outside the current subtree.
    limit: u32,
    /// The source token that the next one stands for, even if it differs.
    stands_for: Option<usize>,
    /// The source token after the text that was written last.
    adjacent: usize,
    /// For each source token, whether the line break before it has been used.
    taken: List<'a, bool>,
    next_comment: usize,
    /// `None` at the start of a line.
    previous: Option<TokenKind>,
    line_start: usize,
    line_end: &'static str,
    /// Whether the author's statement spans several lines.
    has_lines: bool,
    starts_clause: bool,
    /// Whether the current subtree is a copy.
    copies: bool,
    blocks: List<'a, Block>,
    lower_keywords: bool,
    lower_functions: bool,
}

/// The layout of a query block so far.
#[derive(Clone, Copy)]
struct Block {
    start: usize,
    /// The column of its latest clause that began a line, or else of its first.
    column: Option<usize>,
}

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(
        arena: &'a Arena,
        source: SourceText<'a>,
        capabilities: &'static Capabilities,
        reformat: bool,
        out: &'o mut String,
    ) -> Self {
        let mut words = source.tokens.iter().map(|token| &source.text[token.range()]).filter(|&token| token != "(");
        let lower_keywords =
            !reformat && words.next().is_some_and(|word| !word.bytes().any(|b| b.is_ascii_uppercase()));
        let first_break = source.text.find('\n').unwrap_or(0);
        let mut taken = arena.list(source.tokens.len() + 1);
        taken.resize(source.tokens.len() + 1, false);
        Writer {
            source,
            capabilities,
            reformat,
            line_start: out.len(),
            line_end: if source.text[..first_break].ends_with('\r') { "\r\n" } else { "\n" },
            has_lines: source
                .tokens
                .first()
                .is_some_and(|first| source.text[first.start as usize..].trim_end().contains('\n')),
            out,
            cursor: 0,
            limit: u32::MAX,
            stands_for: None,
            adjacent: 0,
            taken,
            next_comment: 0,
            previous: None,
            starts_clause: false,
            copies: false,
            blocks: arena.list(8),
            lower_keywords,
            lower_functions: !reformat && source.lower_case_functions.unwrap_or(lower_keywords),
        }
    }

    pub fn statement(mut self, sql: &Sql<'a>) {
        self.gap(0);
        self.previous = None;
        self.child(sql.pieces, sql.place);
        let end = self.gap_before(self.source.tokens.len());
        self.orphaned_comments(end);
        self.gap(self.source.tokens.len());
    }

    /// Writes a CTE for use in other statements, with the comments inside it that come after the first `written`.
    /// Gives the number of comments that are done with.
    pub fn fragment(mut self, sql: &Sql<'a>, written: usize) -> usize {
        let placed = sql.pieces.iter().find_map(|piece| match piece {
            Piece::Child(_, place) if !place.span.is_none() => Some(place.span),
            _ => None,
        });
        let start = placed.map_or(u32::MAX, |span| span.start);
        self.next_comment = self.source.comments.partition_point(|comment| comment.start < start).max(written);
        self.limit = 0;
        self.child(sql.pieces, sql.place);
        self.next_comment
    }

    /// Writes a remark in place of the statement.
    pub fn replaced_by(mut self, remark: &str) {
        self.gap(0);
        self.lone_remark(remark);
    }

    pub fn unchanged(self) {
        self.out.push_str(self.source.text);
    }

    /// Writes the statement's own text, if it has any, as a comment.
    pub fn commented_out(mut self) {
        self.gap(0);
        if let Some(first) = self.source.tokens.first() {
            self.lone_remark(self.source.text[first.start as usize..].trim_end());
        }
    }

    pub fn untranslated(mut self, why: &str) {
        self.gap(0);
        self.remark(why);
        self.new_line(0);
        self.out.push_str(&self.source.text[self.gap_before(0).end as usize..]);
    }

    fn child(&mut self, pieces: &[Piece<'a>], Place { span, borrowed }: Place) {
        // A call that the author wrote round the argument is not a wrapper of ours.
        let is_authors = || matches!(pieces.first(), Some(&Piece::Token(TokenKind::Function | TokenKind::KeywordCall, name)) if self.source_token().is_some_and(|token| token.eq_ignore_ascii_case(name) && self.source.tokens[self.cursor].start < span.start));
        if span.is_none() || self.copies || (borrowed && is_authors()) {
            return self.pieces(pieces, false);
        }
        self.move_to(span.start);
        let outer = std::mem::replace(&mut self.limit, span.end);
        self.pieces(pieces, !borrowed);
        self.limit = outer;
        self.cursor = self.token_at(span.end);
        self.adjacent = self.cursor;
        self.stands_for = None;
    }

    fn pieces(&mut self, pieces: &[Piece<'a>], ends_with_source: bool) {
        for (position, piece) in pieces.iter().enumerate() {
            match *piece {
                Piece::Token(kind, text) => {
                    if ends_with_source && position + 1 == pieces.len() && matches!(text, ")" | "END") {
                        self.cursor = self.token_at(self.limit).saturating_sub(1).max(self.cursor);
                    }
                    self.token(kind, text);
                }
                Piece::Name(name, quoted) => self.name(name, quoted),
                Piece::Optional(word, usual) => {
                    let written = self.source_token().is_some_and(|token| token.eq_ignore_ascii_case(word));
                    if if self.reformat { usual } else { written } {
                        self.token(TokenKind::Keyword, word);
                    }
                }
                Piece::Child(pieces @ ([Piece::Token(..) | Piece::Name(..)] | []), place) => self.child(pieces, place),
                Piece::Child(pieces, place) => ir::deeper(|| self.child(pieces, place)),
                Piece::Synonyms(words) => {
                    let written = self.source_token().filter(|_| !self.reformat).unwrap_or_default();
                    self.token(
                        TokenKind::Keyword,
                        words.iter().find(|it| it.eq_ignore_ascii_case(written)).unwrap_or(&words[0]),
                    );
                }
                Piece::Copy(pieces) => {
                    let outer = (std::mem::replace(&mut self.limit, 0), std::mem::replace(&mut self.copies, true));
                    self.stands_for = None;
                    self.pieces(pieces, false);
                    (self.limit, self.copies) = outer;
                }
                Piece::Break
                    if self.has_lines
                        || self.reformat
                        || self.out.get(self.line_start..).is_some_and(|line| line.contains('\n')) =>
                {
                    self.new_line(0)
                }
                Piece::Break => {}
                Piece::At(_) if self.copies => {}
                Piece::At(offset) => self.move_to(offset),
                Piece::Clause => self.starts_clause = true,
                Piece::Condition => self.continue_on_new_line(0),
                Piece::Wrap => self.continue_on_new_line(LONG_LINE),
                Piece::Block => self.blocks.push(Block { start: self.out.len(), column: None }),
                Piece::EndBlock => {
                    // A set operation starts where its first branch does.
                    if let (Some(inner), Some(outer @ Block { column: None, .. })) =
                        (self.blocks.pop(), self.blocks.last_mut())
                    {
                        *outer = inner;
                    }
                }
                Piece::Semicolon => {
                    self.out.push(';');
                    self.new_line(0);
                }
                Piece::Remark(text) => {
                    self.out.push(' ');
                    self.remark(text);
                    self.previous = Some(TokenKind::Exact);
                }
            }
        }
    }

    fn move_to(&mut self, offset: u32) {
        self.cursor = self.token_at(offset);
        self.stands_for.get_or_insert(self.cursor);
    }

    /// The first source token that starts at or after `offset`.
    #[inline]
    fn token_at(&self, offset: u32) -> usize {
        let tokens = self.source.tokens;
        let is_it = tokens.get(self.cursor).is_none_or(|token| token.start >= offset)
            && self.cursor.checked_sub(1).is_none_or(|before| tokens[before].start < offset);
        if is_it { self.cursor } else { tokens.partition_point(|token| token.start < offset) }
    }

    #[inline]
    fn source_token(&self) -> Option<&'a str> {
        self.source
            .tokens
            .get(self.cursor)
            .filter(|token| token.start < self.limit)
            .map(|token| &self.source.text[token.range()])
    }

    fn token(&mut self, kind: TokenKind, text: &str) {
        use TokenKind::*;
        let is_word = matches!(kind, Keyword | KeywordCall | Function);
        let written = self.source_token();
        let copy = written.filter(|&token| token == text || (is_word && token.eq_ignore_ascii_case(text)));
        let replaces_operator =
            kind == Operator && written.is_some_and(|token| token.starts_with(['!', '=', '<', '>']));
        self.separate(kind, text, copy.is_some() || replaces_operator);
        match copy {
            Some(copy) if !self.reformat => self.out.push_str(copy),
            _ if is_word && (if kind == Function { self.lower_functions } else { self.lower_keywords }) => {
                let start = self.out.len();
                self.out.push_str(text);
                self.out[start..].make_ascii_lowercase();
            }
            _ => self.out.push_str(text),
        }
    }

    fn name(&mut self, name: &str, needs_quotes: bool) {
        let written = self.source_token().unwrap_or_default();
        let bare = written.strip_prefix(['`', '"']).and_then(|rest| rest.strip_suffix(['`', '"'])).unwrap_or(written);
        let quote = if self.capabilities.identifier_quote == '"' { "\"" } else { "`" };
        let quoted = needs_quotes || (bare.len() < written.len() && bare == name && !self.reformat);
        self.separate(
            TokenKind::Exact,
            if quoted { quote } else { name },
            bare == name || bare.eq_ignore_ascii_case(name),
        );
        if quoted {
            self.out.push_str(quote);
            self.out.push_str(&name.replace(quote, &quote.repeat(2)));
            self.out.push_str(quote);
        } else {
            self.out.push_str(name);
        }
    }

    /// Writes what comes before a token. `matched` says that it is the token under the cursor.
    #[inline]
    fn separate(&mut self, kind: TokenKind, text: &str, matched: bool) {
        // What follows the author's operator starts its right side, whatever it is.
        let follows_operator = self.previous == Some(TokenKind::Operator) && self.adjacent == self.cursor;
        let position = self.stands_for.take().or((matched || follows_operator).then_some(self.cursor));
        let followed = position.is_some_and(|position| self.authors_gap(position));
        if std::mem::take(&mut self.starts_clause) {
            self.clause(followed);
        } else if !followed && self.wants_blank(kind, text) {
            self.out.push(' ');
        }
        if self.would_fuse(text) {
            self.out.push(' ');
        }
        self.cursor += usize::from(matched);
        self.adjacent = if matched { self.cursor } else { usize::MAX };
        self.previous = Some(kind);
    }

    fn wants_blank(&self, kind: TokenKind, text: &str) -> bool {
        use TokenKind::*;
        match (self.previous, kind) {
            (None | Some(Open | Tight), _) | (_, Close | Tight) => false,
            (Some(Function | KeywordCall), _) => text != "(",
            _ => true,
        }
    }

    /// Whether `text` would run into the token before it, or start a comment with it.
    fn would_fuse(&self, text: &str) -> bool {
        let is_word =
            |byte: u8| ir::is_word_byte(byte) || !byte.is_ascii() || matches!(byte, b'\'' | b'`' | b'"' | b'$' | b'}');
        match (self.out.as_bytes().last(), text.as_bytes().first()) {
            (Some(&last), Some(&first)) if self.previous.is_some() => {
                (is_word(last) && is_word(first)) || matches!(&[last, first], b"--" | b"/*")
            }
            _ => false,
        }
    }

    /// Reuses what stands before the source token at `position`, if that suits here.
    #[inline]
    fn authors_gap(&mut self, position: usize) -> bool {
        let gap = self.gap_before(position);
        if self.source.comments.get(self.next_comment).is_some_and(|comment| comment.start < gap.start) {
            self.orphaned_comments(gap);
        }
        let text = &self.source.text.as_bytes()[gap.range()];
        if text.iter().all(|&byte| byte == b' ') {
            let suits = !self.reformat && self.adjacent == position && self.previous.is_some();
            if suits {
                text.iter().for_each(|_| self.out.push(' '));
            }
            return suits;
        }
        let has_comment = self.source.comments.get(self.next_comment).is_some_and(|comment| comment.start < gap.end);
        let is_bare = text.trim_ascii().is_empty();
        let suits = has_comment || (is_bare && !self.reformat && !self.taken[position] && self.previous.is_some());
        if suits {
            self.gap(position);
        }
        suits
    }

    #[inline]
    fn gap_before(&self, position: usize) -> Span {
        let tokens = self.source.tokens;
        let start = position.checked_sub(1).map_or(0, |before| tokens[before].end);
        Span { start, end: tokens.get(position).map_or(self.source.text.len() as u32, |token| token.start) }
    }

    /// Copies the blanks and comments before a source token.
    fn gap(&mut self, position: usize) {
        if std::mem::replace(&mut self.taken[position], true) {
            return;
        }
        let (Span { mut start, end }, written) = (self.gap_before(position), self.out.len());
        while let Some(&comment) = self.source.comments.get(self.next_comment).filter(|comment| comment.start < end) {
            self.out.push_str(&self.source.text[start.min(comment.start) as usize..comment.start as usize]);
            self.comment();
            start = start.max(comment.end);
        }
        self.out.push_str(&self.source.text[start as usize..end as usize]);
        if let Some(line_break) = self.out[written..].rfind('\n') {
            self.line_start = written + line_break + 1;
        }
    }

    /// Writes the comments that stood beside tokens which are gone or come later, up to the gap `before`.
    fn orphaned_comments(&mut self, before: Span) {
        let is_orphan =
            |writer: &Self| writer.source.comments.get(writer.next_comment).is_some_and(|c| c.start < before.start);
        let rest = &self.source.text[before.range()];
        let breaks_next = !self.reformat && rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        while is_orphan(self) {
            let indent = self.out[self.line_start..].bytes().take_while(|&byte| byte == b' ').count();
            self.out.push(' ');
            let ends_line = self.comment();
            self.previous = Some(TokenKind::Exact);
            if ends_line && (is_orphan(self) || !breaks_next || self.taken[self.token_at(before.end)]) {
                self.new_line(indent);
            }
        }
    }

    /// Writes the next comment, and says whether it runs to the end of the line.
    fn comment(&mut self) -> bool {
        let text = &self.source.text[self.source.comments[self.next_comment].range()];
        self.next_comment += 1;
        if self.out.ends_with(['-', '/']) {
            self.out.push(' ');
        }
        match text.strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/")) {
            // A `+` would make a hint of it.
            Some(inside) if inside.starts_with('+') => self.remark(inside.trim()),
            _ if self.capabilities.nested_comments => self.out.push_str(text),
            Some(inside) if inside.contains("*/") || inside.contains("/*") => self.remark(inside.trim()),
            Some(_) => self.out.push_str(text),
            None => self.out.push_str(&text.replace('\n', "\n-- ")),
        }
        text.starts_with('-')
    }

    fn remark(&mut self, text: &str) {
        self.out.push_str("/* ");
        self.out.push_str(&text.replace("*/", "* /").replace("/*", "/ *"));
        self.out.push_str(" */");
    }

    fn lone_remark(&mut self, text: &str) {
        if self.capabilities.lone_block_comments {
            return self.remark(text);
        }
        for (position, line) in text.split(['\r', '\n']).filter(|line| !line.is_empty()).enumerate() {
            self.out.extend([if position > 0 { self.line_end } else { "" }, "-- ", line]);
        }
    }

    /// Starts a clause, or notes where the author's layout has started it.
    fn clause(&mut self, followed: bool) {
        let depth = self.blocks.len().saturating_sub(1);
        let block = self.blocks.last().copied().unwrap_or(Block { start: 0, column: None });
        if !followed && self.previous.is_some() {
            match block.column {
                _ if self.reformat => self.new_line(depth * INDENT.len()),
                Some(column) if self.line_start > block.start => self.new_line(column),
                _ if self.wants_blank(TokenKind::Keyword, "") => self.out.push(' '),
                _ => {}
            }
        }
        let line = &self.out[self.line_start..];
        if let Some(block) = self.blocks.last_mut()
            && (block.column.is_none() || line.bytes().rev().all(|byte| byte == b' '))
        {
            block.start = if block.column.is_none() { self.out.len() } else { block.start };
            // Far into a line, hanging from the line's own indentation reads better.
            let indent = || line.bytes().take_while(|&byte| byte == b' ').count() + 2 * INDENT.len();
            block.column = Some(if line.len() > LONG_LINE / 2 { indent().min(line.len()) } else { line.len() });
        }
    }

    /// Indents under the current clause, if the line has at least `length` bytes and is not the statement's only one.
    fn continue_on_new_line(&mut self, length: usize) {
        if let Some(&Block { column: Some(column), .. }) = self.blocks.last()
            && (self.reformat || self.has_lines)
            && self.previous.is_some()
            && self.out.len() - self.line_start >= length
        {
            self.new_line(column + INDENT.len());
        }
    }

    fn new_line(&mut self, column: usize) {
        self.out.push_str(self.line_end);
        self.line_start = self.out.len();
        self.out.extend(std::iter::repeat_n(' ', column.min(LAST_COLUMN)));
        self.previous = None;
    }
}
