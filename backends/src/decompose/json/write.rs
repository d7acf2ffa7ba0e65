//! A value as JSON, put together as text from the JSON of its strings.

use std::fmt::Write as _;

use ir::op::{CollectionOp, JsonOp, TextOp, TimeOp};
use ir::pattern::{DatePart, DatePattern, Pattern, ReplacementPart};
use ir::*;

use super::Build;
use crate::decompose::aggregate::field;
use crate::decompose::number::facts;
use crate::lower::Lowering;

/// A JSON string.
pub fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        match "\"\\\u{8}\u{c}\n\r\t".find(letter) {
            Some(position) => json.extend(['\\', b"\"\\bfnrt"[position] as char]),
            None if letter < ' ' => _ = write!(json, "\\u{:04X}", u32::from(letter)),
            None => json.push(letter),
        }
    }
    json + "\""
}

/// The members of a struct, or of a map that is written out with constant keys.
pub fn object_members<'a>(arena: &'a Arena, value: ExprRef<'a>) -> Option<Vec<(&'a str, ExprRef<'a>)>> {
    let listed = |array: ExprRef<'a>| array.is(CollectionOp::Array).then_some(array.args);
    match (value.ty, value.op()) {
        (Type::Struct(fields), _) => Some(
            fields.iter().enumerate().map(|(position, it)| (it.name.text, field(arena, value, position))).collect(),
        ),
        (_, Some(Op::Collection(CollectionOp::Map))) => {
            value.args.as_chunks().0.iter().map(|[key, value]| Some((key.string()?, *value))).collect()
        }
        (_, Some(Op::Collection(CollectionOp::MapFromArrays))) => {
            let (keys, values) = (listed(value.args[0])?, listed(value.args[1])?);
            keys.iter().zip(values).map(|(key, value)| Some((key.string()?, *value))).collect()
        }
        _ => None,
    }
}

/// Whether the type has only strings, booleans, integers and arrays of them, which every engine writes alike.
pub fn strings_and_parts(ty: Type<'_>) -> bool {
    !ty.contains(&|ty| !(ty.is_integer() || matches!(ty, Type::String | Type::Boolean | Type::Array(_))))
}

pub fn decompose<'a>(cx: &Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    if let Some(value) = call.args.iter().find(|value| value.ty.has_unknown()) {
        return Err(cx.needs_type(value, "each type is written as JSON in another way"));
    }
    let writer = Writer { cx, call, op: if let JsonOp::ArrayOf { .. } = op { KEEPING } else { op } };
    match op {
        JsonOp::ArrayOf { nulls } => writer.listed(call.args, nulls),
        _ => writer.by_parts(call.args[0]),
    }
}

/// `2024-01-31T10:20:30.500Z`
const INSTANT: &[DatePart<'static>] = {
    use DatePart::{Field as F, Text as T};
    #[rustfmt::skip]
    let parts = &[
        F('y', 4), T("-"), F('M', 2), T("-"), F('d', 2), T("T"),
        F('H', 2), T(":"), F('m', 2), T(":"), F('s', 2), T("."), F('S', 3), F('X', 3),
    ];
    parts
};

const KEEPING: JsonOp = JsonOp::Write { null_fields: true };

#[derive(Clone, Copy)]
struct Writer<'a, 'b> {
    cx: &'b Lowering<'a>,
    call: ExprRef<'a>,
    op: JsonOp,
}

impl<'a> Writer<'a, '_> {
    /// The JSON of a part, which the target may have a function for.
    fn json(self, value: ExprRef<'a>, keeps_null: bool) -> Result<ExprRef<'a>> {
        let (arena, make) = (self.cx.arena, Build(self.cx.arena));
        let json = match value.ty {
            Type::String => make.text(KEEPING, &[value]),
            ty if ty.is_nested() => make.text(self.op, &[value]),
            _ => self.by_parts(value)?,
        };
        let json = arena.alloc(json.nullable_if(value.nullable));
        Ok(if keeps_null && value.nullable { make.first_of(&[json, make.string("null")]) } else { json })
    }

    /// The texts that are not NULL, with commas between them and brackets round them.
    fn joined(self, open: &str, texts: &[ExprRef<'a>], close: &str) -> ExprRef<'a> {
        let (arena, make) = (self.cx.arena, Build(self.cx.arena));
        if texts.is_empty() {
            return make.string(&format!("{open}{close}"));
        }
        let (comma, listed) = (make.string(","), arena.call(CollectionOp::Array, texts, Type::Array(&Type::String)));
        let all = match texts {
            [only] if !only.nullable => only,
            // Trino fails to compile its `concat_ws` in some places.
            _ if self.cx.has_function(CollectionOp::Transform) => {
                make.text(CollectionOp::Join, &[arena.alloc(listed.nullable_if(false)), comma])
            }
            _ => make.text(TextOp::Join, arena.collect([comma].into_iter().chain(texts.iter().copied()))),
        };
        make.enclosed(open, arena.alloc(all.nullable_if(false)), close)
    }

    fn listed(self, values: &[ExprRef<'a>], keeps_nulls: bool) -> Result<ExprRef<'a>> {
        Ok(self.joined("[", self.cx.arena.try_collect(values.iter().map(|value| self.json(value, keeps_nulls)))?, "]"))
    }

    fn by_parts(self, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
        let (arena, make) = (self.cx.arena, Build(self.cx.arena));
        let as_text = |value| arena.coerce(value, Type::String, CastError::Lenient);
        if let Some(mut members) = object_members(arena, value) {
            let is_map = value.ty.fields().is_empty();
            if matches!(self.op, JsonOp::WriteSorted { fields } if fields || is_map) {
                members.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
            }
            let keeps_nulls = is_map || self.op != JsonOp::Write { null_fields: false };
            let member = |&(key, value)| {
                let parts = [make.string(&format!("{}:", quoted(key))), deeper(|| self.json(value, keeps_nulls))?];
                Result::Ok(arena.alloc(make.text(TextOp::Concat, &parts).nullable_if(parts[1].nullable)))
            };
            let object = self.joined("{", arena.try_collect(members.iter().map(member))?, "}");
            return Ok(if is_map { object } else { make.unless_null(value, object) });
        }
        let all =
            |open, texts, close| make.enclosed(open, make.text(CollectionOp::Join, &[texts, make.string(",")]), close);
        Ok(match value.ty {
            Type::Null => arena.null(Type::String),
            Type::Json if value.is(JsonOp::Document) && value.span.is_none() => value.args[0],
            Type::Json => make.text(JsonOp::Format, &[value]),
            Type::Array(_) if value.is(CollectionOp::Array) => self.listed(value.args, true)?,
            Type::Array(_) => all("[", make.each(value, |element| deeper(|| self.json(element, true)))?, "]"),
            Type::Map(key, held) => {
                let mut keys = arena.call(CollectionOp::Keys, &[value], Type::Array(key));
                if matches!(self.op, JsonOp::WriteSorted { .. }) {
                    if *key != Type::String {
                        return Err(self
                            .cx
                            .refuse(self.call, "only a map with keys of text is written in their order"));
                    }
                    keys = arena.call(CollectionOp::Sort { nulls_are_smallest: true }, &[keys], keys.ty);
                }
                let member = |key| {
                    let held = deeper(|| self.json(arena.call(CollectionOp::Lookup, &[value, key], *held), true))?;
                    Ok(make.text(TextOp::Concat, &[make.text(KEEPING, &[as_text(key)]), make.string(":"), held]))
                };
                all("{", make.each(keys, member)?, "}")
            }
            Type::Float | Type::Double if !facts::of(self.cx, value).is_finite() => {
                make.replaced(as_text(value), "^(?=-?[NI])|(?<=[Ny])$", &[ReplacementPart::Text("\"")])
            }
            Type::Date => make.enclosed("\"", as_text(value), "\""),
            Type::Timestamp(_) | Type::TimestampNtz => {
                let parts = &INSTANT[..INSTANT.len() - usize::from(value.ty == Type::TimestampNtz)];
                let pattern = arena.pattern(Pattern::Date(DatePattern::exact(parts)), make.string(""));
                make.enclosed("\"", make.text(TimeOp::Format, &[value, pattern]), "\"")
            }
            ty if ty.is_numeric() || ty == Type::Boolean => as_text(value),
            ty => return Err(self.cx.refuse(self.call, format!("the target cannot write a {ty} as JSON"))),
        })
    }
}
