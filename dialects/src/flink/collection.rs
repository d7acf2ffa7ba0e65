//! Arrays, maps and structs on Flink.

use ir::Op::Collection;
use ir::op::CollectionOp::*;
use ir::op::Indexing::{FromOne, Ordinal};
use ir::op::{Comparison, LogicOp, Pairs, TextStyle};
use ir::{CastError, ExprRef, Result, Type};

use super::FLINK_2;
use crate::common::collection::{self as shared, *};
use crate::function::Param::{Any, Common, Integral};
use crate::function::Returns::{self, Arg, With};
use crate::function::{BOOLEAN, Call, Function, INT, Param, STRING};
use crate::spelling::{Spelling, recipe, refusal};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const ROWS: &[Function] = &[
    array_constructor("array[]").written("ARRAY[$0*]"),
    row("map[]", Map, &[Any], READ).repeats().never_null().read(map).written("MAP[$0*]"),
    row("row", Struct, &[Any], With(|call| Make(call.arena).numbered("EXPR$", 0, call.args.iter().map(|arg| arg.ty))))
        .repeats()
        .never_null()
        .written("ROW($0*)"),
    row("[]", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(lookup).written("$0[$1]"),
    row("[]", Element(Ordinal), &[ARRAY, Integral], ELEMENT).read(subscript).written("$0[$1]"),
    row("element", Element(Ordinal), &[ARRAY], ELEMENT).read(only_element),
    row("cardinality", Size { null_is_minus_one: false }, &[Any], COUNT).when(is_collection).total().read(size),
    row("=,<>", EqualParts, &[Common, Common], TRUTH).when(compares_specially).read(equality).written("$0 = $1"),
    row("in", EqualParts, &[Common, Common], TRUTH)
        .repeats()
        .when(compares_specially)
        .read(equality)
        .written("$0 IN ($1*)"),
    // Arrays
    row("array_contains", HasAlike, &[ARRAY, Any], TRUTH).read(contains),
    row("array_position", Position, &[ARRAY, Any], Returns::Is(Type::BigInt)).total().read(position),
    row("array_min", Min, &[ARRAY], ELEMENT),
    row("array_max", Max, &[ARRAY], ELEMENT),
    row("array_sort", Sort { nulls_are_smallest: true }, &[ARRAY, BOOLEAN, BOOLEAN], Arg(0))
        .requires(1)
        .total()
        .read(sort),
    row("array_reverse", Reverse, &[ARRAY], Arg(0)).total(),
    row("array_slice", Slice, &[ARRAY, INT, INT], Arg(0)).requires(2).total().read(slice),
    row("array_concat", Concat, &[ARRAY], Arg(0)).repeats().total().read(of_alike),
    row("array_append", Append, &[ARRAY, Any], Arg(0)).read(of_element),
    row("array_prepend", Prepend, &[ARRAY, Any], Arg(0)).read(of_element),
    row("array_remove", Remove, &[ARRAY, Any], Arg(0)).total().read(remove),
    row("array_distinct", Distinct, &[ARRAY], Arg(0)).total(),
    row("array_union", Union, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("array_intersect", Intersect, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("array_except", Except, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("array_join", Join, &[Param::Is(Type::Array(&Type::String)), STRING, STRING], Returns::Is(Type::String))
        .requires(2)
        .total(),
    // Maps
    row("map_keys", Keys, &[MAP], KEYS).total(),
    row("map_values", Values, &[MAP], VALUES).total(),
    row("map_entries", Entries, &[MAP], ENTRIES).total(),
    row("map_from_arrays", MapFromArrays, &[ARRAY, ARRAY], PAIRED).total(),
    row("map_union", MapConcat, &[MAP], Arg(0)).repeats().total().read(of_alike),
    row("str_to_map", PairsToMap(Pairs::Any), &[STRING, STRING, STRING], TEXT_MAP).requires(1).total().read(str_to_map),
];

const RECIPES: &[Spelling] = &[
    recipe(Collection(Size { null_is_minus_one: true }), "COALESCE(CARDINALITY($0), -1)")
        .when(|call| call.args[0].nullable),
    recipe(Collection(Size { null_is_minus_one: true }), "CARDINALITY($0)"),
    recipe(Collection(Size { null_is_minus_one: false }), "CARDINALITY($0)"),
    recipe(Collection(Min), "ARRAY_MIN($0)"),
    recipe(Collection(Max), "ARRAY_MAX($0)"),
    recipe(Collection(Sort { nulls_are_smallest: true }), "ARRAY_SORT($0*)"),
    recipe(Collection(Sort { nulls_are_smallest: false }), "ARRAY_SORT($0, TRUE, FALSE)"),
    recipe(Collection(Reverse), "ARRAY_REVERSE($0)"),
    recipe(Collection(Concat), "ARRAY_CONCAT($0*)"),
    recipe(Collection(Compact), "ARRAY_REMOVE($0, NULL)"),
    recipe(Collection(Distinct), "ARRAY_DISTINCT($0)"),
    recipe(Collection(Join), "ARRAY_JOIN($0*)"),
    recipe(Collection(Keys), "MAP_KEYS($0)"),
    recipe(Collection(Values), "MAP_VALUES($0)"),
    recipe(Collection(Entries), "MAP_ENTRIES($0)"),
    refusal(Collection(Sequence), "Flink cannot generate an array, so only a short constant one can be written out"),
    refusal(Collection(Zip), "Flink cannot build structs from the elements of arrays"),
    refusal(Collection(ZipWith), "Flink SQL has no lambdas, and cannot pair the elements of two arrays"),
    refusal(Collection(MapZipWith), "Flink SQL has no lambdas, and cannot pair the values of two maps"),
    refusal(Collection(Runs), "Flink cannot build arrays from the elements of an array"),
    refusal(Collection(HasRun), "Flink SQL has no lambdas, and cannot compare each part of an array"),
    refusal(Collection(Frequencies), "Flink SQL has no lambdas, and cannot count the elements of an array"),
    refusal(Collection(MultimapFromEntries), "Flink SQL has no lambdas, and cannot group the elements of an array"),
    refusal(Collection(Shuffle), "Flink cannot put an array in a random order"),
];

/// A cast from a collection.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
    if to != Type::String {
        return shared::cast(call, to, on_error);
    }
    let mut inner = call;
    inner.span = ir::Span::NONE;
    // Flink spells other values than integers in ways of its own.
    let texts = with_strings(Make(call.arena), call.ty(0), &|ty| !ty.is_integer());
    let value = if texts == call.ty(0) { call.args[0] } else { shared::cast(inner, texts, CastError::Raise)? };
    Ok(as_text(call, value, TextStyle::Parentheses))
}

fn subscript(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (base, index) = (call.args[0], call.args[1].integer());
    if base.ty == Type::Unknown && index.is_some_and(|index| index > 0) {
        // This form is also that of a map's key.
        return Ok(call.finish_as(Element(FromOne), Type::Unknown));
    }
    let is_inside = index.is_some_and(|index| (1..=base.args.len() as i64).contains(&index));
    Ok(if base.is(Array) && !is_inside { never_missing(call, call.finish(), base.args) } else { call.finish() })
}

fn lookup(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (map, value) = (call.args[0], with_converted_key(call)?);
    let values: Vec<_> = map.args.iter().skip(1).step_by(2).copied().collect();
    Ok(if map.is(Map) { never_missing(call, value, &values) } else { value })
}

/// Flink gives a subscript the type of the collection's values, which may have no room for NULL.
fn never_missing<'a>(call: Call<'a>, value: ExprRef<'a>, values: &[ExprRef<'a>]) -> ExprRef<'a> {
    if values.iter().any(|value| value.nullable) {
        return value;
    }
    let value = call.arena.alloc(value.at(ir::Span::NONE));
    call.with_args(&[value]).finish_as(NeverMissing, value.ty)
}

/// It fails on more than one element.
fn only_element(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[call.args[0], call.arena.integer(1)]).finish())
}

/// Two rows that the query spells out compare field by field, and a NULL element equals nothing.
fn compares_specially(call: &Call<'_>) -> bool {
    call.args.iter().all(|arg| arg.is(Struct))
        || call.args.iter().any(|arg| matches!(arg.ty, Type::Array(_) | Type::Map(..)))
}

fn equality(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (make, value) = (Make(call.arena), call.args[0]);
    let is_full = |array: ExprRef<'_>| array.is(Array) && array.args.iter().all(|item| !item.nullable);
    let equal = |other| {
        let equal = make.compare(value, Comparison::Equal, other);
        match is_full(value) || is_full(other) {
            true => equal,
            false => make.choose(make.and([equal, make.holds_null(value)]), call.arena.boolean(false), equal),
        }
    };
    let result = match value.ty {
        Type::Struct(_) => inner(call, call.args),
        Type::Array(element) if !element.is_nested() => make.or(call.args[1..].iter().map(|other| equal(other))),
        _ => return Err(call.refuse("Flink compares maps and nested arrays partly by how they are stored")),
    };
    Ok(placed(&call, if call.is_named("<>") { make.total(LogicOp::Not, &[result], Type::Boolean) } else { result }))
}

fn contains(call: Call<'_>) -> Result<ExprRef<'_>> {
    let call = with_common_element(call)?;
    let (array, value) = (call.args[0], call.args[1]);
    let found = call.arena.alloc(call.node(HasAlike, Type::Boolean).nullable_if(array.nullable));
    // Flink 1.20 reads a NULL element of a column as zero or empty text.
    let may_be_blank = value.integer().map_or(value.string().is_none_or(str::is_empty), |value| value == 0);
    let blank = match value.ty {
        _ if call.since(FLINK_2) || !may_be_blank || array.is(Array) => return Ok(found),
        Type::String => call.arena.string(""),
        ty if ty.is_integer() => Make(call.arena).constant(0, ty),
        _ => return Ok(found),
    };
    let make = Make(call.arena);
    let misread = make.and([make.not_distinct(value, blank), make.holds_null(array)]);
    Ok(placed(&call, make.or([call.arena.alloc(found.at(ir::Span::NONE)), misread])))
}

fn position(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(Make(call.arena).resized(of_element(call)?, Type::Int))
}

/// `(array, ascending, nulls first)`.
fn sort(call: Call<'_>) -> Result<ExprRef<'_>> {
    let flags = call.args[1..].iter().map(|flag| flag.boolean()).collect::<Option<Vec<_>>>();
    let (ascending, nulls_first) = match flags.as_deref() {
        Some([] | [_]) => return Ok(call.finish()),
        Some(&[ascending, nulls_first]) => (ascending, nulls_first),
        _ => return Err(call.refuse("the order is not a constant")),
    };
    if ascending == nulls_first {
        return Ok(call.with_args(&call.args[..2]).finish());
    }
    let make = Make(call.arena);
    let sorted = make.same(Sort { nulls_are_smallest: false }, &call.args[..1]);
    Ok(placed(&call, if ascending { sorted } else { make.same(Reverse, &[sorted]) }))
}

/// `(array, first, last)`. A negative position counts from the end, and then 0 is 1, as is any lower `first`.
fn slice(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, make, array) = (call.arena, Make(call.arena), call.args[0]);
    let from_front = |position: ExprRef<'_>| position.integer().is_some_and(|position| position >= 0);
    let counted = |position| {
        let from_end = make.add(make.size(array), make.plus(position, 1));
        match position.integer() {
            Some(0..) => position,
            Some(_) => from_end,
            None => make.choose(make.compare(position, Comparison::Less, arena.integer(0)), from_end, position),
        }
    };
    let first = make.at_least(counted(call.args[1]), 1);
    let length = match call.args.get(2).filter(|last| last.integer() != Some(-1)) {
        None => make.at_least(make.size(array), 0),
        Some(&last) => {
            let is_zero = make.compare(counted(last), Comparison::Equal, arena.integer(0));
            let last = if from_front(last) {
                make.at_least(last, 1)
            } else {
                make.choose(is_zero, arena.integer(1), counted(last))
            };
            make.at_least(make.plus(make.subtract(last, first), 1), 0)
        }
    };
    Ok(placed(&call, make.unless_null(&call.args[1..], inner(call, &[array, first, length]))))
}

/// NULL removes the NULLs.
fn remove(call: Call<'_>) -> Result<ExprRef<'_>> {
    let call = with_common_element(call)?;
    let (make, value) = (Make(call.arena), call.args[1]);
    let compact = make.same(Compact, &call.args[..1]);
    Ok(match value.nullable {
        false => call.finish(),
        true if value.is_null() => placed(&call, compact),
        true => placed(&call, make.choose(make.is_null(value), compact, inner(call, call.args))),
    })
}

fn str_to_map(call: Call<'_>) -> Result<ExprRef<'_>> {
    match *call.args {
        [text] => Ok(call.with_args(&[text, call.arena.string(","), call.arena.string("=")]).finish()),
        [_, _] => Err(call.mismatch()),
        _ => Ok(call.finish()),
    }
}
