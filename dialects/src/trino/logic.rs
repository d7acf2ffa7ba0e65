//! Logic, comparison and the handling of NULL on Trino.

use ir::op::CollectionOp::{Element, Runs, Sequence, Slice};
use ir::op::LogicOp::*;
use ir::op::{CollectionOp, NumberOp, TextOp};
use ir::{CastError, ExprKind, ExprRef, OnError, Op, Result, Traits, Type};

use crate::function::Param::Any;
use crate::function::{BOOLEAN, Call, Function, INT, Returns, STRING, Tables, function};
use crate::logic::*;
use crate::spelling::SpellingTables;
use crate::{own, stripped};

pub const FUNCTIONS: Tables = &[STANDARD, comparisons!(compare_unordered), ROWS];
pub const SPELLINGS: SpellingTables = &[];

const ROWS: &[Function] = &[
    BETWEEN.read(read_between),
    IN.read(in_unordered),
    NULL_IF.read(null_if_unordered),
    DISTINCT,
    NOT_DISTINCT,
    own!("trino", "=,<>,!=,<,<=,>,>=,in,between,is distinct from,is not distinct from", &[Any], Returns::Arg(0), "")
        .repeats()
        .when(|call| call.args.iter().any(|arg| matches!(arg.ty, Type::Char(_))))
        .read(compare_chars),
    IF,
    function("if", Op::Logic(If), &[BOOLEAN, Any], Returns::Arg(1))
        .read(|call| call.delegate("if", &[call.args[0], call.args[1], call.arena.null(Type::Null)])),
    function("fail", Op::Logic(Fail), &[STRING], Returns::Is(Type::Null)).on_error(OnError::Raise),
    function("fail", Op::Logic(Fail), &[INT, STRING], Returns::Is(Type::Null))
        .read(|call| call.delegate("fail", &call.args[1..])),
    own!("trino", "try", &[Any], Returns::Arg(0), "no other engine catches an error from deep inside an expression")
        .read(|call| Ok(or_null(&call, call.args[0]).unwrap_or_else(|| call.finish()))),
    own!("trino", "typeof", &[Any], Returns::Is(Type::String), "it spells Trino's own types, with their lengths")
        .never_null()
        .read(type_of),
];

/// Beside a `CHAR`, spaces at the end of text do not count.
fn compare_chars(call: Call<'_>) -> Result<ExprRef<'_>> {
    let args = call.args.iter().map(|arg| if arg.is_null() { arg } else { stripped(&call, arg) });
    call.with_args(call.arena.collect(args)).resolve()
}

/// `value` with NULL for each error, or `None` if the NULL of a failing part would not make the whole NULL.
fn or_null<'a>(call: &Call<'a>, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
    // The arguments of an aggregate, a subquery and an alias are computed outside `try`.
    if value.via.is_some()
        || !matches!(
            value.kind,
            ExprKind::Call { .. }
                | ExprKind::Cast { .. }
                | ExprKind::Case { .. }
                | ExprKind::Field(_)
                | ExprKind::Lambda(_)
        )
    {
        return Some(value);
    }
    let mut args = call.arena.list(value.args.len());
    for (position, &arg) in value.args.iter().enumerate() {
        let caught = ir::deeper(|| or_null(call, arg))?;
        if !std::ptr::eq(caught, arg) && !passes_null_on(value, position) {
            return None;
        }
        args.push(caught);
    }
    let kind = match value.kind {
        ExprKind::Cast { .. } if value.raises() && ir::cast_may_fail(args[0].ty, value.ty) => {
            if args[0].ty.is_temporal() || value.ty.is_temporal() {
                return call.semantics.convert(call.with_args(&args), value.ty, CastError::Null).ok();
            }
            ExprKind::Cast { implicit: false, on_error: CastError::Null }
        }
        ExprKind::Call { op: Op::Logic(Fail) | Op::Own(_), .. } => return None,
        // These fail on Trino for counts and positions that the operations take.
        ExprKind::Call { op: Op::Collection(Slice | Sequence | Runs | Element(_)), .. }
            if !value.raises() && args[1..].iter().any(|count| count.integer() <= Some(0)) =>
        {
            return None;
        }
        ExprKind::Call { op, spelling, .. } if value.raises() => {
            ExprKind::Call { op, spelling, on_error: OnError::Null }
        }
        _ if args.iter().zip(value.args).all(|(new, old)| std::ptr::eq(*new, *old)) => return Some(value),
        kind => kind,
    };
    Some(call.arena.alloc(value.rebuilt(kind, args.into_bump_slice()).nullable_if(true)))
}

/// Whether `value` is NULL if it computes this argument, and that is NULL.
fn passes_null_on(value: ExprRef<'_>, position: usize) -> bool {
    let is_last = position + 1 == value.args.len();
    match value.kind {
        ExprKind::Cast { .. } | ExprKind::Field(_) => true,
        ExprKind::Case { operand } => is_last || position > 0 && position % 2 != usize::from(operand),
        ExprKind::Call { op, .. } => match op {
            Op::Logic(If) => position > 0,
            Op::Logic(Coalesce) => is_last,
            Op::Logic(NullIf | Between | In) => position == 0,
            Op::Logic(op) => matches!(op, Not | Compare(_) | CompareUnordered(_) | Parse(_) | Spell(_) | Convert(_)),
            Op::Number(op) => !matches!(op, NumberOp::Greatest | NumberOp::Least | NumberOp::IsNan | NumberOp::IfNan),
            Op::Text(op) => !matches!(op, TextOp::Join | TextOp::Format | TextOp::Choose | TextOp::Mask),
            Op::Collection(op) => {
                position == 0 && !matches!(op, CollectionOp::Array | CollectionOp::Map | CollectionOp::Struct)
            }
            Op::Json(_) => position == 0 && value.args[0].ty != Type::Null,
            Op::Time(_) => true,
            Op::Aggregate(_) | Op::Own(_) => false,
        },
        _ => false,
    }
}

fn type_of(call: Call<'_>) -> Result<ExprRef<'_>> {
    let name = match call.ty(0) {
        // Leaving an aggregate out would change how many rows its block has.
        _ if call.args[0].traits.has(Traits::AGGREGATE) => return Ok(call.finish()),
        Type::Int => "integer",
        Type::Float => "real",
        Type::Null => "unknown",
        Type::Binary => "varbinary",
        ty if ty.is_numeric() || matches!(ty, Type::Boolean | Type::Date | Type::Json) => {
            call.arena.format(format_args!("{ty}"))
        }
        _ => return Ok(call.finish()),
    };
    Ok(call.arena.string(name))
}

/// On Presto, a bound that is NULL makes the result NULL.
fn read_between(call: Call<'_>) -> Result<ExprRef<'_>> {
    let inside = between_unordered(call)?;
    if call.since(super::TRINO) || !call.args[1..].iter().any(|bound| bound.nullable) {
        return Ok(inside);
    }
    if inside.is(ir::op::LogicOp::Between) {
        return Ok(call.with_args(inside.args).finish_as(ir::op::LogicOp::BetweenKnown, Type::Boolean));
    }
    let known = [call.part("is not null", &call.args[1..2])?, call.part("is not null", &call.args[2..])?];
    let inside = call.arena.alloc(inside.at(ir::Span::NONE));
    Ok(call.arena.alloc(call.arena.case(&[call.part("and", &known)?, inside]).at(call.span)))
}
