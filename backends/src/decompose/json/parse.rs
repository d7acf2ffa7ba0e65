//! A document as a typed value. Each part is read by its own path.

use ir::op::{CollectionOp, JsonOp, LogicOp, Spelling, TextOp};
use ir::pattern::JsonStep;
use ir::pattern::ReplacementPart::{Group, Text};
use ir::*;

use super::Build;
use super::place::Place;
use crate::lower::Lowering;

pub fn decompose<'a>(cx: &Lowering<'a>, op: JsonOp, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (make, place) = (Build(cx.arena), Place::of(cx, call)?);
    let reader = Reader { cx, call, converts: op == JsonOp::Convert };
    let read = |document| {
        let place = Place { document, is_lenient: false, ..place };
        match (op, call.ty) {
            // Broken text gives a struct of NULLs, and blank text none.
            (JsonOp::Parse, Type::Struct(fields)) => {
                Ok(cx.arena.case(&[make.matches(document, r"\S"), reader.row(place, fields)?]))
            }
            (JsonOp::Parse, ty) => reader.value(place, ty),
            (_, ty) if call.raises() || !ty.is_nested() => reader.value(place, ty),
            (_, ty) => Ok(cx.arena.case(&[reader.fits(place, ty)?, reader.value(place, ty)?])),
        }
    };
    let mut document = place.standard(cx);
    // A lone object counts as an array of one.
    if op != JsonOp::Convert && matches!(call.ty, Type::Array(Type::Struct(_))) {
        document = make.replaced(document, r"(?s)^\s*\{.*", &[Text("["), Group(0), Text("]")]);
    }
    if call.ty.is_nested() { make.with(cx, document, read) } else { read(document) }
}

/// One field of a parsed struct, without the others. `None` if they have a say.
pub fn parsed_field<'a>(cx: &Lowering<'a>, base: ExprRef<'a>, name: Name<'a>) -> Result<Option<ExprRef<'a>>> {
    match base.ty.fields().iter().find(|field| field.name == name) {
        Some(field) if base.is(JsonOp::Parse) && cx.may_open(base) => {
            parsed_part(cx, base, field.name.text, field.ty).map(Some)
        }
        _ => Ok(None),
    }
}

/// The member of a `Parse` that has this key.
fn parsed_part<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, key: &'a str, ty: Type<'a>) -> Result<ExprRef<'a>> {
    let place = Place::of(cx, call)?;
    let place = Place { document: place.standard(cx), is_lenient: false, ..place };
    let reader = Reader { cx, call, converts: false };
    reader.value(reader.then(place, JsonStep::Key(key)), ty)
}

#[derive(Clone, Copy)]
struct Reader<'a, 'b> {
    cx: &'b Lowering<'a>,
    call: ExprRef<'a>,
    /// Whether numbers, booleans and strings convert into each other.
    converts: bool,
}

impl<'a> Reader<'a, '_> {
    fn make(self) -> Build<'a> {
        Build(self.cx.arena)
    }

    fn then(self, place: Place<'a>, step: JsonStep<'a>) -> Place<'a> {
        Place { steps: self.cx.arena.collect(place.steps.iter().copied().chain([step])), ..place }
    }

    fn root(self, document: ExprRef<'a>) -> Place<'a> {
        Place { document, steps: &[], is_lenient: false }
    }

    fn json(self, place: Place<'a>) -> ExprRef<'a> {
        self.make().at(JsonOp::Value, place.document, place.steps)
    }

    /// The text of a value, or NULL for `null`.
    fn text(self, place: Place<'a>) -> ExprRef<'a> {
        let make = self.make();
        let text = make.at(JsonOp::Extract, make.text(JsonOp::Standard, &[place.document]), place.steps);
        match place.steps.last() {
            Some(JsonStep::Key(_)) => text,
            _ => self.cx.arena.case(&[make.test(LogicOp::Not, &[make.equals(self.json(place), "null")]), text]),
        }
    }

    fn field(self, place: Place<'a>, fields: &[Field<'a>], position: usize) -> Place<'a> {
        let name = fields[position].name.text;
        let is_unnamed = self.converts && (name.is_empty() || name.parse() == Ok(position));
        self.then(place, if is_unnamed { JsonStep::Index(position as u32) } else { JsonStep::Key(name) })
    }

    fn row(self, place: Place<'a>, fields: &'a [Field<'a>]) -> Result<ExprRef<'a>> {
        let arena = self.cx.arena;
        if fields.iter().any(|field| field.name.text == "_corrupt_record") {
            return Err(self
                .cx
                .refuse(self.call, "the target cannot tell which documents the source counts as corrupt"));
        }
        let value = |position: usize| deeper(|| self.value(self.field(place, fields, position), fields[position].ty));
        let row =
            arena.call(CollectionOp::Struct, arena.try_collect((0..fields.len()).map(value))?, Type::Struct(fields));
        Ok(arena.alloc(row.nullable_if(false)))
    }

    /// The JSON of each element or member. Only text shows the order of the keys in them.
    fn parts(self, place: Place<'a>, ty: Type<'a>) -> ExprRef<'a> {
        let part = if !self.converts && ty.contains(&|ty| ty == Type::String) { &Type::String } else { &Type::Json };
        match ty {
            Type::Array(_) => self.cx.arena.call(JsonOp::Elements, &[self.json(place)], Type::Array(part)),
            _ => self.cx.arena.call(JsonOp::Members, &[self.json(place)], Type::Map(&Type::String, part)),
        }
    }

    /// Whether the value and all its parts are `null` or of their types.
    fn fits(self, place: Place<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
        let (arena, make) = (self.cx.arena, self.make());
        let all = |parts: ExprRef<'a>, ty: Type<'a>| {
            let parameter = [("e", parts.ty.element().unwrap_or(Type::Json))];
            let each = make.lambda(parameter, |[part]| deeper(|| self.fits(self.root(part), ty)))?;
            Result::Ok(make.test(CollectionOp::ForAll, &[parts, each]))
        };
        let is_of_type = match ty {
            Type::Json => return Ok(arena.boolean(true)),
            Type::String if !self.converts => return Ok(arena.boolean(true)),
            Type::Struct(fields) => {
                let field =
                    |position: usize| deeper(|| self.fits(self.field(place, fields, position), fields[position].ty));
                let mut tests = vec![make.matches(self.json(place), if self.converts { r"^[\[{]" } else { r"^\{" })];
                tests.extend(arena.try_collect((0..fields.len()).map(field))?);
                make.test(LogicOp::And, &tests)
            }
            Type::Array(element) => all(self.parts(place, ty), *element)?,
            Type::Map(_, value) => {
                let members = self.parts(place, ty);
                let Type::Map(_, part) = members.ty else { return Ok(arena.boolean(true)) };
                all(arena.call(CollectionOp::Values, &[members], Type::Array(part)), *value)?
            }
            _ => make.test(LogicOp::IsNotNull, &[self.value(place, ty)?]),
        };
        Ok(make.test(LogicOp::Or, &[make.test(LogicOp::IsNull, &[self.text(place)]), is_of_type]))
    }

    fn value(self, place: Place<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
        let (arena, make) = (self.cx.arena, self.make());
        let part = |json, ty| deeper(|| self.value(self.root(json), ty));
        // Below the top, a part of another type spoils its whole array or map.
        let checked = |value| match ty.element().is_some_and(|it| it == Type::String) || self.converts {
            true => Ok(value),
            false => self.fits(place, ty).map(|fits| arena.case(&[fits, value])),
        };
        match ty {
            Type::Json => Ok(arena.call(JsonOp::Value, self.json(place).args, ty)),
            Type::Struct(fields) => {
                let by_key = !matches!(fields, [_, ..] if matches!(self.field(place, fields, 0).steps.last(), Some(JsonStep::Index(_))));
                let is = |start| make.starts_with(self.json(place), start);
                let mut arms = vec![is(if by_key { "{" } else { "[" }), self.row(place, fields)?];
                if by_key && self.converts {
                    arms.extend([is("["), make.fail("a JSON array as a row with named fields is not translated", ty)]);
                }
                Ok(arena.case(&arms))
            }
            Type::Array(Type::Json) | Type::Map(Type::String, Type::Json) => Ok(self.parts(place, ty)),
            Type::Array(element) => checked(make.each(self.parts(place, ty), |json| part(json, *element))?),
            Type::Map(Type::String, value) => {
                let members = self.parts(place, ty);
                let held = if let Type::Map(_, held) = members.ty { *held } else { Type::Json };
                let each = make.lambda([("k", Type::String), ("v", held)], |[_, json]| part(json, *value))?;
                let map = arena.call(CollectionOp::TransformValues, &[members, each], ty);
                if *value == Type::String { Ok(map) } else { checked(map) }
            }
            _ if self.converts => self.converted(place, ty),
            _ => self.scalar(place, ty),
        }
    }

    fn cast(self, text: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        self.cx.arena.coerce(text, ty, if self.call.raises() { CastError::Raise } else { CastError::Null })
    }

    fn unreadable(self, ty: Type<'a>) -> Box<Diagnostic> {
        self.cx.refuse(self.call, format!("the target's JSON functions cannot read a {ty} as the source does"))
    }

    /// A value of this type only: a string keeps its quotes, and so is no number.
    fn scalar(self, place: Place<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
        let (arena, make, json) = (self.cx.arena, self.make(), self.json(place));
        let cast = |text, ty| arena.coerce(text, ty, CastError::Null);
        Ok(match ty {
            Type::String => self.text(place),
            Type::Boolean => self.cases(json, &[("true", arena.boolean(true)), ("false", arena.boolean(false))], None),
            Type::Float | Type::Double => cast(make.group(json, r#"^(?=[-\d]|"(?:NaN|[+-]?Infinity)")"?([^"]+)"#), ty),
            Type::Decimal(..) => {
                cast(make.text(TextOp::Replace, &[self.text(place), make.string(","), make.string("")]), ty)
            }
            Type::Date => cast(make.group(json, r#"^"(\d{4}-\d\d?-\d\d?)[ T"]"#), ty),
            // A whole number counts seconds since 1970.
            Type::Timestamp(_) => {
                let seconds = arena.coerce(cast(json, Type::BigInt), ty, CastError::Lenient);
                make.first_of(&[cast(make.group(json, r#"^"([^"]*)"#), ty), seconds])
            }
            _ if ty.is_integer() => cast(json, ty),
            _ => return Err(self.unreadable(ty)),
        })
    }

    fn converted(self, place: Place<'a>, ty: Type<'a>) -> Result<ExprRef<'a>> {
        let (arena, make, text) = (self.cx.arena, self.make(), self.text(place));
        let number = |value: i64| arena.coerce(arena.integer(value), ty, CastError::Lenient);
        let or_truth = |value| self.cases(text, &[("true", number(1)), ("false", number(0))], Some(value));
        match ty {
            Type::String => make.with(self.cx, self.json(place), |json| {
                let fraction = make.text(LogicOp::Spell(Spelling::Scientific), &[self.cast(json, Type::Double)]);
                let (document, steps) = if json.size == 1 { (json, &[][..]) } else { (place.document, place.steps) };
                let string = make.at(JsonOp::Extract, make.text(JsonOp::Standard, &[document]), steps);
                Ok(arena.case(&[make.matches(json, r"^-?\d+\."), fraction, make.matches(json, r"^[^n\[{]"), string]))
            }),
            Type::Boolean => make.with(self.cx, text, |text| {
                let is_nonzero = make.test(LogicOp::Not, &[make.matches(text, r"^-?0(\.0)?\z")]);
                Ok(arena.case(&[make.matches(text, r"^-?\d"), is_nonzero, self.cast(text, ty)]))
            }),
            _ if ty.is_integer() => Ok(or_truth(self.cast(self.cast(text, Type::Decimal(19, 0)), ty))),
            _ if ty.is_numeric() => Ok(or_truth(self.cast(text, ty))),
            _ => Err(self.unreadable(ty)),
        }
    }

    /// `CASE text WHEN ... END`.
    fn cases(self, text: ExprRef<'a>, arms: &[(&str, ExprRef<'a>)], otherwise: Option<ExprRef<'a>>) -> ExprRef<'a> {
        let (arena, ty) = (self.cx.arena, arms[0].1.ty);
        let arms = arms.iter().flat_map(|&(word, result)| [self.make().string(word), result]);
        let args = arena.collect([text].into_iter().chain(arms).chain(otherwise));
        arena.alloc(Expr::new(ExprKind::Case { operand: true }, args, ty))
    }
}
