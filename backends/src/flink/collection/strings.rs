//! Changes to each string or NULL of an array, made in the array's JSON text.

use ir::op::{LogicOp, TextOp, TrimSide};
use ir::{ExprRef, Op, Result, Type};

use super::super::json::quoted;
use super::super::text::string;
use crate::lower::Lowering;
use crate::sql::Sql;

/// The rest of a JSON string, short of its closing quote.
const CONTENT: &str = r#"(?:[^"\\]|\\.)*+"#;
/// The rest of the array. It matches only from outside a string.
const REST: &str = r#"(?:"(?:[^"\\]|\\.)*+"|[^"\\])*+$"#;

pub enum Edit {
    Lower,
    Upper,
    Trim,
    /// Puts these before and after.
    Surround(String, String),
    /// Puts this JSON in place of NULL.
    Fill(String),
}

impl Edit {
    /// The edits that `value` makes, from the last to the first, and what it makes them to.
    pub fn all_of(mut value: ExprRef<'_>) -> (Vec<Edit>, ExprRef<'_>) {
        let mut edits = Vec::new();
        while let Some((edit, inner)) = Edit::of(value) {
            edits.push(edit);
            value = inner;
        }
        (edits, value)
    }

    fn of(call: ExprRef<'_>) -> Option<(Edit, ExprRef<'_>)> {
        if let (true, &[value, default]) = (call.is(LogicOp::Coalesce), call.args) {
            let json = match call.ty {
                Type::String => quoted(default.string()?),
                ty => default.integer().filter(|_| ty.is_integer())?.to_string(),
            };
            return Some((Edit::Fill(json), value));
        }
        let (Op::Text(op), Type::String) = (call.op()?, call.ty) else { return None };
        match (op, call.args) {
            (TextOp::Lower, &[text]) => Some((Edit::Lower, text)),
            (TextOp::Upper, &[text]) => Some((Edit::Upper, text)),
            (TextOp::Trim(TrimSide::Both), &[text]) => Some((Edit::Trim, text)),
            (TextOp::Concat, parts) => {
                let position = parts.iter().position(|part| part.string().is_none())?;
                let constant =
                    |parts: &[ExprRef<'_>]| parts.iter().map(|part| part.string()).collect::<Option<String>>();
                Some((
                    Edit::Surround(constant(&parts[..position])?, constant(&parts[position + 1..])?),
                    parts[position],
                ))
            }
            _ => None,
        }
    }

    pub fn apply<'a>(&self, cx: &Lowering<'a>, json: Sql<'a>) -> Result<Sql<'a>> {
        let replace = |json, pattern: &str, text: &str| {
            sql!(cx, "REGEXP_REPLACE($0, $1, $2)", json, string(cx, pattern), string(cx, text))
        };
        match self {
            Edit::Lower => sql!(cx, "LOWER($0)", json),
            Edit::Upper => {
                // Escapes and `null` must stay in lower case.
                let upper = sql!(cx, r"UPPER(REPLACE($0, '\\', '\u005C'))", json)?;
                let restored = [r"\B", r"\F", r"\N", r"\R", r"\T", r"\U"].iter().try_fold(upper, |json, escape| {
                    sql!(cx, "REPLACE($0, $1, $2)", json, string(cx, escape), string(cx, &escape.to_lowercase()))
                })?;
                replace(restored, &format!("NULL(?={REST})"), "null")
            }
            Edit::Fill(default) => replace(json, &format!("null(?={REST})"), default),
            Edit::Trim => replace(json, &format!(r#"(?<=[\[,]") +(?={CONTENT}"{REST})| +(?="{REST})"#), ""),
            Edit::Surround(before, after) => {
                let places =
                    [(before, format!(r#"(?<=[\[,]")(?={CONTENT}"{REST})"#)), (after, format!(r#"(?="{REST})"#))];
                places.iter().filter(|(text, _)| !text.is_empty()).try_fold(json, |json, (text, place)| {
                    let text = quoted(text);
                    replace(json, place, &text[1..text.len() - 1])
                })
            }
        }
    }
}
