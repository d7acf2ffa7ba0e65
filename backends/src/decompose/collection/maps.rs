//! Operations on maps in terms of others. Most go through the array of a map's entries.

use dialects::common::collection::{element, entry, has_distinct_keys, is_special};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::{Equal, NotEqual};
use ir::op::{Pairs, TextOp};
use ir::pattern::regex::Regex;
use ir::{ExprRef, OnError, Result, StatementKind, Type};

use super::known::{apply, computed_pairs, may_hold_null};
use crate::lower::{Lowering, Use};

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (arena, make, Some(&first)) = (cx.arena, cx.make(), call.args.first()) else { return Ok(None) };
    if matches!(call.kind, ir::ExprKind::Call { on_error: OnError::Null, .. }) {
        return Err(cx.refuse(call, "it cannot turn the failure on a repeated or NULL key into NULL"));
    }
    let distinct = |entries| make.valid(MapFromEntries, &[entries], call.ty);
    Ok(Some(match op {
        KeysOrNone => make.or_else(make.keys(first), make.empty(call.ty)),
        ValuesOrNone => make.or_else(make.values(first), make.empty(call.ty)),
        ContainsKey => make.test(Contains, &[make.keys(first), call.args[1]]),
        PairsToMap(pairs) => without_last_pairs(cx, pairs, call)?,
        WithRepeatedKeys => with_repeated_keys(cx, call)?,
        Entries => zipped(cx, call, make.keys(first), make.values(first), element(call.ty)),
        Map | MapFromArrays | MapFromEntries | MapConcat | TransformKeys
            if !call.raises() && computed_pairs(cx, call).is_some_and(|pairs| has_distinct_keys(&pairs)) =>
        {
            make.on_error(call, OnError::Raise)
        }
        MapConcat if !call.raises() => {
            let (sides, rest) = (entry(call.ty), &call.args[1..]);
            let pair = [cx.parameter("k", sides[0], call), cx.parameter("v", sides[1], call)];
            let lacks = |map: &ExprRef<'a>| make.not(make.test(ContainsKey, &[map, arena.reference(&pair[0])]));
            let kept = |(position, &map): (usize, &ExprRef<'a>)| match &rest[position..] {
                [] => map,
                later => make.over(MapFilter, &[map, make.lambda(&pair, make.and(later.iter().map(lacks)))]),
            };
            if call.args.len() > 8 {
                return Ok(Some(make.like(call, MapFromEntries, &[entries_of(cx, call)?], call.ty)));
            }
            make.valid(MapConcat, arena.collect(call.args.iter().enumerate().map(kept)), call.ty)
        }
        MapFromEntries if !call.raises() => {
            let sides = sides(cx, first)?;
            let (kept, next) = (cx.parameter("kept", first.ty, call), cx.parameter("e", element(first.ty), call));
            let key = |entry| make.field(entry, &sides[0]);
            let differs = cx
                .lambda_of("o", next.ty, call, |other| make.compare(key(other), NotEqual, key(arena.reference(&next))));
            let others = make.over(Filter, &[arena.reference(&kept), differs]);
            let step = make.lambda(&[kept, next], make.same(Concat, &[others, make.alone(arena.reference(&next))]));
            let map = distinct(arena.call(Reduce, &[first, make.empty(first.ty), step], first.ty));
            if may_hold_null(cx, first) { make.when(make.not(make.holds_null(first)), map) } else { map }
        }
        MapFromEntries => return Ok(None),
        MultimapFromEntries => {
            let [key, value] = sides(cx, first)?;
            let side = |cx: &mut Lowering<'a>, entries, field| {
                make.over(
                    Transform,
                    &[entries, cx.lambda_of("e", element(first.ty), call, |entry| make.field(entry, field))],
                )
            };
            let (keys, wanted) = (make.same(Distinct, &[side(cx, first, &key)]), cx.parameter("k", key.ty, call));
            let has_key = cx.lambda_of("e", element(first.ty), call, |entry| {
                make.compare(make.field(entry, &key), Equal, arena.reference(&wanted))
            });
            let group = make.entry(arena.reference(&wanted), side(cx, make.over(Filter, &[first, has_key]), &value));
            distinct(make.over(Transform, &[keys, make.lambda(&[wanted], group)]))
        }
        Frequencies => {
            let [key, count] = entry(call.ty);
            let wanted = cx.parameter("k", key, call);
            let is_it = cx.lambda_of("x", key, call, |item| make.compare(item, Equal, arena.reference(&wanted)));
            let counted = make
                .entry(arena.reference(&wanted), make.resized(make.size(make.over(Filter, &[first, is_it])), count));
            let keys = make.same(Distinct, &[make.same(Compact, &[first])]);
            distinct(make.over(Transform, &[keys, make.lambda(&[wanted], counted)]))
        }
        MapFilter | TransformValues | MapZipWith => distinct(entries_of(cx, call)?),
        _ => make.like(call, MapFromEntries, &[entries_of(cx, call)?], call.ty),
    }))
}

/// The two fields of an array's structs.
pub fn sides<'a>(cx: &Lowering<'a>, entries: ExprRef<'a>) -> Result<[ir::Field<'a>; 2]> {
    element(entries.ty).fields().try_into().map_err(|_| cx.needs_type(entries, "the two fields are read by name"))
}

fn zipped<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    keys: ExprRef<'a>,
    values: ExprRef<'a>,
    ty: Type<'a>,
) -> ExprRef<'a> {
    let make = cx.make();
    let pair = [cx.parameter("k", element(keys.ty), call), cx.parameter("v", element(values.ty), call)];
    let entry = make.never_null(Struct, &pair.map(|side| cx.arena.reference(&side)), ty);
    make.over(ZipWith, &[keys, values, make.lambda(&pair, entry)])
}

/// The entries from which a call builds its map, in their order and with any repeated keys.
fn entries_of<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, make, first) = (cx.arena, cx.make(), call.args[0]);
    let (ty, lambda) = (make.entry_of(entry(call.ty)), call.args[call.args.len() - 1]);
    let each = |cx: &mut Lowering<'a>, op, body: &dyn Fn(&Lowering<'a>, [ExprRef<'a>; 2]) -> ExprRef<'a>| {
        let entries = make.entries(first);
        let item = cx.parameter("e", element(entries.ty), call);
        let sides = [0, 1].map(|side| make.field(arena.reference(&item), &item.ty.fields()[side]));
        make.over(op, &[entries, make.lambda(&[item], body(cx, sides))])
    };
    let Some(ir::Op::Collection(op)) = call.op() else { return Ok(first) };
    Ok(match op {
        Map => {
            let entries = call.args.chunks(2).map(|pair| make.never_null(Struct, pair, ty));
            make.array(arena.collect(entries), make.array_of(ty))
        }
        MapFromEntries => first,
        MapFromArrays => zipped(cx, call, first, call.args[1], ty),
        MapConcat => make.same(Concat, arena.collect(call.args.iter().map(|map| make.entries(map)))),
        MapFilter => each(cx, Filter, &|cx, pair| apply(cx, lambda, &pair)),
        TransformKeys => each(cx, Transform, &|cx, pair| make.entry(apply(cx, lambda, &pair), pair[1])),
        TransformValues => each(cx, Transform, &|cx, pair| make.entry(pair[0], apply(cx, lambda, &pair))),
        MapZipWith => {
            let (maps, key) = (&call.args[..2], cx.parameter("k", entry(call.ty)[0], call));
            let [a, b] =
                [maps[0], maps[1]].map(|map| arena.call(Lookup, &[map, arena.reference(&key)], entry(map.ty)[1]));
            let entry = make.entry(arena.reference(&key), apply(cx, lambda, &[arena.reference(&key), a, b]));
            make.over(
                Transform,
                &[make.same(Union, &[make.keys(maps[0]), make.keys(maps[1])]), make.lambda(&[key], entry)],
            )
        }
        _ => {
            let [between, within] = separators(cx, call);
            let entry = cx.lambda_of("pair", Type::String, call, |pair| make.split_entry(pair, within));
            make.over(Transform, &[make.split(first, between, None), entry])
        }
    })
}

/// The regexes of a [`TextToMap`].
pub fn separators<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> [ExprRef<'a>; 2] {
    [(1, ","), (2, ":")]
        .map(|(position, default)| call.args.get(position).copied().unwrap_or_else(|| cx.arena.string(default)))
}

/// The one character that a regex matches.
pub fn character<'a>(cx: &Lowering<'a>, regex: ExprRef<'a>) -> Option<char> {
    Regex::parse(cx.arena, regex.string()?)?.literal()?.parse().ok()
}

/// A regex for this character, which may also stand in a class.
pub fn escaped(letter: char) -> String {
    if is_special(letter) { format!("\\{letter}") } else { letter.to_string() }
}

/// A [`PairsToMap`] as a [`TextToMap`], which keeps the empty pairs at the end.
pub fn with_empty_pairs<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<ExprRef<'a>> {
    let mut args = call.args.to_vec();
    if call.is(PairsToMap(Pairs::Complete)) {
        for separator in &mut args[1..] {
            let regex: String = separator.string()?.chars().map(escaped).collect();
            *separator = cx.arena.alloc(cx.arena.string(cx.arena.str(&regex)).at(separator.place()));
        }
    }
    Some(cx.arena.alloc(cx.make().like(call, TextToMap, &args, call.ty).at(call.span)))
}

fn without_last_pairs<'a>(cx: &Lowering<'a>, pairs: Pairs, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, make, text) = (cx.arena, cx.make(), call.args[0]);
    // Matches that may overlap are not found alike from the end.
    let is_aligned = |regex: &&str| {
        let overlaps = |text: String| text.char_indices().skip(1).any(|(at, _)| text.starts_with(&text[at..]));
        Regex::parse(arena, regex).is_some_and(|regex| match regex.literal() {
            Some(text) => !text.is_empty() && !overlaps(text),
            None => regex.sequence().is_some_and(|items| ir::pattern::regex::Width::of(items).fixed() == Some(1)),
        })
    };
    let whole = with_empty_pairs(cx, call);
    let Some((whole, between)) = whole.and_then(|whole| Some((whole, whole.args[1].string().filter(is_aligned)?)))
    else {
        return Err(cx.refuse(call, "it keeps empty pairs at the end, and only a plain constant separator finds them"));
    };
    let between =
        if character(cx, whole.args[1]).is_some() { between } else { arena.format(format_args!("(?:{between})")) };
    let ends = arena.string(arena.format(format_args!("{between}+\\z")));
    let rest = make.total(TextOp::RegexReplaceWithText, &[text, ends, arena.string("")], Type::String);
    let map = make.like(call, TextToMap, &[rest, whole.args[1], whole.args[2]], call.ty);
    let is_blank = make.compare(rest, Equal, arena.string(""));
    Ok(match pairs {
        Pairs::Complete => make.choose(make.compare(text, Equal, arena.string("")), make.empty(call.ty), map),
        Pairs::Any => make.choose(is_blank, make.empty(call.ty), map),
        Pairs::AnyOrNull => {
            let has_pairs =
                make.or([make.compare(text, Equal, arena.string("")), make.compare(rest, NotEqual, arena.string(""))]);
            make.choose(has_pairs, map, make.empty(call.ty))
        }
    })
}

/// No map holds a key twice. So the first entry stays where it may be looked up, and the last where the map is only
/// shown. Anything else would see both, and fails on them.
fn with_repeated_keys<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (make, map) = (cx.make(), call.args[0]);
    let sees_both = |reader: ExprRef<'a>| matches!(reader.op(), Some(ir::Op::Collection(Size { .. } | Keys | Values)));
    let is_shown = matches!(cx.statement, Some(StatementKind::Query(query))
        if query.select().zip(cx.block()).is_some_and(|(top, block)| top.clauses.select == block.clauses.select));
    Ok(if !cx.is_only_used(call, |how| !matches!(how, Use::Argument(reader) if sees_both(reader))) {
        map
    } else if is_shown && cx.block().is_some_and(|block| block.projections().any(|item| std::ptr::eq(item.value, call)))
    {
        make.on_error(map, OnError::Lenient)
    } else if map.is(MapConcat) {
        make.total(MapConcat, cx.arena.collect(map.args.iter().rev().copied()), call.ty)
    } else if map.is(TextToMap)
        && let [between, within] = separators(cx, map)
        && let Some(letter) = character(cx, between)
    {
        let pairs = make.same(Reverse, &[make.split(map.args[0], between, None)]);
        let separator = cx.arena.string(cx.arena.format(format_args!("{letter}")));
        make.total(TextToMap, &[make.total(Join, &[pairs, separator], Type::String), between, within], call.ty)
    } else {
        make.total(MapFromEntries, &[make.same(Reverse, &[entries_of(cx, map)?])], call.ty)
    })
}
