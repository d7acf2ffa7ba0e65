//! What the engines' rows for arrays, maps and structs share.

mod casts;
mod make;

use ir::op::CollectionOp::{self, *};
use ir::{Expr, ExprKind, ExprRef, Field, Name, Op, Result, Span, Type};

use crate::function::Returns::With;
use crate::function::{Call, Function, Param, Returns, function};

pub use casts::{as_text, by_parts, cast, leaves, with_strings};
pub use make::Make;

pub const ARRAY: Param = Param::Array;
pub const MAP: Param = Param::Map;
pub const TRUTH: Returns = Returns::Is(Type::Boolean);
pub const COUNT: Returns = Returns::Is(Type::Int);
pub const TEXT_MAP: Returns = Returns::Is(Type::Map(&Type::String, &Type::String));
pub const ELEMENT: Returns = With(|call| element(call.ty(0)));
pub const VALUE: Returns = With(|call| entry(call.ty(0))[1]);
pub const KEYS: Returns = With(|call| array_of(call, entry(call.ty(0))[0]));
pub const VALUES: Returns = With(|call| array_of(call, entry(call.ty(0))[1]));
pub const ENTRIES: Returns = With(|call| array_of(call, Make(call.arena).entry_of(entry(call.ty(0)))));
/// The common type of the arguments.
pub const COMMON: Returns = With(|call| common(call, call.args));
pub const ARRAY_OF_FIRST: Returns = With(|call| array_of(call, call.ty(0)));
pub const ARRAY_OF_LAST: Returns = With(|call| array_of(call, call.ty(call.args.len() - 1)));
pub const PAIRED: Returns = With(|call| map_of(call, element(call.ty(0)), element(call.ty(1))));
pub const FROM_ENTRIES: Returns = With(|call| match element(call.ty(0)).fields() {
    [key, value] => map_of(call, key.ty, value.ty),
    _ => Type::Unknown,
});
pub const WITH_NEW_KEYS: Returns = With(|call| map_of(call, call.ty(1), entry(call.ty(0))[1]));
pub const WITH_NEW_VALUES: Returns = With(|call| map_of(call, entry(call.ty(0))[0], call.ty(call.args.len() - 1)));
/// For a row whose `read` gives the type.
pub const READ: Returns = Returns::Is(Type::Unknown);

pub const fn row(names: &'static str, op: CollectionOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Collection(op), params, returns)
}

/// The function that makes an array of its arguments.
pub const fn array_constructor(name: &'static str) -> Function {
    row(name, Array, &[Param::Common], With(|call| array_of(call, common(call, call.args)))).repeats().never_null()
}

/// The function that makes a struct of names and values.
pub const NAMED_STRUCT: Function =
    row("named_struct", Struct, &[Param::Any], READ).requires(0).repeats().never_null().read(named_struct).unread(
        |arena, call| {
            let pair = |(field, &arg): (&Field<'_>, _)| [arena.string(arena.str(field.name.text)), arg];
            call.ty.fields().iter().zip(call.args).flat_map(pair).collect()
        },
    );

pub fn element(array: Type<'_>) -> Type<'_> {
    array.element().unwrap_or(if array == Type::Null { array } else { Type::Unknown })
}

/// The key's type and the value's.
pub fn entry(map: Type<'_>) -> [Type<'_>; 2] {
    if let Type::Map(key, value) = map { [*key, *value] } else { [Type::Unknown; 2] }
}

/// Whether the struct's fields have no names.
pub fn is_anonymous(ty: Type<'_>) -> bool {
    ty.fields().iter().enumerate().all(|(position, field)| field.name.text.parse() == Ok(position))
}

/// Whether the keys of these pairs surely differ.
pub fn has_distinct_keys(pairs: &[[ExprRef<'_>; 2]]) -> bool {
    let mut seen = ir::ExprIndex::default();
    pairs.len() == 1
        || pairs.iter().all(|[key, _]| match (key.literal(), key.unwidened()) {
            (Some(_), _) => seen.insert(key),
            (None, narrow) => {
                key.ty.is_integer()
                    && narrow.literal().is_some()
                    && narrow.ty == pairs[0][0].unwidened().ty
                    && seen.insert(narrow)
            }
        })
}

pub fn array_of<'a>(call: &Call<'a>, element: Type<'a>) -> Type<'a> {
    Make(call.arena).array_of(element)
}

pub fn map_of<'a>(call: &Call<'a>, key: Type<'a>, value: Type<'a>) -> Type<'a> {
    Make(call.arena).map_of(key, value)
}

pub fn common<'a>(call: &Call<'a>, values: &[ExprRef<'a>]) -> Type<'a> {
    call.common_type(values.iter().map(|value| value.ty)).unwrap_or(Type::Unknown)
}

/// An expression that stands for the whole call.
pub fn placed<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.alloc(Expr { span: call.span, parens: 0, via: None, ..*value })
}

/// The call's own operation on other arguments, as a part of its result.
pub fn inner<'a>(call: Call<'a>, args: &[ExprRef<'a>]) -> ExprRef<'a> {
    call.arena.alloc(call.with_args(args).finish().at(Span::NONE))
}

/// An implicit cast, unless a part of the type is unknown.
pub fn coerce_if_known<'a>(call: &Call<'a>, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    if ty.has_unknown() { value } else { call.coerce(value, ty) }
}

pub fn has_array(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.element().is_some())
}

pub fn has_nested(call: &Call<'_>) -> bool {
    call.args.iter().any(|arg| arg.ty.is_nested())
}

/// Without a schema, only a map can have a subscript that is no integer.
pub fn is_lookup(call: &Call<'_>) -> bool {
    match call.ty(0) {
        Type::Unknown => !call.ty(1).is_integer() && call.ty(1) != Type::Unknown,
        base => matches!(base, Type::Map(..)),
    }
}

pub fn is_collection(call: &Call<'_>) -> bool {
    matches!(call.ty(0), Type::Array(_) | Type::Map(..) | Type::Unknown | Type::Null)
}

/// Reads the size of what [`is_collection`] passes.
pub fn size(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(if call.ty(0) == Type::Null { call.coerce_all(Type::Array(&Type::Null)) } else { call }.finish())
}

/// A map of keys and values in turn.
pub fn map(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (pairs, []) = call.args.as_chunks::<2>() else { return Err(call.mismatch()) };
    let side = |side: usize| call.common_type(pairs.iter().map(|pair| pair[side].ty)).ok_or_else(|| call.mismatch());
    let (key, value) = (side(0)?, side(1)?);
    let args = call.arena.collect(pairs.iter().flat_map(|&[k, v]| [call.coerce(k, key), call.coerce(v, value)]));
    Ok(call.with_args(args).finish_as(Map, map_of(&call, key, value)))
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

/// `map[key]`, which converts the key to the map's key type, even a narrower one.
pub fn with_converted_key(call: Call<'_>) -> Result<ExprRef<'_>> {
    match entry(call.ty(0))[0] {
        Type::Null => Ok(with_key(call, call.ty(1)).finish()),
        key => Ok(call.with_args(&[call.args[0], call.coerce(call.args[1], key)]).finish()),
    }
}

/// Gives the map's keys and the second argument this type.
pub fn with_key<'a>(call: Call<'a>, key: Type<'a>) -> Call<'a> {
    let map = coerce_if_known(&call, call.args[0], map_of(&call, key, entry(call.ty(0))[1]));
    call.with_args(&[map, call.coerce(call.args[1], key)])
}

/// Gives the elements of the first argument and the last argument this type.
pub fn with_element<'a>(call: Call<'a>, ty: Type<'a>) -> Call<'a> {
    let mut args = call.args.to_vec();
    let last = args.len() - 1;
    args[0] = coerce_if_known(&call, args[0], array_of(&call, ty));
    args[last] = coerce_if_known(&call, args[last], ty);
    call.with_args(&args)
}

/// [`with_element`] of their common type.
pub fn with_common_element(call: Call<'_>) -> Result<Call<'_>> {
    let ty = call.common_type([element(call.ty(0)), call.ty(call.args.len() - 1)]);
    Ok(with_element(call, ty.ok_or_else(|| call.mismatch())?))
}

/// Reads a function of an array and a value like its elements.
pub fn of_element(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_common_element(call)?.finish())
}

/// Reads a function of a map and a key.
pub fn of_key(call: Call<'_>) -> Result<ExprRef<'_>> {
    let key = call.common_type([entry(call.ty(0))[0], call.ty(1)]).ok_or_else(|| call.mismatch())?;
    Ok(with_key(call, key).finish())
}

/// Gives all the arguments their common type.
pub fn alike(call: Call<'_>) -> Result<Call<'_>> {
    let ty = call.common_type(call.args.iter().map(|arg| arg.ty)).ok_or_else(|| call.mismatch())?;
    Ok(if ty.has_unknown() { call } else { call.coerce_all(ty) })
}

/// Reads a function of collections of one type.
pub fn of_alike(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(alike(call)?.finish())
}

pub fn elements<'a>(arrays: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some(arrays.iter().map(|array| element(array.ty)).collect())
}

pub fn two_elements<'a>(before: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some(vec![element(before.first()?.ty); 2])
}

pub fn key_and_values<'a>(maps: &[ExprRef<'a>], _: usize) -> Option<Vec<Type<'a>>> {
    Some([entry(maps.first()?.ty)[0]].into_iter().chain(maps.iter().map(|map| entry(map.ty)[1])).collect())
}

/// The lambda with another body.
pub fn with_body<'a>(call: &Call<'a>, lambda: ExprRef<'a>, body: ExprRef<'a>) -> ExprRef<'a> {
    call.arena.alloc(Expr { ty: body.ty, ..lambda.with_args(call.arena.slice(&[body])) })
}

/// The parameters of a lambda.
pub fn parameters<'a>(lambda: ExprRef<'a>) -> &'a [ir::Column<'a>] {
    if let ExprKind::Lambda(parameters) = lambda.kind { parameters } else { &[] }
}

/// A regex that matches just this text.
pub fn as_regex<'a>(call: &Call<'a>, text: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let escaped = |letter: char| is_special(letter).then_some('\\').into_iter().chain([letter]);
    let regex: String = text.string()?.chars().flat_map(escaped).collect();
    Some(call.arena.alloc(call.arena.string(call.arena.str(&regex)).at(text.place())))
}

/// Whether a regex needs a backslash before this character, in a class or outside one.
pub fn is_special(letter: char) -> bool {
    "\\.[]{}()*+?^$|".contains(letter)
}
