//! Shorthands for the expressions that JSON and URLs are rewritten into.

use ir::op::{CollectionOp, Comparison, Indexing, JsonOp, LogicOp, TextOp};
use ir::pattern::{JsonStep, Pattern, ReplacementPart, TextPattern};
use ir::*;

use crate::lower::Lowering;

#[derive(Clone, Copy)]
pub struct Build<'a>(pub &'a Arena);

impl<'a> Build<'a> {
    pub fn string(self, text: &str) -> ExprRef<'a> {
        self.0.string(self.0.str(text))
    }

    /// An operation that gives text.
    pub fn text(self, op: impl Into<Op>, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.0.call(op, args, Type::String)
    }

    pub fn test(self, op: impl Into<Op>, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.0.call(op, args, Type::Boolean)
    }

    pub fn at(self, op: JsonOp, document: ExprRef<'a>, steps: &[JsonStep<'a>]) -> ExprRef<'a> {
        self.text(op, &[document, self.0.json_path(steps)])
    }

    pub fn matches(self, text: ExprRef<'a>, regex: &str) -> ExprRef<'a> {
        self.test(TextOp::RegexMatches, &[text, self.string(regex)])
    }

    pub fn starts_with(self, text: ExprRef<'a>, start: &str) -> ExprRef<'a> {
        self.test(TextOp::StartsWith, &[text, self.string(start)])
    }

    pub fn equals(self, text: ExprRef<'a>, other: &str) -> ExprRef<'a> {
        self.test(LogicOp::Compare(Comparison::Equal), &[text, self.string(other)])
    }

    /// Group 1 of the first match, or NULL if there is none.
    pub fn group(self, text: ExprRef<'a>, regex: &str) -> ExprRef<'a> {
        self.text(TextOp::RegexGroup { no_match_is_empty: false }, &[text, self.string(regex), self.0.integer(1)])
    }

    pub fn replaced(self, text: ExprRef<'a>, regex: &str, parts: &'a [ReplacementPart<'a>]) -> ExprRef<'a> {
        let replacement = self.0.pattern(Pattern::Text(TextPattern::Replacement(parts)), self.string(""));
        self.text(TextOp::RegexReplace, &[text, self.string(regex), replacement])
    }

    pub fn enclosed(self, open: &str, text: ExprRef<'a>, close: &str) -> ExprRef<'a> {
        let all = self.text(TextOp::Concat, &[self.string(open), text, self.string(close)]);
        self.0.alloc(all.nullable_if(text.nullable))
    }

    pub fn first_of(self, values: &[ExprRef<'a>]) -> ExprRef<'a> {
        let first = self.0.call(LogicOp::Coalesce, values, values[0].ty);
        if let [only] = values { only } else { self.0.alloc(first.nullable_if(values.iter().all(|it| it.nullable))) }
    }

    /// `result`, or NULL where `value` is.
    pub fn unless_null(self, value: ExprRef<'a>, result: ExprRef<'a>) -> ExprRef<'a> {
        if value.nullable { self.0.case(&[self.test(LogicOp::IsNotNull, &[value]), result]) } else { result }
    }

    pub fn fail(self, message: &str, ty: Type<'a>) -> ExprRef<'a> {
        let failure = crate::decompose::number::Build(self.0).call(LogicOp::Fail, &[self.string(message)], Type::Null);
        self.0.coerce(failure, ty, CastError::Raise)
    }

    pub fn lambda<const N: usize>(
        self,
        parameters: [(&'static str, Type<'a>); N],
        body: impl FnOnce([ExprRef<'a>; N]) -> Result<ExprRef<'a>>,
    ) -> Result<ExprRef<'a>> {
        let arena = self.0;
        let parameters = parameters.map(|(name, ty)| arena.column(Name::new(name), ty, true));
        let body = body(parameters.each_ref().map(|parameter| arena.reference(parameter)))?;
        Ok(arena.alloc(Expr::new(ExprKind::Lambda(arena.slice(&parameters)), arena.slice(&[body]), body.ty)))
    }

    pub fn each(self, array: ExprRef<'a>, map: impl FnOnce(ExprRef<'a>) -> Result<ExprRef<'a>>) -> Result<ExprRef<'a>> {
        let lambda = self.lambda([("e", array.ty.element().unwrap_or(Type::Unknown))], |[element]| map(element))?;
        Ok(self.0.call(CollectionOp::Transform, &[array, lambda], Type::Array(&lambda.ty)))
    }

    /// `body` of a value that it repeats. A lambda names a long one, if the target has lambdas.
    pub fn with(
        self,
        cx: &Lowering<'a>,
        value: ExprRef<'a>,
        body: impl FnOnce(ExprRef<'a>) -> Result<ExprRef<'a>>,
    ) -> Result<ExprRef<'a>> {
        if value.size == 1 || !cx.has_function(CollectionOp::Transform) {
            return body(value);
        }
        let arena = self.0;
        let alone = arena.alloc(arena.call(CollectionOp::Array, &[value], Type::Array(&value.ty)).nullable_if(false));
        let lambda = self.lambda([("j", value.ty)], |[value]| body(value))?;
        let results = arena.call(CollectionOp::Transform, &[alone, lambda], Type::Array(&lambda.ty));
        Ok(arena.call(CollectionOp::Element(Indexing::FromOne), &[results, arena.integer(1)], lambda.ty))
    }
}
