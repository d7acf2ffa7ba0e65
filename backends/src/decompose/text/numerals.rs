//! Numbers written with a given number of places, as by Java's `DecimalFormat`.

use ir::op::{NumberOp, Rounding, TextOp};
use ir::{CastError, ExprRef, Result, Type};

use super::{Term, facts, term};
use crate::lower::Lowering;

/// What a number format asks for.
#[derive(Clone, Copy)]
pub struct Layout {
    pub has_commas: bool,
    pub places: i64,
    /// Whether zeros at the end of the fraction go.
    pub is_trimmed: bool,
}

impl Layout {
    /// Reads the likes of `#,##0.00`, `0.0` and `#,###.##`.
    fn parse(pattern: &str) -> Option<Layout> {
        let (whole, fraction) = pattern.split_once('.').unwrap_or((pattern, ""));
        let is_trimmed = fraction.contains('#');
        let optional = whole.strip_suffix(if is_trimmed || fraction.is_empty() { &['0', '#'][..] } else { &['0'] })?;
        let is_plain = optional.chars().all(|sign| "#,".contains(sign))
            && whole.rsplit_once(',').is_none_or(|(_, group)| group.len() == 3)
            && fraction.chars().all(|sign| sign == if is_trimmed { '#' } else { '0' })
            && !pattern.ends_with('.');
        is_plain.then_some(Layout { has_commas: whole.contains(','), places: fraction.len() as i64, is_trimmed })
    }

    /// Of a `FormatNumber` or `FormatNumberAs`.
    pub fn of<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Layout> {
        const MAX_PLACES: i64 = 36;
        let layout = match call.is(TextOp::FormatNumber) {
            true => facts::integer(call.args[1]).map(|places| Layout { has_commas: true, places, is_trimmed: false }),
            false => call.args[1].string().and_then(Layout::parse),
        };
        let reason =
            "the target has no number formats, and only a constant number of places or a plain pattern is spelled out";
        layout.filter(|layout| layout.places <= MAX_PLACES).ok_or_else(|| cx.refuse(call, reason))
    }

    /// An exact number, with its sign even if it rounds to zero. `None` if no decimal has room for it.
    pub fn of_exact(self, number: Term<'_>, rounding: Rounding) -> Option<Term<'_>> {
        let (precision, scale) = dialects::decimal::as_decimal(number.expr.ty)?;
        let places = u8::try_from(self.places).ok()?;
        let width = (precision - scale + u8::from(places < scale)).checked_add(places)?;
        let ty = (width <= Type::MAX_PRECISION).then_some(Type::Decimal(width, places))?;
        if places >= scale {
            return Some(self.laid_out(if number.expr.ty.is_integer() && places == 0 {
                number
            } else {
                number.cast(ty)
            }));
        }
        let size = number.apply(NumberOp::Abs, &[], number.expr.ty);
        let rounded = size.apply(NumberOp::Round(rounding), &[number.arena.integer(self.places)], ty);
        Some(number.below(0).pick("-", "").append(self.laid_out(rounded)))
    }

    /// Of a number that has just these places.
    fn laid_out(self, number: Term<'_>) -> Term<'_> {
        let mut text = number.cast(Type::String);
        if self.has_commas {
            text = text.replace_matches(thousands(self.places > 0), ",");
        }
        if self.is_trimmed && self.places > 0 { text.replace_matches(r"\.?0+\z", "") } else { text }
    }

    /// Rounds half to even by the binary value. The fraction is a whole number of 2^-62 wherever it is near a tie.
    fn of_double(self, number: Term<'_>) -> Term<'_> {
        const WIDE: Type<'static> = Type::Decimal(38, 0);
        const ONE: i64 = 1 << 62;
        let arena = number.arena;
        let double = |value: f64| arena.literal(ir::Literal::Float(value), Type::Double);
        let size = number.apply(NumberOp::Abs, &[], Type::Double);
        let fraction = size.arithmetic(NumberOp::Remainder, double(1.0));
        let bits =
            fraction.arithmetic(NumberOp::Multiply, double(ONE as f64)).cast(Type::BigInt).cast(Type::Decimal(19, 0));
        let scale = arena
            .literal(ir::Literal::Decimal(10i128.pow(self.places as u32)), Type::Decimal(self.places as u8 + 1, 0));
        let scaled = bits.apply(NumberOp::Multiply, &[scale], Type::Decimal(21 + self.places as u8, 0)).cast(WIDE);
        let wide = |value: i128| arena.literal(ir::Literal::Decimal(value), WIDE);
        // The last digit is even if this, which wraps round at two of them, lies within half of one from zero.
        let turn = scaled.apply(NumberOp::Remainder, &[wide(2 * i128::from(ONE))], WIDE).raising();
        let ends_odd = turn.above(wide((ONE / 2).into())).and(turn.below(wide(3 * i128::from(ONE) / 2)));
        let half_after = |digits: &str| match self.places {
            0 => format!(r"(?<={digits})\.50*\z"),
            places => format!(r"(?<=\.{}{digits})50*\z", r"\d".repeat(places as usize - 1)),
        };
        // A cast rounds half up, so a half that must go down is dropped first.
        let digits = size.cast(Type::Decimal(38, self.places as u8 + 1)).cast(Type::String);
        let cut = ends_odd
            .pick(digits.replace_matches(half_after("[13579]"), ""), digits.replace_matches(half_after("[02468]"), ""));
        let text = number.cast(Type::String);
        let sign = term!(number, TextOp::RegexExtract, text, "^-?", 0);
        let fits = size.below(double(10f64.powi(37 - self.places as i32)));
        fits.pick(
            sign.append(self.laid_out(cut.cast(Type::Decimal(38, self.places as u8)))),
            term!(number, TextOp::Replace, text, "Infinity", "∞"),
        )
    }
}

/// Matches where a comma goes.
pub fn thousands(has_point: bool) -> &'static str {
    if has_point { r"(?<=\d)(?=(\d{3})+\.)" } else { r"(?<=\d)(?=(\d{3})+$)" }
}

pub fn format<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<Term<'a>> {
    const MAX_FLOAT_PLACES: i64 = 2;
    let (layout, number) = (Layout::of(cx, call)?, Term::of(cx, call.args[0]));
    let reason = "a floating-point number is rounded by its binary value, which is followed only to two places";
    match number.expr.ty {
        _ if layout.places < 0 => Ok(number.operand(cx.arena.null(Type::String))),
        Type::Unknown => Err(cx.needs_type(call, reason)),
        ty if ty.is_float() && layout.places > MAX_FLOAT_PLACES => {
            Err(cx.refuse(call, reason).help("cast the number to a decimal first"))
        }
        ty if ty.is_float() => {
            Ok(layout.of_double(number.operand(cx.arena.coerce(number.expr, Type::Double, CastError::Lenient))))
        }
        _ => layout
            .of_exact(number, Rounding::HalfEven)
            .ok_or_else(|| cx.refuse(call, "no decimal has room for that many digits")),
    }
}
