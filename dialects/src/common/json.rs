//! What the engines' tables of JSON and URL functions share.

use ir::op::{CollectionOp, JsonOp, LogicOp, TextOp};
use ir::pattern::JsonStep;
use ir::{Arena, ExprKind, ExprRef, Field, Name, OnError, Op, Result, Type};

use crate::function::{Call, Function, Param, Returns, function};

pub const TEXT: Returns = Returns::Is(Type::String);
pub const TRUTH: Returns = Returns::Is(Type::Boolean);

pub const fn row(names: &'static str, op: JsonOp, params: &'static [Param], returns: Returns) -> Function {
    function(names, Op::Json(op), params, returns)
}

/// The call with its second argument as a path.
pub fn with_path<'a>(call: Call<'a>, steps: &[JsonStep<'a>]) -> Call<'a> {
    call.with_args(&[call.args[0], call.arena.alloc(call.arena.json_path(steps).at(call.args[1].place()))])
}

/// The steps of `.key`, `."key"`, `["key"]`, `['key']` and `[0]` that follow a path's `$`.
pub fn standard_steps<'a>(arena: &'a Arena, path: &'a str) -> Option<&'a [JsonStep<'a>]> {
    let mut steps = arena.list(4);
    let mut rest = path.trim().strip_prefix('$')?;
    let quoted = |text: &'a str| {
        let quote = text.chars().next().filter(|quote| "\"'".contains(*quote))?;
        text[1..].split_once(quote).filter(|(key, _)| !key.contains('\\'))
    };
    while !rest.is_empty() {
        let (step, after) = if let Some(inside) = rest.strip_prefix('[') {
            let (step, after) = match quoted(inside) {
                Some((key, after)) => (JsonStep::Key(key), after),
                None => {
                    let (digits, after) = inside.split_at(inside.find(|it: char| !it.is_ascii_digit())?);
                    (JsonStep::Index(digits.parse().ok()?), after)
                }
            };
            (step, after.strip_prefix(']')?)
        } else {
            let named = rest.strip_prefix('.')?;
            let end = named.find(|it: char| !it.is_alphanumeric() && !"_-:".contains(it)).unwrap_or(named.len());
            let (key, after) = quoted(named).or((end > 0).then(|| named.split_at(end)))?;
            (JsonStep::Key(key), after)
        };
        steps.push(step);
        rest = after;
    }
    Some(steps.into_bump_slice())
}

pub const PLAIN_PATHS: &str = "only a constant path of keys and indexes is translated";

/// A call of one of the standard's JSON functions, whose last argument holds its clauses.
pub struct Clauses<'a> {
    words: &'a str,
    /// The arguments before those of `RETURNING` and `DEFAULT`.
    pub values: &'a [ExprRef<'a>],
    extras: &'a [ExprRef<'a>],
}

impl<'a> Clauses<'a> {
    pub fn of(call: &Call<'a>) -> Result<Self> {
        let Some((words, args)) = call.args.split_last().and_then(|(last, args)| Some((last.string()?, args))) else {
            return Err(call.mismatch());
        };
        let extras = words.split(' ').filter(|word| matches!(*word, "RETURNING" | "DEFAULT")).count();
        let (values, extras) = args.split_at(args.len().saturating_sub(extras));
        Ok(Clauses { words, values, extras })
    }

    pub fn has(&self, words: &str) -> bool {
        self.words.contains(words)
    }

    /// The type that `RETURNING` names, or text.
    pub fn returning(&self, arena: &'a Arena) -> Type<'a> {
        let named = self.extras.first().filter(|_| self.has("RETURNING"));
        named.map_or(Type::String, |null| crate::without_lengths(arena, null.ty))
    }

    /// The value of `DEFAULT ... ON EMPTY` or `DEFAULT ... ON ERROR`.
    pub fn default(&self, event: &str) -> Option<ExprRef<'a>> {
        let before = &self.words[..self.words.find(&format!("DEFAULT ON {event}"))?];
        self.extras.get(before.matches("DEFAULT").count() + usize::from(self.has("RETURNING"))).copied()
    }

    /// The document, the path's steps, and whether it says `lax`.
    pub fn place(&self, call: &Call<'a>) -> Result<(ExprRef<'a>, &'a [JsonStep<'a>], bool)> {
        let &[document, path] = self.values else { return Err(call.mismatch()) };
        if !matches!(document.ty, Type::String | Type::Null | Type::Unknown) {
            return Err(call.refuse("only a document that is text is translated"));
        }
        let path = path.string().ok_or_else(|| call.refuse(PLAIN_PATHS))?.trim_start();
        let (mode, path) = path.split_at(path.find('$').unwrap_or(0));
        let steps = standard_steps(call.arena, path).ok_or_else(|| call.refuse(PLAIN_PATHS))?;
        Ok((document, steps, mode.trim().eq_ignore_ascii_case("lax")))
    }
}

/// A part of the call's result: an operation on the value at a path.
pub fn at<'a>(call: &Call<'a>, op: JsonOp, document: ExprRef<'a>, steps: &[JsonStep<'a>]) -> ExprRef<'a> {
    let kind = ExprKind::Call { op: op.into(), on_error: OnError::Lenient, spelling: call.name.text };
    let args = call.arena.slice(&[document, call.arena.json_path(steps)]);
    call.arena.alloc(ir::Expr::new(kind, args, Type::String))
}

/// The first of the values that is not NULL.
pub fn first_of<'a>(arena: &'a Arena, values: &[ExprRef<'a>]) -> ExprRef<'a> {
    if let [only] = values { only } else { arena.call(LogicOp::Coalesce, values, values[0].ty) }
}

/// `value` in the place of the call, or NULL if the document is.
pub fn unless_null<'a>(call: &Call<'a>, document: ExprRef<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    let is_present = call.arena.call(LogicOp::IsNotNull, &[document], Type::Boolean);
    call.arena.alloc(if document.nullable { call.arena.case(&[is_present, value]) } else { value }.at(call.span))
}

pub fn starts_with<'a>(arena: &'a Arena, text: ExprRef<'a>, start: &'a str) -> ExprRef<'a> {
    arena.call(TextOp::StartsWith, &[text, arena.string(start)], Type::Boolean)
}

/// JSON text as a value that is written into a larger document as it is.
pub fn embedded<'a>(arena: &'a Arena, text: ExprRef<'a>) -> ExprRef<'a> {
    let kind = ExprKind::Call { op: JsonOp::Document.into(), on_error: OnError::Raise, spelling: "" };
    arena.alloc(ir::Expr::new(kind, arena.slice(&[text]), Type::Json).nullable_if(text.nullable))
}

/// `JSON_OBJECT` of members that are ready to be written, in the order of their keys' ranks.
pub fn object<'a, Rank: Ord>(
    call: Call<'a>,
    member: impl Fn(ExprRef<'a>) -> Result<ExprRef<'a>>,
    rank: impl Fn(&'a str, usize) -> Rank,
) -> Result<ExprRef<'a>> {
    let (arena, clauses) = (call.arena, Clauses::of(&call)?);
    let pairs = clauses.values.as_chunks::<2>().0;
    let mut members = Vec::with_capacity(pairs.len());
    for [key, value] in pairs {
        let key = key.string().ok_or_else(|| call.refuse("only constant keys are translated"))?;
        if members.iter().any(|&(known, _): &(&str, _)| known.eq_ignore_ascii_case(key)) {
            return Err(call.refuse("two of its keys differ at most in letter case"));
        }
        members.push((key, member(value)?));
    }
    if members.is_empty() {
        return Ok(arena.alloc(arena.string("{}").at(call.span)));
    }
    members.sort_by_key(|&(key, _)| rank(key, pairs.len()));
    let fields = arena.collect(members.iter().map(|&(key, value)| Field { name: Name::new(key), ty: value.ty }));
    let row = arena.call(CollectionOp::Struct, arena.collect(members.iter().map(|it| it.1)), Type::Struct(fields));
    let op = JsonOp::Write { null_fields: !clauses.has("ABSENT ON NULL") };
    Ok(arena.alloc(call.with_args(&[arena.alloc(row.nullable_if(false))]).node(op, Type::String).nullable_if(false)))
}

/// `JSON_ARRAY`, like [`object`].
pub fn array<'a>(call: Call<'a>, element: impl Fn(ExprRef<'a>) -> Result<ExprRef<'a>>) -> Result<ExprRef<'a>> {
    let clauses = Clauses::of(&call)?;
    let values = call.arena.try_collect(clauses.values.iter().map(|value| element(value)))?;
    let op = JsonOp::ArrayOf { nulls: clauses.has("NULL ON NULL") };
    Ok(call.arena.alloc(call.with_args(values).node(op, Type::String).nullable_if(false)))
}

/// Whether the value is a direct call of one of these functions.
pub fn is_call_of(value: ExprRef<'_>, names: &[&str]) -> bool {
    matches!(value.kind, ExprKind::Call { spelling, .. } if names.iter().any(|name| name.eq_ignore_ascii_case(spelling)))
}
