//! JSON and URLs in terms of simpler operations, and what the targets' own forms share.

mod build;
pub mod by_path;
mod gather;
mod parse;
pub mod place;
mod urls;
mod write;

use ir::op::JsonOp::{self, *};
use ir::pattern::JsonStep;
use ir::{Assumption, ExprRef, Result, Type};

use crate::lower::Lowering;

pub use build::Build;
pub use parse::parsed_field;
pub use write::{object_members, quoted, strings_and_parts};

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let make = Build(cx.arena);
    Ok(Some(match op {
        Member => match call.args[1].string() {
            Some(key) => make.at(Extract, call.args[0], &[JsonStep::Key(key)]),
            None => return Err(cx.refuse(call, "its key must be a constant")),
        },
        Gather => gather::decompose(cx, call)?,
        // Without a type `JSON`, such a value is its text.
        Document if !place::is_read_only(cx, call) || !call.raises() => make.at(Value, call.args[0], &[]),
        Document | Standard => call.args[0],
        Format if has_known_order(call.args[0]) || cx.assumes(Assumption::CanonicalJson) => call.args[0],
        Format => {
            let reason = "the source has sorted the keys of this document, or may have";
            return Err(cx.refuse(call, reason).unless(Assumption::CanonicalJson));
        }
        SortedTree => sorted_tree(cx, call)?,
        Parse | ParseWhole | Convert => parse::decompose(cx, op, call)?,
        Write { .. } | WriteSorted { .. } | ArrayOf { .. } => write::decompose(cx, op, call)?,
        UrlPart | WebUrlPart | UrlField(_) | UrlPort | UrlParameter => urls::decompose(cx, op, call)?,
        _ => return Ok(None),
    }))
}

/// The document of a `Member`, for a target that takes only double quotes.
pub fn tuple_document<'a>(cx: &Lowering<'a>, document: ExprRef<'a>) -> ExprRef<'a> {
    if document.is(Standard) {
        document.args[0]
    } else {
        place::Place { document, steps: &[], is_lenient: true }.standard(cx)
    }
}

/// Whether a value of the type `JSON` has its keys in the order of the text or the value that it was made from.
fn has_known_order(json: ExprRef<'_>) -> bool {
    match json.op() {
        Some(ir::Op::Json(Value)) => json.args[0].ty != Type::Json || has_known_order(json.args[0]),
        Some(ir::Op::Json(op)) => matches!(op, Write { .. } | WriteSorted { .. }),
        _ => json.is_null(),
    }
}

/// The members of a flat object can be sorted as text. Any other tree with keys to sort fails the statement.
fn sorted_tree<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    use ir::op::{CollectionOp, TextOp};
    const FLAT: &str = r#"(?s)^\{(?:[^"\[{]|"(?:[^"\\]|\\.)*+")*+\z"#;
    const MEMBER: &str = r#"(?s)[{,]((?:[^",}]|"(?:[^"\\]|\\.)*+")++)"#;
    let (make, texts) = (Build(cx.arena), Type::Array(&Type::String));
    let json = make.at(Value, call.args[0], place::steps(cx, call)?);
    if cx.assumes(Assumption::CanonicalJson) {
        return Ok(make.text(TextOp::RegexFirst, &[json, make.string(r"(?s)^[\[{].*")]));
    }
    make.with(cx, json, |json| {
        let members = cx.arena.call(TextOp::RegexExtractAll, &[json, make.string(MEMBER)], texts);
        let sorted = cx.arena.call(CollectionOp::Sort { nulls_are_smallest: true }, &[members], texts);
        Ok(cx.arena.case(&[
            make.matches(json, r#"(?s)^(?!.*,"(?:[^"\\]|\\.)*+":)[\[{]"#),
            json,
            make.matches(json, FLAT),
            make.enclosed("{", make.text(CollectionOp::Join, &[sorted, make.string(",")]), "}"),
            make.matches(json, r"^[\[{]"),
            make.fail("the keys of a nested JSON object cannot be sorted", Type::String),
        ]))
    })
}
