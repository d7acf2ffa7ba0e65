//! Cutting and padding by position.

use dialects::flink::is_spelled;
use ir::op::{Cut, TextOp};
use ir::{ExprRef, Result};

use super::{facts, joined, repeated, string};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A lowered integer and what is known of it.
#[derive(Clone, Copy)]
struct Number<'a> {
    sql: Sql<'a>,
    value: Option<i64>,
    minimum: Option<i64>,
}

impl<'a> Number<'a> {
    fn lower(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Self> {
        let sql = cx.expr(expr)?;
        Ok(Number::of(cx, expr, sql))
    }

    fn repeatable(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Self> {
        let number = Number::lower(cx, expr)?;
        cx.repeated(number.sql).map(|_| number)
    }

    fn of(cx: &Lowering<'a>, expr: ExprRef<'a>, sql: Sql<'a>) -> Self {
        Number {
            sql,
            value: facts::integer(expr),
            minimum: Some(facts::minimum(cx, expr)).filter(|&least| least > i32::MIN.into()),
        }
    }

    fn constant(cx: &Lowering<'a>, value: i64) -> Self {
        let value = value.clamp(i32::MIN.into(), i32::MAX.into());
        Number { sql: cx.integer(value), value: Some(value), minimum: Some(value) }
    }

    fn natural(sql: Sql<'a>) -> Self {
        Number { sql, value: None, minimum: Some(0) }
    }

    fn is_natural(self) -> bool {
        self.minimum >= Some(0)
    }

    fn plus(self, cx: &Lowering<'a>, other: Self) -> Result<Self> {
        let sql = match (self.value, other.value) {
            (Some(a), Some(b)) => return Ok(Number::constant(cx, a + b)),
            (_, Some(-1)) => sql!(cx, "$0 - 1", self.sql)?,
            _ => sql!(cx, "$0 + $1", self.sql, other.sql)?,
        };
        Ok(Number { sql, value: None, minimum: self.minimum.zip(other.minimum).map(|(a, b)| a + b) })
    }
}

pub fn substring<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (text, start) = (cx.expr(call.args[0])?, Number::lower(cx, call.args[1])?);
    let length = call.args.get(2).map(|length| Number::lower(cx, length)).transpose()?;
    cut(cx, if is_spelled(call, "substring") { "SUBSTRING" } else { "SUBSTR" }, text, start, length)
}

pub fn substring_within<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, cut: Cut) -> Result<Sql<'a>> {
    let is_alike = cut == Cut::NegativeLengthIsNull
        || call.args.get(2).is_none_or(|length| facts::minimum(cx, length) >= 0)
            && (cut == Cut::Plain || facts::integer(call.args[1]).is_some_and(|start| start != 0));
    if !is_alike {
        return cx.by_table(TextOp::SubstringWithin(cut), call);
    }
    let args = cx.exprs(call.args)?;
    Ok(cx.function(if is_spelled(call, "substring") { "SUBSTRING" } else { "SUBSTR" }, args))
}

/// Flink's own function gives NULL for a negative length, and nothing for a start before the text.
fn cut<'a>(
    cx: &Lowering<'a>,
    name: &'static str,
    text: Sql<'a>,
    start: Number<'a>,
    length: Option<Number<'a>>,
) -> Result<Sql<'a>> {
    let from_end = start.value.filter(|&start| start < 0 && start > i32::MIN.into()).map(|start| -start);
    let Some(length) = length else {
        return match from_end {
            Some(count) => sql!(cx, "RIGHT($0, $1)", text, cx.integer(count)),
            None if start.is_natural() => Ok(cx.function(name, &[text, start.sql])),
            None => sql!(cx, "SUBSTR($0, GREATEST($1, -CHAR_LENGTH($0)))", text, start.sql),
        };
    };
    match (from_end, length.value) {
        _ if start.is_natural() && length.is_natural() => Ok(cx.function(name, &[text, start.sql, length.sql])),
        _ if matches!(start.value, Some(0 | 1)) => sql!(cx, "LEFT($0, $1)", text, length.sql),
        _ if start.is_natural() => sql!(cx, "LEFT($0, $1)", cx.function(name, &[text, start.sql]), length.sql),
        (Some(count), Some(taken)) if taken >= count => sql!(cx, "RIGHT($0, $1)", text, cx.integer(count)),
        (Some(count), Some(taken @ 1..)) => {
            sql!(cx, "REVERSE(SUBSTR(REVERSE($0), $1, $2))", text, cx.integer(count - taken + 1), length.sql)
        }
        _ => sql!(
            cx,
            "LEFT(SUBSTR($0, GREATEST($1, -CHAR_LENGTH($0))), $2 + LEAST($1 + CHAR_LENGTH($0), 0))",
            text,
            start.sql,
            length.sql
        ),
    }
}

/// Flink's OVERLAY counts UTF-16 units, and treats a range at or past either end in ways of its own.
pub fn overlay<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (text, insert) = (cx.repeatable(call.args[0])?, cx.repeatable(call.args[1])?);
    let start = Number::repeatable(cx, call.args[2])?;
    let inserted = match facts::text(cx, call.args[1]) {
        Some(insert) => Number::constant(cx, insert.chars().count() as i64),
        None => Number::natural(sql!(cx, "CHAR_LENGTH($0)", insert)?),
    };
    let length = match call.args.get(3).map(|length| Number::lower(cx, length)).transpose()? {
        Some(length) if length.is_natural() => length,
        Some(Number { sql, value: None, .. }) => {
            Number::natural(sql!(cx, "CASE WHEN $0 < 0 THEN $1 ELSE $0 END", sql, inserted.sql)?)
        }
        _ => inserted,
    };
    let before = sql!(cx, "LEFT($0, $1)", text, start.plus(cx, Number::constant(cx, -1))?.sql)?;
    Ok(joined(cx, &[before, insert, cut(cx, "SUBSTR", text, start.plus(cx, length)?, None)?]))
}

/// Flink's LPAD and RPAD count UTF-16 units, and give NULL for a negative length or empty padding.
pub fn pad<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let (text, length) = (cx.expr(call.args[0])?, Number::repeatable(cx, call.args[1])?);
    let (padding, constant) = match call.args.get(2) {
        Some(padding) => (cx.expr(padding)?, facts::text(cx, padding)),
        None => (string(cx, " "), Some(" ")),
    };
    let on_left = call.is(TextOp::PadLeft);
    let counts_alike = call.args.iter().step_by(2).all(|arg| facts::is_bmp(cx, arg));
    if counts_alike && length.is_natural() && constant.is_some_and(|padding| !padding.is_empty()) {
        return Ok(cx.function(if on_left { "LPAD" } else { "RPAD" }, &[text, length.sql, padding]));
    }
    let enough = match (constant, length.value) {
        (Some(padding), Some(length)) => repeated(cx, padding, length)?,
        _ => sql!(cx, "REPEAT($0, $1)", padding, length.sql)?,
    };
    if !on_left {
        sql!(cx, "LEFT($0 || $1, $2)", text, enough, length.sql)
    } else if constant.is_some_and(|padding| padding.chars().count() <= 1) {
        sql!(cx, "RIGHT($1 || LEFT($0, $2), $2)", text, enough, length.sql)
    } else {
        sql!(cx, "LEFT($1, $2 - CHAR_LENGTH($0)) || LEFT($0, $2)", text, enough, length.sql)
    }
}
