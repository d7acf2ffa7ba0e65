//! Casts of collections, part by part.

use ir::op::CollectionOp::*;
use ir::op::TextStyle;
use ir::{CastError, Expr, ExprKind, ExprRef, Field, Name, Result, Type};

use super::Make;
use crate::function::Call;

/// The types of a collection's direct parts.
fn part_types(ty: Type<'_>) -> Vec<Type<'_>> {
    match ty {
        Type::Array(element) => vec![*element],
        Type::Map(key, value) => vec![*key, *value],
        _ => ty.fields().iter().map(|field| field.ty).collect(),
    }
}

/// Each pair of types that a cast converts between, at the bottom of the two collections.
pub fn leaves<'a>(from: Type<'a>, to: Type<'a>) -> Vec<[Type<'a>; 2]> {
    let (mut pending, mut found) = (vec![[from, to]], Vec::new());
    while let Some([from, to]) = pending.pop() {
        if from.is_nested() && to.is_nested() {
            pending.extend(part_types(from).into_iter().zip(part_types(to)).map(<[_; 2]>::from));
        } else if from != to && !found.contains(&[from, to]) {
            found.push([from, to]);
        }
    }
    found
}

/// The collection as one of type `to`, with `convert` applied to each direct part that has another type.
pub fn by_parts<'a>(
    make: Make<'a>,
    value: ExprRef<'a>,
    to: Type<'a>,
    convert: &dyn Fn(ExprRef<'a>, Type<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let arena = make.0;
    let convert = |part: ExprRef<'a>, to| if part.ty == to { Ok(part) } else { ir::deeper(|| convert(part, to)) };
    Ok(match (value.ty, to) {
        (Type::Array(&from), Type::Array(&to)) => {
            let item = arena.column(Name::new("x"), from, true);
            make.over(Transform, &[value, make.lambda(&[item], convert(arena.reference(&item), to)?)])
        }
        (Type::Map(..), Type::Map(&key, &to)) => {
            let mut map = value;
            for (side, op, to) in [(1, TransformValues, to), (0, TransformKeys, key)] {
                let [key, value] = super::entry(map.ty);
                let pair = [arena.column(Name::new("k"), key, false), arena.column(Name::new("v"), value, true)];
                if pair[side].ty != to {
                    map = make.over(op, &[map, make.lambda(&pair, convert(arena.reference(&pair[side]), to)?)]);
                }
            }
            map
        }
        _ => {
            let part = |(position, (from, to)): (usize, (&Field<'a>, &Field<'a>))| {
                convert(if value.is(Struct) { value.args[position] } else { make.field(value, from) }, to.ty)
            };
            let parts = arena.try_collect(value.ty.fields().iter().zip(to.fields()).enumerate().map(part))?;
            make.unless_null(&[value], make.never_null(Struct, parts, to))
        }
    })
}

/// A cast from one collection to another, which converts each value inside as the engine does. With `or_null`, the
/// whole is NULL if one of them does not convert.
pub fn cast<'a>(call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
    let (make, value) = (Make(call.arena), call.args[0]);
    let convert = |part, to| {
        let mut call = call.with_args(&[part]);
        call.span = ir::Span::NONE;
        call.semantics.convert(call, to, on_error)
    };
    let (mut is_plain, mut may_fail) = (true, false);
    for [from, to] in if value.ty.is_nested() && to.is_nested() { leaves(value.ty, to) } else { Vec::new() } {
        let part = call.arena.reference(&call.arena.column(Name::new("x"), from, false));
        let converted = convert(part, to)?;
        let fails = from != Type::Null && ir::cast_may_fail(from, to);
        may_fail |= fails;
        is_plain &= matches!(converted.kind, ExprKind::Cast { on_error: own, .. } if own == on_error || !fails)
            && std::ptr::eq(converted.args[0], part);
    }
    let converted = if is_plain { call.cast(to, on_error)? } else { by_parts(make, value, to, &convert)? };
    let whole = match on_error == CastError::Null && may_fail {
        true => make.when(converts(make, value, to, &convert)?, call.arena.alloc(converted.at(ir::Span::NONE))),
        false => converted,
    };
    Ok(call.arena.alloc(Expr { span: call.span, ..*whole }))
}

/// Whether every value in this one converts, by a conversion that gives NULL where it fails.
fn converts<'a>(
    make: Make<'a>,
    value: ExprRef<'a>,
    to: Type<'a>,
    convert: &dyn Fn(ExprRef<'a>, Type<'a>) -> Result<ExprRef<'a>>,
) -> Result<ExprRef<'a>> {
    let all = |array: ExprRef<'a>, to: Type<'a>| {
        let item = make.0.column(Name::new("x"), super::element(array.ty), true);
        let test = ir::deeper(|| converts(make, make.0.reference(&item), to, convert))?;
        let is_certain = test.boolean() == Some(true);
        Ok(if is_certain { test } else { make.over(ForAll, &[array, make.lambda(&[item], test)]) })
    };
    let tests: Result<Vec<_>> = match to {
        _ if value.ty == to || value.ty == Type::Null => return Ok(make.0.boolean(true)),
        Type::Array(&to) => [all(value, to)].into_iter().collect(),
        Type::Map(&key, &to) => [all(make.keys(value), key), all(make.values(value), to)].into_iter().collect(),
        Type::Struct(fields) => (value.ty.fields().iter().zip(fields))
            .map(|(from, to)| ir::deeper(|| converts(make, make.field(value, from), to.ty, convert)))
            .collect(),
        _ => Ok(vec![make.is_not_null(convert(value, to)?)]),
    };
    Ok(make.or([make.is_null(value), make.and(tests?)]))
}

/// The collection as a string in this style.
pub fn as_text<'a>(call: Call<'a>, value: ExprRef<'a>, style: TextStyle) -> ExprRef<'a> {
    let text = Make(call.arena).total(Text(style), &[value], Type::String);
    call.arena.alloc(text.at(call.span))
}

/// The type with a string in place of each known type at its bottom that passes the test.
pub fn with_strings<'a>(make: Make<'a>, ty: Type<'a>, test: &dyn Fn(Type<'a>) -> bool) -> Type<'a> {
    let inner = |ty| ir::deeper(|| with_strings(make, ty, test));
    match ty {
        Type::Array(&element) => make.array_of(inner(element)),
        Type::Map(&key, &value) => make.map_of(inner(key), inner(value)),
        Type::Struct(fields) => {
            Type::Struct(make.0.collect(fields.iter().map(|&own| Field { ty: inner(own.ty), ..own })))
        }
        _ if ty != Type::Unknown && test(ty) => Type::String,
        _ => ty,
    }
}
