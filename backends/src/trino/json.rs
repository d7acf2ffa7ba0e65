//! JSON and URLs.

use dialects::trino::TRINO;
use ir::op::JsonOp::{self, *};
use ir::pattern::JsonStep;
use ir::{Assumption, ExprKind, ExprRef, Op, Result, Type};

use crate::decompose::json::by_path::any_alternative;
use crate::decompose::json::place::{Detail, Place};
use crate::decompose::json::quoted;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    match op {
        Value | Scalar { whole: false } if call.args[1].pattern().is_none() => {
            let args = cx.exprs(call.args)?;
            Ok(cx.function(if op == Value { "json_extract" } else { "json_extract_scalar" }, args))
        }
        Value if call.ty == Type::Json => {
            let (document, steps) = (cx.expr(call.args[0])?, call.args[1].json_steps().unwrap_or_default());
            sql!(cx, "json_extract($0, $1)", document, simple_path(cx, steps))
        }
        Scalar { whole } => scalar(cx, call, whole),
        Extract | Value => query(cx, op, call),
        SortedTree => {
            let json = cx.expr(cx.arena.call(Value, call.args, Type::String))?;
            sql!(cx, r"json_format(json_parse(regexp_extract($0, '^[\[{].*')))", json)
        }
        Document => {
            let json = sql!(cx, "json_parse($0)", cx.expr(call.args[0])?)?;
            if call.raises() { Ok(json) } else { sql!(cx, "try($0)", json) }
        }
        Format => sql!(cx, "json_format($0)", cx.expr(call.args[0])?),
        Convert => {
            let json = cx.expr(call.args[0])?;
            if call.raises() { cx.plain_cast(json, call.ty) } else { cx.try_cast(json, call.ty) }
        }
        ArrayLength | ObjectKeys | Elements | Members => parts(cx, op, call),
        Write { .. } | WriteSorted { .. } | ArrayOf { .. } if is_whole_text(call) => {
            let json = if let ArrayOf { .. } = op { cx.by_table(op, call) } else { write(cx, op, call) }?;
            if cx.assumes(Assumption::BmpText) || cx.assumes(Assumption::AsciiText) {
                return Ok(json);
            }
            // Trino writes a character beyond U+FFFF as two escapes.
            sql!(
                cx,
                r#"regexp_replace($0, '(\\uD[89AB]..\\uD...)', m -> json_extract_scalar('"' || m[1] || '"', '$'))"#,
                json
            )
        }
        Write { .. } | WriteSorted { .. } => write(cx, op, call),
        UrlPart => url_part(cx, call),
        UrlDecode if !call.raises() => sql!(cx, "try(url_decode($0))", cx.expr(call.args[0])?),
        _ => match cx.native(op, call)? {
            Some(sql) => Ok(sql),
            None => cx.by_table(op, call),
        },
    }
}

fn constant<'a>(cx: &Lowering<'a>, text: &str) -> Sql<'a> {
    cx.quoted(&text.replace('\'', "''"))
}

fn is_word(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The path as `json_extract` takes it.
fn simple_path<'a>(cx: &Lowering<'a>, steps: &[JsonStep<'a>]) -> Sql<'a> {
    let step = |step: &JsonStep<'a>| match *step {
        JsonStep::Key(key) if is_word(key) => format!(".{key}"),
        JsonStep::Key(key) => format!("[\"{}\"]", key.replace('\\', r"\\").replace('"', "\\\"")),
        JsonStep::Index(index) | JsonStep::IndexOrKey(index) => format!("[{index}]"),
        JsonStep::Each => "[*]".to_owned(),
    };
    constant(cx, &format!("${}", steps.iter().map(step).collect::<String>()))
}

/// The steps in the standard's path language.
fn strict_steps(steps: &[JsonStep<'_>]) -> String {
    let step = |step: &JsonStep<'_>| match *step {
        JsonStep::Key(key) if is_word(key) => format!(".{key}"),
        JsonStep::Key(key) => format!(".\"{}\"", key.replace('"', "\"\"")),
        JsonStep::Index(index) | JsonStep::IndexOrKey(index) => format!("[{index}]"),
        JsonStep::Each => "[*]".to_owned(),
    };
    steps.iter().map(step).collect()
}

/// The document as text in double quotes.
fn text_of<'a>(cx: &mut Lowering<'a>, place: Place<'a>) -> Result<Sql<'a>> {
    let document = cx.expr(place.standard(cx))?;
    if place.document.ty == Type::Json { sql!(cx, "json_format($0)", document) } else { Ok(document) }
}

/// `json_extract_scalar` stops at the value, and takes an index for a key.
fn scalar<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, whole: bool) -> Result<Sql<'a>> {
    let steps = crate::decompose::json::place::steps(cx, call)?;
    let document = cx.expr(call.args[0])?;
    let text = sql!(cx, "json_extract_scalar($0, $1)", document, simple_path(cx, steps))?;
    if !whole {
        return Ok(text);
    }
    if !cx.since(TRINO) {
        return sql!(cx, "if(try(json_parse($0)) IS NOT NULL, $1)", cx.repeated(document)?, text);
    }
    let path = constant(cx, &format!("strict ${}", strict_steps(steps)));
    sql!(cx, "if(json_exists($0, $1), $2)", cx.repeated(document)?, path, text)
}

/// `Extract`, or `Value` as text. `json_query` reads the whole document, and spells numbers as they are to be.
fn query<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let place = Place::of(cx, call)?;
    if op == Value && place.steps.is_empty() && place.document.ty == Type::Json {
        return text_of(cx, place);
    }
    let mut document = text_of(cx, place)?;
    // Trino takes blank text for `null`.
    if place.steps.is_empty() && !place.document.is(Value) {
        document = sql!(cx, "nullif(trim($0), '')", document)?;
    }
    if !cx.since(TRINO) {
        return by_extraction(cx, op, call, place, document);
    }
    let is_number = Detail::ScalarText.is_enough(cx, call);
    any_alternative(cx, place, |cx, steps| {
        let path = |text: String| constant(cx, &format!("strict ${text}"));
        let ends_in_key = matches!(steps.last(), Some(JsonStep::Key(_)));
        let Some(wildcard) = steps.iter().position(|step| *step == JsonStep::Each) else {
            return match op {
                Value => sql!(cx, "json_query($0, $1)", document, path(strict_steps(steps))),
                _ => {
                    // The text `null` is no number either.
                    let filter = if ends_in_key && !(is_number && is_tolerated(cx, call)) {
                        r#"?(@.type() != "null")"#
                    } else {
                        ""
                    };
                    sql!(cx, "json_query($0, $1 OMIT QUOTES)", document, path(strict_steps(steps) + filter))
                }
            };
        };
        let (array, rest) = steps.split_at(wildcard + 1);
        if rest.contains(&JsonStep::Each) || matches!(array, [.., JsonStep::Index(_), _]) {
            return Err(cx.refuse(call, "the source nests the matches of this path in a way that Trino cannot"));
        }
        let (array, rest) = (strict_steps(array), strict_steps(rest));
        let path = path(match () {
            _ if rest.is_empty() => array,
            _ if ends_in_key => format!(r#"{array}?(@{rest}.type() != "null"){rest}"#),
            _ => format!("{array}?(exists(@{rest})){rest}"),
        });
        sql!(cx, "coalesce(json_query($0, $1), json_query($0, $1 WITH ARRAY WRAPPER))", document, path)
    })
}

/// Whether every reader gives NULL for text that it cannot read.
fn is_tolerated<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    cx.is_only_used(call, |how| matches!(how, crate::lower::Use::Argument(reader) if !reader.raises()))
}

/// Presto has only `json_extract`, which stops at the value.
fn by_extraction<'a>(
    cx: &mut Lowering<'a>,
    op: JsonOp,
    call: ExprRef<'a>,
    place: Place<'a>,
    document: Sql<'a>,
) -> Result<Sql<'a>> {
    if place.steps.contains(&JsonStep::Each) {
        return Err(cx.refuse(call, "only Trino's paths have such a wildcard"));
    }
    let mut json = sql!(cx, "json_extract($0, $1)", document, simple_path(cx, place.steps))?;
    let mut sound = sql!(cx, "try(json_parse($0)) IS NOT NULL", cx.repeated(document)?)?;
    if let Some(index) = place.steps.iter().rposition(|step| matches!(step, JsonStep::Index(_))) {
        let array = simple_path(cx, &place.steps[..index]);
        sound = sql!(cx, "$0 AND json_array_length(json_extract($1, $2)) > 0", sound, document, array)?;
    }
    json = match (op, place.steps.last()) {
        (Value, _) => sql!(cx, "json_format($0)", json)?,
        (_, Some(JsonStep::Key(_))) => {
            sql!(cx, "coalesce(json_extract_scalar($0, '$'), nullif(json_format($0), 'null'))", json)?
        }
        _ => sql!(cx, "coalesce(json_extract_scalar($0, '$'), json_format($0))", json)?,
    };
    sql!(cx, "if($0, $1)", sound, json)
}

/// The size or the parts of an array or an object. A cast sorts the keys inside each part, and a path does not.
fn parts<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = call.args[0];
    let json = match value.ty {
        Type::Json => cx.expr(value)?,
        _ if value.is(Value) => sql!(cx, "json_extract($0, '$')", cx.expr(value)?)?,
        _ => {
            let place = Place { steps: &[], ..Place::of(cx, call)? };
            let text = text_of(cx, place)?;
            if op == ArrayLength { text } else { sql!(cx, "json_extract($0, '$')", text)? }
        }
    };
    let members = || sql!(cx, "try_cast($0 AS map(varchar, json))", json);
    match (op, call.ty) {
        (ArrayLength, _) => Ok(sql!(cx, "json_array_length($0)", json)?.typed(Type::BigInt)),
        (ObjectKeys, _) => sql!(cx, "map_keys($0)", members()?),
        (_, Type::Array(Type::Json)) => sql!(cx, "try_cast($0 AS array(json))", json),
        (_, Type::Map(_, Type::Json)) => members(),
        (Elements, _) => sql!(
            cx,
            "transform(ARRAY[$0], a -> transform(filter(sequence(0, json_array_length(a)), n -> n > 0), n -> json_format(json_extract(a, '$[' || CAST(n - 1 AS varchar) || ']'))))[1]",
            json
        ),
        _ => sql!(
            cx,
            r#"transform(ARRAY[$0], o -> transform_values(try_cast(o AS map(varchar, json)), (k, v) -> json_format(json_extract(o, '$["' || regexp_replace(k, '["\\]', '\\$0') || '"]'))))[1]"#,
            json
        ),
    }
}

/// Whether this is the call that the author wrote, and its text may hold strings of any characters.
fn is_whole_text(call: ExprRef<'_>) -> bool {
    let has_text = |arg: &ExprRef<'_>| arg.ty.contains(&|ty| matches!(ty, Type::String | Type::Json));
    let is_written = matches!(call.kind, ExprKind::Call { spelling, .. } if !spelling.is_empty());
    is_written && call.ty == Type::String && call.args.iter().any(has_text)
}

fn write<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = call.args[0];
    let differs = |ty: Type<'a>| match ty {
        Type::Struct(_) => {
            !cx.since(TRINO) || !matches!(op, Write { null_fields: true } | WriteSorted { fields: false })
        }
        Type::Map(..) => matches!(op, Write { .. }),
        Type::Unknown | Type::Json => call.ty != Type::Json,
        _ => ty.is_timestamp() || ty == Type::Binary,
    };
    if value.ty.contains(&differs) {
        let text = cx.decomposed(cx.arena.call(op, call.args, Type::String))?;
        let text = text.ok_or_else(|| cx.refuse(call, "Trino writes this type otherwise"))?;
        return if call.ty == Type::Json { sql!(cx, "json_extract($0, '$')", text) } else { Ok(text) };
    }
    if let Some(text) = value.string().filter(|_| call.ty == Type::String) {
        return Ok(constant(cx, &quoted(text)));
    }
    let sql = cx.expr(value)?;
    let json = cx.plain_cast(sql, Type::Json)?;
    if call.ty == Type::Json { Ok(json) } else { sql!(cx, "json_format($0)", json) }
}

/// Trino's functions give empty text for a missing part, and decode the escapes in the others.
fn url_part<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let key = call.args.get(2).map(|key| key.string());
    let is_word =
        |key: &str| !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    const START: &str = "^(?:[^:/?#]+:(?=/)|(?![^/?#]*:))";
    let regex = match (call.args[1].string(), key) {
        (Some("HOST"), None) => return sql!(cx, "nullif(url_extract_host($0), '')", cx.expr(call.args[0])?),
        (Some("PROTOCOL"), None) => return sql!(cx, "nullif(url_extract_protocol($0), '')", cx.expr(call.args[0])?),
        (Some("PATH"), None) => format!("{START}(?://[^/?#]*)?([^?#]*)"),
        (Some("QUERY"), None) => format!(r"{START}[^?#]*\?([^#]*)"),
        (Some("QUERY"), Some(Some(key))) if is_word(key) => format!(r"{START}[^?#]*\?(?:[^#]*?&)??{key}=([^&#]*)"),
        (Some("FILE"), None) => format!("{START}(?://[^/?#]*)?([^#]*)"),
        (Some("AUTHORITY"), None) => format!("{START}//([^/?#]+)"),
        (Some("USERINFO"), None) => {
            return sql!(
                cx,
                "if(url_extract_host($0) <> '', regexp_extract($0, '^[^/]*//([^/?#]*)@', 1))",
                cx.expr(call.args[0])?
            );
        }
        (Some("REF"), None) => "#(.*)".to_owned(),
        _ => return cx.by_table(Op::Json(UrlPart), call),
    };
    let (url, regex) = (cx.expr(call.args[0])?, constant(cx, &regex));
    if cx.assumes(Assumption::WebUrls) {
        return sql!(cx, "regexp_extract($0, $1, 1)", url, regex);
    }
    sql!(cx, "if(url_extract_host($0) IS NOT NULL, regexp_extract($0, $1, 1))", url, regex)
}
