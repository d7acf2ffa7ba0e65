//! Text that the source reads as a document although Flink's parser rejects it, or reads it otherwise.
//!
//! Single quotes are repaired. A document with any other such feature fails the job, and broken text stays NULL.

use ir::{Assumption, Result};

use super::super::text::string;
use super::WOULD_DIFFER;
use crate::lower::Lowering;
use crate::sql::Sql;

/// What a call takes from a document.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub top: Top,
    /// Regexes for the keys that must not be repeated, because Flink keeps only the last value.
    pub keys: &'a [&'a str],
    /// Whether the source parses into a type. It then reads a bare `NaN` or `Infinity`, but no raw control character.
    pub typed: bool,
}

/// What a document must be for the call to find anything in it.
#[derive(Clone, Copy)]
pub enum Top {
    Object,
    Array,
    Any,
}

impl Reading<'_> {
    pub fn of(top: Top) -> Self {
        Reading { top, keys: &[], typed: false }
    }
}

/// A single quote outside double quotes.
const DELIMITER: &str = r#"'(?=(?:[^"\\]|\\.|"(?:[^"\\]|\\.)*+")*+$)"#;
/// A string in either kind of quotes.
const STRING: &str = r#"(["'])(?:(?!\1)[^\\]|\\[bfnrtu"'/\\])*+\1"#;
/// For [`Reading::keys`].
pub const EVERY_KEY: &[&str] = &[r#"[^"']*"#];

/// The text with double quotes round its strings. It is right where [`is_plain`] holds.
pub fn repaired<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Result<Sql<'a>> {
    if cx.assumes(Assumption::CanonicalJson) {
        return Ok(text);
    }
    sql!(cx, r#"REGEXP_REPLACE($0, $1, '"')"#, text, string(cx, DELIMITER))
}

/// A condition that is true if Flink reads the [`repaired`] text as the source reads `text`. Otherwise it fails the
/// job if the text is a document apart from what its strings hold, and is NULL if not. The failure is a cast of the
/// whole `CASE`, so that no order of evaluation can set it off for other rows.
pub fn is_plain<'a>(cx: &Lowering<'a>, text: Sql<'a>, reading: Reading<'_>) -> Result<Option<Sql<'a>>> {
    if cx.assumes(Assumption::CanonicalJson) {
        return Ok(None);
    }
    let (initials, numbers, controls) =
        if reading.typed { ("NI", "|NaN|[+-]?(Infinity|INF)", "") } else { ("", "", r"\x00-\x1F") };
    let plain_string = format!(r#"(["'])(?:(?!\1)[^"\\{controls}]|\\[^'])*+\1"#);
    let odd = format!(r#"^(?:[^"'\\{initials}]|{plain_string})*+.{}"#, repeated(reading.keys));
    let outline = sql!(cx, r#"REGEXP_REPLACE($0, $1, '""')"#, text, string(cx, &format!("{STRING}{numbers}")))?;
    let is_document = match reading.top {
        Top::Object => sql!(cx, "($0 IS JSON OBJECT)", outline)?,
        Top::Array => sql!(cx, "($0 IS JSON ARRAY)", outline)?,
        Top::Any => sql!(cx, "($0 IS JSON)", outline)?,
    };
    let parts = [text, string(cx, &odd), is_document, string(cx, WOULD_DIFFER)];
    sql!(cx, "CAST(CASE WHEN REGEXP($0, $1) IS NOT TRUE THEN 'true' WHEN $2 THEN $3 || $0 END AS BOOLEAN)"; &parts)
        .map(Some)
}

/// The alternative of a regex that finds one of the keys twice in an object. A regex cannot count braces, so it sees
/// past objects in between only if they hold no further ones.
fn repeated(keys: &[&str]) -> String {
    if keys.is_empty() {
        return String::new();
    }
    let keys = keys.join("|");
    format!(r#"|(["'](?:{keys})["']\s*:)(?:(?!\2)[^{{}}]|\{{[^{{}}]*\}})*+\2"#)
}
