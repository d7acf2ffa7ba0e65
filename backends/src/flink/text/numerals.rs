//! Numbers written with a given number of places, as by Java's `DecimalFormat`.

use ir::{CastError, ExprRef, Result, Type};

use super::{joined, null, repeated, string};
use crate::decompose::text::numerals::{Layout, thousands};
use crate::lower::Lowering;
use crate::sql::Sql;

const EVEN: &str = "[02468]";
const ODD: &str = "[13579]";

impl Layout {
    /// Matches the sign, and exactly half a unit of the last place if one of `digits` is in that place.
    fn half_after(self, digits: &str) -> String {
        match self.places {
            0 => format!(r"-|(?<={digits})\.50*$"),
            places => format!(r"-|(?<=\.{}{digits})50*$", r"\d".repeat(places as usize - 1)),
        }
    }

    /// Lays out a decimal that has more places, without its sign. A cast rounds half up, so what `half` matches
    /// goes first.
    fn rounded<'a>(self, cx: &Lowering<'a>, decimal: Sql<'a>, half: Sql<'a>) -> Result<Sql<'a>> {
        let args = [decimal, half, cx.integer(self.places)];
        let text =
            sql!(cx, "CAST(CAST(REGEXP_REPLACE(CAST($0 AS STRING), $1, '') AS DECIMAL(38, $2)) AS STRING)"; &args)?;
        self.apply(cx, text, self.places > 0)
    }

    /// Puts in commas, and takes out zeros.
    fn apply<'a>(self, cx: &Lowering<'a>, mut text: Sql<'a>, has_point: bool) -> Result<Sql<'a>> {
        if self.has_commas {
            text = sql!(cx, "REGEXP_REPLACE($0, $1, ',')", text, string(cx, thousands(has_point)))?;
        }
        if self.is_trimmed && has_point { sql!(cx, r"REGEXP_REPLACE($0, '\.?0+$', '')", text) } else { Ok(text) }
    }
}

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    /// With more places, the bits that decide a tie of a small double do not fit a BIGINT.
    const MAX_FLOAT_PLACES: i64 = 4;
    let layout = Layout::of(cx, call)?;
    let number = call.args[0];
    match number.ty {
        _ if layout.places < 0 => null(cx, call.ty),
        Type::Decimal(_, scale) => of_exact(cx, number, scale.into(), layout),
        ty if ty.is_integer() => of_exact(cx, number, 0, layout),
        ty if ty.is_float() && layout.places <= MAX_FLOAT_PLACES => of_float(cx, number, layout),
        ty => {
            let near =
                sql!(cx, "CAST(CAST($0 AS DECIMAL(38, $1)) AS STRING)", cx.expr(number)?, cx.integer(layout.places))?;
            let reason =
                "a floating-point number is rounded by its binary value, which Flink can follow to four places";
            let refusal = if ty == Type::Unknown { cx.needs_type(call, reason) } else { cx.refuse(call, reason) };
            cx.guess(refusal.help("cast the number to a decimal first"), layout.apply(cx, near, layout.places > 0)?)
        }
    }
}

fn of_exact<'a>(cx: &mut Lowering<'a>, number: ExprRef<'a>, scale: i64, layout: Layout) -> Result<Sql<'a>> {
    let missing = layout.places - scale;
    if missing < 0 {
        let value = cx.repeatable(number)?;
        let digits = layout.rounded(cx, value, string(cx, &layout.half_after(EVEN)))?;
        return sql!(cx, "CASE WHEN $0 < 0 THEN '-' ELSE '' END || $1", value, digits);
    }
    let text = sql!(cx, "CAST($0 AS STRING)", cx.expr(number)?)?;
    let text = layout.apply(cx, text, scale > 0)?;
    Ok(match scale {
        _ if missing == 0 || layout.is_trimmed => text,
        0 => joined(cx, &[text, string(cx, &format!(".{}", "0".repeat(missing as usize)))]),
        _ => joined(cx, &[text, repeated(cx, "0", missing)?]),
    })
}

/// A double that prints as a tie is mostly a little off one. Its fraction, in units of 2^-63 and times a power of
/// ten, wraps round at 2: the result's last digit is even if that lies within a half of 0.
fn of_float<'a>(cx: &mut Lowering<'a>, number: ExprRef<'a>, layout: Layout) -> Result<Sql<'a>> {
    let value = cx.repeatable(cx.arena.coerce(number, Type::Double, CastError::Lenient))?;
    let mut ends_even = sql!(
        cx,
        "CAST((ABS($0) - FLOOR(ABS($0))) * POWER(2, 63) AS BIGINT) * $1 BETWEEN -4611686018427387904 AND 4611686018427387904",
        value,
        cx.integer(10i64.pow(layout.places as u32))
    )?;
    if layout.places > 2 {
        // Java rounds this one tie down, wherever it lies.
        let tie = Sql::exact(cx.arena, cx.arena.format(format_args!("5E-{}", layout.places + 1)));
        ends_even = sql!(cx, "$0 OR ABS($1) = $2", ends_even, value, tie)?;
    }
    let (even, odd) = (string(cx, &layout.half_after(EVEN)), string(cx, &layout.half_after(ODD)));
    let half = sql!(cx, "CASE WHEN $0 THEN $1 ELSE $2 END", ends_even, even, odd)?;
    let decimal = sql!(cx, "CAST($0 AS DECIMAL(38, $1))", value, cx.integer(layout.places + 1))?;
    sql!(
        cx,
        "CASE WHEN ABS($0) < $1 THEN REGEXP_EXTRACT(CAST($0 AS STRING), '^-?') || $2
            ELSE REPLACE(CAST($0 AS STRING), 'Infinity', '∞') END",
        value,
        decimal_limit(cx, layout.places + 1),
        layout.rounded(cx, decimal, half)?
    )
}

/// The first double that a decimal of this scale cannot hold.
pub fn decimal_limit<'a>(cx: &Lowering<'a>, scale: i64) -> Sql<'a> {
    Sql::exact(cx.arena, cx.arena.format(format_args!("1E{}", i64::from(Type::MAX_PRECISION) - scale)))
}
