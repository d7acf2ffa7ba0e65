//! The types of decimal arithmetic. Hive, Spark and Flink all took these rules from SQL Server.

use ir::op::NumberOp;
use ir::{ExprKind, ExprRef, Literal, Op, Type};

/// The digits before and after the point that a result needs, however many they are.
#[derive(Clone, Copy, Debug)]
pub struct Digits {
    pub whole: u8,
    pub scale: u8,
}

const MAX: u8 = Type::MAX_PRECISION;

impl Digits {
    /// For an operator on decimals of these precisions and scales.
    pub fn of(op: NumberOp, (a_precision, a_scale): (u8, u8), (b_precision, b_scale): (u8, u8)) -> Digits {
        let (a_whole, b_whole) = (a_precision - a_scale, b_precision - b_scale);
        let (whole, scale) = match op {
            NumberOp::Multiply => (a_whole + b_whole + 1, a_scale + b_scale),
            NumberOp::Divide => (a_whole + b_scale, (a_scale + b_precision + 1).max(6)),
            NumberOp::Remainder | NumberOp::PositiveRemainder => (a_whole.min(b_whole), a_scale.max(b_scale)),
            _ => (a_whole.max(b_whole) + 1, a_scale.max(b_scale)),
        };
        Digits { whole, scale }
    }

    pub fn fit(self) -> bool {
        self.whole + self.scale <= MAX
    }

    /// The type that gives up fraction digits, down to six, before it gives up whole ones.
    pub fn adjusted(self) -> Type<'static> {
        let scale = self.scale.min(MAX.saturating_sub(self.whole).max(6));
        Type::Decimal((self.whole + scale).min(MAX), scale)
    }
}

/// The precision and scale of the narrowest decimal that holds every value of an exact type.
pub fn as_decimal(ty: Type<'_>) -> Option<(u8, u8)> {
    Some(match ty {
        Type::TinyInt => (3, 0),
        Type::SmallInt => (5, 0),
        Type::Int => (10, 0),
        Type::BigInt => (19, 0),
        Type::Decimal(precision, scale) => (precision, scale),
        _ => return None,
    })
}

/// `digits` at another scale, rounded half up.
pub fn rescaled(digits: i128, from: u8, to: u8) -> Option<i128> {
    let factor = 10i128.checked_pow(from.abs_diff(to).into())?;
    if to >= from { digits.checked_mul(factor) } else { quotient(digits, factor) }
}

/// Rounded half up.
fn quotient(a: i128, b: i128) -> Option<i128> {
    let is_half = a.checked_rem(b)?.unsigned_abs() >= b.unsigned_abs().div_ceil(2);
    Some(a / b + if is_half { a.signum() * b.signum() } else { 0 })
}

/// The digits and scale, without trailing zeros, of a constant that is made of exact numbers by arithmetic and casts.
pub fn constant_value(constant: ExprRef<'_>) -> Option<(i128, u8)> {
    use NumberOp::*;
    let (precision, scale) = constant.ty.digits().filter(|_| constant.size <= 32)?;
    let arg = |position: usize| constant_value(constant.args[position]);
    let digits = match constant.kind {
        ExprKind::Literal(Literal::Integer(value)) => value.into(),
        ExprKind::Literal(Literal::Decimal(digits)) => digits,
        ExprKind::Cast { .. } => arg(0)
            .filter(|&(_, own)| own == 0 || constant.ty.is_decimal())
            .and_then(|(digits, own)| rescaled(digits, own, scale))?,
        ExprKind::Call { op: Op::Number(Negate), .. } => {
            arg(0).and_then(|(digits, own)| rescaled(-digits, own, scale))?
        }
        ExprKind::Call { op: Op::Number(op @ (Add | Subtract | Multiply | Divide)), .. } => {
            let ((a, a_scale), (b, b_scale)) = (arg(0)?, arg(1)?);
            let finer = a_scale.max(b_scale);
            let aligned = rescaled(a, a_scale, finer).zip(rescaled(b, b_scale, finer));
            match op {
                Add => rescaled(aligned?.0.checked_add(aligned?.1)?, finer, scale)?,
                Subtract => rescaled(aligned?.0.checked_sub(aligned?.1)?, finer, scale)?,
                Multiply => rescaled(a.checked_mul(b)?, a_scale + b_scale, scale)?,
                _ => quotient(rescaled(aligned?.0, 0, scale)?, aligned?.1)?,
            }
        }
        _ => return None,
    };
    let fits = match constant.ty.integer_range() {
        Some((least, greatest)) => (least.into()..=greatest.into()).contains(&digits),
        None => digits.unsigned_abs() < 10u128.pow(precision.into()),
    };
    let zeros = (1..=scale).take_while(|&count| digits % 10i128.pow(count.into()) == 0).count() as u8;
    fits.then(|| (digits / 10i128.pow(zeros.into()), scale - zeros))
}
