//! Spark's functions of arrays, maps and structs.

use ir::op::CollectionOp::{self, *};
use ir::op::Indexing::{FromOne, FromZero};
use ir::{Expr, ExprKind, ExprRef, Field, Name, OnError, Op, Result, Type};

use super::coercion::wider;
use crate::function::Param::{Any, Common, Integral, Lambda};
use crate::function::Returns::{Arg, With};
use crate::function::{BOOLEAN, Call, Function, INT, Param, Returns, STRING, function};

const ARRAY: Param = Param::Array;
const MAP: Param = Param::Map;
const TRUTH: Returns = Returns::Is(Type::Boolean);
const COUNT: Returns = Returns::Is(Type::Int);
const ELEMENT: Returns = With(|call| element(call.ty(0)));
const VALUE: Returns = With(|call| entry(call.ty(0))[1]);
/// For a row whose `read` gives the type.
const READ: Returns = Returns::Is(Type::Unknown);

const fn row(names: &'static str, op: CollectionOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Collection(op), params, returns)
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = &[
    row("array", Array, &[Common], With(|call| array_of(call, common(call, call.args.iter()))))
        .requires(0)
        .repeats()
        .never_null(),
    row("map", Map, &[Any], READ).requires(0).repeats().never_null().read(map),
    row("named_struct", Struct, &[Any], READ).requires(0).repeats().never_null().read(named_struct).unread(
        |arena, call| {
            let pair = |(field, &arg): (&Field<'_>, _)| [arena.string(arena.str(field.name.text)), arg];
            call.ty.fields().iter().zip(call.args).flat_map(pair).collect()
        },
    ),
    // Subscripts and sizes
    row("[]", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(subscript_of_map).written("$0[$1]"),
    row("[]", Element(FromZero), &[ARRAY, Integral], ELEMENT).ansi().written("$0[$1]"),
    row("get", Element(FromZero), &[ARRAY, INT], ELEMENT),
    row("element_at,try_element_at", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(with_key),
    row("element_at", Element(FromOne), &[ARRAY, Any], ELEMENT).ansi().read(element_at),
    row("try_element_at", Element(FromOne), &[ARRAY, Any], ELEMENT).read(element_at),
    row("size,cardinality", Size { null_is_minus_one: true }, &[Any], COUNT)
        .when(|call| call.settings().size_of_null_is_minus_one && !call.settings().ansi)
        .never_null()
        .read(size),
    row("size,cardinality", Size { null_is_minus_one: false }, &[Any], COUNT).total().read(size),
    row("array_size", Size { null_is_minus_one: false }, &[ARRAY], COUNT).total(),
    // Arrays
    row("array_contains", Contains, &[ARRAY, Any], TRUTH).read(with_element),
    row("array_position", Position, &[ARRAY, Any], Returns::Is(Type::BigInt)).total().read(with_element),
    row("arrays_overlap", Overlap, &[ARRAY, ARRAY], TRUTH).read(alike),
    row("array_min", Min, &[ARRAY], ELEMENT),
    row("array_max", Max, &[ARRAY], ELEMENT),
    row("sort_array", Sort { nulls_are_smallest: true }, &[ARRAY, BOOLEAN], Arg(0)).requires(1).total(),
    row("array_sort", Sort { nulls_are_smallest: false }, &[ARRAY], Arg(0)).total(),
    row("array_sort", SortBy, &[ARRAY, Lambda], Arg(0)).lambda(|before, _| Some(vec![element(before.first()?.ty); 2])),
    row("reverse", Reverse, &[ARRAY], Arg(0)).when(has_array).total(),
    row("slice", Slice, &[ARRAY, INT, INT], Arg(0)).total(),
    row("concat,||", Concat, &[Common], With(|call| common(call, call.args.iter()))).when(has_array).repeats().total(),
    row("flatten", Flatten, &[ARRAY], ELEMENT),
    row("array_append", Append, &[ARRAY, Any], Arg(0)).read(with_element),
    row("array_prepend", Prepend, &[ARRAY, Any], Arg(0)).read(with_element),
    row("array_insert", Insert, &[ARRAY, INT, Any], Arg(0)).read(with_element),
    row("array_remove", Remove, &[ARRAY, Any], Arg(0)).total().read(with_element),
    row("array_compact", Compact, &[ARRAY], Arg(0)).total(),
    row("array_distinct", Distinct, &[ARRAY], Arg(0)).total(),
    row("array_union", Union, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_intersect", Intersect, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_except", Except, &[ARRAY, ARRAY], Arg(0)).total().read(alike),
    row("array_repeat", Repeat, &[Any, INT], With(|call| array_of(call, call.ty(0)))).total(),
    row("sequence", Sequence, &[Common, Common, Any], With(|call| array_of(call, call.ty(0))))
        .requires(2)
        .total()
        .read(sequence),
    row("arrays_zip", Zip, &[ARRAY], With(zipped)).requires(0).repeats().total(),
    row("array_join", Join, &[Param::Is(Type::Array(&Type::String)), STRING, STRING], Returns::Is(Type::String))
        .requires(2)
        .total(),
    function("shuffle", Op::Own("spark.shuffle"), &[ARRAY], Arg(0)).total(),
    // Maps
    row("map_keys", Keys, &[MAP], With(|call| array_of(call, entry(call.ty(0))[0]))).total(),
    row("map_values", Values, &[MAP], With(|call| array_of(call, entry(call.ty(0))[1]))).total(),
    row("map_entries", Entries, &[MAP], With(entries)).total(),
    row("map_contains_key", ContainsKey, &[MAP, Any], TRUTH).total().read(with_key),
    row("map_from_arrays", MapFromArrays, &[ARRAY, ARRAY], With(paired)).total().read(builds_map),
    row("map_from_entries", MapFromEntries, &[ARRAY], With(from_entries)).read(builds_map),
    row("map_concat", MapConcat, &[Common], With(merged)).requires(0).repeats().total().read(builds_map),
    row("str_to_map", TextToMap, &[STRING, STRING, STRING], Returns::Is(Type::Map(&Type::String, &Type::String)))
        .requires(1)
        .total()
        .read(builds_map),
    // Higher-order functions
    row("transform", Transform, &[ARRAY, Lambda], With(|call| array_of(call, call.ty(1)))).lambda(element_and_index),
    row("filter", Filter, &[ARRAY, Lambda], Arg(0)).lambda(element_and_index),
    row("exists", Exists, &[ARRAY, Lambda], TRUTH).lambda(elements),
    row("forall", ForAll, &[ARRAY, Lambda], TRUTH).lambda(elements),
    row(
        "aggregate,reduce",
        Reduce,
        &[ARRAY, Any, Lambda, Lambda],
        With(|call| call.args.get(3).map_or(call.ty(1), |f| f.ty)),
    )
    .requires(3)
    .lambda(|before, _| match before {
        [array, start] => Some(vec![start.ty, element(array.ty)]),
        _ => Some(vec![before.get(1)?.ty]),
    }),
    row("zip_with", ZipWith, &[ARRAY, ARRAY, Lambda], With(|call| array_of(call, call.ty(2)))).lambda(elements),
    row("map_filter", MapFilter, &[MAP, Lambda], Arg(0)).lambda(key_and_values),
    row("transform_keys", TransformKeys, &[MAP, Lambda], With(|call| map_of(call, call.ty(1), entry(call.ty(0))[1])))
        .lambda(key_and_values)
        .read(builds_map),
    row("transform_values", TransformValues, &[MAP, Lambda], With(with_new_values)).lambda(key_and_values),
    row("map_zip_with", MapZipWith, &[MAP, MAP, Lambda], With(with_new_values)).lambda(key_and_values),
];

fn element(array: Type<'_>) -> Type<'_> {
    array.element().unwrap_or(if array == Type::Null { array } else { Type::Unknown })
}

/// The key's type and the value's.
fn entry(map: Type<'_>) -> [Type<'_>; 2] {
    if let Type::Map(key, value) = map { [*key, *value] } else { [Type::Unknown; 2] }
}

fn array_of<'a>(call: &Call<'a>, element: Type<'a>) -> Type<'a> {
    Type::Array(call.arena.alloc(element))
}

fn map_of<'a>(call: &Call<'a>, key: Type<'a>, value: Type<'a>) -> Type<'a> {
    Type::Map(call.arena.alloc(key), call.arena.alloc(value))
}

fn common<'a>(call: &Call<'a>, values: impl Iterator<Item = &'a ExprRef<'a>>) -> Type<'a> {
    call.common_type(values.map(|value| value.ty)).unwrap_or(Type::Unknown)
}

/// The common type where text does not count as common to others.
fn widest<'a>(call: &Call<'a>, a: Type<'a>, b: Type<'a>) -> Result<Type<'a>> {
    wider(call.arena, call.settings(), a, b, false).ok_or_else(|| call.mismatch())
}

/// An implicit cast, unless a part of the type is unknown.
fn coerce_if_known<'a>(call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    if ty.has_unknown() { value } else { call.coerce(value, ty) }
}

fn has_array(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.element().is_some())
}

/// Without a schema, only a map can have a subscript that is no integer.
fn is_lookup(call: &Call<'_>) -> bool {
    match call.ty(0) {
        Type::Unknown => !call.ty(1).is_integer() && call.ty(1) != Type::Unknown,
        base => matches!(base, Type::Map(..)),
    }
}

fn map(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (pairs, []) = call.args.as_chunks::<2>() else { return Err(call.mismatch()) };
    let side = |side: usize| call.common_type(pairs.iter().map(|pair| pair[side].ty)).ok_or_else(|| call.mismatch());
    let (key, value) = (side(0)?, side(1)?);
    let args = call.arena.collect(pairs.iter().flat_map(|&[k, v]| [call.coerce(k, key), call.coerce(v, value)]));
    let node = call.with_args(args).node(Map, map_of(&call, key, value));
    Ok(if pairs.len() > 1 { with_key_policy(&call, node) } else { call.arena.alloc(node) })
}

fn builds_map(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_key_policy(&call, call.node(call.op(), call.result_type())))
}

fn with_key_policy<'a>(call: &Call<'a>, node: Expr<'a>) -> ExprRef<'a> {
    let on_error = if call.settings().last_map_key_wins { OnError::Lenient } else { OnError::Raise };
    call.arena.alloc(Expr { kind: ExprKind::Call { op: call.op(), on_error, spelling: call.name.text }, ..node })
}

fn named_struct(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (pairs, []) = call.args.as_chunks::<2>() else { return Err(call.mismatch()) };
    let fields = call.arena.try_collect(pairs.iter().map(|[name, value]| {
        let name = name.string().ok_or_else(|| call.refuse("a field's name is not a plain string constant"))?;
        Ok(Field { name: Name::new(name), ty: value.ty })
    }))?;
    let values: Vec<_> = pairs.iter().map(|&[_, value]| value).collect();
    Ok(call.with_args(&values).finish_as(Struct, Type::Struct(fields)))
}

/// `map[key]` converts the key to the map's key type, even a narrower one.
fn subscript_of_map(call: Call<'_>) -> Result<ExprRef<'_>> {
    let key = entry(call.ty(0))[0];
    if key == Type::Null {
        return with_key(call);
    }
    Ok(call.with_args(&[call.args[0], call.coerce(call.args[1], key)]).finish())
}

fn with_key(call: Call<'_>) -> Result<ExprRef<'_>> {
    let [key, value] = entry(call.ty(0));
    let key = widest(&call, key, call.ty(1))?;
    let map = coerce_if_known(&call, call.args[0], map_of(&call, key, value));
    Ok(call.with_args(&[map, call.coerce(call.args[1], key)]).finish())
}

fn element_at(call: Call<'_>) -> Result<ExprRef<'_>> {
    let index = if call.ty(0) == Type::Unknown { call.args[1] } else { call.coerce(call.args[1], Type::Int) };
    Ok(call.with_args(&[call.args[0], index]).finish())
}

fn size(call: Call<'_>) -> Result<ExprRef<'_>> {
    match call.ty(0) {
        Type::Array(_) | Type::Map(..) | Type::Unknown => Ok(call.finish()),
        Type::Null => Ok(call.coerce_all(Type::Array(&Type::Null)).finish()),
        _ => Err(call.mismatch()),
    }
}

/// Gives the elements of the first argument and the last argument one type.
fn with_element(call: Call<'_>) -> Result<ExprRef<'_>> {
    let mut args = call.args.to_vec();
    let last = args.len() - 1;
    let ty = widest(&call, element(call.ty(0)), call.ty(last))?;
    args[0] = coerce_if_known(&call, args[0], array_of(&call, ty));
    args[last] = coerce_if_known(&call, args[last], ty);
    Ok(call.with_args(&args).finish())
}

fn alike(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = widest(&call, call.ty(0), call.ty(1))?;
    Ok(if ty.has_unknown() { call } else { call.coerce_all(ty) }.finish())
}

fn sequence(call: Call<'_>) -> Result<ExprRef<'_>> {
    let are_integers = call.args.iter().all(|arg| arg.ty.is_integer());
    Ok(if are_integers { call.coerce_all(common(&call, call.args.iter())) } else { call }.finish())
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

fn entries<'a>(call: &Call<'a>) -> Type<'a> {
    let field = |(name, ty)| Field { name: Name::new(name), ty };
    array_of(call, Type::Struct(call.arena.collect(["key", "value"].into_iter().zip(entry(call.ty(0))).map(field))))
}

fn paired<'a>(call: &Call<'a>) -> Type<'a> {
    map_of(call, element(call.ty(0)), element(call.ty(1)))
}

fn from_entries<'a>(call: &Call<'a>) -> Type<'a> {
    match element(call.ty(0)).fields() {
        [key, value] => map_of(call, key.ty, value.ty),
        _ => Type::Unknown,
    }
}

fn merged<'a>(call: &Call<'a>) -> Type<'a> {
    if call.args.is_empty() { Type::Map(&Type::String, &Type::String) } else { common(call, call.args.iter()) }
}

fn with_new_values<'a>(call: &Call<'a>) -> Type<'a> {
    map_of(call, entry(call.ty(0))[0], call.ty(call.args.len() - 1))
}

fn elements<'a>(arrays: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some(arrays.iter().map(|array| element(array.ty)).collect())
}

fn element_and_index<'a>(before: &[ExprRef<'a>], count: usize) -> Option<Vec<Type<'a>>> {
    Some([element(before.first()?.ty), Type::Int].get(..count)?.to_vec())
}

fn key_and_values<'a>(maps: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some([entry(maps.first()?.ty)[0]].into_iter().chain(maps.iter().map(|map| entry(map.ty)[1])).collect())
}
