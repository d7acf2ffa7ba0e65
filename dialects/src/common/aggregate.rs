//! What the engines' tables of aggregates and window functions share.

use ir::op::{AggregateOp, Comparison, LogicOp, NumberOp};
use ir::{Aggregate, Expr, ExprKind, ExprRef, Literal, Op, Result, SortKey, Span, Type};

use crate::function::{Call, Function, Param, Returns, function};

pub const fn row(names: &'static str, op: AggregateOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Aggregate(op), params, returns)
}

pub const SAME: Returns = Returns::Arg(0);
pub const COUNT: Returns = Returns::Is(Type::BigInt);
pub const PLACE: Returns = Returns::Is(Type::Int);
pub const REAL: Returns = Returns::Is(Type::Double);
pub const TRUTH: Returns = Returns::Is(Type::Boolean);
pub const TEXT: Returns = Returns::Is(Type::String);
pub const ARRAY: Returns = Returns::With(|call| Type::Array(call.arena.alloc(call.ty(0))));
pub const ESTIMATE: Returns = Returns::With(|call| for_each_fraction(call, call.ty(0)));
pub const FRACTIONS: Param = Param::OneOf(&[Type::Double, Type::Array(&Type::Double)]);
pub const BINS: &str = "each engine merges values into bins in a way of its own";

pub fn of_intervals(call: &Call<'_>) -> bool {
    matches!(call.ty(0), Type::Interval(..))
}

pub fn for_each_fraction<'a>(call: &Call<'a>, ty: Type<'a>) -> Type<'a> {
    if call.ty(1).element().is_some() { Type::Array(call.arena.alloc(ty)) } else { ty }
}

pub fn ordered_by_last(call: Call<'_>) -> Result<ExprRef<'_>> {
    let has_map = call.args.last().is_some_and(|key| key.ty.contains(&|ty| matches!(ty, Type::Map(..))));
    if has_map { Err(call.invalid("maps have no order")) } else { Ok(call.finish()) }
}

/// A rank goes by the window's keys, whatever the arguments are.
pub fn without_arguments(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[]).finish())
}

pub fn ntile(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args {
        [] => Ok(call.with_args(&[call.arena.integer(1)]).finish()),
        [buckets] if buckets.is_constant() && buckets.integer().is_none_or(|count| count > 0) => Ok(call.finish()),
        _ => Err(call.invalid("the number of buckets must be a positive constant")),
    }
}

pub fn offset(call: Call<'_>) -> Result<ExprRef<'_>> {
    match *call.args {
        [_, rows, ..] if !rows.is_constant() => Err(call.invalid("the offset must be a constant")),
        [value, _, default] if value.ty != Type::Unknown && !call.semantics.can_cast(default.ty, value.ty) => {
            Err(call.mismatch())
        }
        [value, rows, default] => Ok(call.with_args(&[value, rows, call.coerce(default, value.ty)]).finish()),
        _ => Ok(call.finish()),
    }
}

/// The type of a histogram whose bins have centres of this type.
pub fn bins<'a>(call: &Call<'a>, centre: Type<'a>) -> Type<'a> {
    let field = |name, ty| ir::Field { name: ir::Name::new(name), ty };
    Type::Array(call.arena.alloc(Type::Struct(call.arena.slice(&[field("x", centre), field("y", Type::Double)]))))
}

/// An aggregate with other clauses.
pub fn amended<'a>(call: &Call<'a>, value: ExprRef<'a>, amend: impl FnOnce(&mut Aggregate<'a>)) -> ExprRef<'a> {
    let Some(&(mut aggregate)) = value.aggregate() else { return value };
    amend(&mut aggregate);
    call.arena.alloc(value.rebuilt(ExprKind::Aggregate(call.arena.alloc(aggregate)), value.args))
}

pub fn skipping_nulls(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(amended(&call, call.finish(), |it| it.ignore_nulls = true))
}

/// `first(x, true)` is `first(x) IGNORE NULLS`.
pub fn with_null_flag(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args.get(1).map(|flag| flag.boolean()) {
        Some(None) => Err(call.invalid("the second argument must be `true` or `false`")),
        Some(Some(true)) => skipping_nulls(call.with_args(&call.args[..1])),
        _ => Ok(call.with_args(&call.args[..1]).finish()),
    }
}

/// A NULL separator is none.
pub fn joined(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.args {
        [text, separator] if separator.is_null() => Ok(call.with_args(&[text]).finish()),
        [_, separator] if !separator.is_constant() => Err(call.invalid("the separator must be a constant")),
        _ => Ok(call.finish()),
    }
}

/// The call with `WITHIN GROUP (ORDER BY key)`.
pub fn sorted_by<'a>(mut call: Call<'a>, value: ExprRef<'a>, descending: bool) -> Call<'a> {
    call.within_group = call.arena.slice(&[SortKey { value, descending, nulls_first: !descending, span: Span::NONE }]);
    call
}

/// `value` in the place of the call.
pub fn in_place<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.alloc(value.at(call.span))
}

/// The row's operation on doubles, as another type of number.
pub fn through_doubles<'a>(call: Call<'a>, ty: Type<'a>) -> ExprRef<'a> {
    let doubles = call.args.iter().map(|arg| call.arena.coerce(arg, Type::Double, ir::CastError::Lenient));
    let value = call.with_args(call.arena.collect(doubles)).finish_as(call.op(), Type::Double);
    call.arena.coerce(value, ty, ir::CastError::Lenient)
}

pub fn double<'a>(call: &Call<'a>, value: f64) -> ExprRef<'a> {
    call.arena.literal(Literal::Float(value), Type::Double)
}

pub fn compare<'a>(call: &Call<'a>, a: ExprRef<'a>, comparison: Comparison, b: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.call(LogicOp::Compare(comparison), &[a, b], Type::Boolean)
}

pub fn is_present<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    let test: Expr<'a> = *call.arena.call(LogicOp::IsNotNull, &[value], Type::Boolean);
    call.arena.alloc(test.nullable_if(false))
}

/// Arithmetic on doubles.
pub fn real<'a>(call: &Call<'a>, a: ExprRef<'a>, op: NumberOp, b: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.call(op, &[a, b], Type::Double)
}
