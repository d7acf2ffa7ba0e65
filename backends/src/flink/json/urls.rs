//! The parts of a URL. `PARSE_URL` reads a `java.net.URL`, which must be absolute, have a scheme that Java knows, and
//! may hold any character. So the grammar of `java.net.URI` is spelled out as a regex.

use ir::{Assumption, ExprRef, Result, Type};

use super::super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;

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

pub fn part<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let key = call.args.get(2).map(|key| key.string());
    let is_plain =
        |key: &str| !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    let (Some(part), true) = (call.args[1].string(), key.is_none_or(|key| key.is_some_and(is_plain))) else {
        let args = cx.exprs(call.args)?;
        let refusal =
            cx.refuse(call, "the exact form is a regex, which needs a constant part and a plain constant key");
        return cx.guess(refusal, cx.function("PARSE_URL", args));
    };
    let Some(pattern) = pattern(part, key.flatten()) else { return super::super::null(cx, Type::String) };
    let args = cx.exprs(call.args)?;
    if cx.assumes(Assumption::WebUrls) {
        return Ok(cx.function("PARSE_URL", args));
    }
    sql!(cx, "REGEXP_EXTRACT($0, $1, 1)", args[0], string(cx, &format!("{VALID}{pattern}")))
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
