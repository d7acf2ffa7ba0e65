//! Strings and bytes. Hive 3.1 stands for Hive 4 too, so what is written for it is right on both.

use dialects::hive::{HIVE_3, HIVE_4};
use ir::op::TextOp::{self, *};
use ir::op::{CollectionOp, LineBreaks, LogicOp};
use ir::pattern::LikePart;
use ir::pattern::regex::PAIR;
use ir::{Assumption, ExprKind, ExprRef, Result, Type};

use crate::decompose::collection::known::may_hold_null;
use crate::decompose::number;
use crate::decompose::text::{
    Term, bytes, case, delimited, facts, format, like, lower_as, null_result, optional, parts, regex, term, terms,
};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(null) = null_result(cx, op, call)? {
        return Ok(null);
    }
    let call = regex::in_java_notation(cx, op, call)?;
    let (same, has_bytes) = (Term::of(cx, call), call.args.iter().any(|arg| arg.ty == Type::Binary));
    let are_bmp = |cx: &Lowering<'a>| call.args.iter().all(|arg| arg.ty.is_integer() || facts::is_bmp(cx, arg));
    let is_narrow = |arg: &ExprRef<'a>| matches!(arg.uncoerced().ty, Type::TinyInt | Type::SmallInt);
    let rewritten = match op {
        Concat if has_bytes && cx.since(HIVE_3) => bytes::through_text(cx, op, call),
        ByteLength if has_bytes => bytes::length(cx, op, call),
        Latin1Character => return character(cx, call.args[0]),
        Join => join(cx, call)?,
        Capitalize => capitalize(cx, call),
        // Hive 4 has overloads for INT and for BIGINT, and picks neither for a narrower type.
        Substring | SubstringWithin(_) if cx.since(dialects::hive::HIVE_4) && call.args.iter().any(is_narrow) => {
            let kind = ir::ExprKind::Cast { implicit: false, on_error: ir::CastError::Raise };
            let widened = |arg: &ExprRef<'a>| match is_narrow(arg) {
                true => cx.arena.alloc(ir::Expr { kind, ..*Term::of(cx, arg.uncoerced()).cast(Type::Int).expr }),
                false => *arg,
            };
            same.recast(op, cx.arena.collect(call.args.iter().map(widened)))
        }
        Substring if has_bytes || are_bmp(cx) => return parts::substring_by(cx, call, true),
        Substring => substring(cx, call),
        PadLeft | PadRight if !has_bytes && is_plain_padding(cx, call) && are_bmp(cx) => {
            same.recast(PadUnits { left: op == PadLeft }, call.args).raising()
        }
        PadUnits { .. } if !call.raises() && facts::minimum(cx, call.args[1]) >= 0 => same.raising(),
        EditDistance if call.args.len() == 2 => return edit_distance(cx, call),
        UpToDelimiter => up_to_delimiter(cx, call),
        Choose if has_bytes => crate::decompose::text::positions::choose(cx, call),
        Like { ignore_case: false } => return like(cx, call),
        LikeBy(rules) if like::parts(call.args[1]).is_some() && rules.escapes_wildcards && !cx.since(HIVE_3) => {
            return plain_like(cx, call);
        }
        RegexMatches => {
            let [text, regex] = terms(cx, call);
            let filled = if facts::is_never_empty(regex.expr) { regex } else { regex.between("(?:)", "") };
            same.recast(RegexMatchesUnlessEmpty, &[text.expr, filled.expr])
        }
        RegexExtract => {
            let args = [call.args[0], call.args[1], call.args.get(2).copied().unwrap_or(cx.arena.integer(1))];
            let found = term!(cx, RegexGroup { no_match_is_empty: true }, args[0], args[1], args[2]);
            if regex::Capture::of(cx, call).is_certain { found } else { found.or_empty(&args) }
        }
        Format => {
            let call = format::with_plain_values(cx, format::with_decimals_as_doubles(cx, call)?, false)?;
            return cx.by_table(op, call);
        }
        FormatNumber if !call.raises() => {
            let [number, places] = terms(cx, call);
            let places = if facts::minimum(cx, places.expr) >= 0 { places } else { places.at_least(0).only(places) };
            same.recast(op, &[number.expr, places.expr]).raising()
        }
        // It takes any integer for an `INT`.
        FormatNumber | FormatNumberAs if matches!(call.args[0].ty, Type::TinyInt | Type::SmallInt) => {
            let number = cx.expr(call.args[0])?;
            let number = cx.plain_cast(number, Type::Int)?;
            let args = [cx.opaque(number, Type::Int), call.args[1]];
            same.recast(op, &args)
        }
        Md5 | Sha1 | Crc32 | Sha2 => return digest(cx, op, call),
        ToBase64Line => return sql!(cx, "BASE64($0)", cx.expr(call.args[0])?),
        Encode | Decode if !call.raises() => match bytes::coded_strictly(cx, op, call) {
            Some(strict) => strict,
            None if op == Decode && bytes::charset(call).as_deref() == Some("UTF-8") => {
                let data = cx.expr(call.args[0])?;
                return cx.plain_cast(data, Type::String);
            }
            None => return Err(cx.refuse(call, "Hive fails on what the charset cannot map")),
        },
        _ => return cx.by_table(op, call),
    };
    lower_as(cx, rewritten)
}

/// `chr` first cuts its argument to 16 bits.
fn character<'a>(cx: &mut Lowering<'a>, code: ExprRef<'a>) -> Result<Sql<'a>> {
    let (range, code) = (number::facts::of(cx, code), code.unwidened());
    let sql = cx.expr_as_held(code)?;
    if range.fits(Type::SmallInt) { sql!(cx, "CHR($0)", sql) } else { sql!(cx, "CHR(IF($0 < 0, -1, $0 % 256))", sql) }
}

/// Hive joins an array's NULL element as the word `null`, and gives an empty array a separator.
fn join<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    delimited::check_joined_types(cx, call)?;
    let dense = |&value: &ExprRef<'a>| {
        let mut array = Term::of(cx, value);
        if value.ty.is_nested() && may_hold_null(cx, value) {
            if !cx.since(HIVE_4) {
                let text = joined_elements(cx, array, Term::of(cx, call.args[0]), None);
                let greatest = Term::of(cx, cx.arena.call(CollectionOp::Max, &[value], Type::String));
                return if call.args.len() > 2 { greatest.is_not_null().only(text) } else { text }.expr;
            }
            array = array.apply(CollectionOp::Compact, &[], value.ty);
        }
        if !(value.ty.is_nested() && delimited::may_lack_a_part(call, array.expr)) {
            return array.expr;
        }
        let size = array.apply(CollectionOp::Size { null_is_minus_one: true }, &[], Type::Int);
        size.above(0).only(term!(cx, JoinShowingNulls, call.args[0], array)).expr
    };
    Ok(match call.args {
        [separator] => Term::of(cx, *separator).emptied(),
        args => Term::of(cx, call).recast(JoinShowingNulls, cx.arena.collect(args.iter().map(dense))),
    })
}

/// An array's strings joined, with `stand_in` for each NULL or else without it. A NULL array gives empty text.
///
/// `concat_ws` writes NULL as `null`, so the word is taken out again, between marks that are no characters. The
/// statement fails on an array that holds both.
pub fn joined_elements<'a>(
    cx: &Lowering<'a>,
    array: Term<'a>,
    separator: Term<'a>,
    stand_in: Option<Term<'a>>,
) -> Term<'a> {
    let (mark, gap) = (array.operand("\u{FFFF}"), array.operand("\u{FFFE}"));
    let least = array.apply(CollectionOp::Sort { nulls_are_smallest: true }, &[], array.expr.ty).element(0);
    let failure = array.operand("").apply(LogicOp::Fail, &[], Type::String);
    let has_word = array.apply(CollectionOp::Has, &[array.operand("null").expr], Type::Boolean);
    let word = has_word.pick(least.is_not_null().pick("(?!)", failure), r"\uFFFFnull(?![^\uFFFF])");
    let marked = mark.append(term!(cx, JoinShowingNulls, mark, array));
    let kept = match stand_in {
        None => marked.replace_matches(word, ""),
        Some(stand_in) => term!(cx, Replace, marked.replace_matches(word, mark.append(gap)), gap, stand_in),
    };
    term!(cx, Replace, kept.replace_matches(r"^\uFFFF", ""), mark, separator)
}

fn capitalize<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text] = terms(cx, call);
    let is_plain = facts::holds_only(text.expr, |letter| letter == ' ' || letter.is_ascii_graphic(), false);
    let blank = (!is_plain).then_some((case::AFTER_OTHER_BLANK, ""));
    let pair = (cx.since(HIVE_3) && !facts::is_bmp(cx, text.expr)).then_some(("(?<![^ ])", PAIR));
    let native = CapitalizeAfterWhiteSpace { code_points: cx.since(HIVE_4) };
    case::shielded(text, &[blank, pair].into_iter().flatten().collect::<Vec<_>>(), |text| term!(cx, native, text))
}

/// `substr` counts UTF-16 units unless the plan is vectorized. A regular expression always counts code points.
fn substring<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let ([text, start], length) = (terms(cx, call), optional(cx, call, 2));
    let up_to = |count: Term<'a>| match count.integer() {
        Some(..=0) => count.operand(""),
        Some(1) => count.operand(".?"),
        Some(count) => text.operand(format!(".{{0,{count}}}")),
        None if facts::minimum(cx, count.expr) >= 0 => count.cast(Type::String).between(".{0,", "}"),
        None => count.below(0).pick(0, count).cast(Type::String).between(".{0,", "}"),
    };
    let from_start = |skipped: Term<'a>, length: Option<Term<'a>>| {
        (up_to(skipped).between("(?s)^", "(").append(length.map_or(text.operand(".*"), up_to))).append(")")
    };
    let regex = match (start.integer(), length.map(Term::integer)) {
        (Some(start @ ..0), None) => up_to(text.operand(-start)).between("(?s)(", r")\z"),
        (Some(start @ ..0), Some(Some(length))) => {
            let (taken, after) = (up_to(text.operand(length.min(-start))), (-start - length).max(0));
            taken.between("(?s)(", if after == 0 { r")\z".to_owned() } else { format!(r").{{{after}}}\z") })
        }
        _ if facts::minimum(cx, start.expr) >= 0 => from_start(start.minus(1), length),
        _ => {
            let skipped = start.below(0).pick(text.length().plus(start), start.minus(1));
            let lost = start.below(text.length().negated()).pick(text.length().plus(start), 0);
            from_start(skipped, length.map(|length| length.plus(lost)))
        }
    };
    let part = term!(cx, RegexGroup { no_match_is_empty: true }, text, regex, 1);
    part.operand(cx.arena.alloc(part.expr.nullable_if(call.nullable)))
}

/// Hive counts a character beyond U+FFFF as two. If one text has none, any one character can stand for the other's.
fn edit_distance<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let texts: [_; 2] = terms(cx, call);
    let are_bmp = texts.map(|text| facts::is_bmp(cx, text.expr));
    let is_exact = are_bmp.contains(&true);
    let narrow = |side: usize| {
        if is_exact && !are_bmp[side] { texts[side].replace_matches(PAIR, "\u{FFFF}") } else { texts[side] }
    };
    let sql = cx.expr(Term::of(cx, call).recast(UnitEditDistance, &[narrow(0).expr, narrow(1).expr]).expr)?;
    let reason = "Hive counts a character beyond U+FFFF as two";
    if is_exact { Ok(sql) } else { cx.guess(cx.refuse(call, reason).unless(Assumption::BmpText), sql) }
}

fn is_plain_padding<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    call.args.len() == 3
        && (call.raises() || facts::minimum(cx, call.args[1]) >= 0 && facts::is_never_empty(call.args[2]))
}

/// Counting from the end, Hive keeps all but the first character of the delimiter.
fn up_to_delimiter<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Term<'a> {
    let [text, delimiter, n] = terms(cx, call);
    let forward = Term::of(cx, call).recast(UpToDelimiterStart, call.args);
    if delimiter.string().is_some_and(|it| it.encode_utf16().count() <= 1) || facts::minimum(cx, n.expr) >= 0 {
        return forward;
    }
    let reversed = |text: Term<'a>| match text.string() {
        Some(constant) => text.operand(constant.chars().rev().collect::<String>()),
        None => term!(cx, Reverse, text),
    };
    let backward = reversed(term!(cx, UpToDelimiterStart, reversed(text), reversed(delimiter), n.negated()));
    if n.integer().is_some() { backward } else { n.below(0).pick(backward, forward) }
}

/// Before Hive 4 a wildcard may stop at a line break, and a backslash escapes only wildcards.
fn like<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, pattern] = terms(cx, call);
    let minds_line_breaks = !cx.since(HIVE_4) && like::minds_line_breaks(cx, call, LineBreaks::OnlyAffixes);
    if let Some((parts, _)) = like::parts(pattern.expr) {
        let has_backslash = parts.iter().any(|part| matches!(part, LikePart::Text(text) if text.contains('\\')));
        return match minds_line_breaks || has_backslash {
            true => lower_as(cx, text.matches(like::as_regex(parts, LineBreaks::All))),
            false => plain_like(cx, call),
        };
    }
    if like::escape(call) != "\\" {
        return Err(cx.refuse(call, "Hive has no ESCAPE, and the pattern is not a constant"));
    }
    let is_template = matches!(pattern.expr.kind, ExprKind::Template { .. });
    if like::has_no_backslash(pattern.expr) && (!minds_line_breaks || is_template) {
        return plain_like(cx, call);
    }
    let plain = term!(cx, Replace, pattern, r"\\", r"\x5C").replace_matches(r"(?=[.^$|?*+()\[{])", r"\\");
    let regex = plain.replace_matches(r"(?<!\\)_", ".").replace_matches(r"(?<!\\)%", ".*");
    lower_as(cx, text.matches(regex.between("(?s)^", r"\z")))
}

fn plain_like<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let piece = |part: &LikePart<'_>| match part {
        LikePart::Text(text) => text.replace('%', r"\%").replace('_', r"\_"),
        LikePart::One => "_".to_owned(),
        LikePart::Many => "%".to_owned(),
    };
    let pattern = match like::parts(call.args[1]) {
        Some((parts, _)) => {
            cx.string(cx.arena.str(&parts.iter().map(piece).collect::<String>()))?.at(call.args[1].span)
        }
        None => cx.expr(call.args[1])?,
    };
    sql!(cx, "$0 LIKE $1", cx.expr(call.args[0])?, pattern)
}

/// The digests take text as UTF-8, and `sha2` only a constant size, of which 1 means SHA-1.
fn digest<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let data = cx.expr(bytes::as_utf8(cx, call.args[0]).unwrap_or(call.args[0]))?;
    match (op, call.args.get(1).map(|bits| facts::integer(bits))) {
        (Md5, _) => sql!(cx, "MD5($0)", data),
        (Sha1, _) => sql!(cx, "SHA1($0)", data),
        (_, None) => sql!(cx, "CRC32($0)", data),
        (_, Some(Some(bits @ (0 | 224 | 256 | 384 | 512)))) => sql!(cx, "SHA2($0, $1)", data, cx.integer(bits)),
        (_, Some(Some(_))) => cx.expr(cx.arena.null(call.ty)),
        (_, Some(None)) => sql!(
            cx,
            "CASE WHEN $1 IN (0, 256) THEN SHA2($0, 256) WHEN $1 = 224 THEN SHA2($0, 224)
                WHEN $1 = 384 THEN SHA2($0, 384) WHEN $1 = 512 THEN SHA2($0, 512) END",
            data,
            cx.expr(call.args[1])?
        ),
    }
}
