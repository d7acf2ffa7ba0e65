//! Operations on arrays in terms of others.

use dialects::common::collection::{element, parameters};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::{Indexing, LogicOp, NumberOp};
use ir::{ExprRef, Result, Type};

use super::is_only_tested;
use super::known::may_hold_null;
use crate::lower::Lowering;

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, make, Some(&array)) = (cx.arena, cx.make(), call.args.first()) else { return Ok(None) };
    let (item, second) = (element(array.ty), call.args.get(1).copied().unwrap_or(array));
    Ok(Some(match op {
        Element(indexing) if indexing != Indexing::FromZero => from_zero(cx, indexing, call)?,
        Size { null_is_minus_one: true } => make.or_else(make.size(array), arena.integer(-1)),
        Size { .. } => {
            let size = make.never_null(Size { null_is_minus_one: true }, call.args, Type::Int);
            if array.nullable { arena.call(LogicOp::NullIf, &[size, arena.integer(-1)], Type::Int) } else { size }
        }
        Has | HasAlike if is_only_tested(cx, call) && (op == Has || !second.nullable) => make.test(Contains, call.args),
        Has => make.or_else(make.test(Contains, call.args), arena.boolean(false)),
        HasAlike if second.is_null() => make.holds_null(array),
        HasAlike => {
            let found = make.unless_null(&[array], make.never_null(Has, call.args, Type::Boolean));
            let found = match cx.has_function(Position) {
                true => make.compare(
                    make.total(Position, call.args, Type::BigInt),
                    Greater,
                    arena.coerce(arena.integer(0), Type::BigInt, ir::CastError::Raise),
                ),
                false => found,
            };
            if second.nullable { make.choose(make.is_null(second), make.holds_null(array), found) } else { found }
        }
        HasRun => {
            let starts =
                make.valid(Sequence, &[arena.integer(1), make.plus(make.size(array), 1)], make.array_of(Type::Int));
            let is_there = cx.lambda_of("i", Type::Int, call, |start| {
                make.compare(make.same(Slice, &[array, start, make.size(second)]), Equal, second)
            });
            make.over(Exists, &[starts, is_there])
        }
        Runs => {
            let last = make.at_least(make.plus(make.subtract(make.size(array), second), 1), 1);
            let starts = make.valid(Sequence, &[arena.integer(1), last], make.array_of(Type::Int));
            let run = cx.lambda_of("i", Type::Int, call, |start| make.same(Slice, &[array, start, second]));
            make.unless_null(call.args, make.over(Transform, &[starts, run]))
        }
        MinOfAll | MaxOfAll => {
            if op == MaxOfAll && item.is_float() && cx.options.strict && !cx.assumes(ir::Assumption::FiniteFloats) {
                return Err(cx
                    .refuse(call, "it takes NaN for the greatest value")
                    .unless(ir::Assumption::FiniteFloats));
            }
            let is_full = if may_hold_null(cx, array) { make.not(make.holds_null(array)) } else { arena.boolean(true) };
            make.when(is_full, make.like(call, if op == MinOfAll { Min } else { Max }, call.args, call.ty))
        }
        IntersectLongerFirst => {
            let of = |args: &[ExprRef<'a>]| make.like(call, Intersect, args, call.ty);
            make.choose(make.compare(make.size(array), Less, make.size(second)), of(&[second, array]), of(call.args))
        }
        ExceptIfAny => {
            let is_empty = make.compare(make.size(second), Equal, arena.integer(0));
            make.choose(is_empty, array, make.like(call, Except, call.args, call.ty))
        }
        Except if cx.has_function(ExceptIfAny) => make.same(Distinct, &[make.same(ExceptIfAny, call.args)]),
        Intersect if cx.has_function(ExceptIfAny) => make.same(Except, &[array, make.same(ExceptIfAny, call.args)]),
        Append => make.same(Concat, &[array, make.array(&[second], call.ty)]),
        Prepend => make.same(Concat, &[make.array(&[second], call.ty), array]),
        Insert => insert(cx, call),
        Compact if !may_hold_null(cx, array) => array,
        Compact => make.over(Filter, &[array, cx.lambda_of("x", item, call, |item| make.is_not_null(item))]),
        ForAll => {
            let fails = make.lambda(parameters(second), make.not(second.args[0]));
            make.not(make.over(Exists, &[array, fails]))
        }
        Transform if let &[item, index] = parameters(second) => {
            let indexes = make.valid(Sequence, &[arena.integer(0), make.size(array)], make.array_of(Type::Int));
            let indexes = make.same(Slice, &[indexes, arena.integer(1), make.size(array)]);
            make.over(ZipWith, &[array, indexes, make.lambda(&[item, index], second.args[0])])
        }
        Filter if let pair @ &[item, _] = parameters(second) => {
            let kept = make.choose(second.args[0], make.alone(arena.reference(&item)), make.empty(call.ty));
            make.total(Flatten, &[make.over(Transform, &[array, make.lambda(pair, kept)])], call.ty)
        }
        _ => return Ok(None),
    }))
}

fn from_zero<'a>(cx: &Lowering<'a>, indexing: Indexing, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (make, array, index) = (cx.make(), call.args[0], call.args[1].unwidened());
    if array.ty == Type::Unknown {
        // Counted from 1, an index is written as a map's key is.
        if indexing == Indexing::Ordinal && call.raises() && cx.has_function(Element(Indexing::FromOne)) {
            return Ok(make.like(call, Element(Indexing::FromOne), call.args, call.ty));
        }
        return Err(cx.needs_type(array, "the target counts an array from 0, but a map's key stays as it is"));
    }
    let index = make.resized(index, Type::Int);
    let from_end = make.add(cx.length(array), index);
    let index = match index.integer() {
        _ if indexing == Indexing::Ordinal => make.plus(index, -1),
        Some(0..) => make.plus(index, -1),
        Some(_) => from_end,
        None => make.choose(make.compare(index, Less, cx.arena.integer(0)), from_end, make.plus(index, -1)),
    };
    Ok(make.like(call, Element(Indexing::FromZero), &[array, index], call.ty))
}

fn insert<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> ExprRef<'a> {
    let (arena, make) = (cx.arena, cx.make());
    let (array, position, value) = (call.args[0], call.args[1], make.array(&call.args[2..], call.ty));
    let size = make.size(array);
    let gap = |count| make.total(Repeat, &[arena.null(element(call.ty)), count], call.ty);
    let head = |count| make.same(Slice, &[array, arena.integer(1), count]);
    let tail = |start| make.same(Slice, &[array, start, size]);
    let before = make.plus(position, -1);
    let from_front = make.same(Concat, &[head(before), gap(make.subtract(before, size)), value, tail(position)]);
    let kept = make.add(size, make.plus(position, 1));
    let missing = make.valid(NumberOp::Negate, &[kept], Type::Int);
    let kept = make.at_least(kept, 0);
    let from_end = make.same(Concat, &[head(kept), value, gap(missing), tail(make.plus(kept, 1))]);
    match position.integer() {
        Some(1) => make.same(Concat, &[value, array]),
        Some(-1) => make.same(Concat, &[array, value]),
        Some(0..) => from_front,
        Some(_) => from_end,
        None => make.choose(make.compare(position, Less, arena.integer(0)), from_end, from_front),
    }
}
