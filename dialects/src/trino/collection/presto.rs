//! The functions of arrays and maps that only Presto has.

use ir::op::CollectionOp::{self, *};
use ir::op::{Comparison, LogicOp, NumberOp};
use ir::{CastError, ExprRef, Name, Result, Type};

use super::super::TRINO;
use crate::common::collection::*;
use crate::function::Param::{Any, Lambda};
use crate::function::Returns::{self, Arg, With};
use crate::function::{BIGINT, Call, Function, INT, Param, STRING};

const fn presto(names: &'static str, op: CollectionOp, params: &'static [Param], returns: Returns) -> Function {
    row(names, op, params, returns).before(TRINO)
}

macro_rules! own {
    ($name:literal, $params:expr, $returns:expr, $reason:literal) => {
        crate::own!("presto", $name, $params, $returns, $reason).before(TRINO)
    };
}

pub const ROWS: &[Function] = &[
    presto("remove_nulls", Compact, &[ARRAY], Arg(0)).total(),
    presto("array_sort_desc", Sort { nulls_are_smallest: true }, &[ARRAY], Arg(0)).total().read(descending),
    presto("array_top_n", Slice, &[ARRAY, INT], Arg(0)).total().read(top),
    presto("array_frequency", Frequencies, &[ARRAY], With(|call| map_of(call, element(call.ty(0)), Type::Int))).total(),
    presto("array_has_duplicates,array_has_dupes", Distinct, &[ARRAY], Arg(0)).total().read(has_duplicates),
    presto("array_sum", Reduce, &[ARRAY], READ).read(|call| Ok(placed(&call, sum(&call, false)?))),
    presto("array_average", Reduce, &[ARRAY], READ).read(average),
    presto("find_first", Filter, &[ARRAY, Lambda], Arg(0)).lambda(elements).read(first),
    presto("map_remove_null_values", MapFilter, &[MAP], Arg(0)).total().read(without_nulls),
    presto("any_keys_match,no_keys_match", Exists, &[MAP, Lambda], TRUTH).lambda(keys).read(|call| of_side(call, 0)),
    presto("all_keys_match", ForAll, &[MAP, Lambda], TRUTH).lambda(keys).read(|call| of_side(call, 0)),
    presto("any_values_match,no_values_match", Exists, &[MAP, Lambda], TRUTH)
        .lambda(|before, _| Some(vec![entry(before.first()?.ty)[1]]))
        .read(|call| of_side(call, 1)),
    own!("array_intersect", &[ARRAY], ELEMENT, "no other engine intersects an array's arrays"),
    own!(
        "array_position",
        &[ARRAY, Any, BIGINT],
        Returns::Is(Type::BigInt),
        "no other engine finds a later occurrence"
    ),
    own!("array_duplicates,array_dupes", &[ARRAY], Arg(0), "their order is that of Presto's hash table"),
    own!("array_cum_sum", &[ARRAY], Arg(0), "no other engine has running sums over an array"),
    own!("array_normalize", &[ARRAY, Any], Arg(0), "no other engine has the norm of an array"),
    own!("array_max_by,array_min_by", &[ARRAY, Lambda], ELEMENT, "no other engine picks an element by a key")
        .lambda(elements),
    own!("find_first_index", &[ARRAY, Lambda], Returns::Is(Type::BigInt), "no other engine finds the index by a test")
        .lambda(elements),
    own!("map_normalize", &[MAP], Arg(0), "no other engine scales the values of a map"),
    own!("map_subset", &[MAP, ARRAY], Arg(0), "no other engine picks entries by a list: use `map_filter`"),
    own!("map_top_n", &[MAP, BIGINT], Arg(0), "no other engine ranks the entries of a map"),
    own!("map_top_n_keys", &[MAP, BIGINT], KEYS, "no other engine ranks the entries of a map"),
    own!("map_top_n_values", &[MAP, BIGINT], VALUES, "no other engine ranks the entries of a map"),
    own!(
        "split_to_map",
        &[STRING, STRING, STRING, Lambda],
        TEXT_MAP,
        "no other engine merges repeated keys by a lambda"
    )
    .lambda(|_, _| Some(vec![Type::String; 3])),
];

fn keys<'a>(before: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some(vec![entry(before.first()?.ty)[0]])
}

fn descending(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[call.args[0], call.arena.boolean(false)]).finish())
}

fn top(call: Call<'_>) -> Result<ExprRef<'_>> {
    let sorted = call.part("array_sort_desc", &call.args[..1])?;
    Ok(call.with_args(&[sorted, call.arena.integer(1), call.args[1]]).finish())
}

fn has_duplicates(call: Call<'_>) -> Result<ExprRef<'_>> {
    let make = Make(call.arena);
    Ok(placed(&call, make.compare(make.size(inner(call, call.args)), Comparison::Less, make.size(call.args[0]))))
}

/// The sum of the elements that are not NULL.
fn sum<'a>(call: &Call<'a>, as_double: bool) -> Result<ExprRef<'a>> {
    let (arena, make, item) = (call.arena, Make(call.arena), element(call.ty(0)));
    let ty = match item {
        Type::Unknown => return Err(call.refuse("the type of the elements is not known: pass `--schema`")),
        _ if item.is_integer() && !as_double => Type::BigInt,
        _ if item.is_numeric() => Type::Double,
        _ => return Err(call.mismatch()),
    };
    let zero = arena.coerce(arena.integer(0), ty, CastError::Raise);
    let pair = [arena.column(Name::new("total"), ty, true), arena.column(Name::new("x"), item, true)];
    let term = make.or_else(call.coerce(arena.reference(&pair[1]), ty), zero);
    let step = make.lambda(&pair, make.valid(NumberOp::Add, &[arena.reference(&pair[0]), term], ty));
    Ok(arena.call(Reduce, &[call.args[0], zero, step], ty))
}

fn average(call: Call<'_>) -> Result<ExprRef<'_>> {
    let make = Make(call.arena);
    let count = call.coerce(make.size(make.same(Compact, call.args)), Type::Double);
    Ok(placed(&call, call.arena.call(NumberOp::Divide, &[sum(&call, true)?, count], Type::Double)))
}

fn first(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(placed(&call, Make(call.arena).at(inner(call, call.args), call.arena.integer(0))))
}

fn without_nulls(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, make, [key, value]) = (call.arena, Make(call.arena), entry(call.ty(0)));
    let pair = [arena.column(Name::new("k"), key, false), arena.column(Name::new("v"), value, true)];
    Ok(call.with_args(&[call.args[0], make.lambda(&pair, make.is_not_null(arena.reference(&pair[1])))]).finish())
}

/// A test of the keys or of the values.
fn of_side(call: Call<'_>, side: usize) -> Result<ExprRef<'_>> {
    let (make, map) = (Make(call.arena), call.args[0]);
    let found = inner(call, &[if side == 0 { make.keys(map) } else { make.values(map) }, call.args[1]]);
    let negates = call.name.text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("no"));
    Ok(placed(&call, if negates { make.test(LogicOp::Not, &[found]) } else { found }))
}
