//! Spark's functions of arrays, maps and structs.

use ir::op::CollectionOp::*;
use ir::op::Indexing::{FromOne, FromZero};
use ir::op::{LogicOp, TextStyle};
use ir::{ExprKind, ExprRef, Field, Literal, Name, OnError, Op, Result, Span, Type};

use super::coercion::wider;
use super::{SPARK_3_0, SPARK_3_1, SPARK_3_3, SPARK_3_4, SPARK_3_5};
use crate::Legacy;
use crate::common::collection::{self as shared, *};
use crate::function::Param::{Any, Common, Integral, Lambda};
use crate::function::Returns::{Arg, With};
use crate::function::{BOOLEAN, Call, Function, INT, Param, Returns, STRING};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const SUBSCRIPT: Function = row("[]", Element(FromZero), &[ARRAY, Integral], ELEMENT).written("$0[$1]");
const ELEMENT_AT: Function = row("element_at", Element(FromOne), &[ARRAY, Any], ELEMENT).read(element_at);
const KEYED: Function =
    row("[]", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(with_converted_key).written("$0[$1]");
const VALUE_AT: Function = row("element_at", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(with_key);

const ROWS: &[Function] = &[
    array_constructor("array").requires(0).read(array),
    row("map", Map, &[Any], READ).requires(0).repeats().never_null().read(map),
    NAMED_STRUCT,
    // Subscripts and sizes. In ANSI mode, a missing key failed from 3.1 to 3.3.
    KEYED.before(SPARK_3_1),
    KEYED.since(SPARK_3_1).before(SPARK_3_4).ansi(),
    KEYED.since(SPARK_3_4),
    VALUE_AT.before(SPARK_3_1),
    VALUE_AT.since(SPARK_3_1).before(SPARK_3_4).ansi(),
    VALUE_AT.since(SPARK_3_4),
    row("try_element_at", Lookup, &[MAP, Any], VALUE).since(SPARK_3_3).when(is_lookup).read(with_key),
    SUBSCRIPT.before(SPARK_3_1),
    SUBSCRIPT.since(SPARK_3_1).ansi(),
    row("get", Element(FromZero), &[ARRAY, INT], ELEMENT).since(SPARK_3_4),
    ELEMENT_AT.before(SPARK_3_1),
    ELEMENT_AT.since(SPARK_3_1).ansi(),
    row("try_element_at", Element(FromOne), &[ARRAY, Any], ELEMENT).since(SPARK_3_3).read(element_at),
    row("size,cardinality", Size { null_is_minus_one: true }, &[Any], COUNT)
        .when(|call| is_collection(call) && call.settings().size_of_null_is_minus_one && !call.settings().ansi)
        .never_null()
        .read(size),
    row("size,cardinality", Size { null_is_minus_one: false }, &[Any], COUNT).when(is_collection).total().read(size),
    row("array_size", Size { null_is_minus_one: false }, &[ARRAY], COUNT).since(SPARK_3_3).total(),
    // Arrays
    row("array_contains", Contains, &[ARRAY, Any], TRUTH).read(with_element),
    row("array_position", Position, &[ARRAY, Any], Returns::Is(Type::BigInt)).total().read(with_element),
    row("arrays_overlap", Overlap, &[ARRAY, ARRAY], TRUTH).read(alike),
    row("array_min", Min, &[ARRAY], ELEMENT),
    row("array_max", Max, &[ARRAY], ELEMENT),
    row("sort_array", Sort { nulls_are_smallest: true }, &[ARRAY, BOOLEAN], Arg(0)).requires(1).total(),
    row("array_sort", Sort { nulls_are_smallest: false }, &[ARRAY], Arg(0)).total(),
    row("array_sort", SortBy, &[ARRAY, Lambda], Arg(0)).since(SPARK_3_0).lambda(two_elements),
    row("reverse", Reverse, &[ARRAY], Arg(0)).when(has_array).total(),
    row("slice", Slice, &[ARRAY, INT, INT], Arg(0)).total(),
    row("concat,||", Concat, &[Common], COMMON).when(has_array).repeats().total(),
    row("flatten", Flatten, &[ARRAY], ELEMENT),
    row("array_append", Append, &[ARRAY, Any], Arg(0)).since(SPARK_3_4).read(with_element),
    row("array_prepend", Prepend, &[ARRAY, Any], Arg(0)).since(SPARK_3_5).read(with_element),
    row("array_insert", Insert, &[ARRAY, INT, Any], Arg(0)).since(SPARK_3_4).read(insert),
    row("array_remove", Remove, &[ARRAY, Any], Arg(0)).total().read(with_element),
    row("array_compact", Compact, &[ARRAY], Arg(0)).since(SPARK_3_4).total(),
    row("array_distinct", Distinct, &[ARRAY], Arg(0)).total(),
    row("array_union", Union, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_intersect", Intersect, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_except", Except, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_repeat", Repeat, &[Any, INT], ARRAY_OF_FIRST).total(),
    row("sequence", Sequence, &[Common, Common, Any], ARRAY_OF_FIRST).requires(2).total().read(sequence),
    row("arrays_zip", Zip, &[ARRAY], With(zipped)).requires(0).repeats().total(),
    row("array_join", Join, &[Param::Is(Type::Array(&Type::String)), STRING, STRING], Returns::Is(Type::String))
        .requires(2)
        .total(),
    row("shuffle", Shuffle, &[ARRAY], Arg(0)).total(),
    // Maps
    row("map_keys", Keys, &[MAP], KEYS).total(),
    row("map_values", Values, &[MAP], VALUES).total(),
    row("map_entries", Entries, &[MAP], ENTRIES).since(SPARK_3_0).total(),
    row("map_contains_key", ContainsKey, &[MAP, Any], TRUTH).since(SPARK_3_3).total().read(with_key),
    row("map_from_arrays", MapFromArrays, &[ARRAY, ARRAY], PAIRED).total().read(builds_map),
    row("map_from_entries", MapFromEntries, &[ARRAY], FROM_ENTRIES).read(builds_map),
    row("map_concat", MapConcat, &[Common], With(merged)).requires(0).repeats().total().read(builds_map),
    row("str_to_map", TextToMap, &[STRING, STRING, STRING], TEXT_MAP).requires(1).total().read(builds_map),
    // Higher-order functions
    row("transform", Transform, &[ARRAY, Lambda], ARRAY_OF_LAST).lambda(element_and_index),
    row("filter", Filter, &[ARRAY, Lambda], Arg(0)).before(SPARK_3_0).when(has_one_parameter).lambda(element_and_index),
    row("filter", Filter, &[ARRAY, Lambda], Arg(0)).since(SPARK_3_0).lambda(element_and_index),
    row("exists", Exists, &[ARRAY, Lambda], TRUTH).lambda(elements).read(exists),
    row("forall", ForAll, &[ARRAY, Lambda], TRUTH).since(SPARK_3_0).lambda(elements),
    reduce("aggregate"),
    reduce("reduce").since(SPARK_3_4),
    row("zip_with", ZipWith, &[ARRAY, ARRAY, Lambda], ARRAY_OF_LAST).lambda(elements),
    row("map_filter", MapFilter, &[MAP, Lambda], Arg(0)).since(SPARK_3_0).lambda(key_and_values),
    row("transform_keys", TransformKeys, &[MAP, Lambda], WITH_NEW_KEYS)
        .since(SPARK_3_0)
        .lambda(key_and_values)
        .read(builds_map),
    row("transform_values", TransformValues, &[MAP, Lambda], WITH_NEW_VALUES).since(SPARK_3_0).lambda(key_and_values),
    row("map_zip_with", MapZipWith, &[MAP, MAP, Lambda], WITH_NEW_VALUES).since(SPARK_3_0).lambda(key_and_values),
];

const fn reduce(name: &'static str) -> Function {
    row(name, Reduce, &[ARRAY, Any, Lambda, Lambda], With(|call| call.args.get(3).map_or(call.ty(1), |end| end.ty)))
        .requires(3)
        .lambda(|before, _| match before {
            [array, start] => Some(vec![start.ty, element(array.ty)]),
            _ => Some(vec![before.get(1)?.ty]),
        })
}

/// The cast of a collection to a string, where it is spelled as it was before 3.1.
pub fn as_text<'a>(call: Call<'a>, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let differs = value.ty.is_nested() && call.dialect.keeps(Legacy::BracketedText);
    differs.then(|| shared::as_text(call, value, TextStyle::Brackets))
}

/// The common type where text does not count as common to others.
fn widest<'a>(call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Result<Type<'a>> {
    // Before 3.0, a decimal goes only with itself and with an integer that it holds.
    let fits = |ty: Type<'_>| {
        let is_open =
            |other: Type<'_>| other == ty || other.is_integer() || matches!(other, Type::Null | Type::Unknown);
        call.since(SPARK_3_0)
            || !(a.is_decimal() || b.is_decimal())
            || ([a, b].contains(&ty) && is_open(a) && is_open(b))
    };
    wider(call.arena, call.settings(), a, b, false).filter(|&ty| fits(ty)).ok_or_else(|| call.mismatch())
}

fn is_empty_of_text(call: &Call<'_>) -> bool {
    call.args.is_empty() && call.dialect.keeps(Legacy::EmptyCollectionsHoldText)
}

fn array(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(if is_empty_of_text(&call) { call.finish_as(Array, Type::Array(&Type::String)) } else { call.finish() })
}

fn map(call: Call<'_>) -> Result<ExprRef<'_>> {
    if is_empty_of_text(&call) {
        return Ok(call.finish_as(Map, Type::Map(&Type::String, &Type::String)));
    }
    let map = shared::map(call)?;
    Ok(match map.args.as_chunks().0 {
        [] | [_] => map,
        pairs => with_key_policy(&call, map, !has_distinct_keys(pairs)),
    })
}

fn builds_map(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_key_policy(&call, call.finish(), true))
}

fn with_key_policy<'a>(call: &Call<'a>, map: ExprRef<'a>, may_repeat: bool) -> ExprRef<'a> {
    let make = Make(call.arena);
    if call.since(SPARK_3_0) && call.settings().last_map_key_wins {
        return map;
    }
    let map = make.on_error(map, OnError::Raise);
    if call.since(SPARK_3_0) || !may_repeat {
        return map;
    }
    placed(call, make.same(WithRepeatedKeys, &[call.arena.alloc(map.at(Span::NONE))]))
}

fn with_key(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(shared::with_key(call, widest(&call, entry(call.ty(0))[0], call.ty(1))?).finish())
}

fn element_at(call: Call<'_>) -> Result<ExprRef<'_>> {
    let index = match (call.ty(0), call.ty(1)) {
        (Type::Unknown, _) => call.args[1],
        (_, Type::BigInt) => return Err(call.mismatch()),
        _ => call.coerce(call.args[1], Type::Int),
    };
    Ok(call.with_args(&[call.args[0], index]).finish())
}

fn with_element(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = widest(&call, element(call.ty(0)), call.ty(call.args.len() - 1))?;
    Ok(shared::with_element(call, ty).finish())
}

fn alike(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = widest(&call, call.ty(0), call.ty(1))?;
    Ok(if ty.has_unknown() { call } else { call.coerce_all(ty) }.finish())
}

fn insert(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (make, position) = (Make(call.arena), call.args[1]);
    let position = match position.integer() {
        _ if !call.dialect.keeps(Legacy::InsertsBeforeLast) => position,
        Some(0..) => position,
        Some(_) => make.plus(position, -1),
        None => {
            let is_negative = make.compare(position, ir::op::Comparison::Less, call.arena.integer(0));
            make.choose(is_negative, make.plus(position, -1), position)
        }
    };
    with_element(call.with_args(&[call.args[0], position, call.args[2]]))
}

fn sequence(call: Call<'_>) -> Result<ExprRef<'_>> {
    if !call.since(SPARK_3_0) && may_stick_to_month_end(call.args) {
        return Err(call.refuse("before 3.0, steps of months from a month's last day stay on last days"));
    }
    let are_integers = call.args.iter().all(|arg| arg.ty.is_integer());
    Ok(if are_integers { call.coerce_all(common(&call, call.args)) } else { call }.finish())
}

/// Whether a sequence takes steps of months from what may be the last day of one.
pub fn may_stick_to_month_end(args: &[ExprRef<'_>]) -> bool {
    let counts_months = |step: &ExprRef<'_>| match (step.literal(), step.ty) {
        (Some(Literal::Interval(step)), _) => step.months != 0,
        (_, Type::Interval(unit, _)) => unit.counts_months(),
        (_, ty) => ty == Type::CalendarInterval,
    };
    let day = match (args[0].literal(), args[0].kind) {
        (Some(Literal::Date(date)), _) => Some(date.day()),
        (Some(Literal::Timestamp(time)), _) => Some(time.day()),
        (_, ExprKind::Cast { .. }) => args[0].args[0].string().and_then(|text| text.get(8..10)?.parse().ok()),
        _ => None,
    };
    args.get(2).is_some_and(counts_months) && day.is_none_or(|day| day >= 28)
}

fn exists(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (lambda, condition) = (call.args[1], call.args[1].args[0]);
    if !call.dialect.keeps(Legacy::TwoValuedExists) || !condition.nullable {
        return Ok(call.finish());
    }
    let is_true = Make(call.arena).never_null(Op::Logic(LogicOp::Is(true)), &[condition], Type::Boolean);
    Ok(call.with_args(&[call.args[0], with_body(&call, lambda, is_true)]).finish())
}

/// A field is named after its array's column or field, or else after its position.
fn zipped<'a>(call: &Call<'a>) -> Type<'a> {
    let field = |(position, array): (usize, &ExprRef<'a>)| {
        let name = match array.kind {
            ExprKind::Column(column) => column.name,
            ExprKind::Field(name) => name,
            _ => Name::new(call.arena.format(format_args!("{position}"))),
        };
        Field { name, ty: element(array.ty) }
    };
    array_of(call, Type::Struct(call.arena.collect(call.args.iter().enumerate().map(field))))
}

fn merged<'a>(call: &Call<'a>) -> Type<'a> {
    if call.args.is_empty() { Type::Map(&Type::String, &Type::String) } else { common(call, call.args) }
}

fn has_one_parameter(call: &Call<'_>) -> bool {
    parameters(call.args[1]).len() == 1
}

fn element_and_index<'a>(before: &[ExprRef<'a>], count: usize) -> Option<Vec<Type<'a>>> {
    Some([element(before.first()?.ty), Type::Int].get(..count)?.to_vec())
}
