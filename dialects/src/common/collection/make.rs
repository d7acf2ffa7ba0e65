//! Shorthands for the expressions that rules over collections build.

use ir::op::CollectionOp::{self, *};
use ir::op::{Comparison, Indexing, LogicOp, NumberOp, TextOp};
use ir::{Arena, CastError, Column, Expr, ExprKind, ExprRef, Field, Literal, Name, OnError, Op, Type};

use super::{element, entry};

#[derive(Clone, Copy)]
pub struct Make<'a>(pub &'a Arena);

impl<'a> Make<'a> {
    pub fn array_of(self, element: Type<'a>) -> Type<'a> {
        Type::Array(self.0.alloc(element))
    }

    pub fn map_of(self, key: Type<'a>, value: Type<'a>) -> Type<'a> {
        Type::Map(self.0.alloc(key), self.0.alloc(value))
    }

    /// A struct of fields without names.
    pub fn row_of(self, types: impl IntoIterator<Item = Type<'a>>) -> Type<'a> {
        self.numbered("", 0, types)
    }

    /// A struct of fields that are called `prefix` and a number.
    pub fn numbered(self, prefix: &str, first: usize, types: impl IntoIterator<Item = Type<'a>>) -> Type<'a> {
        let field = |(ty, number)| Field { name: Name::new(self.0.format(format_args!("{prefix}{number}"))), ty };
        Type::Struct(self.0.collect(types.into_iter().zip(first..).map(field)))
    }

    /// A struct of `key` and `value`.
    pub fn entry_of(self, types: [Type<'a>; 2]) -> Type<'a> {
        let field = |(name, ty)| Field { name: Name::new(name), ty };
        Type::Struct(self.0.collect(["key", "value"].into_iter().zip(types).map(field)))
    }

    fn node(self, op: Op, on_error: OnError, args: &[ExprRef<'a>], ty: Type<'a>, nullable: bool) -> ExprRef<'a> {
        let kind = ExprKind::Call { op, on_error, spelling: "" };
        self.0.alloc(Expr::new(kind, self.0.slice(args), ty).nullable_if(nullable))
    }

    /// A call that is NULL only if an argument is.
    pub fn total(self, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.node(op.into(), OnError::Lenient, args, ty, args.iter().any(|arg| arg.nullable))
    }

    /// Like [`Make::total`], of arguments that are known to be valid.
    pub fn valid(self, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.node(op.into(), OnError::Raise, args, ty, args.iter().any(|arg| arg.nullable))
    }

    pub fn never_null(self, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.node(op.into(), OnError::Lenient, args, ty, false)
    }

    /// A call that does the work of `call`, and so treats invalid input alike and goes by its name in a refusal.
    pub fn like(self, call: ExprRef<'a>, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let ExprKind::Call { on_error, spelling, .. } = call.kind else { return self.0.call(op, args, ty) };
        self.0.alloc(Expr::new(ExprKind::Call { op: op.into(), on_error, spelling }, self.0.slice(args), ty))
    }

    /// The call with another treatment of invalid input.
    pub fn on_error(self, call: ExprRef<'a>, on_error: OnError) -> ExprRef<'a> {
        let ExprKind::Call { op, spelling, .. } = call.kind else { return call };
        self.0.alloc(Expr { kind: ExprKind::Call { op, on_error, spelling }, parens: 0, via: None, ..*call })
    }

    pub fn test(self, op: impl Into<Op>, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.0.call(op, args, Type::Boolean)
    }

    pub fn compare(self, a: ExprRef<'a>, comparison: Comparison, b: ExprRef<'a>) -> ExprRef<'a> {
        self.total(LogicOp::Compare(comparison), &[a, b], Type::Boolean)
    }

    pub fn not_distinct(self, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
        self.never_null(LogicOp::NotDistinct, &[a, b], Type::Boolean)
    }

    pub fn distinct(self, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
        self.never_null(LogicOp::Distinct, &[a, b], Type::Boolean)
    }

    pub fn not(self, condition: ExprRef<'a>) -> ExprRef<'a> {
        self.total(LogicOp::Not, &[condition], Type::Boolean)
    }

    pub fn is_null(self, value: ExprRef<'a>) -> ExprRef<'a> {
        self.never_null(LogicOp::IsNull, &[value], Type::Boolean)
    }

    pub fn is_not_null(self, value: ExprRef<'a>) -> ExprRef<'a> {
        self.never_null(LogicOp::IsNotNull, &[value], Type::Boolean)
    }

    pub fn and(self, conditions: impl IntoIterator<Item = ExprRef<'a>>) -> ExprRef<'a> {
        self.connected(LogicOp::And, conditions)
    }

    pub fn or(self, conditions: impl IntoIterator<Item = ExprRef<'a>>) -> ExprRef<'a> {
        self.connected(LogicOp::Or, conditions)
    }

    fn connected(self, op: LogicOp, conditions: impl IntoIterator<Item = ExprRef<'a>>) -> ExprRef<'a> {
        let neutral = op == LogicOp::And;
        match self.0.collect(conditions.into_iter().filter(|condition| condition.boolean() != Some(neutral))) {
            [] => self.0.boolean(neutral),
            [only] => only,
            several => self.total(op, several, Type::Boolean),
        }
    }

    /// Whether none of the values is NULL.
    pub fn are_known(self, values: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.and(values.iter().filter(|value| value.nullable).map(|value| self.is_not_null(value)))
    }

    /// `value` where the condition holds, and else NULL.
    pub fn when(self, condition: ExprRef<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
        if condition.boolean() == Some(true) { value } else { self.0.case(&[condition, value]) }
    }

    /// `value`, or NULL where one of `inputs` is.
    pub fn unless_null(self, inputs: &[ExprRef<'a>], value: ExprRef<'a>) -> ExprRef<'a> {
        self.when(self.are_known(inputs), value)
    }

    pub fn choose(self, condition: ExprRef<'a>, then: ExprRef<'a>, otherwise: ExprRef<'a>) -> ExprRef<'a> {
        let nullable = then.nullable || otherwise.nullable;
        self.node(LogicOp::If.into(), OnError::Lenient, &[condition, then, otherwise], then.ty, nullable)
    }

    pub fn or_else(self, value: ExprRef<'a>, default: ExprRef<'a>) -> ExprRef<'a> {
        if !value.nullable {
            return value;
        }
        self.node(LogicOp::Coalesce.into(), OnError::Lenient, &[value, default], value.ty, default.nullable)
    }

    /// An integer as another type of integer, which is known to hold it.
    pub fn resized(self, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        match value.integer().filter(|&value| i32::try_from(value).is_ok() && matches!(ty, Type::Int | Type::BigInt)) {
            Some(constant) => self.0.alloc(self.constant(constant, ty).at(value.place())),
            None => self.0.coerce(value.unwidened(), ty, CastError::Raise),
        }
    }

    pub fn constant(self, value: i64, ty: Type<'a>) -> ExprRef<'a> {
        self.0.literal(Literal::Integer(value), if ty.is_integer() { ty } else { Type::Int })
    }

    /// An integer plus a small constant. It does not overflow.
    pub fn plus(self, value: ExprRef<'a>, addend: i64) -> ExprRef<'a> {
        let (rest, sum) = match (value.op(), value.args.get(1).and_then(|term| term.integer())) {
            _ if let Some(constant) = value.integer() => {
                return self.constant(constant.saturating_add(addend), value.ty);
            }
            _ if value.via.is_some() => (value, addend),
            (Some(Op::Number(NumberOp::Add)), Some(term @ -99..100)) => (value.args[0], addend + term),
            (Some(Op::Number(NumberOp::Subtract)), Some(term @ -99..100)) => (value.args[0], addend - term),
            _ => (value, addend),
        };
        let op = if sum < 0 { NumberOp::Subtract } else { NumberOp::Add };
        if sum == 0 { rest } else { self.valid(op, &[rest, self.constant(sum.saturating_abs(), rest.ty)], rest.ty) }
    }

    /// The sum of two integers of one type. It does not overflow.
    pub fn add(self, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
        match (a.integer(), b.integer()) {
            (_, Some(addend)) => self.plus(a, addend),
            (Some(addend), _) => self.plus(b, addend),
            _ => self.valid(NumberOp::Add, &[a, b], a.ty),
        }
    }

    /// Like [`Make::add`].
    pub fn subtract(self, a: ExprRef<'a>, b: ExprRef<'a>) -> ExprRef<'a> {
        match b.integer() {
            Some(subtrahend) => self.plus(a, subtrahend.saturating_neg()),
            None => self.valid(NumberOp::Subtract, &[a, b], a.ty),
        }
    }

    /// An integer, or `least` if it is less or NULL.
    pub fn at_least(self, value: ExprRef<'a>, least: i64) -> ExprRef<'a> {
        match value.integer() {
            Some(constant) => self.constant(constant.max(least), value.ty),
            None => self.never_null(NumberOp::Greatest, &[value, self.constant(least, value.ty)], value.ty),
        }
    }

    /// Strings put together. Constants that follow each other become one.
    pub fn concat(self, texts: impl IntoIterator<Item = ExprRef<'a>>) -> ExprRef<'a> {
        let mut parts: Vec<ExprRef<'a>> = Vec::new();
        let is_chain = |text: ExprRef<'_>| text.is(TextOp::Concat) && text.span.is_none();
        let pieces = |text: ExprRef<'a>| if is_chain(text) { text.args } else { self.0.slice(&[text]) };
        for &text in texts.into_iter().flat_map(pieces) {
            match (parts.last_mut(), text.string()) {
                (Some(last), Some(after)) if let Some(before) = last.string() => {
                    *last = self.0.string(self.0.format(format_args!("{before}{after}")));
                }
                (Some(_), Some("")) => {}
                (Some(last), _) if last.string() == Some("") => *last = text,
                _ => parts.push(text),
            }
        }
        if let [only] = parts[..] { only } else { self.total(TextOp::Concat, &parts, Type::String) }
    }

    /// The parts between a regex's matches, up to a number of them.
    pub fn split(self, text: ExprRef<'a>, regex: ExprRef<'a>, limit: Option<i64>) -> ExprRef<'a> {
        let args = [text, regex].into_iter().chain(limit.map(|limit| self.0.integer(limit)));
        self.total(TextOp::Split, self.0.collect(args), Type::Array(&Type::String))
    }

    /// The entry of what stands before and after the first match of a regex.
    pub fn split_entry(self, pair: ExprRef<'a>, regex: ExprRef<'a>) -> ExprRef<'a> {
        let sides = self.split(pair, regex, Some(2));
        let key = self.on_error(self.at(sides, self.0.integer(0)), OnError::Raise);
        self.entry(key, self.at(sides, self.0.integer(1)))
    }

    /// An array of type `ty`.
    pub fn array(self, items: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.never_null(Array, items, ty)
    }

    /// An array of one element.
    pub fn alone(self, item: ExprRef<'a>) -> ExprRef<'a> {
        self.array(&[item], self.array_of(item.ty))
    }

    /// An empty array or map.
    pub fn empty(self, ty: Type<'a>) -> ExprRef<'a> {
        self.never_null(if matches!(ty, Type::Map(..)) { Map } else { Array }, &[], ty)
    }

    /// A struct of `key` and `value`.
    pub fn entry(self, key: ExprRef<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
        self.never_null(Struct, &[key, value], self.entry_of([key.ty, value.ty]))
    }

    pub fn field(self, value: ExprRef<'a>, field: &Field<'a>) -> ExprRef<'a> {
        self.0.alloc(Expr::new(ExprKind::Field(field.name), self.0.slice(&[value]), field.ty))
    }

    pub fn size(self, collection: ExprRef<'a>) -> ExprRef<'a> {
        self.total(Size { null_is_minus_one: false }, &[collection], Type::Int)
    }

    /// The element at an index from 0, or NULL.
    pub fn at(self, array: ExprRef<'a>, index: ExprRef<'a>) -> ExprRef<'a> {
        self.0.call(Element(Indexing::FromZero), &[array, index], element(array.ty))
    }

    /// The last element, or NULL.
    pub fn last(self, array: ExprRef<'a>) -> ExprRef<'a> {
        self.0.call(Element(Indexing::FromOne), &[array, self.0.integer(-1)], element(array.ty))
    }

    /// An operation that gives the type of its first argument.
    pub fn same(self, op: CollectionOp, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.total(op, args, args[0].ty)
    }

    pub fn keys(self, map: ExprRef<'a>) -> ExprRef<'a> {
        self.total(Keys, &[map], self.array_of(entry(map.ty)[0]))
    }

    pub fn values(self, map: ExprRef<'a>) -> ExprRef<'a> {
        self.total(Values, &[map], self.array_of(entry(map.ty)[1]))
    }

    pub fn entries(self, map: ExprRef<'a>) -> ExprRef<'a> {
        self.total(Entries, &[map], self.array_of(self.entry_of(entry(map.ty))))
    }

    pub fn lambda(self, parameters: &[Column<'a>], body: ExprRef<'a>) -> ExprRef<'a> {
        let lambda = Expr::new(ExprKind::Lambda(self.0.slice(parameters)), self.0.slice(&[body]), body.ty);
        self.0.alloc(lambda.nullable_if(false))
    }

    /// A lambda with one parameter. Its body must read no column of the same name.
    pub fn function(self, name: Name<'a>, ty: Type<'a>, body: impl FnOnce(ExprRef<'a>) -> ExprRef<'a>) -> ExprRef<'a> {
        let parameter = self.0.column(name, ty, true);
        self.lambda(&[parameter], body(self.0.reference(&parameter)))
    }

    /// A higher-order function of an array or a map, whose last argument is the lambda.
    pub fn over(self, op: CollectionOp, args: &[ExprRef<'a>]) -> ExprRef<'a> {
        let (input, body) = (args[0].ty, args[args.len() - 1].ty);
        match op {
            Exists | ForAll => self.test(op, args),
            Transform | ZipWith => self.total(op, args, self.array_of(body)),
            TransformKeys => self.valid(op, args, self.map_of(body, entry(input)[1])),
            TransformValues | MapZipWith => self.total(op, args, self.map_of(entry(input)[0], body)),
            _ => self.same(op, args),
        }
    }

    /// Whether an element is NULL.
    pub fn holds_null(self, array: ExprRef<'a>) -> ExprRef<'a> {
        let test = self.function(Name::new("x"), element(array.ty), |item| self.is_null(item));
        self.total(Exists, &[array, test], Type::Boolean)
    }
}
