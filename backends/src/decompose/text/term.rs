//! A short way to build the expressions that text operations are rewritten to.

use ir::op::{CollectionOp, Comparison, Indexing, LogicOp, NumberOp, TextOp};
use ir::pattern::{Pattern, TextPattern};
use ir::{Arena, CastError, Expr, ExprKind, ExprRef, Name, OnError, Op, Type};

use crate::lower::Lowering;

pub const STRINGS: Type<'static> = Type::Array(&Type::String);

/// A text operation on terms, expressions or constants: `term!(cx, Replace, text, "a", "b")`.
macro_rules! term {
    ($cx:expr, $op:expr $(, $arg:expr)*) => {{
        let arena = $cx.arena;
        $crate::decompose::text::Term::text(arena, $op, &[$($crate::decompose::text::Operand::expr($arg, arena)),*])
    }};
}
pub(crate) use term;

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub arena: &'a Arena,
    pub expr: ExprRef<'a>,
}

pub trait Operand<'a> {
    fn expr(self, arena: &'a Arena) -> ExprRef<'a>;
}

impl<'a> Operand<'a> for Term<'a> {
    fn expr(self, _: &'a Arena) -> ExprRef<'a> {
        self.expr
    }
}

impl<'a> Operand<'a> for ExprRef<'a> {
    fn expr(self, _: &'a Arena) -> ExprRef<'a> {
        self
    }
}

impl<'a> Operand<'a> for &'a str {
    fn expr(self, arena: &'a Arena) -> ExprRef<'a> {
        arena.string(self)
    }
}

impl<'a> Operand<'a> for String {
    fn expr(self, arena: &'a Arena) -> ExprRef<'a> {
        arena.string(arena.str(&self))
    }
}

impl<'a> Operand<'a> for i64 {
    fn expr(self, arena: &'a Arena) -> ExprRef<'a> {
        arena.integer(self.clamp(-i64::from(i32::MAX), i32::MAX.into()))
    }
}

/// The first arguments of a call.
pub fn terms<'a, const N: usize>(cx: &Lowering<'a>, call: ExprRef<'a>) -> [Term<'a>; N] {
    std::array::from_fn(|position| Term::of(cx, call.args[position]))
}

/// An argument that a call may lack.
pub fn optional<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, position: usize) -> Option<Term<'a>> {
    call.args.get(position).map(|&arg| Term::of(cx, arg))
}

fn result_type<'a>(op: TextOp, args: &[ExprRef<'a>]) -> Type<'a> {
    use TextOp::*;
    match op {
        Length | Position | NthPosition | CodePoint | RegexCount | RegexPosition | EditDistance => Type::Int,
        Like { .. } | LikeBy(_) | RegexMatches | RegexMatchesUnlessEmpty | Contains | StartsWith => Type::Boolean,
        Split | SplitAt { .. } | SplitAtMatches | SplitAtEveryMatch | RegexExtractAll | RegexGroups => STRINGS,
        Encode | FromHex | FromHexPairs { .. } | FromBase64 | FromAnyBase64 => Type::Binary,
        Concat | Substring | SubstringWithin(_) | Left | Reverse | PadLeft | PadRight
            if args.first().is_some_and(|first| first.ty == Type::Binary) =>
        {
            Type::Binary
        }
        _ => Type::String,
    }
}

impl<'a> Term<'a> {
    pub fn of(cx: &Lowering<'a>, value: impl Operand<'a>) -> Self {
        Term { arena: cx.arena, expr: value.expr(cx.arena) }
    }

    pub fn text(arena: &'a Arena, op: TextOp, args: &[ExprRef<'a>]) -> Self {
        use TextOp::*;
        let is_partial = matches!(op, RegexGroup { .. } | PartOrNull | FromHex | PadUnits { .. } | SoundexOfLetters);
        let nullable = is_partial || args.iter().any(|arg| arg.nullable);
        Term { arena, expr: arena.alloc(arena.call(op, args, result_type(op, args)).nullable_if(nullable)) }
    }

    /// The call with another operation and arguments, under the author's name.
    pub fn recast(self, op: TextOp, args: &[ExprRef<'a>]) -> Self {
        let ExprKind::Call { on_error, spelling, .. } = self.expr.kind else { return self };
        let kind = ExprKind::Call { op: op.into(), on_error, spelling };
        self.with(Expr::new(kind, self.arena.slice(args), self.expr.ty).nullable_if(self.expr.nullable))
    }

    /// The same call where it may fail on invalid input, because it gets none.
    pub fn raising(self) -> Self {
        let ExprKind::Call { op, spelling, .. } = self.expr.kind else { return self };
        self.with(Expr { kind: ExprKind::Call { op, on_error: OnError::Raise, spelling }, ..*self.expr })
    }

    fn with(self, expr: Expr<'a>) -> Self {
        Term { expr: self.arena.alloc(expr), ..self }
    }

    pub fn operand(self, value: impl Operand<'a>) -> Self {
        Term { expr: value.expr(self.arena), ..self }
    }

    /// An operation on this and `others` that is NULL only if one of them is.
    pub fn apply(self, op: impl Into<Op>, others: &[ExprRef<'a>], ty: Type<'a>) -> Self {
        let args = [&[self.expr], others].concat();
        self.with(self.arena.call(op, &args, ty).nullable_if(args.iter().any(|arg| arg.nullable)))
    }

    pub fn string(self) -> Option<&'a str> {
        self.expr.string()
    }

    pub fn integer(self) -> Option<i64> {
        super::facts::integer(self.expr)
    }

    /// For a value that the type can hold.
    pub fn cast(self, ty: Type<'a>) -> Self {
        let cast = self.arena.coerce(self.expr, ty, CastError::Raise);
        self.with(cast.nullable_if(self.expr.nullable))
    }

    pub fn length(self) -> Self {
        match self.string() {
            Some(text) => self.operand(text.chars().count() as i64),
            None => term!(self, TextOp::Length, self),
        }
    }

    /// Empty text, or NULL where this text is.
    pub fn emptied(self) -> Self {
        if self.expr.nullable { self.is_not_null().only("") } else { self.operand("") }
    }

    /// This followed by `other`.
    pub fn append(self, other: impl Operand<'a>) -> Self {
        let other = self.operand(other);
        match (self.string(), other.string()) {
            (Some(first), Some(second)) => self.operand([first, second].concat()),
            (Some(""), _) => other,
            (_, Some("")) => self,
            _ if self.expr.is(TextOp::Concat) && self.expr.span.is_none() && self.expr.via.is_none() => {
                Term::text(self.arena, TextOp::Concat, &[self.expr.args, &[other.expr]].concat())
            }
            _ => term!(self, TextOp::Concat, self, other),
        }
    }

    pub fn between(self, before: impl Operand<'a>, after: impl Operand<'a>) -> Self {
        self.operand(before).append(self).append(after)
    }

    pub fn matches(self, regex: impl Operand<'a>) -> Self {
        term!(self, TextOp::RegexMatches, self, regex)
    }

    /// The replacement is in Java's notation.
    pub fn replace_matches(self, regex: impl Operand<'a>, replacement: impl Operand<'a>) -> Self {
        let (regex, written) = (regex.expr(self.arena), replacement.expr(self.arena));
        let parsed = written.string().and_then(|text| TextPattern::replacement(self.arena, text, regex.string()));
        let replacement = parsed.map_or(written, |parsed| self.arena.pattern(Pattern::Text(parsed), written));
        term!(self, TextOp::RegexReplace, self, regex, replacement)
    }

    /// The regular expression that matches just this text.
    pub fn quoted(self) -> Self {
        match self.string() {
            Some(text) => self.operand(ir::pattern::regex::quoted(text)),
            None => term!(self, TextOp::Replace, self, r"\E", r"\E\\E\Q").between(r"\Q", r"\E"),
        }
    }

    /// NULL outside the array.
    pub fn element(self, index_from_zero: impl Operand<'a>) -> Self {
        let args = [self.expr, index_from_zero.expr(self.arena)];
        self.operand(self.arena.call(CollectionOp::Element(Indexing::FromZero), &args, Type::String))
    }

    pub fn join(self, separator: impl Operand<'a>) -> Self {
        self.apply(CollectionOp::Join, &[separator.expr(self.arena)], Type::String)
    }

    /// A lambda of parameters with these names and types.
    pub fn lambda<const N: usize>(
        self,
        parameters: [(&'a str, Type<'a>); N],
        body: impl FnOnce([Self; N]) -> Self,
    ) -> ExprRef<'a> {
        let arena = self.arena;
        let columns = parameters.map(|(name, ty)| arena.column(Name::new(name), ty, true));
        let body = body(columns.map(|column| self.operand(arena.reference(&column)))).expr;
        arena
            .alloc(Expr::new(ExprKind::Lambda(arena.slice(&columns)), arena.slice(&[body]), body.ty).nullable_if(false))
    }

    /// Of an array of strings. The body may read nothing but its parameter, whose name could hide a column.
    pub fn transform(self, name: &'a str, body: impl FnOnce(Self) -> Self) -> Self {
        self.apply(CollectionOp::Transform, &[self.lambda([(name, Type::String)], |[element]| body(element))], STRINGS)
    }

    /// For integers that are too small to overflow.
    pub fn arithmetic(self, op: NumberOp, other: impl Operand<'a>) -> Self {
        let other = self.arena.coerce(other.expr(self.arena), self.expr.ty, CastError::Raise);
        let result = self.apply(op, &[other], self.expr.ty).raising();
        match (result.expr.folded(), op, other.integer()) {
            (Some(value), ..) if self.expr.ty == Type::Int => self.operand(value),
            (_, NumberOp::Add | NumberOp::Subtract, Some(0)) => self,
            _ => result,
        }
    }

    pub fn plus(self, other: impl Operand<'a>) -> Self {
        self.arithmetic(NumberOp::Add, other)
    }

    pub fn minus(self, other: impl Operand<'a>) -> Self {
        self.arithmetic(NumberOp::Subtract, other)
    }

    pub fn negated(self) -> Self {
        self.integer()
            .map_or_else(|| self.apply(NumberOp::Negate, &[], self.expr.ty).raising(), |value| self.operand(-value))
    }

    fn compare(self, comparison: Comparison, other: impl Operand<'a>) -> Self {
        let other = other.expr(self.arena);
        let other =
            if self.expr.ty.is_numeric() { self.arena.coerce(other, self.expr.ty, CastError::Raise) } else { other };
        self.apply(LogicOp::Compare(comparison), &[other], Type::Boolean)
    }

    pub fn equals(self, other: impl Operand<'a>) -> Self {
        self.compare(Comparison::Equal, other)
    }

    pub fn differs(self, other: impl Operand<'a>) -> Self {
        self.compare(Comparison::NotEqual, other)
    }

    pub fn below(self, other: impl Operand<'a>) -> Self {
        self.compare(Comparison::Less, other)
    }

    pub fn above(self, other: impl Operand<'a>) -> Self {
        self.compare(Comparison::Greater, other)
    }

    pub fn at_least(self, other: impl Operand<'a>) -> Self {
        self.compare(Comparison::GreaterOrEqual, other)
    }

    pub fn and(self, other: Self) -> Self {
        self.apply(LogicOp::And, &[other.expr], Type::Boolean)
    }

    pub fn or(self, other: Self) -> Self {
        self.apply(LogicOp::Or, &[other.expr], Type::Boolean)
    }

    pub fn is_not_null(self) -> Self {
        self.with(self.arena.call(LogicOp::IsNotNull, &[self.expr], Type::Boolean).nullable_if(false))
    }

    pub fn or_else(self, other: impl Operand<'a>) -> Self {
        let other = other.expr(self.arena);
        let either = self.arena.call(LogicOp::Coalesce, &[self.expr, other], self.expr.ty).nullable_if(other.nullable);
        if self.expr.nullable { self.with(either) } else { self }
    }

    pub fn null_if(self, other: impl Operand<'a>) -> Self {
        self.operand(self.arena.call(LogicOp::NullIf, &[self.expr, other.expr(self.arena)], self.expr.ty))
    }

    /// `value` where this condition holds, and NULL elsewhere.
    pub fn only(self, value: impl Operand<'a>) -> Self {
        self.operand(self.arena.case(&[self.expr, value.expr(self.arena)]))
    }

    /// `value` where this condition holds, and `otherwise` elsewhere.
    pub fn pick(self, value: impl Operand<'a>, otherwise: impl Operand<'a>) -> Self {
        let (value, otherwise) = (value.expr(self.arena), otherwise.expr(self.arena));
        let is_made_here = otherwise.span.is_none() && otherwise.via.is_none();
        let continues = is_made_here && matches!(otherwise.kind, ExprKind::Case { operand: false });
        let rest = if continues { otherwise.args } else { std::slice::from_ref(&otherwise) };
        self.with(
            self.arena.case(&[&[self.expr, value], rest].concat()).nullable_if(value.nullable || otherwise.nullable),
        )
    }

    /// This value, or NULL where one of `inputs` is.
    pub fn unless_null(self, inputs: &[ExprRef<'a>]) -> Self {
        let tests = inputs.iter().filter(|input| input.nullable).map(|&input| self.operand(input).is_not_null());
        tests.reduce(Term::and).map_or(self, |known| known.only(self))
    }

    /// This text, with empty text in place of a NULL that none of `inputs` accounts for.
    pub fn or_empty(self, inputs: &[ExprRef<'a>]) -> Self {
        self.or_else("").unless_null(inputs)
    }
}
