//! Constants.

// SCAFFOLD: a copy of the Spark backend's file, to be replaced.
use std::fmt::Write;

use ir::{Interval, IntervalUnit, Literal, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &Lowering<'a>, value: Literal<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    let exact = |text: String| Ok(Sql::exact(cx.arena, cx.arena.str(&text)));
    match (value, ty) {
        (Literal::Null, Type::Null | Type::Unknown) => Ok(cx.keyword("NULL")),
        (Literal::Null, _) => cx.plain_cast(cx.keyword("NULL"), ty),
        (Literal::Boolean(truth), _) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        (Literal::Integer(value), Type::TinyInt) => exact(format!("{value}Y")),
        (Literal::Integer(value), Type::SmallInt) => exact(format!("{value}S")),
        (Literal::Integer(value), Type::BigInt) if i32::try_from(value).is_ok() => exact(format!("{value}L")),
        (Literal::Integer(value), _) => Ok(cx.integer(value)),
        (Literal::Decimal(digits), _) => {
            let Type::Decimal(precision, scale) = ty else { return exact(digits.to_string()) };
            let sql = exact(ir::decimal_text(digits, scale) + if scale == 0 { "BD" } else { "" })?;
            let own_precision = (digits.unsigned_abs().checked_ilog10().unwrap_or(0) + 1).max(scale.into());
            if own_precision == u32::from(precision) { Ok(sql) } else { cx.plain_cast(sql, ty) }
        }
        (Literal::Float(value), _) if !value.is_finite() => cx.plain_cast(string(cx, &value.to_string()), ty),
        (Literal::Float(value), Type::Float) => exact(format!("{:?}F", value as f32)),
        (Literal::Float(value), _) => exact(format!("{value:?}D")),
        (Literal::String(text), _) => Ok(string(cx, text)),
        (Literal::Binary(bytes), _) => Ok(cx.bytes(bytes)),
        (Literal::Date(date), _) => sql!(cx, "DATE $0", string(cx, &date.to_string())),
        (Literal::Timestamp(time), Type::TimestampNtz) => {
            sql!(cx, "TIMESTAMP_NTZ $0", string(cx, &format!("{} {}", time.date(), time.time())))
        }
        (Literal::Timestamp(time), _) => {
            sql!(cx, "TIMESTAMP $0", string(cx, &format!("{} {}", time.date(), time.time())))
        }
        (Literal::Interval(length), _) => interval(cx, length, ty),
    }
}

pub fn string<'a>(cx: &Lowering<'a>, text: &str) -> Sql<'a> {
    let mut quoted = String::from("'");
    for letter in text.chars() {
        match letter {
            _ if cx.dialect.settings.raw_strings => quoted.push(letter),
            '\'' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            _ if letter.is_control() => drop(write!(quoted, "\\u{:04X}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted.push('\'');
    Sql::exact(cx.arena, cx.arena.str(&quoted))
}

fn interval<'a>(cx: &Lowering<'a>, Interval { months, days, micros }: Interval, ty: Type<'a>) -> Result<Sql<'a>> {
    let seconds =
        |micros: i64| ir::decimal_text(micros.into(), 6).trim_end_matches('0').trim_end_matches('.').to_owned();
    let Type::Interval(from, to) = ty else {
        let args = [0, months.into(), 0, days.into(), 0, 0].map(|count| cx.integer(count));
        return Ok(cx.function(
            "make_interval",
            &[&args[..], &[Sql::exact(cx.arena, cx.arena.str(&seconds(micros)))]].concat(),
        ));
    };
    let mut rest = if from.counts_months() { months.into() } else { micros };
    let mut sql = cx.builder();
    sql.keyword("INTERVAL");
    for unit in IntervalUnit::ALL.into_iter().filter(|unit| (from..=to).contains(unit)) {
        let size = ir::op::TimeUnit::from(unit).size();
        let amount = if unit == IntervalUnit::Second { seconds(rest) } else { (rest / size).to_string() };
        sql.child(&string(cx, &amount)).keyword(unit.keyword());
        rest %= size;
    }
    Ok(sql.atom())
}
