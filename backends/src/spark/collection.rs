//! Arrays, maps and structs.

use dialects::Legacy;
use dialects::common::collection::{element, entry, with_strings};
use dialects::spark::collection::may_stick_to_month_end;
use dialects::spark::{SPARK_3_0, SPARK_3_2, SPARK_3_5};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::{Indexing, LogicOp, TextOp, TextStyle};
use ir::{CastError, ExprKind, ExprRef, Name, OnError, Result, Traits, Type};

use crate::decompose::collection::casts::{self, OwnCast};
use crate::decompose::collection::maps::{character, escaped, separators};
use crate::decompose::collection::{hoisted, is_only_tested, known, shortcut};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let rejected = if cx.since(SPARK_3_5) { Traits::default() } else { Traits::SUBQUERY };
    if let Some(simpler) = shortcut(cx, op, call)?.or_else(|| hoisted(cx, call, rejected)) {
        return cx.expr(simpler);
    }
    match op {
        Array | Map if call.args.is_empty() => empty(cx, call),
        Text(style) => text(cx, call.args[0], style),
        WithRepeatedKeys if !cx.since(SPARK_3_0) => {
            let args = cx.exprs(call.args[0].args)?;
            Ok(cx.function(builder_name(call.args[0]), args))
        }
        Map | MapFromArrays | MapFromEntries | MapConcat | TextToMap if call.raises() && !call.args.is_empty() => {
            let args = cx.exprs(call.args)?;
            Ok(cx.function(builder_name(call), args))
        }
        TextToMap if let Some(sql) = cx.native(op, call)? => Ok(sql),
        TextToMap if let Some(map) = without_repeats(cx, call) => cx.expr(map),
        Element(_) | Lookup => subscript(cx, op, call),
        // `array_size` takes no map.
        Size { null_is_minus_one: false }
            if call.args[0].ty == Type::Unknown && cx.length(call.args[0]).op() != call.op() =>
        {
            cx.decomposed(call)?.ok_or_else(|| cx.needs_type(call, "it may be an array or a map"))
        }
        Exists => exists(cx, call),
        Sequence if !cx.since(SPARK_3_0) && may_stick_to_month_end(call.args) => {
            Err(cx.refuse(call, "before 3.0, steps of months from a month's last day stay on last days"))
        }
        SortBy if !cx.since(SPARK_3_0) => Err(cx.refuse(call, "`array_sort` takes a comparator only since 3.0")),
        // Without a schema, the rows take these for functions of text.
        Reverse | Concat if call.ty.has_unknown() => {
            let args = cx.exprs(call.args)?;
            Ok(cx.function(if op == Reverse { "reverse" } else { "concat" }, args))
        }
        // These take only a decimal of the elements' very type.
        Position | Remove | Contains
            if (op != Contains || !cx.since(SPARK_3_0))
                && call.args[1].ty.is_decimal()
                && call.args[1].uncoerced().ty != call.args[1].ty =>
        {
            let (array, value) = (cx.expr(call.args[0])?, cx.expr(call.args[1].uncoerced())?);
            let value = cx.plain_cast(value, call.args[1].ty)?;
            let names = [(Position, "array_position"), (Remove, "array_remove")];
            let name = names.into_iter().find(|named| named.0 == op).map_or("array_contains", |named| named.1);
            Ok(cx.function(name, &[array, value]))
        }
        Zip | Entries => with_field_names(cx, op, call),
        _ => cx.by_table(op, call),
    }
}

pub fn field<'a>(cx: &mut Lowering<'a>, field: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let base = cx.expr(field.args[0])?;
    cx.member(base, name)
}

/// A cast from or to an array, a map or a struct.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, ExprKind::Cast { implicit, on_error }) = (cast.args[0], cast.kind) else { return cx.expr(cast) };
    if cast.ty == Type::String {
        return text(cx, value, TextStyle::Braces);
    }
    if implicit && (value.ty.has_unknown() || cast.ty.has_unknown()) {
        return cx.expr(value);
    }
    if value.args.is_empty() && (value.is(Array) || value.is(Map)) {
        return empty(cx, cx.make().empty(cast.ty));
    }
    let tries = on_error == CastError::Null && cx.since(SPARK_3_2);
    let own: OwnCast<'a> = if tries { Lowering::try_cast } else { Lowering::plain_cast };
    // A key that may become NULL is rejected.
    let has_keys = |ty: Type<'_>| ty.contains(&|ty| matches!(ty, Type::Map(..)));
    let keeps_keys = !has_keys(cast.ty)
        || entry(value.ty)[0] == entry(cast.ty)[0]
        || !ir::cast_may_fail(entry(value.ty)[0], entry(cast.ty)[0]);
    let is_alike = match value.ty {
        Type::Unknown => tries || on_error == cx.dialect.semantics().cast_error(&cx.dialect.settings),
        _ => keeps_keys && casts::converts_alike(cx, cast, cast.ty, own),
    };
    if is_alike {
        let value = cx.expr(value)?;
        return own(cx, value, cast.ty);
    }
    match known::computed(cx, cast) {
        Some(items) => cx.expr(cx.make().array(&items, cast.ty)),
        None => cx.expr(casts::by_parts(cx, cast)?),
    }
}

/// A comparison of arrays or structs, or `None` if Spark's own operator is exact.
pub fn compare<'a>(_: &mut Lowering<'a>, _: LogicOp, _: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    Ok(None)
}

fn builder_name(call: ExprRef<'_>) -> &'static str {
    let names = [
        (Map, "map"),
        (MapFromArrays, "map_from_arrays"),
        (MapFromEntries, "map_from_entries"),
        (MapConcat, "map_concat"),
    ];
    names.into_iter().find(|&(op, _)| call.is(op)).map_or("str_to_map", |(_, name)| name)
}

fn empty<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let own = if cx.dialect.keeps(Legacy::EmptyCollectionsHoldText) { Type::String } else { Type::Null };
    let parts = if call.is(Map) { entry(call.ty) } else { [element(call.ty); 2] };
    let sql = cx.function(if call.is(Map) { "map" } else { "array" }, &[]);
    if parts.iter().all(|&part| part == own || part.has_unknown()) {
        return Ok(sql);
    }
    let takes_text =
        |part: Type<'_>| part == Type::String || (call.is(Array) && !part.is_nested() && part != Type::Null);
    if own == Type::Null || parts.into_iter().all(takes_text) {
        return cx.plain_cast(sql, call.ty);
    }
    let mut none_of = |part| {
        let null = cx.expr(cx.arena.null(part))?;
        sql!(cx, "array_repeat($0, 0)", null)
    };
    let (keys, values) = (none_of(parts[0])?, none_of(parts[1])?);
    if call.is(Map) { sql!(cx, "map_from_arrays($0, $1)", keys, values) } else { Ok(keys) }
}

fn text<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, style: TextStyle) -> Result<Sql<'a>> {
    let own = if cx.dialect.keeps(Legacy::BracketedText) { TextStyle::Brackets } else { TextStyle::Braces };
    let cast = cx.arena.coerce(value, Type::String, CastError::Lenient);
    let is_own = style == own || (style != TextStyle::Parentheses && casts::has_one_text(cx, value));
    if is_own && casts::converts_alike(cx, cast, with_strings(cx.make(), value.ty, &|_| true), Lowering::plain_cast) {
        let value = cx.expr(value)?;
        return cx.plain_cast(value, Type::String);
    }
    cx.expr(casts::text(cx, value, style)?)
}

/// A [`TextToMap`] over text from which a regex has taken each pair whose key comes again.
fn without_repeats<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let (arena, make, [between, within]) = (cx.arena, cx.make(), separators(cx, call));
    let (s, e) = (escaped(character(cx, between)?), escaped(character(cx, within)?));
    if s == e || [&s, &e].contains(&&"-".to_owned()) {
        return None;
    }
    let repeated = format!(r"(?s)(?<![^{s}])([^{s}{e}]*+)(?:{e}[^{s}]*+)?{s}(?=(?:.*{s})?\1(?![^{s}{e}]))");
    let args = [call.args[0], arena.string(arena.str(&repeated)), arena.string("")];
    let args = [make.total(TextOp::RegexReplaceWithText, &args, Type::String)]
        .into_iter()
        .chain(call.args[1..].iter().copied());
    Some(make.valid(TextToMap, arena.collect(args), call.ty))
}

/// Before 3.4, ANSI mode has no lenient form of some subscripts.
fn subscript<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(sql) = cx.native(op, call)? {
        return Ok(sql);
    }
    let (make, base, index) = (cx.make(), call.args[0], call.args[1]);
    let is_there = match op {
        _ if call.raises() => return cx.by_table(op, call),
        Lookup => make.test(ContainsKey, call.args),
        Element(Indexing::FromZero) => {
            let size = make.resized(make.size(base), index.ty);
            make.and([make.compare(index, GreaterOrEqual, make.constant(0, index.ty)), make.compare(index, Less, size)])
        }
        _ => return cx.by_table(op, call),
    };
    cx.expr(make.when(is_there, make.on_error(call, OnError::Raise)))
}

/// Before 3.0, `exists` is false where its conditions are NULL.
fn exists<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, array, lambda) = (cx.make(), call.args[0], call.args[1]);
    let (is_two_valued, condition) = (cx.dialect.keeps(Legacy::TwoValuedExists), lambda.args[0]);
    let is_tested = is_only_tested(cx, call);
    let any = |cx: &mut Lowering<'a>, condition| {
        let lambda = cx.arena.alloc(lambda.with_args(cx.arena.slice(&[condition])));
        let args = cx.exprs(&[array, lambda])?;
        Ok(cx.function("exists", args))
    };
    if condition.is(LogicOp::Is(true)) && condition.span.is_none() && (is_two_valued || is_tested) {
        return any(cx, condition.args[0]);
    }
    if !is_two_valued || !condition.nullable || is_tested {
        return any(cx, condition);
    }
    let tests: [Result<_>; 2] = [any(cx, condition), any(cx, make.is_null(condition))];
    let [found, is_open] = tests;
    sql!(cx, "$0 OR NULLIF($1, TRUE)", found?, is_open?)
}

/// Spark names the fields after the arrays, or `key` and `value`.
fn with_field_names<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(sql) = cx.native(op, call)? {
        return Ok(sql);
    }
    if op == Entries && (!cx.since(SPARK_3_0) || call.ty.has_unknown()) {
        return cx.by_table(op, call);
    }
    if call.ty.has_unknown() {
        return Err(cx.needs_type(call, "the fields get their names by a cast, which spells out their types"));
    }
    let args = cx.exprs(call.args)?;
    cx.plain_cast(cx.function(if op == Zip { "arrays_zip" } else { "map_entries" }, args), call.ty)
}
