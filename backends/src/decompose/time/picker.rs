//! Parsing by arithmetic on the numbers that regular expressions pick out of the text.

use ir::op::TimeField::{Day, Month, Year};
use ir::op::TimeOp::*;
use ir::op::TimeUnit;
use ir::pattern::DatePart::{self, Field};
use ir::pattern::{DatePattern, Reading};
use ir::{ExprRef, Result, Type};

use super::read::{matched, number};
use super::{converted, divided, fields, format, regex};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The numbers that text has for a pattern's fields. The first to be asked for is NULL if the text is invalid.
struct Picker<'a> {
    text: Sql<'a>,
    pattern: DatePattern<'a>,
    /// What valid text matches, until a field has checked it.
    valid: Option<String>,
}

impl<'a> Picker<'a> {
    /// The field with one of these symbols, and an expression whose first group is its text.
    fn find(&mut self, symbols: &str) -> Option<(char, usize, String)> {
        let is_wanted = |part: &DatePart<'_>| matches!(part, Field(symbol, _) if symbols.contains(*symbol));
        let position = self.pattern.parts.iter().rposition(is_wanted)?;
        let Field(symbol, width) = self.pattern.parts[position] else { return None };
        Some((symbol, width, regex::picking(self.pattern, position, self.valid.take().as_deref())?))
    }

    fn number(&mut self, cx: &mut Lowering<'a>, symbols: &str) -> Result<Option<ExprRef<'a>>> {
        self.find(symbols).map(|(.., regex)| number(cx, self.text, &regex, 1)).transpose()
    }

    fn text(&self, cx: &mut Lowering<'a>, regex: &str) -> Result<ExprRef<'a>> {
        let text = matched(cx, self.text, regex, 1)?;
        Ok(cx.opaque(text, Type::String))
    }

    /// The place, from 1, of a name among these, which are three letters each.
    fn name(&self, cx: &mut Lowering<'a>, regex: &str, names: &'a str) -> Result<ExprRef<'a>> {
        let name = self.text(cx, regex)?;
        let name = cx.arena.call(ir::op::LogicOp::NullIf, &[name, cx.arena.string("")], Type::String);
        let start = plain!(cx, Type::String, "LOWER(SUBSTR($0, 1, 3))", name);
        let place = cx.arena.call(ir::op::TextOp::Position, &[start, cx.arena.string(names)], Type::Int);
        let place = plain!(cx, Type::Int, "$0 + 2", place);
        divided(cx, place, 3)
    }

    fn date(&mut self, cx: &mut Lowering<'a>) -> Result<ExprRef<'a>> {
        let (arena, year) = (cx.arena, self.find("yC"));
        let month = match self.find("ML") {
            Some((_, 3.., regex)) => Some(self.name(cx, &regex, "janfebmaraprmayjunjulaugsepoctnovdec")?),
            Some((.., regex)) => Some(number(cx, self.text, &regex, 1)?),
            None => None,
        };
        let day = self.number(cx, "dD")?;
        let year = year.map(|year| self.year(cx, year, month.zip(day))).transpose()?;
        let first = fields::first_of_month(cx, year, month)?;
        let clamps = self.pattern.reading == Reading::Clamping && month.is_some();
        let date = day.map_or(Ok(first), |day| fields::nth_day(cx, first, day, clamps))?;
        // Joda moves the date to the named day of its week.
        match self.find("E").filter(|_| self.pattern.reading == Reading::Loose) {
            None => Ok(date),
            Some((.., regex)) => {
                let (monday, day) = (
                    arena.time(Truncate(TimeUnit::Week), &[date], Type::Date),
                    self.name(cx, &regex, "montuewedthufrisatsun")?,
                );
                fields::nth_day(cx, monday, day, false)
            }
        }
    }

    fn year(
        &self,
        cx: &mut Lowering<'a>,
        (symbol, width, regex): (char, usize, String),
        month_and_day: Option<(ExprRef<'a>, ExprRef<'a>)>,
    ) -> Result<ExprRef<'a>> {
        let (arena, year) = (cx.arena, number(cx, self.text, &regex, 1)?);
        let today = |field| arena.time_field(field, arena.time(CurrentDate, &[], Type::Date));
        // The latest year that two digits can be.
        let last = match (symbol, width, self.pattern.reading, month_and_day) {
            ('C', ..) => arena.integer(2069),
            (_, 2, Reading::Exact | Reading::Clamping, _) => return Ok(plain!(cx, Type::Int, "2000 + $0", year)),
            (_, 2, Reading::Loose, _) => plain!(cx, Type::Int, "$0 + 19", today(Year)),
            (_, ..=2, Reading::Prefix | Reading::Rolling, None) => plain!(cx, Type::Int, "$0 + 20", today(Year)),
            (_, ..=2, Reading::Prefix | Reading::Rolling, Some((month, day))) => plain!(
                cx,
                Type::Int,
                "$0 + CASE WHEN $1 * 100 + $2 > $3 * 100 + $4 THEN 19 ELSE 20 END",
                today(Year),
                month,
                day,
                today(Month),
                today(Day)
            ),
            _ => return Ok(year),
        };
        let digits = self.text(cx, &regex)?;
        Ok(plain!(cx, Type::Int, "CASE WHEN $0 LIKE '__' THEN $1 - ($1 - $2) % 100 ELSE $2 END", digits, last, year))
    }

    /// The whole seconds since midnight, unless the pattern has no clock.
    fn seconds(&mut self, cx: &mut Lowering<'a>) -> Result<Option<ExprRef<'a>>> {
        let mut hour = None;
        if let Some((symbol, _, regex)) = self.find("HkhK") {
            let found = number(cx, self.text, &regex, 1)?;
            hour = Some(match symbol {
                'h' => plain!(cx, Type::Int, "CASE $0 WHEN 12 THEN 0 ELSE $0 END", found),
                'k' => plain!(cx, Type::Int, "CASE $0 WHEN 24 THEN 0 ELSE $0 END", found),
                _ => found,
            });
        }
        if let Some((.., regex)) = (!self.pattern.has_any("Hk")).then(|| self.find("a")).flatten() {
            let (half, hours) = (self.text(cx, &regex)?, hour.unwrap_or(cx.arena.integer(0)));
            hour =
                Some(plain!(cx, Type::Int, "$0 + CASE UPPER($1) WHEN 'AM' THEN 0 WHEN 'PM' THEN 12 END", hours, half));
        }
        let millis = self.number(cx, "l")?.map(|millis| divided(cx, millis, 1000)).transpose()?;
        let mut total = None;
        for (count, size) in [(hour, 3600), (self.number(cx, "m")?, 60), (self.number(cx, "s")?, 1), (millis, 1)] {
            let Some(count) = count else { continue };
            let term = if size == 1 { count } else { plain!(cx, Type::Int, "$0 * $1", count, cx.arena.integer(size)) };
            total = Some(if let Some(total) = total { plain!(cx, Type::Int, "$0 + $1", total, term) } else { term });
        }
        Ok(total)
    }

    /// The digits after the second's point.
    fn fraction(&mut self, cx: &mut Lowering<'a>) -> Result<Option<ExprRef<'a>>> {
        Ok(match self.find("Sl") {
            None => None,
            Some(('S', _, regex)) => {
                let digits = self.text(cx, &regex)?;
                Some(plain!(cx, Type::String, "SUBSTR($0, 1, 6)", digits))
            }
            Some((.., regex)) => {
                let millis = number(cx, self.text, &regex, 1)?;
                let millis = plain!(cx, Type::Int, "$0 % 1000", millis);
                Some(format::padded(cx, millis, 3)?)
            }
        })
    }

    /// Seconds east of Greenwich.
    fn offset(&mut self, cx: &mut Lowering<'a>) -> Result<Option<ExprRef<'a>>> {
        let Some((.., regex)) = self.find("XxZ") else { return Ok(None) };
        let zone = matched(cx, self.text, &regex, 1)?;
        let digits = sql!(cx, "CONCAT(REPLACE($0, ':', ''), '00')", zone)?;
        let both = number(cx, digits, r"([+-]\d{4})", 1)?;
        let hours = divided(cx, both, 100)?;
        Ok(Some(plain!(cx, Type::Int, "COALESCE($0 * 60 - $1 * 2400, 0)", both, hours)))
    }
}

/// Computes the value from the numbers in the text.
pub fn by_fields<'a>(
    cx: &mut Lowering<'a>,
    text: Sql<'a>,
    pattern: DatePattern<'a>,
    call: ExprRef<'a>,
) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let valid = match pattern.reading {
        Reading::Rolling => regex::digits(pattern),
        _ => regex::valid(pattern).filter(|_| regex::digits(pattern).is_some()),
    };
    let is_ambiguous =
        pattern.has_any("D") && (pattern.has_any("MLd") || pattern.reading != Reading::Rolling && !call.raises());
    let checks_weekday = pattern.has_any("E") && !matches!(pattern.reading, Reading::Rolling | Reading::Loose);
    if valid.is_none() || is_ambiguous || checks_weekday || !pattern.has_any("yCMLdDHkhKms") {
        return Err(cx.refuse(call, "the pattern has a symbol that no parser of the target's reads as the source does"));
    }
    let mut picker = Picker { text: cx.repeated(text)?, pattern, valid };
    let (date, seconds) = (picker.date(cx)?, picker.seconds(cx)?);
    let offset = if call.ty == Type::TimestampNtz { None } else { picker.offset(cx)? };
    let time = match (seconds, offset) {
        (None, None) => date,
        (Some(seconds), None) => fields::at_second(cx, date, seconds),
        (_, Some(offset)) => {
            let days = arena.time(ToEpoch(TimeUnit::Day), &[date], Type::Int);
            let seconds = seconds.unwrap_or(arena.integer(0));
            let epoch = plain!(cx, Type::BigInt, "CAST($0 AS BIGINT) * 86400 + $1 - $2", days, seconds, offset);
            if call.ty == Type::BigInt && !pattern.has_any("Sl") {
                return cx.expr(epoch);
            }
            arena.time(FromEpoch(TimeUnit::Second), &[epoch], super::whole_seconds())
        }
    };
    let time = match picker.fraction(cx)?.filter(|_| call.ty != Type::Date) {
        Some(digits) => fields::with_fraction(cx, arena.timestamp_of(time), digits, Type::TIMESTAMP)?,
        None => time,
    };
    cx.expr(converted(cx, time, call.ty))
}
