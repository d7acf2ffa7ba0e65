//! What `array_contains` and `sort_array` can tell of an array. The first is never NULL, and the second puts NULL first.

use dialects::common::collection::parameters;
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::LogicOp;
use ir::{Assumption, ExprKind, ExprRef, Op, Result, Type};

use super::exact;
use super::listed::fields_of;
use crate::decompose::collection::is_only_tested;
use crate::decompose::collection::known::may_hold_null;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (make, Some(&array)) = (cx.make(), call.args.first()) else { return Ok(None) };
    let needs_full = |cx: &Lowering<'a>, reason| match may_hold_null(cx, array) {
        true => Err(cx.refuse(call, reason).unless(Assumption::NoNullElements)),
        false => Ok(()),
    };
    let simpler = match op {
        Has => return has(cx, array, call.args[1]).map(Some),
        Contains => three_valued(cx, call, make.never_null(Has, call.args, Type::Boolean), array, call.args),
        ContainsKey => {
            let found = make.never_null(Has, &[keys(cx, array), call.args[1]], Type::Boolean);
            if is_only_tested(cx, call) { found } else { make.unless_null(call.args, found) }
        }
        Max => greatest(cx, array),
        Min | MinOfAll => {
            if op == Min {
                needs_full(cx, "it finds the least element by sorting, which puts NULL first")?;
            }
            make.at(sorted(cx, array), cx.arena.integer(0))
        }
        Sort { nulls_are_smallest } => {
            if call.args.get(1).is_some_and(|ascending| ascending.boolean() != Some(true)) {
                return descending(cx, call).map(Some);
            }
            if !nulls_are_smallest {
                needs_full(cx, "`sort_array` puts NULL first")?;
            }
            let array = cx.expr(array)?;
            return Ok(Some(cx.function("sort_array", &[array])));
        }
        SortBy => return by_fields(cx, call),
        Exists | ForAll => match any(cx, call, call.args[1].args[0], op == Exists) {
            Some(found) if op == Exists => found,
            Some(found) => make.not(found),
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    cx.expr(simpler).map(Some)
}

fn keys<'a>(cx: &Lowering<'a>, map: ExprRef<'a>) -> ExprRef<'a> {
    cx.make().never_null(KeysOrNone, &[map], cx.make().keys(map).ty)
}

fn sorted<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> ExprRef<'a> {
    cx.make().same(Sort { nulls_are_smallest: true }, &[array])
}

fn greatest<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> ExprRef<'a> {
    let make = cx.make();
    make.at(sorted(cx, array), make.plus(cx.length(array), -1))
}

/// NULL for a NULL array.
fn holds_null<'a>(cx: &Lowering<'a>, array: ExprRef<'a>) -> ExprRef<'a> {
    let (make, zero) = (cx.make(), cx.arena.integer(0));
    make.and([make.compare(make.size(array), Greater, zero), make.is_null(make.at(sorted(cx, array), zero))])
}

/// Makes `found` NULL where it is false and one of `inputs` is NULL or the array holds a NULL.
fn three_valued<'a>(
    cx: &Lowering<'a>,
    call: ExprRef<'a>,
    found: ExprRef<'a>,
    array: ExprRef<'a>,
    inputs: &[ExprRef<'a>],
) -> ExprRef<'a> {
    let (arena, make) = (cx.arena, cx.make());
    if is_only_tested(cx, call) && !call.is(ForAll) {
        return found;
    }
    if !may_hold_null(cx, array) {
        return make.unless_null(inputs, found);
    }
    let others: Vec<_> = inputs.iter().copied().filter(|input| !std::ptr::eq(*input, array)).collect();
    let (zero, least) = (arena.integer(0), make.at(sorted(cx, array), arena.integer(0)));
    let is_full = make.or([make.compare(cx.length(array), Equal, zero), make.is_not_null(least)]);
    let is_certain = make.and([make.are_known(&others), is_full]);
    arena.case(&[found, arena.boolean(true), is_certain, arena.boolean(false)])
}

/// The value must have just the type of the elements.
fn has<'a>(cx: &mut Lowering<'a>, array: ExprRef<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, narrow) = (cx.make(), array.uncoerced());
    if let Type::Array(&ty) = narrow.ty
        && ty.is_integer()
        && value.ty.integer_bits() > ty.integer_bits()
    {
        let narrowed = cx.arena.coerce(value, ty, ir::CastError::Null);
        return cx.expr(make.never_null(Has, &[narrow, narrowed], Type::Boolean));
    }
    let array = if array.is(Keys) && cx.may_open(array) { keys(cx, array.args[0]) } else { array };
    let args = [cx.expr(array)?, exact(cx, value)?];
    Ok(cx.function("array_contains", &args))
}

/// The `OR` over the elements of a condition, or with `truth` false of its negation.
fn any<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, test: ExprRef<'a>, truth: bool) -> Option<ExprRef<'a>> {
    let (arena, make, lambda) = (cx.arena, cx.make(), call.args[1]);
    let Some(Op::Logic(op)) = test.op() else { return None };
    match (op, truth) {
        (LogicOp::Not, _) => return ir::deeper(|| any(cx, call, test.args[0], !truth)),
        (LogicOp::Or, true) | (LogicOp::And, false) => {
            let each = test.args.iter().map(|test| ir::deeper(|| any(cx, call, test, truth)));
            return Some(make.or(each.collect::<Option<Vec<_>>>()?));
        }
        _ => {}
    }
    let (subject, values) = test.args.split_first()?;
    let array = fields_of(cx, call.args[0], lambda, subject)?;
    let reads_element =
        |value: ExprRef<'a>| value.any(|node| parameters(lambda).iter().any(|own| Some(own.id) == node.column_id()));
    if values.iter().any(|value| value.nullable || reads_element(value)) {
        return None;
    }
    let has = |value: &ExprRef<'a>| make.never_null(Has, &[array, value], Type::Boolean);
    let found = match (op, truth) {
        (LogicOp::IsNull, true) | (LogicOp::IsNotNull, false) => return Some(holds_null(cx, array)),
        (LogicOp::IsNotNull, true) | (LogicOp::IsNull, false) => {
            return Some(make.unless_null(&[array], make.is_not_null(greatest(cx, array))));
        }
        (LogicOp::In | LogicOp::Compare(Equal), true) | (LogicOp::Compare(NotEqual), false) => {
            make.or(values.iter().map(has))
        }
        (LogicOp::Compare(comparison), _) => {
            let (extreme, comparison) = match (comparison, truth) {
                (Greater, true) | (LessOrEqual, false) => (greatest(cx, array), Greater),
                (GreaterOrEqual, true) | (Less, false) => (greatest(cx, array), GreaterOrEqual),
                _ if may_hold_null(cx, array) => return None,
                (Less, true) | (GreaterOrEqual, false) => (make.at(sorted(cx, array), arena.integer(0)), Less),
                (LessOrEqual, true) | (Greater, false) => (make.at(sorted(cx, array), arena.integer(0)), LessOrEqual),
                _ => return None,
            };
            make.or_else(make.compare(extreme, comparison, values[0]), arena.boolean(false))
        }
        _ => return None,
    };
    Some(three_valued(cx, call, found, array, &[array]))
}

fn sort_array_by<'a>(
    cx: &mut Lowering<'a>,
    array: ExprRef<'a>,
    names: impl Iterator<Item = &'a str>,
    direction: &'a str,
) -> Result<Sql<'a>> {
    let array = cx.expr(array)?;
    let args = [array].into_iter().chain(names.chain([direction]).map(|word| cx.escaped_string(word)));
    Ok(cx.function("sort_array_by", cx.arena.collect(args)))
}

fn descending<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let array = call.args[0];
    match array.ty {
        Type::Array(Type::Struct(fields)) if call.args[1].boolean().is_some() && !may_hold_null(cx, array) => {
            sort_array_by(cx, array, fields.iter().map(|field| field.name.text), "DESC")
        }
        _ => Err(cx.refuse(call, "`sort_array` sorts only upwards")),
    }
}

/// A comparator that is the [`Order`] of some fields.
fn by_fields<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (lambda, order) = (call.args[1], call.args[1].args[0]);
    let Some(key) = order.args.first().filter(|key| order.is(Order) && key.is(Struct)) else { return Ok(None) };
    let name = |field: &ExprRef<'a>| if let ExprKind::Field(name) = field.kind { Some(name.text) } else { None };
    let is_ascending = key.args.first().is_some_and(|field| fields_of(cx, call.args[0], lambda, field).is_some());
    sort_array_by(cx, call.args[0], key.args.iter().filter_map(name), if is_ascending { "ASC" } else { "DESC" })
        .map(Some)
}
