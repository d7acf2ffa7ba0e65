//! Typed scalar expressions.

use crate::op::{AggregateOp, LogicOp, NumberOp};
use crate::pattern::Pattern;
use crate::{Arena, Column, ColumnId, Literal, Name, OnError, Op, Query, SortKey, Span, Type};

pub type ExprRef<'a> = &'a Expr<'a>;

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// The operands, already coerced. [`ExprKind`] says what they are.
    pub args: &'a [ExprRef<'a>],
    pub ty: Type<'a>,
    /// `false` only if the value is never NULL.
    pub nullable: bool,
    /// What the expression holds at any depth, subqueries' insides aside.
    pub traits: Traits,
    /// The number of nodes, counting shared ones at each use.
    pub size: u32,
    /// The author's text, with its parentheses.
    pub span: Span,
    /// How many pairs of parentheses the author put round it.
    pub parens: u8,
    /// Set where the author did not write this value here, but referred to it.
    pub via: Option<&'a Via<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Literal(Literal<'a>),
    /// A constant in a small language of its own, such as a date format.
    Pattern(&'a Pattern<'a>),
    /// Text that a scheduler fills in: a bare `${x}`, or with `quoted` a string that holds one.
    Template {
        text: &'a str,
        quoted: bool,
    },
    Column(&'a ColumnRef<'a>),
    /// A function or operator. `spelling` is the author's name for it, a hint for the printer.
    Call {
        op: Op,
        on_error: OnError,
        spelling: &'a str,
    },
    /// Converts `args[0]` to the expression's type. Which text converts, and how values are spelled as text, is as in
    /// Spark 3.5; `Null` and `Raise` take what its ANSI mode takes. Any other conversion is an operation.
    Cast {
        implicit: bool,
        on_error: CastError,
    },
    /// A field of the struct `args[0]`, or of each struct in the array `args[0]`.
    Field(Name<'a>),
    /// `args` are the operand if there is one, each condition and its result, and the `ELSE` if there is one.
    Case {
        operand: bool,
    },
    /// An aggregate or window function of `args`.
    Aggregate(&'a Aggregate<'a>),
    /// For `IN`, `args` are the values looked for.
    Subquery(SubqueryKind, &'a Query<'a>),
    /// A function of these parameters, which its body `args[0]` reads as columns.
    Lambda(&'a [Column<'a>]),
}

/// What a cast does with a value that the new type cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastError {
    /// Bad text and decimal overflow give NULL; numbers wrap round or saturate into integers, as in Java.
    Lenient,
    /// Every such value gives NULL.
    Null,
    /// Every such value fails the statement.
    Raise,
}

#[derive(Clone, Copy, Debug)]
pub struct ColumnRef<'a> {
    /// `None` for a column of a table that no schema describes.
    pub id: Option<ColumnId>,
    pub name: Name<'a>,
    /// The qualifier that the author wrote.
    pub qualifier: &'a [Name<'a>],
}

/// How the author referred to a value that is defined elsewhere in the query block.
#[derive(Clone, Copy, Debug)]
pub struct Via<'a> {
    pub kind: ViaKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ViaKind<'a> {
    /// A select item's alias.
    Alias(Name<'a>),
    /// An alias, unless a table that no schema describes has a column of that name.
    PossibleAlias(Name<'a>),
    /// A select item's position, from 1.
    Ordinal(u32),
    /// The column that `USING` makes of two.
    Using(Name<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubqueryKind {
    Scalar,
    Exists,
    In,
}

#[derive(Clone, Copy, Debug)]
pub struct Aggregate<'a> {
    pub op: AggregateOp,
    pub on_error: OnError,
    pub spelling: &'a str,
    pub distinct: bool,
    pub ignore_nulls: bool,
    pub filter: Option<ExprRef<'a>>,
    /// The keys of `WITHIN GROUP (ORDER BY ...)`.
    pub within_group: &'a [SortKey<'a>],
    pub over: Option<&'a Window<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    /// The window's name in the block's `WINDOW` clause. A rewrite that changes the window clears it.
    pub name: Option<Name<'a>>,
    pub partition_by: &'a [ExprRef<'a>],
    pub order_by: &'a [SortKey<'a>],
    /// `None` is the standard's default: up to the current row's peers if ordered, else the whole partition.
    pub frame: Option<Frame<'a>>,
    /// From the opening parenthesis to the closing one.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub unit: FrameUnit,
    pub start: Bound<'a>,
    pub end: Bound<'a>,
    /// Whether the author left out an end at the current row.
    pub short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameUnit {
    Rows,
    Range,
}

#[derive(Clone, Copy, Debug)]
pub enum Bound<'a> {
    UnboundedPreceding,
    Preceding(ExprRef<'a>),
    CurrentRow,
    Following(ExprRef<'a>),
    UnboundedFollowing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(u8);

impl Traits {
    /// Two evaluations may differ.
    pub const VOLATILE: Traits = Traits(1);
    /// An aggregate without `OVER`.
    pub const AGGREGATE: Traits = Traits(2);
    pub const WINDOW: Traits = Traits(4);
    pub const SUBQUERY: Traits = Traits(8);
    pub const COLUMN: Traits = Traits(16);

    /// Whether any of `these` is present.
    pub fn has(self, these: Traits) -> bool {
        self.0 & these.0 != 0
    }
}

impl std::ops::BitOr for Traits {
    type Output = Traits;

    fn bitor(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }
}

/// The parts of a `CASE`.
pub struct CaseParts<'a> {
    pub operand: Option<ExprRef<'a>>,
    pub arms: &'a [[ExprRef<'a>; 2]],
    pub otherwise: Option<ExprRef<'a>>,
}

impl<'a> CaseParts<'a> {
    pub fn new(args: &'a [ExprRef<'a>], has_operand: bool) -> Self {
        let (operand, rest) = args.split_at(usize::from(has_operand));
        let (arms, otherwise) = rest.as_chunks();
        CaseParts { operand: operand.first().copied(), arms, otherwise: otherwise.first().copied() }
    }

    /// Each arm's result, and then the `ELSE`.
    pub fn results(&self) -> impl Iterator<Item = ExprRef<'a>> + Clone + use<'a> {
        self.arms.iter().map(|[_, result]| *result).chain(self.otherwise)
    }
}

impl<'a> Expr<'a> {
    /// A node with no place in the source. It may be NULL unless it is a constant; see [`Expr::nullable_if`].
    pub fn new(kind: ExprKind<'a>, args: &'a [ExprRef<'a>], ty: Type<'a>) -> Expr<'a> {
        let traits = match kind {
            ExprKind::Column(_) => Traits::COLUMN,
            ExprKind::Call { op, .. } if op.is_volatile() => Traits::VOLATILE,
            ExprKind::Aggregate(aggregate) if aggregate.over.is_some() => Traits::WINDOW,
            ExprKind::Aggregate(_) => Traits::AGGREGATE,
            ExprKind::Subquery(..) => Traits::SUBQUERY,
            _ => Traits::default(),
        };
        let nullable = match kind {
            ExprKind::Literal(literal) => literal == Literal::Null,
            ExprKind::Pattern(_) | ExprKind::Template { quoted: true, .. } => false,
            _ => true,
        };
        let node = Expr { kind, args, ty, nullable, traits, size: 1, span: Span::NONE, parens: 0, via: None };
        let (mut traits, mut size) = (traits, 1u32);
        node.for_each_child(|child| {
            traits = traits | child.traits;
            size = size.saturating_add(child.size);
        });
        Expr { traits, size, ..node }
    }

    pub fn at(self, span: Span) -> Self {
        Expr { span, ..self }
    }

    pub fn nullable_if(self, nullable: bool) -> Self {
        Expr { nullable, ..self }
    }

    /// Where the author wrote this value or referred to it.
    pub fn place(&self) -> Span {
        self.via.map_or(self.span, |via| via.span)
    }

    pub fn op(&self) -> Option<Op> {
        match self.kind {
            ExprKind::Call { op, .. } => Some(op),
            _ => None,
        }
    }

    pub fn is(&self, op: impl Into<Op>) -> bool {
        self.op() == Some(op.into())
    }

    /// Whether invalid input may give anything, because the source fails on it.
    pub fn raises(&self) -> bool {
        match self.kind {
            ExprKind::Call { on_error, .. } => on_error == OnError::Raise,
            ExprKind::Aggregate(aggregate) => aggregate.on_error == OnError::Raise,
            ExprKind::Cast { on_error, .. } => on_error == CastError::Raise,
            _ => false,
        }
    }

    /// The expression as the author wrote it, without the casts that coercion put round it.
    pub fn uncoerced(&'a self) -> ExprRef<'a> {
        match self.kind {
            ExprKind::Cast { implicit: true, .. } if self.via.is_none() => self.args[0].uncoerced(),
            _ => self,
        }
    }

    /// The expression under an implicit cast that only widens an exact number, or else the expression itself.
    pub fn unwidened(&'a self) -> ExprRef<'a> {
        match self.kind {
            ExprKind::Cast { implicit: true, .. } if self.via.is_none() && self.args[0].ty.is_exact() => {
                let widens = self.ty == Type::Double || self.ty.is_exact() && !cast_may_fail(self.args[0].ty, self.ty);
                if widens { self.args[0] } else { self }
            }
            _ => self,
        }
    }

    pub fn literal(&self) -> Option<Literal<'a>> {
        match self.kind {
            ExprKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// Whether this is the constant NULL, of whatever type.
    pub fn is_null(&self) -> bool {
        match self.kind {
            ExprKind::Cast { .. } => self.args[0].is_null(),
            _ => self.literal() == Some(Literal::Null),
        }
    }

    /// The value of an integer constant, also under casts to wider integers.
    pub fn integer(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Literal(Literal::Integer(value)) => Some(value),
            ExprKind::Cast { .. } if self.ty.integer_bits() >= self.args[0].ty.integer_bits() => self.args[0].integer(),
            _ => None,
        }
    }

    /// Like [`Expr::integer`], also of sums, differences and products of such constants.
    pub fn folded(&self) -> Option<i64> {
        let operand = |position: usize| crate::deeper(|| self.args.get(position)?.folded());
        match self.kind {
            ExprKind::Call { op: Op::Number(op), .. } => match op {
                NumberOp::Add => operand(0)?.checked_add(operand(1)?),
                NumberOp::Subtract => operand(0)?.checked_sub(operand(1)?),
                NumberOp::Multiply => operand(0)?.checked_mul(operand(1)?),
                NumberOp::Negate => operand(0)?.checked_neg(),
                _ => None,
            },
            ExprKind::Cast { .. } if self.ty.integer_bits() >= self.args[0].ty.integer_bits() => operand(0),
            _ => self.integer(),
        }
    }

    pub fn string(&self) -> Option<&'a str> {
        match self.literal()? {
            Literal::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn boolean(&self) -> Option<bool> {
        match self.literal()? {
            Literal::Boolean(value) => Some(value),
            _ => None,
        }
    }

    pub fn pattern(&self) -> Option<&'a Pattern<'a>> {
        match self.kind {
            ExprKind::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn column_id(&self) -> Option<ColumnId> {
        match self.kind {
            ExprKind::Column(column) => column.id,
            _ => None,
        }
    }

    pub fn aggregate(&self) -> Option<&'a Aggregate<'a>> {
        match self.kind {
            ExprKind::Aggregate(aggregate) => Some(aggregate),
            _ => None,
        }
    }

    pub fn subquery(&self) -> Option<&'a Query<'a>> {
        match self.kind {
            ExprKind::Subquery(_, query) => Some(query),
            _ => None,
        }
    }

    /// Whether this is `IN` or `NOT IN` over a subquery.
    pub fn is_in_subquery(&self) -> bool {
        let test = if self.is(LogicOp::Not) { self.args[0] } else { self };
        matches!(test.kind, ExprKind::Subquery(SubqueryKind::In, _))
    }

    /// Whether this is a column that no schema describes and no qualifier places.
    pub fn is_unlocated(&self) -> bool {
        matches!(self.kind, ExprKind::Column(column) if column.id.is_none() && column.qualifier.is_empty())
    }

    /// Whether every row gives the same value.
    pub fn is_constant(&self) -> bool {
        self.traits == Traits::default()
    }

    /// The operands of a chain of `AND`s, or this expression alone.
    pub fn conjuncts(&'a self) -> Vec<ExprRef<'a>> {
        let (mut pending, mut found) = (vec![self], Vec::new());
        while let Some(next) = pending.pop() {
            if next.is(LogicOp::And) { pending.extend(next.args.iter().rev()) } else { found.push(next) }
        }
        found
    }
}

/// Shorthands for the nodes that rewrites build.
impl Arena {
    pub fn literal<'a>(&'a self, literal: Literal<'a>, ty: Type<'a>) -> ExprRef<'a> {
        self.alloc(Expr::new(ExprKind::Literal(literal), &[], ty))
    }

    pub fn null<'a>(&'a self, ty: Type<'a>) -> ExprRef<'a> {
        self.literal(Literal::Null, ty)
    }

    pub fn boolean(&self, value: bool) -> ExprRef<'_> {
        self.literal(Literal::Boolean(value), Type::Boolean)
    }

    /// An `INT` constant, or a `BIGINT` one if it needs the room.
    pub fn integer(&self, value: i64) -> ExprRef<'_> {
        self.literal(Literal::Integer(value), if i32::try_from(value).is_ok() { Type::Int } else { Type::BigInt })
    }

    pub fn string<'a>(&'a self, text: &'a str) -> ExprRef<'a> {
        self.literal(Literal::String(text), Type::String)
    }

    /// A pattern that takes the place of the string constant `written`.
    pub fn pattern<'a>(&'a self, pattern: Pattern<'a>, written: ExprRef<'a>) -> ExprRef<'a> {
        self.alloc(Expr::new(ExprKind::Pattern(self.alloc(pattern)), &[], Type::String).at(written.place()))
    }

    pub fn reference<'a>(&'a self, column: &Column<'a>) -> ExprRef<'a> {
        let reference = self.alloc(ColumnRef { id: Some(column.id), name: column.name, qualifier: &[] });
        self.alloc(Expr::new(ExprKind::Column(reference), &[], column.ty).nullable_if(column.nullable))
    }

    /// A call that gives NULL for invalid input. The arguments must have the types that `op` expects.
    pub fn call<'a>(&'a self, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let kind = ExprKind::Call { op: op.into(), on_error: OnError::Lenient, spelling: "" };
        self.alloc(Expr::new(kind, self.slice(args), ty))
    }

    /// `value` as `ty`, by an implicit cast if it is not that already.
    pub fn coerce<'a>(&'a self, value: ExprRef<'a>, ty: Type<'a>, on_error: CastError) -> ExprRef<'a> {
        if value.ty == ty || ty == Type::Unknown {
            return value;
        }
        let cast = Expr::new(ExprKind::Cast { implicit: true, on_error }, self.slice(&[value]), ty);
        self.alloc(cast.at(value.place()).nullable_if(value.nullable || cast_may_fail(value.ty, ty)))
    }

    /// `CASE WHEN arms[0] THEN arms[1] ... [ELSE last] END`, typed like the first result.
    pub fn case<'a>(&'a self, arms: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.alloc(Expr::new(ExprKind::Case { operand: false }, self.slice(arms), arms[1].ty))
    }

    /// All of the conditions, or `None` if there are none.
    pub fn and<'a>(&'a self, conditions: &[ExprRef<'a>]) -> Option<ExprRef<'a>> {
        match conditions {
            [] => None,
            [only] => Some(only),
            _ => Some(self.call(LogicOp::And, conditions, Type::Boolean)),
        }
    }

    /// A plain aggregate.
    pub fn aggregate<'a>(&'a self, op: AggregateOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.alloc(Expr::new(ExprKind::Aggregate(self.alloc(Aggregate::plain(op))), self.slice(args), ty))
    }
}

impl Aggregate<'_> {
    pub fn plain(op: AggregateOp) -> Self {
        Aggregate {
            op,
            on_error: OnError::Lenient,
            spelling: "",
            distinct: false,
            ignore_nulls: false,
            filter: None,
            within_group: &[],
            over: None,
        }
    }
}

/// Whether a cast can turn a value into NULL.
pub fn cast_may_fail(from: Type<'_>, to: Type<'_>) -> bool {
    match (from, to) {
        _ if from == to => false,
        (_, Type::String) => false,
        (_, Type::Float | Type::Double) => !from.is_numeric(),
        (Type::Date | Type::Timestamp(_) | Type::TimestampNtz, _) => !to.is_datetime(),
        (Type::Decimal(p, s), Type::Decimal(to_p, to_s)) => to_s < s || to_p - to_s < p - s,
        (_, Type::Decimal(p, s)) => from.integer_bits().is_none_or(|bits| u32::from(p - s) < bits * 3 / 10 + 1),
        _ => !(from.is_integer() && to.integer_bits() >= from.integer_bits()),
    }
}

/// The spelling of a `NOT` that the author put inside its predicate, as in `NOT IN`.
pub const INFIX_NOT: &str = "infix not";
