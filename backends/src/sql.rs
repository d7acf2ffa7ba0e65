//! The target's SQL as a tree of tokens that remembers where in the source each part belongs.

use dialects::recipe::{Precedence, TokenKind};
use ir::{Arena, List, Span, Type};

/// Fills in a [`Recipe`](dialects::recipe::Recipe): `sql!(cx, "LN(NULLIF($0, 0))", value)`. Give a slice of
/// arguments as `sql!(cx, "F($0*)"; &args)`.
macro_rules! sql {
    ($cx:expr, $recipe:literal; $args:expr) => {{
        static RECIPE: std::sync::LazyLock<dialects::recipe::Recipe> =
            std::sync::LazyLock::new(|| dialects::recipe::Recipe::parse($recipe));
        let args: &[$crate::sql::Sql<'_>] = $args;
        $cx.fill(&RECIPE, args, ir::Type::Unknown)
    }};
    ($cx:expr, $recipe:literal $(, $arg:expr)* $(,)?) => {
        sql!($cx, $recipe; &[$($arg),*])
    };
}

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Token(TokenKind, &'a str),
    /// An identifier, and whether it needs quotes.
    Name(&'a str, bool),
    /// A word that changes nothing. It is written if the author wrote it, and in a fresh layout if the flag says so.
    Optional(&'static str, bool),
    /// Words that mean the same: the author's if it is among them, or else the first.
    Synonyms(&'static [&'static str]),
    Child(&'a [Piece<'a>], Place),
    /// A subtree that repeats text which stands elsewhere, and leaves the layout and comments there alone.
    Copy(&'a [Piece<'a>]),
    /// A new line, if the statement has several.
    Break,
    /// The next token stands for the one at this offset of the source.
    At(u32),
    /// A clause starts: on a new line, unless the author's layout says otherwise.
    Clause,
    /// A condition that a rewrite added starts: on a new line, if the block has several.
    Condition,
    /// A list item starts: on a new line, if the block has several and a rewrite has made this one long.
    Wrap,
    /// The clauses up to `EndBlock` line up with each other.
    Block,
    EndBlock,
    /// One statement ends and another starts.
    Semicolon,
    /// A comment of the translator's own.
    Remark(&'a str),
}

/// Where a subtree belongs in the source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub span: Span,
    /// The span is that of the one argument which the subtree was put round.
    pub borrowed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Sql<'a> {
    pub pieces: &'a [Piece<'a>],
    pub precedence: Precedence,
    /// The type that the target gives the value. `Unknown` until set; lowering an expression then takes it to be
    /// the expression's own.
    pub ty: Type<'a>,
    pub place: Place,
    /// The name that the target gives it as a select item.
    pub name: Option<&'a str>,
    pub volatile: bool,
    /// The number of tokens.
    pub size: u32,
    /// The piece before which `NOT` negates the whole.
    pub negation: Option<u16>,
    /// Whether the pieces are a child between the author's parentheses.
    pub parenthesized: bool,
}

impl<'a> Sql<'a> {
    fn new(pieces: &'a [Piece<'a>], precedence: Precedence, size: u32) -> Self {
        let place = Place::default();
        Sql {
            pieces,
            precedence,
            ty: Type::Unknown,
            place,
            name: None,
            volatile: false,
            size,
            negation: None,
            parenthesized: false,
        }
    }

    /// One token that is printed as it is, such as a constant.
    pub fn exact(arena: &'a Arena, text: &'a str) -> Self {
        let precedence = if text.starts_with('-') { Precedence::Sign } else { Precedence::Atom };
        Sql::new(arena.slice(&[Piece::Token(TokenKind::Exact, text)]), precedence, 1)
    }

    /// One word that follows the author's letter case, such as a unit of time.
    pub fn keyword(arena: &'a Arena, word: &'a str) -> Self {
        Sql::new(arena.slice(&[Piece::Token(TokenKind::Keyword, word)]), Precedence::Atom, 1)
    }

    pub fn typed(self, ty: Type<'a>) -> Self {
        Sql { ty, ..self }
    }

    /// Says which of the author's text this stands for, unless that is known already.
    pub fn at(self, span: Span) -> Self {
        let is_placed = !self.place.span.is_none() && !self.place.borrowed;
        if span.is_none() || is_placed { self } else { Sql { place: Place { span, borrowed: false }, ..self } }
    }

    /// Makes this stand for the text at `span`, even if its own text is elsewhere.
    pub fn standing_for(self, arena: &'a Arena, span: Span) -> Self {
        if span.is_none() || self.place.span.is_none() || self.place.borrowed || self.place.span == span {
            return self.at(span);
        }
        let pieces = arena.slice(&[Piece::Child(self.pieces, self.place)]);
        Sql { pieces, place: Place { span, borrowed: false }, negation: None, parenthesized: false, ..self }
    }

    /// A copy that stands for none of the author's text.
    pub fn unplaced(self, arena: &'a Arena) -> Self {
        let pieces = arena.slice(&[Piece::Copy(self.pieces)]);
        Sql { pieces, place: Place::default(), negation: None, parenthesized: false, ..self }
    }

    pub fn in_parentheses(self, arena: &'a Arena) -> Self {
        let pieces = [
            Piece::Token(TokenKind::Open, "("),
            Piece::Child(self.pieces, self.place),
            Piece::Token(TokenKind::Close, ")"),
        ];
        let place = Place { borrowed: true, ..self.place };
        Sql {
            pieces: arena.slice(&pieces),
            precedence: Precedence::Atom,
            place,
            negation: None,
            parenthesized: true,
            ..self
        }
    }

    /// The negation, with `NOT` inside the predicate if it has a place for it.
    pub fn negated_inside(self, arena: &'a Arena) -> Option<Self> {
        let (before, after) = self.pieces.split_at(self.negation?.into());
        let pieces = before.iter().chain(&[Piece::Token(TokenKind::Keyword, "NOT")]).chain(after);
        Some(Sql { pieces: arena.collect(pieces.copied()), negation: None, ..self })
    }
}

/// Puts a [`Sql`] together piece by piece.
pub struct Builder<'a> {
    arena: &'a Arena,
    pieces: List<'a, Piece<'a>>,
    size: u32,
    volatile: bool,
}

impl<'a> Builder<'a> {
    pub fn new(arena: &'a Arena, capacity: usize) -> Self {
        Builder { arena, pieces: arena.list(capacity), size: 0, volatile: false }
    }

    #[inline]
    pub fn push(&mut self, piece: Piece<'a>) -> &mut Self {
        self.size = self.size.saturating_add(1);
        self.pieces.push(piece);
        self
    }

    #[inline]
    pub fn token(&mut self, kind: TokenKind, text: &'a str) -> &mut Self {
        self.push(Piece::Token(kind, text))
    }

    #[inline]
    pub fn keyword(&mut self, word: &'a str) -> &mut Self {
        self.token(TokenKind::Keyword, word)
    }

    pub fn keywords(&mut self, words: &[&'a str]) -> &mut Self {
        words.iter().fold(self, |builder, word| builder.keyword(word))
    }

    /// Starts a clause whose first keyword the author wrote at `span`, if anywhere.
    pub fn clause(&mut self, span: Span, words: &[&'a str]) -> &mut Self {
        self.push(Piece::Clause).at(span).keywords(words)
    }

    pub fn at(&mut self, span: Span) -> &mut Self {
        if span.is_none() { self } else { self.push(Piece::At(span.start)) }
    }

    pub fn open(&mut self) -> &mut Self {
        self.token(TokenKind::Open, "(")
    }

    pub fn close(&mut self) -> &mut Self {
        self.token(TokenKind::Close, ")")
    }

    pub fn comma(&mut self) -> &mut Self {
        self.token(TokenKind::Close, ",")
    }

    #[inline]
    pub fn child(&mut self, child: &Sql<'a>) -> &mut Self {
        self.size = self.size.saturating_add(child.size);
        self.volatile |= child.volatile;
        self.pieces.push(Piece::Child(child.pieces, child.place));
        self
    }

    /// A child, in parentheses if it binds less tightly than `needs`.
    #[inline]
    pub fn operand(&mut self, child: &Sql<'a>, needs: Precedence) -> &mut Self {
        if child.precedence < needs { self.child(&child.in_parentheses(self.arena)) } else { self.child(child) }
    }

    /// Children with commas between.
    pub fn list(&mut self, children: &[Sql<'a>]) -> &mut Self {
        for (position, child) in children.iter().enumerate() {
            if position > 0 {
                self.comma();
            }
            self.child(child);
        }
        self
    }

    /// Like [`Builder::list`], with a new line allowed round each child that the author did not write there.
    pub fn wrapped_list(&mut self, children: &[Sql<'a>], is_added: impl Fn(usize) -> bool) -> &mut Self {
        for (position, child) in children.iter().enumerate() {
            if position > 0 {
                self.comma();
                if is_added(position - 1) || is_added(position) {
                    self.push(Piece::Wrap);
                }
            }
            self.child(child);
        }
        self
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn finish(&mut self, precedence: Precedence) -> Sql<'a> {
        let pieces = std::mem::replace(&mut self.pieces, self.arena.list(0)).into_bump_slice();
        Sql { volatile: self.volatile, ..Sql::new(pieces, precedence, self.size) }
    }

    /// Finishes something that never needs parentheses.
    pub fn atom(&mut self) -> Sql<'a> {
        self.finish(Precedence::Atom)
    }
}
