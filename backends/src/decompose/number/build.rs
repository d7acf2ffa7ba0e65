//! Shorthands for the expressions that the rules of this family build.

use dialects::decimal::Digits;
use ir::op::{Comparison, LogicOp, NumberOp};
use ir::{Arena, CastError, Expr, ExprKind, ExprRef, Literal, OnError, Op, Type};

#[derive(Clone, Copy)]
pub struct Build<'a>(pub &'a Arena);

impl<'a> Build<'a> {
    /// A call that is NULL only where an argument is, and needs no guard against invalid input.
    pub fn call(self, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let kind = ExprKind::Call { op: op.into(), on_error: OnError::Raise, spelling: "" };
        self.0.alloc(Expr::new(kind, self.0.slice(args), ty).nullable_if(args.iter().any(|arg| arg.nullable)))
    }

    /// A call that gives NULL for invalid input.
    pub fn lenient(self, op: NumberOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        self.0.call(op, args, ty)
    }

    /// A function whose result has the type of its one argument.
    pub fn unary(self, op: NumberOp, value: ExprRef<'a>) -> ExprRef<'a> {
        self.call(op, &[value], value.ty)
    }

    /// Another operation that treats invalid input as `call` does.
    pub fn like(self, call: ExprRef<'a>, op: NumberOp, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
        let kind = ExprKind::Call { op: op.into(), on_error: super::on_error(call), spelling: "" };
        self.0.alloc(Expr::new(kind, self.0.slice(args), ty).nullable_if(call.nullable))
    }

    /// An operator. Unless `a` is a decimal, `b` must fit its type.
    pub fn binary(self, a: ExprRef<'a>, op: NumberOp, b: ExprRef<'a>) -> ExprRef<'a> {
        match a.ty.digits().zip(b.ty.digits()).filter(|_| a.ty.is_decimal()) {
            Some((own, other)) => {
                let b = self.cast(b, Type::Decimal(other.0, other.1));
                self.call(op, &[a, b], Digits::of(op, own, other).adjusted())
            }
            None => self.call(op, &[a, self.cast(b, a.ty)], a.ty),
        }
    }

    /// An operator with a constant.
    pub fn by(self, a: ExprRef<'a>, op: NumberOp, constant: i64) -> ExprRef<'a> {
        self.binary(a, op, self.0.integer(constant))
    }

    /// A value in a type that holds it.
    pub fn cast(self, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        if value.ty == ty {
            return value;
        }
        let cast = self.0.coerce(value, ty, CastError::Raise);
        self.0.alloc(cast.nullable_if(value.nullable))
    }

    /// The lowest bits of an integer that a narrower type holds.
    pub fn wrapped(self, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        self.0.alloc(self.0.coerce(value, ty, CastError::Lenient).nullable_if(value.nullable))
    }

    pub fn constant(self, value: i64, ty: Type<'a>) -> ExprRef<'a> {
        self.cast(self.0.integer(value), ty)
    }

    pub fn double(self, value: f64) -> ExprRef<'a> {
        self.0.literal(Literal::Float(value), Type::Double)
    }

    /// `count` units of the digit that lies so many places after the point, if a decimal holds that.
    pub fn units(self, count: i128, places: i64) -> Option<ExprRef<'a>> {
        let zeros = 10i128.checked_pow(u32::try_from(-places.min(0)).ok()?)?;
        let digits = count.checked_mul(zeros)?;
        match i32::try_from(digits) {
            Ok(integer) if places <= 0 => Some(self.0.integer(integer.into())),
            _ => Some(self.0.literal(Literal::Decimal(digits), Type::of_decimal(digits, places.max(0) as u32)?)),
        }
    }

    /// `b` must fit the type of `a`.
    pub fn compare(self, a: ExprRef<'a>, comparison: Comparison, b: ExprRef<'a>) -> ExprRef<'a> {
        self.0.call(LogicOp::Compare(comparison), &[a, self.cast(b, a.ty)], Type::Boolean)
    }

    /// A comparison with a constant.
    pub fn is(self, a: ExprRef<'a>, comparison: Comparison, constant: i64) -> ExprRef<'a> {
        self.compare(a, comparison, self.0.integer(constant))
    }

    pub fn between(self, value: ExprRef<'a>, low: i64, high: i64) -> ExprRef<'a> {
        let args = [value, self.constant(low, value.ty), self.constant(high, value.ty)];
        self.0.call(LogicOp::Between, &args, Type::Boolean)
    }

    pub fn is_present(self, value: ExprRef<'a>) -> ExprRef<'a> {
        self.0.alloc(self.0.call(LogicOp::IsNotNull, &[value], Type::Boolean).nullable_if(false))
    }

    pub fn case(self, arms: &[ExprRef<'a>]) -> ExprRef<'a> {
        self.0.case(arms)
    }

    pub fn coalesce(self, values: &[ExprRef<'a>]) -> ExprRef<'a> {
        let first = self.0.call(LogicOp::Coalesce, values, values[0].ty);
        self.0.alloc(first.nullable_if(values.iter().all(|value| value.nullable)))
    }
}
