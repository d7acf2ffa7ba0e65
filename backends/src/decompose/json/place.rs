//! A value in a document, and how much of it the query looks at.

use ir::op::{Comparison, JsonOp, LogicOp};
use ir::pattern::{JsonStep, ReplacementPart};
use ir::{Assumption, ExprKind, ExprRef, Op, Result, Type};

use super::Build;
use crate::lower::{Lowering, Use};

/// A string in double quotes, whose content is group 1.
pub const STRING: &str = r#"(?s)"((?:[^"\\]|\\.)*+)""#;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub document: ExprRef<'a>,
    pub steps: &'a [JsonStep<'a>],
    /// Whether strings in single quotes count.
    pub is_lenient: bool,
}

/// The steps of the call's path, which is its second argument.
pub fn steps<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<&'a [JsonStep<'a>]> {
    let reason = "paths differ between engines, so only a constant one of keys and indexes is rewritten";
    call.args.get(1).map_or(Some(&[][..]), |path| path.json_steps()).ok_or_else(|| cx.refuse(call, reason))
}

impl<'a> Place<'a> {
    /// What the call reads. A document that is a part of another counts as a longer path into that one.
    pub fn of(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Self> {
        use JsonOp::*;
        let is_lenient = matches!(call.op(), Some(Op::Json(Extract | ArrayLength | ObjectKeys | Parse | ParseWhole)));
        let mut place = Place { document: call.args[0], steps: steps(cx, call)?, is_lenient };
        loop {
            let inner = place.document;
            place.is_lenient &= inner.ty != Type::Json;
            let outer = inner.args.get(1).and_then(|path| path.json_steps());
            match (inner.op().filter(|_| cx.may_open(inner)), outer) {
                (Some(Op::Json(Standard)), _) => {}
                // A parsed document has lost the spelling of its numbers.
                _ if matches!(call.op(), Some(Op::Json(Scalar { .. }))) && !Detail::Number.is_enough(cx, call) => {
                    return Ok(place);
                }
                (Some(Op::Json(Document)), _) if inner.raises() => {}
                (Some(Op::Json(Value)), Some(outer)) if !outer.contains(&JsonStep::Each) => {
                    place.steps = cx.arena.collect(outer.iter().chain(place.steps).copied());
                }
                _ => return Ok(place),
            }
            (place.document, place.is_lenient) = (inner.args[0], false);
        }
    }

    /// Whether the document may have strings in single quotes, which the target reads otherwise than the source.
    pub fn has_odd_quotes(self, cx: &Lowering<'a>, target_is_lenient: bool) -> bool {
        let is_made = matches!(self.document.op(), Some(Op::Json(JsonOp::Write { .. } | JsonOp::Value)));
        self.is_lenient != target_is_lenient
            && !(is_made || self.document.ty == Type::Json)
            && self.document.string().is_none_or(|text| text.contains('\''))
            && !cx.assumes(Assumption::CanonicalJson)
    }

    /// The document for a target that takes only double quotes.
    pub fn standard(self, cx: &Lowering<'a>) -> ExprRef<'a> {
        use ReplacementPart::{Group, Text};
        if !self.has_odd_quotes(cx, false) {
            return self.document;
        }
        let either = format!(r#"{STRING}|'((?:[^'\\]|\\.)*+)'"#);
        Build(cx.arena).replaced(self.document, &either, &[Text("\""), Group(1), Group(2), Text("\"")])
    }

    /// The paths without `IndexOrKey` of which at most one finds something.
    pub fn alternatives(self, cx: &Lowering<'a>) -> Vec<&'a [JsonStep<'a>]> {
        const MOST: usize = 16;
        let mut paths = vec![self.steps.to_vec()];
        for (position, &step) in self.steps.iter().enumerate() {
            let JsonStep::IndexOrKey(index) = step else { continue };
            paths.iter_mut().for_each(|path| path[position] = JsonStep::Index(index));
            for known in 0..paths.len().min(MOST / 2) {
                paths.push(paths[known].clone());
                paths.last_mut().into_iter().for_each(|path| {
                    path[position] = JsonStep::Key(cx.arena.format(format_args!("{index}")));
                });
            }
        }
        paths.iter().map(|path| cx.arena.slice(path)).collect()
    }
}

/// Whether only other JSON operations read a value, so that its spelling does not show.
pub fn is_read_only<'a>(cx: &Lowering<'a>, json: ExprRef<'a>) -> bool {
    json.span.is_none()
        || cx.is_only_used(json, |how| matches!(how, Use::Argument(reader) if matches!(reader.op(), Some(Op::Json(_)))))
}

/// How much of a value's text its readers can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only the value of a number, or the text of another scalar.
    Number,
    /// Only the text of a scalar.
    ScalarText,
    /// The value, however it is spelled.
    Value,
}

impl Detail {
    pub fn is_enough<'a>(self, cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
        cx.is_only_used(call, |how| self.serves(how))
    }

    fn serves(self, how: Use<'_>) -> bool {
        let Use::Argument(reader) = how else { return false };
        // No number, object or array has such a text.
        let is_name = |value: &ExprRef<'_>| {
            value
                .string()
                .is_some_and(|text| !text.starts_with(|first: char| first.is_ascii_digit() || "-[{I".contains(first)))
        };
        match (reader.kind, reader.op()) {
            (ExprKind::Cast { .. }, _) | (_, Some(Op::Logic(LogicOp::Parse(_)))) => match reader.ty {
                Type::Float | Type::Double | Type::Decimal(..=15, _) => self != Detail::Value,
                ty => self == Detail::ScalarText && (ty.is_numeric() || ty.is_datetime() || ty == Type::Boolean),
            },
            (_, Some(Op::Logic(LogicOp::Compare(Comparison::Equal | Comparison::NotEqual) | LogicOp::In))) => {
                self == Detail::Value && reader.args[1..].iter().all(is_name)
            }
            (_, Some(Op::Logic(LogicOp::IsNull | LogicOp::IsNotNull))) => self == Detail::Value,
            _ => false,
        }
    }
}
