//! Arrays, maps and structs. Hive can build them only from listed values, and can neither cast nor order them.

mod listed;
mod searches;

use dialects::common::collection::{element, entry, leaves};
use dialects::hive::{HIVE_3, HIVE_4};
use ir::op::CollectionOp::{self, *};
use ir::op::{Comparison, Indexing, LogicOp, Pairs, TextOp, TextStyle};
use ir::{ExprKind, ExprRef, Name, Result, Type};

use crate::decompose::collection::comparisons::{by_fields, ignores_null_parts};
use crate::decompose::collection::known::{self, may_hold_null};
use crate::decompose::collection::maps::{character, escaped, separators, with_empty_pairs};
use crate::decompose::collection::{casts, shortcut};
use crate::decompose::json;
use crate::decompose::text::{optional, terms};
use crate::lower::{Lowering, Use};
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(sql) = written_out(cx, call)? {
        return Ok(sql);
    }
    if let Some(simpler) = shortcut(cx, op, call)?.or_else(|| listed::simpler(cx, op, call)) {
        return cx.expr(simpler);
    }
    if let Some(sql) = searches::lower(cx, op, call)? {
        return Ok(sql);
    }
    let (make, Some(&base)) = (cx.make(), call.args.first()) else { return cx.by_table(op, call) };
    match op {
        Size { .. } if is_field_of_array(cx, base) => cx.expr(make.like(call, op, base.args, call.ty)),
        // Only the empty key shows what becomes of empty pairs.
        Lookup
            if base.is(TextToMap) && cx.may_open(base) && call.args[1].string().is_some_and(|key| !key.is_empty()) =>
        {
            let separators = separators(cx, base);
            let map =
                make.never_null(PairsToMap(Pairs::AnyOrNull), &[base.args[0], separators[0], separators[1]], base.ty);
            let value = make.like(call, Lookup, &[cx.arena.alloc(map.at(base.span)), call.args[1]], call.ty);
            cx.expr(make.unless_null(&separators, value))
        }
        Element(Indexing::FromZero) | Lookup => {
            let index = if op == Lookup || base.ty == Type::Unknown {
                call.args[1]
            } else {
                make.resized(call.args[1], Type::Int)
            };
            let may_miss = matches!(base.ty, Type::Map(..) | Type::Unknown) && is_stored(base) && is_stored(index);
            let (misplanned, base) = (cx.misplanned, cx.expr(base)?);
            let (field, key) = (cx.take_array_field(&base, misplanned), exact(cx, index)?);
            // A map from a text file finds no key that is itself read from a file, until a function has copied it.
            let index = match index.ty {
                _ if !may_miss => key,
                Type::String => sql!(cx, "concat($0)", key)?,
                _ => sql!(cx, "array($0)[0]", key)?,
            };
            match field {
                // An element's field needs no field of the whole array: see `field`.
                Some((structs, name)) => cx.member(sql!(cx, "$0[$1]", structs, index)?, name),
                None => sql!(cx, "$0[$1]", base, index),
            }
        }
        Keys | Values => {
            let own = make.never_null(if op == Keys { KeysOrNone } else { ValuesOrNone }, call.args, call.ty);
            let is_searched =
                |how| matches!(how, Use::Argument(reader) if reader.is(Has) || reader.is(Element(Indexing::FromZero)));
            cx.expr(if cx.is_only_used(call, is_searched) { own } else { make.unless_null(call.args, own) })
        }
        Join => join(cx, call),
        TextToMap | PairsToMap(Pairs::Any | Pairs::Complete) => from_text(cx, op, call),
        // Hive 4 has these, but they fail when the two sides are stored in different ways.
        Union | Intersect | Except | Remove | Distinct if op != Distinct || !cx.since(HIVE_4) => {
            Err(cx
                .refuse(call, "Hive cannot build an array from the elements of others, unless it is exploded at once"))
        }
        _ => cx.by_table(op, call),
    }
}

fn is_field_of_array(cx: &Lowering<'_>, value: ExprRef<'_>) -> bool {
    cx.since(HIVE_3) && matches!(value.kind, ExprKind::Field(_)) && value.args[0].ty.element().is_some()
}

/// Whether the value may be a column's, or a part of one, as it was read.
fn is_stored(value: ExprRef<'_>) -> bool {
    match value.kind {
        ExprKind::Column(_) => true,
        ExprKind::Cast { .. } if value.args[0].ty != value.ty && value.args[0].ty != Type::Unknown => false,
        ExprKind::Field(_)
        | ExprKind::Cast { .. }
        | ExprKind::Call { op: ir::Op::Collection(Element(_) | Lookup), .. } => ir::deeper(|| is_stored(value.args[0])),
        _ => false,
    }
}

/// A value with just the type that the IR gives it.
pub fn exact<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = cx.expr(value)?;
    if sql.ty != value.ty && value.ty.is_numeric() { cx.plain_cast(sql, value.ty) } else { Ok(sql) }
}

/// The constructor of a collection whose parts are known.
fn written_out<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let all =
        |cx: &mut Lowering<'a>, parts: &[ExprRef<'a>]| cx.arena.try_collect(parts.iter().map(|part| exact(cx, part)));
    let is_plain = |ty: Type<'_>| matches!(ty, Type::String | Type::Null | Type::Unknown);
    if let Some(items) = known::computed(cx, value) {
        if items.is_empty() && !is_plain(element(value.ty)) {
            // The values of no map.
            let map = cx.expr(cx.arena.null(cx.make().map_of(Type::Int, element(value.ty))))?;
            return sql!(cx, "map_values($0)", map).map(Some);
        }
        let items = all(cx, &items)?;
        return Ok(Some(cx.function("array", items)));
    }
    if let Some(pairs) = known::computed_pairs(cx, value) {
        if pairs.is_empty() && !entry(value.ty).into_iter().all(is_plain) {
            return Err(cx.refuse(value, "its empty map is of strings, and it cannot cast a map"));
        }
        if entry(value.ty)[0].is_nested() {
            return Err(cx.refuse(value, "the keys of its maps cannot be nested"));
        }
        let sides = all(cx, pairs.as_flattened())?;
        return Ok(Some(cx.function("map", sides)));
    }
    let Some(parts) = known::computed_parts(cx, value) else { return Ok(None) };
    let (fields, parts) = (value.ty.fields(), all(cx, &parts)?);
    let is_numbered =
        |(field, number): (&ir::Field<'_>, usize)| field.name.text.strip_prefix("col") == Some(&number.to_string());
    if fields.iter().zip(1..).all(is_numbered) {
        return Ok(Some(cx.function("struct", parts)));
    }
    if !fields
        .iter()
        .all(|field| field.name.text.chars().all(|letter| letter.is_alphanumeric() || "_$ ".contains(letter)))
    {
        return Err(cx.refuse(value, "the name of a field can hold only letters, digits, blanks, `_` and `$`"));
    }
    let args = cx
        .arena
        .collect(fields.iter().zip(parts).flat_map(|(field, &part)| [cx.escaped_string(field.name.text), part]));
    Ok(Some(cx.function("named_struct", args)))
}

/// `concat_ws` writes a NULL element as `null`, and a NULL array as nothing.
fn join<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (make, array) = (cx.make(), call.args[0]);
    let writes_null = call.args.get(2).is_some_and(|text| text.string() == Some("null"));
    let has_nulls = !writes_null && may_hold_null(cx, array);
    if has_nulls && cx.since(HIVE_4) && call.args[1..].iter().all(|text| !text.nullable) {
        let args = cx.exprs(call.args)?;
        return sql!(cx, "IF(size($0) = 0, '', $1)", args[0], cx.function("array_join", args));
    }
    if has_nulls {
        let [array, separator] = terms(cx, call);
        let text = super::text::joined_elements(cx, array, separator, optional(cx, call, 2));
        return cx.expr(text.unless_null(call.args).expr);
    }
    let args = cx.exprs(&[call.args[1], array])?;
    let text = cx.function("concat_ws", args);
    let inputs: Vec<_> = [array].into_iter().chain(call.args.get(2).copied()).collect();
    let text = cx.opaque(text, Type::String);
    cx.expr(make.unless_null(&inputs, text))
}

/// `str_to_map` gives no pairs for NULL, an empty one for empty text, and drops those at the end.
fn from_text<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (arena, make, text) = (cx.arena, cx.make(), call.args[0]);
    let whole = with_empty_pairs(cx, call)
        .ok_or_else(|| cx.refuse(call, "it splits by regexes, and a separator is not a constant"))?;
    let [between, within] = separators(cx, whole);
    let own = |text| make.never_null(PairsToMap(Pairs::AnyOrNull), &[text, between, within], call.ty);
    let map = match character(cx, between) {
        _ if op != TextToMap => {
            make.choose(make.compare(text, Comparison::Equal, arena.string("")), make.empty(call.ty), own(text))
        }
        // An empty last pair counts if it comes first.
        Some(letter) if call.raises() => {
            let ends = make.total(
                TextOp::RegexMatches,
                &[text, arena.string(arena.format(format_args!(r"{}\z", escaped(letter))))],
                Type::Boolean,
            );
            own(make.choose(ends, make.concat([arena.string(arena.format(format_args!("{letter}"))), text]), text))
        }
        _ => return Err(cx.refuse(call, "`str_to_map` drops the empty pairs at the end")),
    };
    cx.expr(make.unless_null(&[text, between, within], map))
}

pub fn field<'a>(cx: &mut Lowering<'a>, access: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let base = access.args[0];
    if let Some(part) = json::parsed_field(cx, base, name)? {
        return cx.expr(part);
    }
    if !access.ty.is_nested() && known::parts(cx, base).is_some() {
        return cx.expr(known::member(cx, base, name));
    }
    let base = cx.expr(base)?;
    let sql = cx.member(base, name)?;
    // Hive 4.1's optimizer gives it the type of one element's field, and then rejects what reads it.
    if is_field_of_array(cx, access) {
        (cx.misplanned, cx.array_field) = (cx.misplanned + 1, Some((sql, base, name)));
    }
    Ok(sql)
}

/// A cast from or to an array, a map or a struct.
pub fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (value, ExprKind::Cast { implicit, .. }) = (cast.args[0], cast.kind) else { return cx.expr(cast) };
    if cast.ty == Type::String {
        return cx.expr(casts::text(cx, value, TextStyle::Braces)?);
    }
    if let Some(sql) = written_out(cx, cast)? {
        return Ok(sql);
    }
    let has_structs = cast.ty.contains(&|ty| matches!(ty, Type::Struct(_)));
    match value.ty {
        _ if implicit && (value.ty.has_unknown() || cast.ty.has_unknown()) => cx.expr(value),
        Type::Array(_) | Type::Map(..)
            if value.ty == cast.ty || (!has_structs && leaves(value.ty, cast.ty).is_empty()) =>
        {
            cx.expr(value)
        }
        Type::Struct(_) => cx.expr(casts::by_parts(cx, cast)?),
        _ => {
            Err(cx.refuse(cast, "Hive casts no array or map, unless the query lists its parts or explodes it at once"))
        }
    }
}

/// A comparison of arrays or structs. Only `IN` takes them, and there NULL parts are equal.
pub fn compare<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    use Comparison::{Equal, NotEqual};
    let (make, a, b) = (cx.make(), call.args[0], call.args[1]);
    let is_in = make.test(LogicOp::In, &[a, b]);
    let simpler = match (op, a.ty) {
        (LogicOp::In, Type::Array(_)) => return Ok(None),
        // The optimizer would take the fields apart, and then a NULL one would equal nothing.
        (LogicOp::In, _) if call.args.iter().all(|value| value.is(Struct)) && ignores_null_parts(cx, call) => {
            let rows = cx.arena.try_collect(call.args.iter().map(|row| {
                let fields = cx.arena.try_collect(row.args.iter().map(|field| exact(cx, field)))?;
                Ok(cx.function("struct", fields).at(row.span))
            }))?;
            return cx.comparison(op, rows).map(Some);
        }
        (LogicOp::Compare(Equal), Type::Array(_)) => is_in,
        (LogicOp::Compare(NotEqual), Type::Array(_)) => make.not(is_in),
        (LogicOp::NotDistinct | LogicOp::Distinct, Type::Array(_)) => {
            let same = make.or_else(is_in, make.and([make.is_null(a), make.is_null(b)]));
            if op == LogicOp::Distinct { make.not(same) } else { same }
        }
        (LogicOp::Compare(comparison), Type::Array(_)) => {
            let least = make.at(
                make.same(Sort { nulls_are_smallest: true }, &[make.array(&[a, b], make.array_of(a.ty))]),
                cx.arena.integer(0),
            );
            let first = if matches!(comparison, Comparison::LessOrEqual | Comparison::Greater) { a } else { b };
            let is_least = make.unless_null(call.args, make.test(LogicOp::In, &[least, first]));
            if matches!(comparison, Comparison::Less | Comparison::Greater) { make.not(is_least) } else { is_least }
        }
        _ => by_fields(cx, op, call),
    };
    cx.expr(simpler).map(Some)
}
