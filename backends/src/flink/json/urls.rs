//! The parts of a URL. `PARSE_URL` reads a `java.net.URL`, which must be absolute, have a scheme that Java knows, and
//! may hold any character. So the grammar of `java.net.URI` is spelled out as a regex.

use ir::{Assumption, ExprRef, Result, Type};

use super::super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;

/// Fails on a character that no part may hold, a broken escape, or a second `#`.
const VALID: &str = r#"(?i)^(?!.*(?:[\p{Z}\p{Cc}"<>\\^`{|}]|%(?![\da-f]{2})|#.*#))"#;
const SCHEME: &str = r"[a-z][a-z\d+.-]*";
const USER: &str = r"[^/?#@\[\]]*";
const LABEL: &str = r"[a-z\d]++(?:-++[a-z\d]++)*";
const IPV4: &str = r"(?:0*(?:25[0-5]|2[0-4]\d|1?\d?\d)\b\.?){4}(?<!\.)";
const IPV6: &str = r"\[[\da-f]*:[\da-f:.]+\]";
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

/// The regex whose first group is the part.
fn pattern(part: &str, key: Option<&str>) -> Option<String> {
    let authority = format!(r"(?://(?!$)(?:(?:{USER}@)?{IPV6}(?::\d*)?|[^/?#\[\]]*)(?![^/?#])|(?!//))");
    let start = format!("(?:{SCHEME}:(?=/)|(?![^/?#]*:)){authority}");
    let host = format!(r"(?:(?:{LABEL}\.)*(?=[a-z]))?{LABEL}\.?|{IPV4}|{IPV6}");
    let after_host = format!(r"(?::\d*)?(?:/{PATH})?{END_OF_PATH}");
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
