//! The types of decimal arithmetic. Hive, Spark and Flink all took these rules from SQL Server.

use ir::Type;
use ir::op::NumberOp;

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
