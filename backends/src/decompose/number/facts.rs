//! What is known of a number's values, so that guards which cannot matter are left out.

use dialects::decimal::Digits;
use ir::op::{
    AggregateOp, BitOperator, CollectionOp, Comparison, LogicOp, NumberOp, RealFunction, Rounding, TextOp, TimeField,
    TimeOp,
};
use ir::{Assumption, Body, CaseParts, ColumnId, ExprKind, ExprRef, Literal, Op, Query, RelationKind, Select, Type};

use super::{constant, spelling};
use crate::lower::Lowering;

/// What holds of every value that is not NULL.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub low: f64,
    pub high: f64,
    pub whole: bool,
    /// Set where the bounds alone do not show it.
    nonzero: bool,
    pub may_be_nan: bool,
    pub may_be_infinite: bool,
    pub may_be_negative_zero: bool,
}

const INFINITY: f64 = f64::INFINITY;

impl Facts {
    const ANY: Facts = Facts::between(-INFINITY, INFINITY);

    const fn between(low: f64, high: f64) -> Facts {
        Facts {
            low,
            high,
            whole: false,
            nonzero: false,
            may_be_nan: false,
            may_be_infinite: false,
            may_be_negative_zero: false,
        }
    }

    /// With or without NaN, the infinities and -0.0.
    fn with_specials(self, may_be: bool) -> Facts {
        Facts { may_be_nan: may_be, may_be_infinite: may_be, may_be_negative_zero: may_be, ..self }
    }

    fn constant(value: f64) -> Facts {
        if value.is_nan() {
            return Facts { may_be_nan: true, ..Facts::ANY };
        }
        Facts {
            whole: value.fract() == 0.0,
            may_be_infinite: value.is_infinite(),
            may_be_negative_zero: value == 0.0 && value.is_sign_negative(),
            ..Facts::between(value, value)
        }
    }

    pub fn is_nonzero(self) -> bool {
        self.nonzero || self.low > 0.0 || self.high < 0.0
    }

    pub fn is_finite(self) -> bool {
        !self.may_be_nan && !self.may_be_infinite
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Whether no value overflows an exact type.
    pub fn fits(self, ty: Type<'_>) -> bool {
        let limit = limit(ty);
        self.is_finite() && self.low.floor() > -limit && self.high.ceil() < limit
    }

    fn or(self, other: Facts) -> Facts {
        Facts {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            whole: self.whole && other.whole,
            nonzero: self.is_nonzero() && other.is_nonzero(),
            may_be_nan: self.may_be_nan || other.may_be_nan,
            may_be_infinite: self.may_be_infinite || other.may_be_infinite,
            may_be_negative_zero: self.may_be_negative_zero || other.may_be_negative_zero,
        }
    }

    /// Other bounds for a function of this value.
    fn mapped(self, low: f64, high: f64) -> Facts {
        Facts { low, high, whole: false, nonzero: false, ..self }
    }

    fn negated(self) -> Facts {
        Facts { low: -self.high, high: -self.low, may_be_negative_zero: !self.is_nonzero(), ..self }
    }

    /// With what follows from the value's type.
    fn of_type(self, ty: Type<'_>) -> Facts {
        let limit = limit(ty);
        if limit == INFINITY {
            return self;
        }
        let whole = self.whole || !matches!(ty, Type::Decimal(_, 1..));
        Facts { whole, nonzero: self.nonzero, ..Facts::between(self.low.max(-limit), self.high.min(limit)) }
    }

    /// The facts once the value is rounded or wrapped round into `ty`.
    fn held_in(self, ty: Type<'_>) -> Facts {
        match ty {
            _ if limit(ty) == INFINITY => self,
            _ if ty.is_integer() && !self.fits(ty) => Facts::ANY.of_type(ty),
            _ => {
                let unit = 0.1f64.powi(ty.digits().map_or(0, |(_, scale)| scale.into()));
                let nonzero = self.low >= unit || self.high <= -unit;
                Facts { whole: self.whole, nonzero, ..Facts::between(self.low.floor(), self.high.ceil()) }.of_type(ty)
            }
        }
    }
}

/// A bound on the magnitude of a type's values.
fn limit(ty: Type<'_>) -> f64 {
    match ty {
        Type::Decimal(precision, scale) => 10f64.powi((precision - scale).into()),
        _ => ty.integer_bits().map_or(INFINITY, |bits| 2f64.powi(bits as i32 - 1)),
    }
}

/// The facts of a number, or of the number that text spells.
pub fn of<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> Facts {
    let facts = Analysis::new(cx).expr(cx.block(), expr);
    let is_plain = facts.is_finite() && !facts.may_be_negative_zero;
    if !is_plain && !expr.is_constant() && cx.assumes(Assumption::FiniteFloats) {
        facts.with_specials(false)
    } else {
        facts
    }
}

/// Whether a value with these facts can be text such as `inf` or `0e50`.
pub fn may_be_word(value: ExprRef<'_>, facts: Facts) -> bool {
    matches!(value.ty, Type::String | Type::Unknown)
        && facts.magnitude() == INFINITY
        && !spelling::has_no_letters(value)
}

/// Whether this is decimal arithmetic whose type has fewer whole digits than the operands can make.
pub fn may_overflow(expr: ExprRef<'_>) -> bool {
    use NumberOp::*;
    let (Some(Op::Number(op @ (Add | Subtract | Multiply | Divide))), Type::Decimal(precision, scale)) =
        (expr.op(), expr.ty)
    else {
        return false;
    };
    let operands = expr.args[0].ty.digits().zip(expr.args[1].ty.digits());
    !expr.raises() && operands.is_some_and(|(a, b)| Digits::of(op, a, b).whole > precision - scale)
}

/// Like [`may_overflow`], unless what is known of the operands rules it out.
pub fn overflows<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> bool {
    may_overflow(expr) && !of(cx, expr).fits(expr.ty)
}

/// Whether a value can be NULL through a decimal overflow. The planner takes arithmetic to be NULL only where an
/// operand is.
pub fn may_hide_overflow<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> bool {
    !value.ty.is_nested()
        && value.any(|node| {
            let mut analysis = Analysis::new(cx);
            if matches!(node.kind, ExprKind::Column(_)) && (node.ty.is_numeric() || node.ty == Type::Boolean) {
                analysis.expr(cx.block(), node);
            }
            analysis.met_overflow || may_overflow(node)
        })
}

struct Analysis {
    /// How many more nodes may be looked at.
    steps: u32,
    /// Whether the tables are taken to hold NaN, infinities and -0.0.
    stores_specials: bool,
    has_clean_text: bool,
    /// Set once a node that [`may_overflow`] has been looked at.
    met_overflow: bool,
}

type Block<'a> = Option<&'a Select<'a>>;

impl Analysis {
    fn new(cx: &Lowering<'_>) -> Self {
        let has_clean_text = cx.options.assumptions.contains(Assumption::CleanNumberStrings);
        Analysis { steps: 100, stores_specials: cx.options.strict, has_clean_text, met_overflow: false }
    }

    fn expr<'a>(&mut self, block: Block<'a>, expr: ExprRef<'a>) -> Facts {
        if let Some(value) = constant::as_double(expr) {
            return Facts::constant(value);
        }
        let Some(steps) = self.steps.checked_sub(1) else {
            return Facts::ANY.with_specials(expr.ty.is_float()).held_in(expr.ty);
        };
        self.steps = steps;
        self.met_overflow |= may_overflow(expr);
        let (args, is_cast) = (expr.args, spelling::is_cast(expr));
        let facts = match expr.kind {
            ExprKind::Literal(Literal::Null | Literal::String(_)) => Facts::ANY,
            ExprKind::Column(column) => {
                block.zip(column.id).and_then(|(block, id)| self.column(block, id)).unwrap_or(self.stored())
            }
            _ if is_cast && args[0].ty == Type::Boolean && expr.ty.is_numeric() => Facts::between(0.0, 1.0),
            _ if is_cast && !args[0].ty.is_temporal() => {
                let implicit = matches!(expr.kind, ExprKind::Cast { implicit: true, .. });
                let mut facts = self.expr(block, args[0]);
                let is_operand = implicit && args[0].ty == Type::Unknown;
                if expr.ty.is_float() && !self.has_clean_text && !is_operand && may_be_word(args[0], facts) {
                    facts = facts.with_specials(true);
                }
                let keeps_value = match expr.ty {
                    Type::Float => facts.whole && facts.fits(Type::SmallInt),
                    Type::String => args[0].ty != Type::Float,
                    ty => ty.is_numeric(),
                };
                if keeps_value { facts } else { facts.mapped(-INFINITY, INFINITY) }
            }
            ExprKind::Case { operand } => {
                let parts = CaseParts::new(args, operand);
                self.any_of(block, parts.results())
            }
            // How `nullif(x, 0)` reads if the comparison widens `x`.
            ExprKind::Call { op: Op::Logic(LogicOp::If), .. }
                if args[1].is_null() && is_zero_test(args[0], args[2]) =>
            {
                Facts { nonzero: true, ..self.expr(block, args[2]) }
            }
            ExprKind::Call { op: Op::Logic(LogicOp::If), .. } => self.any_of(block, args[1..].iter().copied()),
            ExprKind::Call { op: Op::Logic(LogicOp::Coalesce), .. } => self.any_of(block, args.iter().copied()),
            ExprKind::Call { op: Op::Logic(LogicOp::NullIf), .. } => {
                let facts = self.expr(block, args[0]);
                let drops_zero = expr.ty != Type::String && constant::is_zero(args[1]);
                Facts { nonzero: facts.nonzero || drops_zero, ..facts }
            }
            ExprKind::Call { op: Op::Number(op), .. } => self.call(block, op, expr),
            ExprKind::Call { op: Op::Time(TimeOp::Extract(field)), .. } => time_field(field),
            ExprKind::Call { op, .. } if let Some(facts) = count(op) => facts,
            ExprKind::Aggregate(aggregate) => self.aggregate(block, aggregate, expr),
            ExprKind::Subquery(ir::SubqueryKind::Scalar, query) => self.output(query, 0).unwrap_or(self.stored()),
            _ => self.derived(block, expr),
        };
        match expr.kind {
            ExprKind::Column(_) | ExprKind::Case { .. } | ExprKind::Call { op: Op::Logic(_), .. } if !is_cast => {
                facts.of_type(expr.ty)
            }
            ExprKind::Cast { .. } if args[0].ty.is_numeric() && !ir::cast_may_fail(args[0].ty, expr.ty) => {
                facts.of_type(expr.ty)
            }
            // What does not fit fails.
            ExprKind::Call { op: Op::Number(_), .. } if expr.raises() && expr.ty.is_integer() => facts.of_type(expr.ty),
            _ => facts.held_in(expr.ty),
        }
    }

    fn stored(&self) -> Facts {
        Facts::ANY.with_specials(self.stores_specials)
    }

    fn any_of<'a>(&mut self, block: Block<'a>, values: impl Iterator<Item = ExprRef<'a>>) -> Facts {
        let known = values.filter(|value| !value.is_null());
        known.map(|value| self.expr(block, value)).reduce(Facts::or).unwrap_or(Facts::ANY)
    }

    /// A value of which we know only that it makes no NaN or infinity out of finite arguments.
    fn derived<'a>(&mut self, block: Block<'a>, expr: ExprRef<'a>) -> Facts {
        let floats = expr.args.iter().copied().filter(|arg| arg.ty.contains(&Type::is_float));
        let facts = self.any_of(block, floats).or(self.stored());
        Facts { may_be_nan: !facts.is_finite(), ..facts }
    }

    /// Follows a column into the subquery that computes it.
    fn column<'a>(&mut self, block: &'a Select<'a>, id: ColumnId) -> Option<Facts> {
        let (relation, position) = block
            .from?
            .relations()
            .find_map(|relation| Some((relation, relation.columns.iter().position(|column| column.id == id)?)))?;
        match relation.kind {
            RelationKind::Cte(cte) => self.output(cte.query, position),
            RelationKind::Subquery { query, .. } => self.output(query, position),
            _ => None,
        }
    }

    fn output<'a>(&mut self, query: &'a Query<'a>, position: usize) -> Option<Facts> {
        self.steps = self.steps.checked_sub(1).filter(|_| !query.is_open())?;
        match query.body {
            Body::Select(select) => Some(self.expr(Some(select), select.projections().nth(position)?.value)),
            Body::Nested(inner) => self.output(inner, position),
            Body::Values(rows) => {
                Some(self.any_of(None, rows.iter().filter_map(|row| row.values.get(position).copied())))
            }
            Body::SetOperation(first, branches) => {
                branches.iter().try_fold(self.output(first, position)?, |facts, next| {
                    Some(facts.or(self.output(next.query, position)?))
                })
            }
        }
    }

    fn aggregate<'a>(&mut self, block: Block<'a>, aggregate: &ir::Aggregate<'a>, call: ExprRef<'a>) -> Facts {
        use AggregateOp::*;
        /// No table has more rows.
        const ROWS: f64 = 1e15;
        /// Nor does a partition that is ranked, in `INT` and by one task.
        const PARTITION_ROWS: f64 = 1e9;
        match aggregate.op {
            Count => {
                let has_a_row = match aggregate.over {
                    Some(window) => window.frame.is_none(),
                    None => block.is_some_and(|block| {
                        !block.has_grouping_sets() && block.grouping.is_some_and(|keys| !keys.is_empty())
                    }),
                };
                let counts_it =
                    aggregate.filter.is_none() && call.args.iter().all(|arg| arg.is_constant() && !arg.nullable);
                Facts::between(if has_a_row && counts_it { 1.0 } else { 0.0 }, ROWS)
            }
            Ntile if let Some(buckets) = call.args[0].integer() => Facts::between(1.0, buckets as f64),
            RowNumber | Rank | DenseRank | Ntile => Facts::between(1.0, PARTITION_ROWS),
            CountIf | CountEstimate => Facts::between(0.0, ROWS),
            Min | Max | First | Last => self.expr(block, call.args[0]),
            Average | Median => {
                let term = self.expr(block, call.args[0]);
                Facts { may_be_nan: !term.is_finite(), ..term.mapped(term.low, term.high) }
            }
            Statistic(ir::op::Statistic::Variance(_) | ir::op::Statistic::Deviation(_)) => {
                self.derived(block, call).mapped(0.0, INFINITY)
            }
            Sum => {
                let term = self.expr(block, call.args[0]);
                let sum = term.mapped(term.low.min(term.low * ROWS), term.high.max(term.high * ROWS));
                Facts { may_be_nan: term.may_be_nan || term.may_be_infinite && term.low < 0.0, ..sum }
            }
            _ => self.derived(block, call),
        }
    }

    fn call<'a>(&mut self, block: Block<'a>, op: NumberOp, call: ExprRef<'a>) -> Facts {
        use NumberOp::*;
        match op {
            // Zero is one draw in 2^53.
            Random | JavaRandom => return Facts::between(f64::EPSILON / 2.0, 1.0),
            Pi => return Facts::constant(std::f64::consts::PI),
            E => return Facts::constant(std::f64::consts::E),
            BitCount | BitCountWithin => return Facts::between(0.0, 64.0),
            Hash(_) | FromBase => return Facts::ANY,
            ConvertBase | ConvertBaseUntrimmed => {
                return spelling::greatest_converted(call)
                    .map_or(Facts::ANY, |high| Facts { whole: true, ..Facts::between(0.0, high) });
            }
            Greatest | Least | GreatestOfAll | LeastOfAll | GreatestNumber => {
                let mut facts = self.any_of(block, call.args.iter().copied());
                for bound in call.args.iter().filter_map(|arg| constant::as_double(arg.uncoerced())) {
                    if matches!(op, Least | LeastOfAll) {
                        facts.high = facts.high.min(bound)
                    } else {
                        facts.low = facts.low.max(bound)
                    }
                }
                return if call.ty.is_numeric() { facts } else { self.stored() };
            }
            _ => {}
        }
        let (a, b) = match *call.args {
            [a] => (self.expr(block, a), Facts::ANY),
            [a, b] => (self.expr(block, a), self.expr(block, b)),
            _ => return Facts::ANY,
        };
        let both = a.or(b);
        let infinities_meet = both.may_be_nan || a.may_be_infinite && b.may_be_infinite;
        match op {
            Add | Subtract => {
                let b = if op == Subtract { b.negated() } else { b };
                let may_be_negative_zero = a.may_be_negative_zero && b.may_be_negative_zero;
                let sum = span(&[a.low + b.low, a.high + b.high]);
                Facts {
                    whole: both.whole,
                    may_be_nan: infinities_meet,
                    may_be_negative_zero,
                    ..both.mapped(sum.0, sum.1)
                }
            }
            Multiply => {
                let (low, high) = span(&[a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high]);
                let is_square = call.args[0].column_id().is_some() && call.args[0].same_as(call.args[1]);
                let low = if is_square || a.low >= 0.0 && b.low >= 0.0 { low.max(0.0) } else { low };
                let may_be_nan = both.may_be_nan || both.may_be_infinite && !both.nonzero;
                let may_be_negative_zero = !is_square && (signs_zero(a, b) || signs_zero(b, a));
                Facts { whole: both.whole, may_be_nan, may_be_negative_zero, ..both.mapped(low, high) }
            }
            Divide | IntegerDivide | FloatDivide => {
                let unit = call.args[1].unwidened().ty.digits().map_or(0.0, |(_, scale)| 0.1f64.powi(scale.into()));
                let nearest = b.low.max(-b.high).max(if b.whole { 1.0 } else { unit });
                let is_pole = op == FloatDivide && !b.is_nonzero();
                let most = if nearest > 0.0 && !is_pole { a.magnitude() / nearest } else { INFINITY };
                let least = if b.high > 0.0 && a.low.is_finite() { a.low / b.high } else { 0.0 };
                let low = if a.low >= 0.0 && b.low >= 0.0 { least } else { -most };
                let may_be_negative_zero = signs_zero(a, b) || b.may_be_infinite;
                let (may_be_nan, may_be_infinite) =
                    (infinities_meet || is_pole && !a.is_nonzero(), a.may_be_infinite || is_pole);
                let low = if op == IntegerDivide { low.trunc() } else { low };
                Facts { may_be_nan, may_be_infinite, may_be_negative_zero, ..a.mapped(low, most) }
            }
            Remainder | PositiveRemainder | ShiftedRemainder | FloatRemainder => {
                let is_positive = match op {
                    ShiftedRemainder => b.low >= 0.0 && b.high <= 1e9,
                    _ => a.low >= 0.0 || op == PositiveRemainder && b.low >= 0.0,
                };
                let most = b.magnitude() - if both.whole { 1.0 } else { 0.0 };
                let facts = Facts::between(if is_positive { 0.0 } else { -most.max(0.0) }, most.max(0.0));
                Facts {
                    whole: both.whole,
                    may_be_nan: both.may_be_nan || a.may_be_infinite || op == FloatRemainder && !b.is_nonzero(),
                    may_be_negative_zero: a.low < 0.0,
                    ..facts
                }
            }
            Negate => a.negated(),
            Abs => Facts { low: a.low.max(-a.high).max(0.0), high: a.magnitude(), may_be_negative_zero: false, ..a },
            Sign => Facts { whole: true, may_be_infinite: false, ..a.mapped(-1.0, 1.0) },
            SignOrMinus => Facts { whole: true, ..Facts::between(-1.0, 1.0) },
            Round(_) | RoundToWhole | RoundScaled if call.args.len() == 1 || b.low >= 0.0 => {
                let may_be_negative_zero =
                    a.low < 0.0 && matches!(op, RoundToWhole | Round(Rounding::Ceiling | Rounding::Down));
                Facts { whole: call.args.len() == 1, may_be_negative_zero, ..a.mapped(a.low.floor(), a.high.ceil()) }
            }
            Real(function) => real(function, a),
            RealOrNull(function) => Facts { may_be_nan: a.may_be_nan, ..real(function, a) },
            RealLog => {
                let is_tame = a.low > 1.0 && b.low > 0.0 && both.is_finite();
                Facts::ANY.with_specials(!is_tame)
            }
            RandomInteger if call.args.len() == 1 => Facts::between(0.0, a.high),
            RandomInteger => Facts::between(a.low, b.high),
            Bitwise(BitOperator::And) if a.low >= 0.0 || b.low >= 0.0 => {
                let bound = |mask: Facts| if mask.low >= 0.0 { mask.high } else { INFINITY };
                Facts::between(0.0, bound(a).min(bound(b)))
            }
            Bitwise(_) if both.low >= 0.0 => Facts::between(0.0, a.high + b.high),
            NumberOp::Shift(direction) | ShiftOut(direction)
                if direction == ir::op::Shift::Right || direction == ir::op::Shift::RightUnsigned && a.low >= 0.0 =>
            {
                Facts::between(a.low.min(0.0), a.high.max(0.0))
            }
            LogAboveOne => both.mapped(if b.low >= 1.0 { 0.0 } else { -INFINITY }, INFINITY),
            Ln | Log2 | Log10 | LnOnePlus => a.mapped(if a.low >= 1.0 { 0.0 } else { -INFINITY }, INFINITY),
            Log => {
                let is_pole = a.low <= 1.0 && a.high >= 1.0;
                let facts = both.mapped(-INFINITY, INFINITY);
                Facts {
                    may_be_nan: infinities_meet || is_pole,
                    may_be_infinite: both.may_be_infinite || is_pole,
                    ..facts
                }
            }
            Power => {
                let is_even = b.low == b.high && b.low % 2.0 == 0.0;
                let is_tame = b.low >= 0.0 && (b.high <= 8.0 || a.magnitude().powf(b.high).is_finite());
                Facts {
                    may_be_nan: both.may_be_nan || b.may_be_infinite || a.low < 0.0 && !b.whole,
                    may_be_infinite: a.may_be_infinite || !is_tame,
                    may_be_negative_zero: a.may_be_negative_zero && !is_even,
                    ..Facts::between(if is_even || a.low >= 0.0 { 0.0 } else { -INFINITY }, INFINITY)
                }
            }
            IfNan => Facts { may_be_nan: a.may_be_nan && b.may_be_nan, ..both },
            _ => both.mapped(-INFINITY, INFINITY),
        }
    }
}

/// Whether a product or quotient can be -0.0 because `value` is a zero.
fn signs_zero(value: Facts, factor: Facts) -> bool {
    value.may_be_negative_zero || !value.is_nonzero() && factor.low < 0.0
}

/// The range of an operation that counts characters, elements or days.
fn count(op: Op) -> Option<Facts> {
    use TextOp::*;
    /// No value has more parts.
    const PARTS: f64 = 1e9;
    Some(match op {
        Op::Text(
            Length | ByteLength | Position | PositionFrom | PositionFromUnit | UnitPosition | NthPosition
            | PositionInList | EditDistance | RegexCount | RegexPosition,
        ) => Facts::between(0.0, PARTS),
        Op::Collection(CollectionOp::Size { .. }) => Facts::between(-1.0, PARTS),
        Op::Time(TimeOp::DaysBetween) => Facts::between(-4e6, 4e6),
        _ => return None,
    })
}

fn time_field(field: TimeField) -> Facts {
    use TimeField::*;
    match field {
        Year | WeekYear => Facts::between(0.0, 10_000.0),
        DayOfYear => Facts::between(1.0, 366.0),
        Quarter | Month | Week | Day | DayOfWeek | IsoDayOfWeek => Facts::between(1.0, 53.0),
        Weekday | Hour | Minute | Second | ExactSecond => Facts::between(0.0, 60.0),
        _ => Facts::between(0.0, 1e8),
    }
}

fn is_zero_test<'a>(condition: ExprRef<'a>, value: ExprRef<'a>) -> bool {
    condition.is(LogicOp::Compare(Comparison::Equal))
        && value.ty.is_numeric()
        && constant::is_zero(condition.args[1])
        && condition.args[0].uncoerced().same_as(value)
}

/// The least and the greatest of some bounds. One that is undefined, as zero times infinity is, could be anything.
fn span(bounds: &[f64]) -> (f64, f64) {
    if bounds.iter().any(|bound| bound.is_nan()) {
        return (-INFINITY, INFINITY);
    }
    bounds.iter().fold((INFINITY, -INFINITY), |(low, high), &bound| (low.min(bound), high.max(bound)))
}

fn real(function: RealFunction, x: Facts) -> Facts {
    use RealFunction::*;
    let (low, high) = match function {
        Sqrt | HalfPower => (x.low.max(0.0).sqrt(), x.high.abs().sqrt()),
        Exp => (x.low.min(0.0).exp() / 2.0, INFINITY),
        NaturalLog | BinaryLog | CommonLog if x.low >= 1.0 => (0.0, x.high.log2()),
        Sin | Cos | Tanh => (-1.0, 1.0),
        _ => (-INFINITY, INFINITY),
    };
    let leaves_domain = match function {
        Sqrt | HalfPower | NaturalLog | BinaryLog | CommonLog => x.low < 0.0,
        Asin | Acos | Atanh => x.magnitude() > 1.0,
        Acosh => x.low < 1.0,
        Sin | Cos | Tan | Cot | Sec | Csc => x.may_be_infinite,
        _ => false,
    };
    let may_be_infinite = match function {
        Exp | ExpMinusOne => x.high > 709.0,
        Sinh | Cosh => x.magnitude() > 709.0,
        Cot | Csc | Atanh | Asinh | Acosh => true,
        NaturalLog | BinaryLog | CommonLog => x.may_be_infinite || !x.is_nonzero(),
        Sqrt | HalfPower | Cbrt | Degrees | Radians => x.may_be_infinite,
        _ => false,
    };
    Facts { may_be_nan: x.may_be_nan || leaves_domain, may_be_infinite, ..x.mapped(low, high) }
}
