//! The parts of a URL, by regexes that spell out the grammars of `java.net.URI` and `java.net.URL`.

use ir::op::{JsonOp, TextOp, TrimSide, UrlField};
use ir::{Assumption, CastError, ExprRef, Result, Type};

use super::Build;
use crate::lower::Lowering;

/// Fails on a character that no part may hold, a broken escape, or a second `#`.
const VALID: &str = r#"(?i)^(?!.*(?:[\p{Z}\p{Cc}"<>\\^`{|}]|%(?![\da-f]{2})(?<!//\[[\da-f:.]{2,45}%)|#.*#))"#;
const SCHEME: &str = r"[a-z][a-z\d+.-]*";
const USER: &str = r"[^/?#@\[\]]*";
const LABEL: &str = r"[a-z\d]++(?:-++[a-z\d]++)*";
const IPV4: &str = r"(?:0*(?:25[0-5]|2[0-4]\d|1?\d?\d)\b\.?){4}(?<!\.)";
const HEX: &str = r"[\da-f]{1,4}";
/// Up to the largest `INT`.
const PORT: &str = concat!(
    r"(?::0*(?:1?\d{0,9}|2(?=\d{9}(?!\d))",
    r"(?:0|1(?:[0-3]|4(?:[0-6]|7(?:[0-3]|4(?:[0-7]|8(?:[0-2]|3(?:[0-5]|6(?:[0-3]|4[0-7]))))))))\d*))?"
);
const PATH: &str = r"[^?#\[\]]*";
const END_OF_PATH: &str = "(?![^?#])";

pub fn decompose<'a>(cx: &Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, make, url) = (cx.arena, Build(cx.arena), call.args[0]);
    let part = |name| make.text(JsonOp::UrlPart, &[url, make.string(name)]);
    // Text with either is a URI.
    let if_valid = |value| make.unless_null(make.first_of(&[part("PATH"), part("PROTOCOL")]), value);
    Ok(match op {
        JsonOp::UrlField(field) => {
            let raw = part(["PROTOCOL", "HOST", "PATH", "QUERY", "REF"][field as usize]);
            let unescaped = || decoded(cx, make.text(TextOp::Replace, &[raw, make.string("+"), make.string("%2B")]));
            let value = if matches!(field, UrlField::Protocol | UrlField::Host) { raw } else { unescaped() };
            make.first_of(&[value, if_valid(make.string(""))])
        }
        JsonOp::UrlPort => {
            let port = arena.coerce(make.group(part("AUTHORITY"), r":(\d+)\z"), Type::BigInt, CastError::Null);
            make.unless_null(part("HOST"), port)
        }
        JsonOp::UrlParameter => {
            let key = plain_key(cx, call, 1)?.unwrap_or_default().replace('.', r"\.");
            decoded(cx, make.group(part("QUERY"), &format!("(?:^|&){key}(?:=|(?![^&]))([^&]*)")))
        }
        _ => {
            let name = call.args[1].string().ok_or_else(|| cx.refuse(call, CONSTANTS))?;
            let key = plain_key(cx, call, 2)?;
            if op == JsonOp::WebUrlPart && cx.assumes(Assumption::WebUrls) {
                return Ok(make.text(JsonOp::UrlPart, call.args));
            }
            let (url, regex) = match op {
                JsonOp::UrlPart => (url, pattern(name, key).map(|regex| format!("{VALID}{regex}"))),
                _ => (make.text(TextOp::Trim(TrimSide::Both), &[url]), web_pattern(name, key)),
            };
            let text = regex.map_or(arena.null(Type::String), |regex| make.group(url, &regex));
            if op == JsonOp::WebUrlPart && name == "PROTOCOL" { make.text(TextOp::Lower, &[text]) } else { text }
        }
    })
}

const CONSTANTS: &str = "the exact form is a regex, which needs a constant part and a plain constant key";

fn plain_key<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, position: usize) -> Result<Option<&'a str>> {
    let is_plain = |key: &&str| !key.is_empty() && key.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it));
    let plain = |key: &ExprRef<'a>| key.string().filter(is_plain).ok_or_else(|| cx.refuse(call, CONSTANTS));
    call.args.get(position).map(plain).transpose()
}

/// `UrlDecode` of a part of a URI, whose escapes are sound.
fn decoded<'a>(cx: &Lowering<'a>, text: ExprRef<'a>) -> ExprRef<'a> {
    let kind = ir::ExprKind::Call { op: JsonOp::UrlDecode.into(), on_error: ir::OnError::Raise, spelling: "" };
    cx.arena.alloc(ir::Expr::new(kind, cx.arena.slice(&[text]), Type::String))
}

/// Like [`pattern`], for a `java.net.URL`. Only its scheme and its port can be wrong.
fn web_pattern(part: &str, key: Option<&str>) -> Option<String> {
    const SCHEME: &str = "^(?i:https?|ftp|file|mailto):";
    const HOST: &str = r"\[[^\]]*\]|[^/?#:@]*";
    const END: &str = r"(?::\d*)?(?![^/?#])";
    let start = format!("{SCHEME}(?://(?:[^/?#]*@)?(?:{HOST}){END}|(?!//))");
    Some(match (part, key) {
        ("QUERY", Some(key)) => format!(r"{start}[^?#]*\?(?:[^#]*?&)??{}=([^&#]*)", key.replace('.', "[^#]")),
        (_, Some(_)) => return None,
        // Without an authority, or with two users, the host is empty.
        ("HOST", _) => format!(
            "{SCHEME}(?://(?:[^/?#@]*@)?(?=(?:{HOST}){END})|(?!//)(?<=:)|(?=//[^/?#]*@[^/?#]*@))((?<!:)(?:{HOST})|)"
        ),
        ("USERINFO", _) => format!("{SCHEME}//([^/?#@]*)@(?:{HOST}){END}"),
        ("AUTHORITY", _) => format!("{SCHEME}//((?:[^/?#]*@)?(?:{HOST}){END})"),
        ("PATH", _) => format!("{start}([^?#]*)"),
        ("QUERY", _) => format!(r"{start}[^?#]*\?([^#]*)"),
        ("FILE", _) => format!("{start}([^#]*)"),
        ("REF", _) => format!("(?s){start}[^#]*#(.*)"),
        ("PROTOCOL", _) => format!("(?={start})(\\w+)"),
        _ => return None,
    })
}

/// Eight groups, or fewer and one `::`. An IPv4 address stands for the last two, and a zone may follow.
fn ipv6() -> String {
    let is_short = r"(?=(?::*\w++){0,7}:*[%\]]|(?::*\w++){0,6}\.)";
    let groups = format!(r"(?:{HEX}(?::{HEX})*)?");
    let is_full = r"(?=(?:\w+:){6}\w+(?:\.|:\w+[%\]]))";
    format!(r"\[(?:{is_full}|{is_short}{groups}::)(?:(?:{HEX}:)*(?:{HEX}|{IPV4}))?(?:%[\w.]+)?\]")
}

/// The regex whose first group is the part.
fn pattern(part: &str, key: Option<&str>) -> Option<String> {
    let ipv6 = ipv6();
    let authority = format!(r"(?://(?!$)(?:(?:{USER}@)?{ipv6}{PORT}|[^/?#\[\]]*)(?![^/?#])|(?!//))");
    let start = format!("(?:{SCHEME}:(?=/)|(?![^/?#]*:)){authority}");
    let host = format!(r"(?:(?:{LABEL}\.)*(?=[a-z]))?{LABEL}\.?|{IPV4}|{ipv6}");
    let after_host = format!(r"{PORT}(?:/{PATH})?{END_OF_PATH}");
    Some(match (part, key) {
        // The source takes the key as a regex too.
        ("QUERY", Some(key)) => format!(r"{start}{PATH}\?(?:[^#]*?&)??(?-i){}=([^&#]*)", key.replace('.', "[^#]")),
        (_, Some(_)) => return None,
        ("HOST", _) => format!("(?:{SCHEME}:)?//(?:{USER}@)?({host}){after_host}"),
        ("USERINFO", _) => format!("(?:{SCHEME}:)?//({USER})@(?:{host}){after_host}"),
        ("AUTHORITY", _) => format!("(?:{SCHEME}:)?(?=//([^/?#]+)){authority}{PATH}{END_OF_PATH}"),
        ("PROTOCOL", _) => format!("({SCHEME}):(?:[^/#]|(?=/){authority}{PATH}{END_OF_PATH})"),
        ("PATH", _) => format!("{start}({PATH}){END_OF_PATH}"),
        ("QUERY", _) => format!(r"{start}{PATH}\?([^#]*)"),
        ("FILE", _) => format!(r"{start}({PATH}(?:\?[^#]*)?)(?![^#])"),
        ("REF", _) => format!("(?:{SCHEME}:[^/#]|{start}{PATH}{END_OF_PATH})[^#]*#(.*)"),
        _ => return None,
    })
}
