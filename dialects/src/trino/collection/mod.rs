//! Arrays, maps and rows on Trino.

mod presto;

use ir::Op::Collection;
use ir::op::CollectionOp::*;
use ir::op::Indexing::{FromOne, Ordinal};
use ir::op::{Comparison, LogicOp, Pairs};
use ir::{CastError, Column, ExprKind, ExprRef, OnError, Result, Type};

use super::TRINO;
use crate::common::collection::*;
use crate::function::Param::{Any, Common, Integral, Lambda};
use crate::function::Returns::{self, Arg, With};
use crate::function::{BIGINT, Call, Function, INT, STRING};
use crate::own;
use crate::spelling::{Spelling, recipe};

pub use crate::common::collection::cast;

pub const FUNCTIONS: crate::function::Tables = &[ROWS, presto::ROWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const TEXT: Returns = Returns::Is(Type::String);
const ARRAYS: Returns = With(|call| array_of(call, call.ty(0)));
const MULTIMAP: Returns = With(|call| match element(call.ty(0)).fields() {
    [key, value] => map_of(call, key.ty, array_of(call, value.ty)),
    _ => Type::Unknown,
});

const ROWS: &[Function] = &[
    array_constructor("array[]").requires(0).written("ARRAY[$0*]"),
    row("row", Struct, &[Any], With(|call| Make(call.arena).row_of(call.args.iter().map(|arg| arg.ty))))
        .repeats()
        .never_null()
        .written("ROW($0*)"),
    row("map", Map, &[], Returns::Is(Type::Map(&Type::Null, &Type::Null))).never_null(),
    row("map", MapFromArrays, &[ARRAY, ARRAY], PAIRED).total().on_error(OnError::Raise),
    // Subscripts, sizes and comparisons
    row("[]", Struct, &[Any, Integral], READ).when(|call| !call.ty(0).fields().is_empty()).read(nth_field),
    row("[]", Lookup, &[MAP, Any], VALUE).when(is_lookup).on_error(OnError::Raise).read(of_key).written("$0[$1]"),
    row("[]", Element(Ordinal), &[ARRAY, Integral], ELEMENT).on_error(OnError::Raise).written("$0[$1]"),
    row("element_at", Lookup, &[MAP, Any], VALUE).when(is_lookup).read(of_key),
    row("element_at", Element(FromOne), &[ARRAY, Integral], ELEMENT).read(element_at),
    row("cardinality", Size { null_is_minus_one: false }, &[Any], COUNT)
        .when(is_collection)
        .total()
        .read(size)
        .widened(Type::BigInt),
    row("=", EqualParts, &[Common, Common], TRUTH).when(has_nested).written("$0 = $1"),
    row("in", EqualParts, &[Common, Common], TRUTH).repeats().when(has_nested).written("$0 IN ($1*)"),
    row("<>", EqualParts, &[Common, Common], TRUTH).when(has_nested).read(negated).written("$0 <> $1"),
    row("nullif", EqualParts, &[Common, Common], TRUTH).when(has_nested).read(nullif),
    // Arrays
    row("contains", Contains, &[ARRAY, Any], TRUTH).when(takes_array).read(of_element),
    row("contains_sequence", HasRun, &[ARRAY, ARRAY], TRUTH).since(TRINO).total().read(of_alike),
    row("array_position", Position, &[ARRAY, Any], Returns::Is(Type::BigInt)).total().read(of_element),
    row("arrays_overlap", Overlap, &[ARRAY, ARRAY], TRUTH).read(of_alike),
    row("array_min", MinOfAll, &[ARRAY], ELEMENT),
    row("array_max", MaxOfAll, &[ARRAY], ELEMENT),
    row("array_sort", Sort { nulls_are_smallest: false }, &[ARRAY], Arg(0)).total(),
    row("array_sort", SortBy, &[ARRAY, Lambda], Arg(0)).lambda(two_elements),
    row("reverse", Reverse, &[ARRAY], Arg(0)).when(has_array).total(),
    row("shuffle", Shuffle, &[ARRAY], Arg(0)).total(),
    row("slice", Slice, &[ARRAY, BIGINT, BIGINT], Arg(0)).total().read(with_counts),
    row("trim_array", Slice, &[ARRAY, BIGINT], Arg(0)).total().read(trim),
    row("concat,||", Concat, &[Any, Any], Arg(0)).when(has_array).repeats().total().read(concat),
    row("flatten", Flatten, &[ARRAY], ELEMENT).read(flatten),
    row("array_remove", Remove, &[ARRAY, Any], Arg(0)).total().read(of_element),
    row("array_distinct", Distinct, &[ARRAY], Arg(0)).total(),
    row("array_union", Union, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("array_intersect", IntersectLongerFirst, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("array_except", Except, &[ARRAY, ARRAY], Arg(0)).when(removes_some).total().read(of_alike),
    row("array_except", ExceptIfAny, &[ARRAY, ARRAY], Arg(0)).total().read(of_alike),
    row("repeat", Repeat, &[Any, INT], ARRAY_OF_FIRST).total().on_error(OnError::Raise),
    row("sequence", Sequence, &[Common, Common, Any], ARRAY_OF_FIRST).requires(2).total().read(sequence),
    row("zip", Zip, &[ARRAY, ARRAY], With(zipped)).repeats().total(),
    row("array_join", Join, &[ARRAY, STRING, STRING], TEXT).requires(2).total().read(join),
    row("ngrams", Runs, &[ARRAY, INT], ARRAYS).total(),
    row("array_histogram", Frequencies, &[ARRAY], With(|call| map_of(call, element(call.ty(0)), Type::BigInt)))
        .since(TRINO)
        .total(),
    own!("trino", "combinations", &[ARRAY, INT], ARRAYS, "no other engine lists the subsets of an array"),
    // Maps
    row("map_keys", Keys, &[MAP], KEYS).total(),
    row("map_values", Values, &[MAP], VALUES).total(),
    row("map_entries", Entries, &[MAP], With(|call| array_of(call, Make(call.arena).row_of(entry(call.ty(0))))))
        .total(),
    row("map_from_entries", MapFromEntries, &[ARRAY], FROM_ENTRIES).total().on_error(OnError::Raise),
    row("multimap_from_entries", MultimapFromEntries, &[ARRAY], MULTIMAP).total(),
    row("map_concat", MapConcat, &[MAP, MAP], Arg(0)).repeats().total().read(of_alike),
    row("split_to_map", PairsToMap(Pairs::Complete), &[STRING, STRING, STRING], TEXT_MAP)
        .total()
        .on_error(OnError::Raise),
    row("split_to_multimap", MultimapFromEntries, &[STRING, STRING, STRING], MULTIMAP).total().read(split_to_multimap),
    // Higher-order functions
    row("transform", Transform, &[ARRAY, Lambda], ARRAY_OF_LAST).lambda(elements),
    row("filter", Filter, &[ARRAY, Lambda], Arg(0)).lambda(elements),
    row("any_match", Exists, &[ARRAY, Lambda], TRUTH).lambda(elements),
    row("all_match", ForAll, &[ARRAY, Lambda], TRUTH).lambda(elements),
    row("none_match", Exists, &[ARRAY, Lambda], TRUTH).lambda(elements).read(negated),
    row("reduce", Reduce, &[ARRAY, Any, Lambda, Lambda], Arg(3)).lambda(states).read(reduce),
    row("zip_with", ZipWith, &[ARRAY, ARRAY, Lambda], ARRAY_OF_LAST).lambda(elements),
    row("map_filter", MapFilter, &[MAP, Lambda], Arg(0)).lambda(key_and_values),
    row("transform_keys", TransformKeys, &[MAP, Lambda], WITH_NEW_KEYS).lambda(key_and_values).on_error(OnError::Raise),
    row("transform_values", TransformValues, &[MAP, Lambda], WITH_NEW_VALUES).lambda(key_and_values),
    row("map_zip_with", MapZipWith, &[MAP, MAP, Lambda], WITH_NEW_VALUES).lambda(key_and_values),
];

/// Where the row alone would not do: it takes wider integers, or without a schema it is taken for another.
const RECIPES: &[Spelling] = &[
    recipe(Collection(Slice), "slice($0*)"),
    recipe(Collection(Reverse), "reverse($0)"),
    recipe(Collection(Concat), "$0").arity(1),
    recipe(Collection(MapConcat), "$0").arity(1),
];

/// The other `contains` is of addresses.
fn takes_array(call: &Call<'_>) -> bool {
    matches!(call.ty(0), Type::Array(_) | Type::Unknown | Type::Null)
}

/// Trino leaves the first array as it is if the second is empty.
fn removes_some(call: &Call<'_>) -> bool {
    !call.since(TRINO) || (call.args[1].is(Array) && !call.args[1].args.is_empty())
}

fn nth_field(call: Call<'_>) -> Result<ExprRef<'_>> {
    let position = call.args[1].integer().and_then(|position| usize::try_from(position).ok()?.checked_sub(1));
    let field = position.and_then(|position| call.ty(0).fields().get(position));
    let field = field.ok_or_else(|| call.invalid("the subscript of a row must be the constant number of a field"))?;
    Ok(placed(&call, Make(call.arena).field(call.args[0], field)))
}

fn element_at(call: Call<'_>) -> Result<ExprRef<'_>> {
    if call.ty(0) == Type::Unknown { Ok(call.finish()) } else { with_counts(call) }
}

/// The arguments after the first are `INT` in the operation. No array is longer than one can count.
fn with_counts(call: Call<'_>) -> Result<ExprRef<'_>> {
    let counts = call.args[1..].iter().map(|count| Make(call.arena).resized(count, Type::Int));
    Ok(call.with_args(call.arena.collect([call.args[0]].into_iter().chain(counts))).finish())
}

fn negated(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(placed(&call, Make(call.arena).total(LogicOp::Not, &[inner(call, call.args)], Type::Boolean)))
}

fn nullif(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (make, value) = (Make(call.arena), call.args[0].uncoerced());
    Ok(placed(&call, make.choose(inner(call, call.args), call.arena.null(value.ty), value)))
}

fn trim(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (make, array) = (Make(call.arena), call.args[0]);
    let length = make.subtract(make.size(array), make.resized(call.args[1], Type::Int));
    Ok(call.with_args(&[array, call.arena.integer(1), length]).finish())
}

/// An operand that is one level less deep than the others is an element, and the result is NULL if it is.
fn concat(call: Call<'_>) -> Result<ExprRef<'_>> {
    let make = Make(call.arena);
    let depth = |ty: Type<'_>| std::iter::successors(Some(ty), |ty| ty.element()).count();
    let deepest = call.args.iter().map(|arg| depth(arg.ty)).max().unwrap_or(0);
    let is_element = |arg: ExprRef<'_>| {
        depth(arg.ty) < deepest && !arg.ty.contains(&|ty| ty == Type::Null) && arg.ty != Type::Unknown
    };
    if call.args.iter().any(|arg| arg.ty == Type::Unknown) {
        return Err(call.refuse("without a schema, an operand may be an array or an element: pass `--schema`"));
    }
    let elements: Vec<_> = call.args.iter().copied().filter(|arg| is_element(arg)).collect();
    let arrays = call.arena.collect(call.args.iter().map(|&arg| if is_element(arg) { make.alone(arg) } else { arg }));
    let call = alike(call.with_args(arrays))?;
    Ok(placed(&call, make.unless_null(&elements, inner(call, call.args))))
}

/// It passes over an array that is NULL.
fn flatten(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.with_args(&[Make(call.arena).same(Compact, call.args)]).finish())
}

fn sequence(call: Call<'_>) -> Result<ExprRef<'_>> {
    let are_integers = call.args.iter().any(|arg| arg.ty.is_integer());
    Ok(if are_integers { call.coerce_all(Type::BigInt) } else { call }.finish())
}

fn zipped<'a>(call: &Call<'a>) -> Type<'a> {
    array_of(call, Make(call.arena).row_of(call.args.iter().map(|array| element(array.ty))))
}

fn join(call: Call<'_>) -> Result<ExprRef<'_>> {
    const TEXTS: Type<'static> = Type::Array(&Type::String);
    let (make, mut args) = (Make(call.arena), call.args.to_vec());
    if !matches!(element(call.ty(0)), Type::String | Type::Unknown) {
        let mut elements = call.with_args(&args[..1]);
        elements.span = ir::Span::NONE;
        args[0] = cast(elements, TEXTS, CastError::Raise)?;
    }
    if call.since(TRINO) || args.len() == 3 {
        return Ok(call.with_args(&args).finish());
    }
    // Presto writes a separator after the last string if NULLs follow it.
    let has_strings =
        make.compare(make.size(make.same(Compact, &args[..1])), Comparison::Greater, call.arena.integer(0));
    let end = make.choose(make.and([make.is_null(make.last(args[0])), has_strings]), args[1], call.arena.string(""));
    Ok(placed(&call, make.concat([inner(call, &args), end])))
}

fn split_to_multimap(call: Call<'_>) -> Result<ExprRef<'_>> {
    let make = Make(call.arena);
    let [Some(between), Some(within)] = [1, 2].map(|position| as_regex(&call, call.args[position])) else {
        return Err(call.refuse("a separator is not a constant"));
    };
    let pairs = make.split(call.args[0], between, None);
    let pairs = make.same(Remove, &[pairs, call.arena.string("")]);
    let entry = make.function(ir::Name::new("pair"), Type::String, |pair| make.split_entry(pair, within));
    Ok(call.with_args(&[make.over(Transform, &[pairs, entry])]).finish())
}

fn states<'a>(before: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    match before {
        [array, start] => Some(vec![start.ty, element(array.ty)]),
        [_, start, step] => Some(vec![if crate::widens(start.ty, step.ty) { step.ty } else { start.ty }]),
        _ => None,
    }
}

/// The state has the wider of the start's type and the step's. The step was read with the start's.
fn reduce(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (arena, &[array, start, step, end]) = (call.arena, call.args) else { return Err(call.mismatch()) };
    let (&[narrow, item], &[last]) = (parameters(step), parameters(end)) else { return Err(call.mismatch()) };
    if last.ty == start.ty || last.ty.has_unknown() {
        let step = with_body(&call, step, coerce_if_known(&call, step.args[0], last.ty));
        return Ok(call.with_args(&[array, start, step, end]).finish());
    }
    let state = arena.copy_column(&Column { ty: last.ty, ..narrow });
    let is_state = |value: ExprRef<'_>| value.column_id() == Some(narrow.id);
    let body = step.args[0].rewrite(arena, &mut |node| {
        let is_widened = matches!(node.kind, ExprKind::Cast { .. }) && node.ty == state.ty && is_state(node.args[0]);
        is_widened.then(|| arena.alloc(arena.reference(&state).at(node.span)) as _)
    });
    if body.any(is_state) {
        return Err(
            call.refuse(format!("the state grows from {} to {}: cast the start to that type", start.ty, state.ty))
        );
    }
    let step = arena.alloc(Make(arena).lambda(&[state, item], body).at(step.span));
    Ok(call.with_args(&[array, call.coerce(start, state.ty), step, end]).finish())
}
