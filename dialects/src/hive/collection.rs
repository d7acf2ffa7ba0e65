//! Arrays, maps and structs on Hive.

use ir::Op::Collection;
use ir::op::CollectionOp::*;
use ir::op::Indexing::FromZero;
use ir::op::{Comparison, Pairs};
use ir::{ExprRef, Result, Type};

use super::HIVE_4;
use crate::common::collection::{self as shared, *};
use crate::function::Param::{Any, Integral};
use crate::function::Returns::{self, Arg, With};
use crate::function::{Call, Function, INT, STRING};
use crate::own;
use crate::spelling::{Spelling, refusal};

pub const FUNCTIONS: crate::function::Tables = &[ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[REFUSALS];

const UNION_TYPE: &str = "only Hive has a union type";

const ROWS: &[Function] = &[
    array_constructor("array").requires(0).read(array),
    row("map", Map, &[Any], READ).requires(0).repeats().never_null().read(map),
    row("struct", Struct, &[Any], With(|call| Make(call.arena).numbered("col", 1, call.args.iter().map(|arg| arg.ty))))
        .repeats()
        .never_null(),
    NAMED_STRUCT,
    row("[]", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(with_converted_key).written("$0[$1]"),
    row("[]", Element(FromZero), &[ARRAY, Integral], ELEMENT).read(subscript).written("$0[$1]"),
    row("index", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(with_converted_key),
    row("index", Element(FromZero), &[ARRAY, Integral], ELEMENT).read(subscript),
    row("size", Size { null_is_minus_one: true }, &[Any], COUNT).when(is_collection).never_null().read(size),
    row("array_contains", Has, &[ARRAY, Any], TRUTH).never_null().read(of_element),
    row("sort_array", Sort { nulls_are_smallest: true }, &[ARRAY], Arg(0)).total(),
    row("sort_array_by", SortBy, &[ARRAY, STRING], Arg(0)).repeats().total().read(sort_by_fields),
    row("map_keys", KeysOrNone, &[MAP], KEYS).never_null(),
    row("map_values", ValuesOrNone, &[MAP], VALUES).never_null(),
    row("str_to_map", PairsToMap(Pairs::AnyOrNull), &[STRING, STRING, STRING], TEXT_MAP)
        .requires(1)
        .never_null()
        .read(str_to_map),
    own!("hive", "create_union", &[Any], Returns::Is(Type::Own("UNIONTYPE")), UNION_TYPE).repeats(),
    own!("hive", "extract_union", &[Any, INT], READ, UNION_TYPE).requires(1),
    own!("hive", "array_append", &[ARRAY, Any], Arg(0), NEW_IN_4_1).since(HIVE_4),
    own!("hive", "array_compact", &[ARRAY], Arg(0), NEW_IN_4_1).since(HIVE_4),
    own!("hive", "array_position", &[ARRAY, Any], Returns::Is(Type::Int), NEW_IN_4_1).since(HIVE_4),
    row("array_distinct", Distinct, &[ARRAY], Arg(0)).since(HIVE_4).total(),
    row("array_union", Union, &[ARRAY, ARRAY], Arg(0)).since(HIVE_4).total().read(of_alike),
    row("array_intersect", Intersect, &[ARRAY, ARRAY], Arg(0)).since(HIVE_4).total().read(of_alike),
    row("array_except", Except, &[ARRAY, ARRAY], Arg(0)).since(HIVE_4).total().read(of_alike),
    row("array_remove", Remove, &[ARRAY, Any], Arg(0)).since(HIVE_4).total().read(of_element),
    row("array_min", Min, &[ARRAY], ELEMENT).since(HIVE_4),
    row("array_max", Max, &[ARRAY], ELEMENT).since(HIVE_4),
    row("array_slice", Slice, &[ARRAY, INT, INT], Arg(0)).since(HIVE_4).total().read(slice),
    row("array_join", Join, &[ARRAY, STRING, STRING], Returns::Is(Type::String)).since(HIVE_4).requires(2).read(join),
];

const NEW_IN_4_1: &str = "it is new in Hive 4.1, and what it makes of each type and of NULL is not recorded";
const NO_LAMBDAS: &str = "Hive has no lambdas: write the elements out, or explode the array and aggregate again";
const NO_NEW_ARRAYS: &str = "Hive cannot build an array from the elements of others, unless it is exploded at once";
const NO_NEW_MAPS: &str = "Hive can build a map only from keys and values that the query lists";

/// Where the backend finds no other way.
const REFUSALS: &[Spelling] = &[
    refusal(Collection(Transform), NO_LAMBDAS),
    refusal(Collection(Filter), NO_LAMBDAS),
    refusal(Collection(Exists), NO_LAMBDAS),
    refusal(Collection(ForAll), NO_LAMBDAS),
    refusal(Collection(Reduce), NO_LAMBDAS),
    refusal(Collection(ZipWith), NO_LAMBDAS),
    refusal(Collection(SortBy), NO_LAMBDAS),
    refusal(Collection(MapFilter), NO_LAMBDAS),
    refusal(Collection(TransformKeys), NO_LAMBDAS),
    refusal(Collection(TransformValues), NO_LAMBDAS),
    refusal(Collection(MapZipWith), NO_LAMBDAS),
    refusal(Collection(Reverse), NO_NEW_ARRAYS),
    refusal(Collection(Shuffle), NO_NEW_ARRAYS),
    refusal(Collection(Slice), NO_NEW_ARRAYS),
    refusal(Collection(Concat), NO_NEW_ARRAYS),
    refusal(Collection(Flatten), NO_NEW_ARRAYS),
    refusal(Collection(Append), NO_NEW_ARRAYS),
    refusal(Collection(Prepend), NO_NEW_ARRAYS),
    refusal(Collection(Insert), NO_NEW_ARRAYS),
    refusal(Collection(Compact), NO_NEW_ARRAYS),
    refusal(Collection(Repeat), NO_NEW_ARRAYS),
    refusal(Collection(Zip), NO_NEW_ARRAYS),
    refusal(Collection(Runs), NO_NEW_ARRAYS),
    refusal(Collection(Entries), NO_NEW_ARRAYS),
    refusal(Collection(Sequence), "Hive cannot generate an array, unless it is short and constant or exploded at once"),
    refusal(Collection(Position), "Hive cannot tell where in an array a value is"),
    refusal(Collection(HasRun), "Hive cannot tell where in an array a value is"),
    refusal(Collection(Overlap), "Hive can search an array only for values that the query lists"),
    refusal(Collection(MapFromArrays), NO_NEW_MAPS),
    refusal(Collection(MapFromEntries), NO_NEW_MAPS),
    refusal(Collection(MultimapFromEntries), NO_NEW_MAPS),
    refusal(Collection(MapConcat), NO_NEW_MAPS),
    refusal(Collection(Frequencies), NO_NEW_MAPS),
];

/// What holds nothing but NULL is of strings.
fn or_text(ty: Type<'_>) -> Type<'_> {
    if ty == Type::Null { Type::String } else { ty }
}

fn array(call: Call<'_>) -> Result<ExprRef<'_>> {
    let ty = or_text(common(&call, call.args));
    Ok(call.coerce_all(ty).finish_as(Array, array_of(&call, ty)))
}

fn map(call: Call<'_>) -> Result<ExprRef<'_>> {
    let map = shared::map(call)?;
    let sides = entry(map.ty).map(or_text);
    let args = call.arena.collect(map.args.iter().zip(sides.iter().cycle()).map(|(arg, &ty)| call.coerce(arg, ty)));
    Ok(call.with_args(args).finish_as(Map, map_of(&call, sides[0], sides[1])))
}

fn subscript(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.ty(1) == Type::BigInt && call.ty(0) != Type::Unknown { Err(call.mismatch()) } else { Ok(call.finish()) }
}

/// A separator that is missing or NULL is the default one.
fn str_to_map(call: Call<'_>) -> Result<ExprRef<'_>> {
    let separator = |position: usize, default| {
        let default = call.arena.string(default);
        call.args.get(position).map_or(default, |given| Make(call.arena).or_else(given, default))
    };
    Ok(call.with_args(&[call.args[0], separator(1, ","), separator(2, ":")]).finish())
}

/// The start counts from 0, and a range that reaches past the end gives no elements.
fn slice(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (make, &[array, start, length]) = (Make(call.arena), call.args) else { return Err(call.mismatch()) };
    let is_past = make.compare(make.add(start, length), Comparison::Greater, make.size(array));
    let length = make.choose(is_past, call.arena.integer(0), length);
    Ok(call.with_args(&[array, make.plus(start, 1), length]).finish())
}

/// It is NULL for an empty array.
fn join(call: Call<'_>) -> Result<ExprRef<'_>> {
    let mut args = call.args.to_vec();
    match element(call.ty(0)) {
        Type::String | Type::Unknown => {}
        ty if ty.is_integer() => {
            args[0] = call.arena.coerce(args[0], Type::Array(&Type::String), ir::CastError::Lenient)
        }
        _ => return Err(call.refuse("it spells each element as the Java object that happens to hold it does")),
    }
    let make = Make(call.arena);
    let has_any = make.compare(make.size(call.args[0]), Comparison::Greater, call.arena.integer(0));
    Ok(placed(&call, make.when(has_any, inner(call, &args))))
}

/// `(array, field..., ['ASC' or 'DESC'])`, with NULL as the least value.
fn sort_by_fields(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, make, ty) = (call.arena, Make(call.arena), element(call.ty(0)));
    let names = call.args[1..].iter().map(|name| name.string().map(str::trim)).collect::<Option<Vec<_>>>();
    let mut names = names.ok_or_else(|| call.refuse("a field's name is not a plain string constant"))?;
    let direction = names.pop_if(|last| ["asc", "desc"].iter().any(|word| word.eq_ignore_ascii_case(last)));
    let field = |name: &&str| ty.fields().iter().find(|field| field.name.text.eq_ignore_ascii_case(name)).copied();
    let fields = match names.iter().map(field).collect::<Option<Vec<_>>>() {
        _ if ty == Type::Unknown => return Err(call.refuse("the types of the fields are not known: pass `--schema`")),
        fields => fields.ok_or_else(|| call.mismatch())?,
    };
    let pair = ["a", "b"].map(|name| arena.column(ir::Name::new(name), ty, true));
    let mut keys = pair.map(|item| {
        let parts = arena.collect(fields.iter().map(|field| make.field(arena.reference(&item), field)));
        make.never_null(Struct, parts, Type::Struct(arena.slice(&fields)))
    });
    if direction.is_some_and(|word| word.eq_ignore_ascii_case("desc")) {
        keys.reverse();
    }
    let order = make.never_null(Order, &keys, Type::Int);
    Ok(call.with_args(&[call.args[0], make.lambda(&pair, order)]).finish())
}
