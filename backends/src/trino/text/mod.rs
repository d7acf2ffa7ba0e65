//! Strings and bytes.

mod bytes;
mod case;
mod delimited;
mod regex;

use dialects::flink::is_spelled;
use dialects::recipe::Precedence;
use dialects::trino::TRINO;
use ir::op::TextOp::{self, *};
use ir::op::{CollectionOp, Cut, LineBreaks, NumberOp};
use ir::{ExprRef, Result, Type};

use crate::decompose::text::{STRINGS, Term, facts, format, like, lower_as, null_result, optional, parts, term, terms};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(null) = null_result(cx, op, call)? {
        return Ok(null);
    }
    let has_bytes = call.args.iter().any(|arg| arg.ty == Type::Binary);
    match op {
        _ if op.takes_regex() => regex::lower(cx, op, call),
        Concat if call.args.len() == 1 => cx.expr(call.args[0]),
        Concat if call.args.len() > 1 => {
            let args = cx.exprs(call.args)?;
            let is_chain = is_spelled(call, "||") || call.span.is_none();
            Ok(if is_chain { cx.chain("||", Precedence::Concat, args) } else { cx.function("CONCAT", args) })
        }
        Join => join(cx, call),
        Upper => case::upper(cx, call),
        Lower => lower_as(cx, case::lower(cx, call)),
        Capitalize => lower_as(cx, case::capitalize(cx, call)),
        Substring => parts::substring_by(cx, call, false),
        SubstringWithin(cut) if is_native_cut(cx, call, cut) => function(
            cx,
            if is_spelled(call, "substring") && cx.since(TRINO) && call.ty == Type::String {
                "SUBSTRING"
            } else {
                "SUBSTR"
            },
            call.args,
        ),
        PadLeft | PadRight => pad(cx, op, call),
        Repeat => repeat(cx, call),
        NthPosition if !cx.since(TRINO) && facts::minimum(cx, call.args[2]) < 1 => {
            let args = held(cx, call.args)?;
            let found = match facts::integer(call.args[2]) {
                Some(n) => sql!(cx, "STRRPOS($0, $1, $2)", args[0], args[1], cx.integer(-n)),
                None => sql!(cx, "IF($2 < 0, STRRPOS($0, $1, -$2), STRPOS($0, $1, $2))"; args),
            };
            Ok(found?.typed(Type::BigInt))
        }
        Contains | StartsWith | EndsWith if has_bytes => lower_as(cx, bytes::holds(cx, op, call)),
        UpToDelimiter => lower_as(cx, delimited::up_to_delimiter(cx, call)),
        SplitAt { empty_has_a_part: true } if call.raises() || facts::is_never_empty(call.args[1]) => {
            function(cx, "SPLIT", call.args)
        }
        PartOrNull => function(cx, "SPLIT_PART", call.args),
        Character => function(cx, "CHR", call.args),
        LuhnCheck if !call.raises() && cx.since(TRINO) => {
            sql!(cx, r"IF(REGEXP_LIKE($0, '\D'), FALSE, LUHN_CHECK($0))", cx.expr(call.args[0])?)
        }
        SoundexOfLetters if !call.raises() && cx.since(TRINO) => sql!(cx, "TRY(SOUNDEX($0))", cx.expr(call.args[0])?),
        Like { ignore_case: false } => like(cx, call, Some(like::escape(call))),
        LikeBy(rules) if rules.line_breaks == LineBreaks::All && !rules.escapes_wildcards => like(cx, call, None),
        LikeBy(rules)
            if rules.line_breaks == LineBreaks::OnlyMany
                && like::parts(call.args[1]).is_none()
                && like::minds_line_breaks(cx, call, rules.line_breaks) =>
        {
            let regex = like::regex_of_pattern(Term::of(cx, call.args[1]));
            function(cx, "REGEXP_LIKE", &[call.args[0], regex.expr])
        }
        Format if cx.since(TRINO) => printf(cx, call),
        Encode | Decode | Md5 | Sha1 | Sha2 | Crc32 | ToHex | FromHex | ToBase64Line | FromBase64 => {
            bytes::lower(cx, op, call)
        }
        _ => cx.by_table(op, call),
    }
}

/// Trino's functions take any integer, so none is cast.
fn held<'a>(cx: &mut Lowering<'a>, args: &[ExprRef<'a>]) -> Result<&'a [Sql<'a>]> {
    let arena = cx.arena;
    arena.try_collect(args.iter().map(|arg| cx.expr_as_held(if arg.ty.is_integer() { arg.unwidened() } else { arg })))
}

fn function<'a>(cx: &mut Lowering<'a>, name: &'static str, args: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    let args = held(cx, args)?;
    Ok(cx.function(name, args))
}

fn is_native_cut<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, cut: Cut) -> bool {
    let is_nonzero = || crate::decompose::number::facts::of(cx, call.args[1]).is_nonzero();
    let is_natural = || call.args.get(2).is_none_or(|length| facts::minimum(cx, length) >= 0);
    cut == Cut::ZeroStartIsEmpty || is_nonzero() && (cut == Cut::Plain || is_natural())
}

/// `concat_ws` takes strings or one array, and Presto lacks it.
fn join<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (separator, values) = (Term::of(cx, call.args[0]), &call.args[1..]);
    let array = |elements| {
        separator.operand(cx.arena.alloc(cx.arena.call(CollectionOp::Array, elements, STRINGS).nullable_if(false)))
    };
    let joined = match values {
        [] => separator.emptied(),
        _ if cx.since(TRINO) && !values.iter().any(|value| value.ty.is_nested()) => {
            return function(cx, "CONCAT_WS", call.args);
        }
        [only] if only.ty.is_nested() => separator.operand(*only).join(separator).or_empty(&call.args[..1]),
        _ => {
            let runs = values.chunk_by(|a, b| !a.ty.is_nested() && !b.ty.is_nested());
            let arrays = runs.map(|run| {
                if run[0].ty.is_nested() { separator.operand(run[0]).or_else(array(&[])) } else { array(run) }
            });
            match *cx.arena.collect(arrays.map(|array| array.expr)) {
                [only] => separator.operand(only).join(separator),
                ref all => separator.operand(all[0]).apply(CollectionOp::Concat, &all[1..], STRINGS).join(separator),
            }
        }
    };
    lower_as(cx, joined)
}

/// Trino fails on a negative length or empty padding.
fn pad<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, length] = terms(cx, call);
    let blank = if call.ty == Type::Binary {
        cx.arena.literal(ir::Literal::Binary(&[0]), call.ty)
    } else {
        cx.arena.string(" ")
    };
    let padding = optional(cx, call, 2).map_or(blank, |padding| padding.expr);
    let mut args = held(cx, &[text.expr, length.expr, padding])?.to_vec();
    if !call.raises() && facts::minimum(cx, length.expr) < 0 {
        args[1] = sql!(cx, "GREATEST($0, 0)", args[1])?;
    }
    let padded = cx.function(if op == PadLeft { "LPAD" } else { "RPAD" }, &args);
    if call.raises() || call.args.len() == 2 || facts::is_never_empty(padding) {
        Ok(padded)
    } else if padding.string().is_some() {
        sql!(cx, "SUBSTR($0, 1, $1)"; &args)
    } else {
        sql!(cx, "IF(LENGTH($2) = 0, SUBSTR($0, 1, $1), $3)", args[0], args[1], args[2], padded)
    }
}

/// Trino's `repeat` makes an array.
fn repeat<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let [text, count] = terms(cx, call);
    let repeated = match text.string().map(|text| text.chars().count()) {
        Some(1) => term!(cx, PadRight, "", count, text),
        _ => term!(cx, Replace, term!(cx, PadRight, "", count, "-"), "-", text),
    };
    lower_as(cx, repeated)
}

fn like<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, escape: Option<&'a str>) -> Result<Sql<'a>> {
    let text = cx.expr(call.args[0])?;
    if let Some((parts, escape)) = like::parts(call.args[1]) {
        return like::with_named_escape(cx, text, parts, escape);
    }
    let pattern = cx.expr(call.args[1])?;
    match escape.filter(|&escape| escape != "\\" || !like::has_no_backslash(call.args[1])) {
        Some(escape) => sql!(cx, "$0 LIKE $1 ESCAPE $2", text, pattern, cx.string(escape)?),
        None => sql!(cx, "$0 LIKE $1", text, pattern),
    }
}

/// `format` needs a value, and takes every integer for a `long`.
fn printf<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let call = format::with_values(cx, format::with_plain_values(cx, call, true)?, |conversion, value| {
        Ok(match (conversion.letter, value.expr.ty.integer_bits()) {
            ('x' | 'X' | 'o', Some(bits @ ..64)) if facts::minimum(cx, value.expr) < 0 => {
                let mask = cx.arena.literal(ir::Literal::Integer((1 << bits) - 1), Type::BigInt);
                Some((
                    conversion,
                    value.cast(Type::BigInt).apply(NumberOp::Bitwise(ir::op::BitOperator::And), &[mask], Type::BigInt),
                ))
            }
            ('c', Some(_)) => {
                Some((ir::pattern::Conversion { letter: 's', ..conversion }, term!(cx, Character, value)))
            }
            _ => None,
        })
    })?;
    let unused = (call.args.len() == 1).then(|| cx.arena.string(""));
    function(cx, "FORMAT", cx.arena.collect(call.args.iter().copied().chain(unused)))
}
