//! Decimal arithmetic on the targets that type it by [`Digits`]. The result's scale follows from the operands'
//! precisions, so this looks for the shortest way to write them that gives the wanted digits.

use dialects::common::number::{RoundedType, Typing};
use dialects::decimal::Digits;
use ir::op::NumberOp::{self, *};
use ir::{ExprRef, Literal, Result, Type};

use super::facts;
use super::operators::{apply, result_type, without_zero};
use crate::lower::Lowering;
use crate::sql::Sql;

pub struct Decimals {
    pub typing: &'static Typing,
    pub rounded_type: RoundedType,
    /// Whether a constant counts as the digits of its value, whatever it is cast to.
    pub folds_constants: bool,
    /// Whether operands are first cast to one type, which rounds terms that have more digits than their sum.
    pub promotes: bool,
}

const MAX: u8 = Type::MAX_PRECISION;

/// Without `--strict`, a quotient with this many spare digits may be rounded a second time. That is exact for a divisor
/// of up to as many digits, and for a longer one in all but one in 10^12 rows.
const SPARE_DIGITS: u8 = 12;

/// Without `--strict`, a step towards a result may overflow if it has room for this many whole digits.
const HEADROOM: u8 = 16;

/// How the target's result becomes the wanted one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finish {
    AsItIs,
    Round,
    /// It has no more digits to show.
    Pad,
}

/// The precision and scale of an exact type.
pub fn digits(ty: Type<'_>) -> (u8, u8) {
    ty.digits().unwrap_or((MAX, 0))
}

/// How many digits an exact value can have before the point.
pub fn whole_digits<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> u8 {
    let (precision, scale) = digits(value.ty);
    let magnitude = facts::of(cx, value).magnitude() * (1.0 + 1e-9);
    (if magnitude < 1.0 { 0 } else { (magnitude.log10() as u8).saturating_add(1) }).min(precision - scale)
}

/// Whether a step of this scale holds a value of so many whole digits, or is taken to.
pub fn has_room(cx: &Lowering<'_>, whole: u8, scale: u8) -> bool {
    scale <= MAX && (whole + scale <= MAX || !cx.options.strict && HEADROOM + scale <= MAX)
}

/// Whether rounding the call's quotient to `held` digits and then to its own scale is like rounding it once. A
/// quotient that is no tie lies further from one than 1 / (2 * divisor) of its last digit.
pub fn rounds_once<'a>(cx: &Lowering<'a>, call: ExprRef<'a>, held: u8) -> bool {
    let [a_scale, b_scale, scale] =
        [call.args[0].unwidened(), call.args[1].unwidened(), call].map(|it| digits(it.ty).1);
    let divisor = whole_digits(cx, call.args[1]) + b_scale + a_scale.saturating_sub(scale + b_scale);
    held >= scale + if cx.options.strict { divisor } else { divisor.min(SPARE_DIGITS) }
}

type Write<'w, 'a> = &'w dyn Fn(&Lowering<'a>, [Sql<'a>; 2]) -> Result<Sql<'a>>;

impl Decimals {
    /// `+`, `-`, `*` or `/` of operands that are typed as the target counts them. `write` puts the operator and its
    /// guards round them.
    pub fn lower<'a>(
        &self,
        cx: &mut Lowering<'a>,
        (op, call): (NumberOp, ExprRef<'a>),
        [a, b]: [Sql<'a>; 2],
        write: Write<'_, 'a>,
    ) -> Result<Sql<'a>> {
        let scale = digits(call.ty).1;
        let mut best = self.finish(cx, op, call, a.ty, b.ty).map(|finish| (finish, a.ty, b.ty));
        if best.is_none() {
            let cost = |&(finish, a_ty, b_ty): &(Finish, Type<'a>, Type<'a>)| {
                2 * (u8::from(a_ty != a.ty) + u8::from(b_ty != b.ty)) + u8::from(finish != Finish::AsItIs)
            };
            let cx = &*cx;
            let pairs = self
                .forms(cx, op, call, 1, [a.ty, b.ty])
                .flat_map(|b_ty| self.forms(cx, op, call, 0, [a.ty, b_ty]).map(move |a_ty| (a_ty, b_ty)));
            best = pairs.filter_map(|(a, b)| Some((self.finish(cx, op, call, a, b)?, a, b))).min_by_key(cost);
        }
        let (finish, sql) = match best {
            Some((finish, a_ty, b_ty)) => {
                let cast = |sql: Sql<'a>, ty| if sql.ty == ty { Ok(sql) } else { cx.plain_cast(sql, ty) };
                let sql = write(cx, [cast(a, a_ty)?, cast(b, b_ty)?])?;
                (finish, sql.typed(result_type(cx, self.typing, op, a_ty, b_ty)))
            }
            None if op == Divide
                && let Some(sql) = self.truncated_quotient(cx, call, [a, b], write)? =>
            {
                (Finish::Round, sql)
            }
            None => {
                let guess = cx.plain_cast(write(cx, [a, b])?, call.ty)?;
                let reason = format!("{} keeps other digits of a result that needs more than 38", cx.dialect.engine);
                return cx.guess(cx.refuse(call, reason).help("cast the operands to narrower decimals"), guess);
            }
        };
        match finish {
            Finish::AsItIs => Ok(sql),
            Finish::Pad => {
                let (precision, held) = digits(sql.ty);
                cx.plain_cast(sql, Type::Decimal((precision - held + scale).min(MAX), scale))
            }
            Finish::Round => {
                let ty = (self.rounded_type)(cx.dialect, digits(sql.ty), scale.into());
                Ok(sql!(cx, "ROUND($0, $1)", sql, cx.integer(scale.into()))?.typed(ty))
            }
        }
    }

    /// The types that an operand may be cast to without losing a digit, beginning with the one that it has.
    fn forms<'a>(
        &self,
        cx: &Lowering<'a>,
        op: NumberOp,
        call: ExprRef<'a>,
        position: usize,
        held: [Type<'a>; 2],
    ) -> impl Iterator<Item = Type<'a>> + use<'a> {
        let (operand, wanted) = (call.args[position], digits(call.ty).1);
        let ((precision, scale), (other_precision, other_scale)) = (digits(held[position]), digits(held[1 - position]));
        let (whole, least) = (precision - scale, whole_digits(cx, operand).min(precision - scale));
        let given = digits(result_type(cx, self.typing, op, held[0], held[1])).1;
        let (written_precision, written_scale) = digits(operand.ty);
        // As whole digits and scale.
        let mut forms =
            [Some((written_precision - written_scale, written_scale)), Some((least, scale)), None, None, None];
        match (op, position) {
            (Divide, 0) => {
                forms[2] = wanted.checked_sub(other_precision + 1).map(|scale| (least, scale));
                forms[3] = wanted.checked_sub(1).map(|scale| (least, scale));
                forms[4] = Some((least, wanted + SPARE_DIGITS));
            }
            (Divide, _) => forms[2] = wanted.checked_sub(other_scale + 1 + scale).map(|whole| (whole, scale)),
            _ => {}
        }
        // More whole digits take away fraction digits of a wide result.
        let widened = given.checked_sub(wanted).map(|excess| (whole + excess, scale));
        let is_fixed = self.folds_constants && operand.is_constant();
        let casts = forms.into_iter().chain([widened]).flatten();
        let casts = casts.filter(move |&form| !is_fixed && form.0 >= least && form.1 >= scale);
        std::iter::once(held[position])
            .chain(casts.filter_map(|(whole, scale)| Type::decimal(u32::from(whole) + u32::from(scale), scale.into())))
    }

    /// What it takes to make the call's result of the target's on operands of these types, if anything does.
    fn finish<'a>(
        &self,
        cx: &Lowering<'a>,
        op: NumberOp,
        call: ExprRef<'a>,
        a: Type<'a>,
        b: Type<'a>,
    ) -> Option<Finish> {
        let Type::Decimal(precision, held) = result_type(cx, self.typing, op, a, b) else { return None };
        let (wanted, finer) = (digits(call.ty).1, digits(a).1.max(digits(b).1));
        if self.promotes {
            let overflows = |arg: &ExprRef<'a>| !has_room(cx, whole_digits(cx, arg), finer);
            if if matches!(op, Add | Subtract) { held < finer } else { call.args.iter().any(overflows) } {
                return None;
            }
        }
        let is_uncounted = |arg: &ExprRef<'a>| {
            arg.is_constant() && dialects::decimal::constant_value(arg).is_none() && self.folds_constants
        };
        if op == Divide && call.args.iter().any(is_uncounted) {
            // The constant has at least one digit.
            let least = digits(result_type(cx, self.typing, op, a, Type::Decimal(1, 0))).1.min(held);
            return (!is_uncounted(&call.args[0]) && rounds_once(cx, call, least)).then_some(Finish::Round);
        }
        if held == wanted {
            return Some(Finish::AsItIs);
        }
        let needed = Digits::of(op, digits(a), digits(b));
        let is_exact = if op == Divide { held > wanted && rounds_once(cx, call, held) } else { held == needed.scale };
        let holds_it = precision - held >= needed.whole || has_room(cx, whole_digits(cx, call), held);
        (is_exact && holds_it).then_some(if held > wanted { Finish::Round } else { Finish::Pad })
    }

    /// The quotient, cut off one digit after the wanted ones, if no step towards it has to give up a digit.
    fn truncated_quotient<'a>(
        &self,
        cx: &mut Lowering<'a>,
        call: ExprRef<'a>,
        [mut a, b]: [Sql<'a>; 2],
        write: Write<'_, 'a>,
    ) -> Result<Option<Sql<'a>>> {
        let places = digits(call.ty).1 + 1;
        let finest = digits(a.ty).1.max(digits(b.ty).1 + places);
        let (whole, (precision, scale)) = (whole_digits(cx, call.args[0]).max(1), digits(a.ty));
        if finest > 6 && precision - scale + finest >= MAX && whole + scale < precision {
            a = cx.plain_cast(a, Type::Decimal(whole + scale, scale))?;
        }
        let unit = cx.expr(cx.arena.literal(Literal::Decimal(1), Type::Decimal(places.min(MAX), places.min(MAX))))?;
        let step = without_zero(cx, apply(cx, self.typing, Multiply, [b, unit])?)?;
        let rest = apply(cx, self.typing, Remainder, [cx.repeated(a)?, step])?;
        let multiple = apply(cx, self.typing, Subtract, [a, rest])?;
        let ty = result_type(cx, self.typing, Divide, multiple.ty, b.ty);
        let is_exact = digits(step.ty).1 == digits(b.ty).1 + places && digits(multiple.ty).1 == finest;
        (is_exact && digits(ty).1 >= places).then(|| Ok(write(cx, [multiple, b])?.typed(ty))).transpose()
    }
}
