//! Formatting by a pattern of which a target's language has only some parts.

use ir::op::TimeField::*;
use ir::pattern::DatePart::{self, Field, Optional, Text};
use ir::pattern::{DateLanguage, DatePattern};
use ir::{ExprRef, Result, Type};

use super::{divided, shared};
use crate::lower::Lowering;
use crate::sql::Sql;

/// Formats a timestamp by each stretch of the pattern that `has` allows with `write`, and computes the other fields.
pub fn in_stretches<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    has: impl Fn(&DatePart<'a>) -> bool,
    write: impl Fn(&mut Lowering<'a>, ExprRef<'a>, &[DatePart<'a>]) -> Result<Sql<'a>>,
) -> Result<Sql<'a>> {
    let (pattern, time) = (call.date_pattern(), call.args[0]);
    if pattern.parts.iter().all(&has) {
        return write(cx, time, pattern.parts);
    }
    let mut parts = Vec::new();
    flatten(cx, pattern.parts, &mut parts);
    let time = match (time.uncoerced(), &parts[..]) {
        (_, [_]) => time,
        (date, _) if date.ty == Type::Date => cx.arena.timestamp_of(shared(cx, date)?),
        _ => shared(cx, time)?,
    };
    let mut stretches = cx.arena.list(3);
    for stretch in parts.chunk_by(|a, b| has(a) && has(b)) {
        stretches.push(match *stretch {
            [Text(text)] if parts.len() > 1 => cx.string(text)?,
            [Field(symbol, width)] if !has(&stretch[0]) => {
                let text = computed(cx, time, symbol, width)?;
                let why = || format!("its patterns have no `{}`", symbol.to_string().repeat(width));
                let text = text.ok_or_else(|| cx.refuse(call, why()))?;
                cx.expr(text)?
            }
            _ => write(cx, time, stretch)?,
        });
    }
    if let [only] = stretches[..] { Ok(only) } else { sql!(cx, "CONCAT($0*)"; &stretches) }
}

/// Formatting writes every optional part.
fn flatten<'a>(cx: &Lowering<'a>, parts: &[DatePart<'a>], flat: &mut Vec<DatePart<'a>>) {
    for part in parts {
        match (*part, flat.last_mut()) {
            (Optional(inside), _) => flatten(cx, inside, flat),
            (Text(more), Some(Text(text))) => *text = cx.arena.format(format_args!("{text}{more}")),
            _ => flat.push(*part),
        }
    }
}

/// The text of the call's pattern, or of a stretch of it, in the place of the author's.
pub fn pattern_text<'a>(
    cx: &mut Lowering<'a>,
    call: ExprRef<'a>,
    language: DateLanguage,
    parts: &[DatePart<'a>],
) -> Result<Sql<'a>> {
    let written = call.args.get(1).filter(|_| parts.len() == call.date_pattern().parts.len());
    let span = written.map_or(ir::Span::NONE, |written| written.span);
    // Several spellings mean the same, so the author's is kept if it is one of them.
    let own = cx.source_text(span).strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
    // Spark rejects java.time's `u`.
    let own = own.filter(|text| language != DateLanguage::JavaTime || !text.contains('u'));
    let own = own.filter(|text| !text.contains(['\'', '\\']) && language.parse(cx.arena, text) == Some(parts));
    Ok(cx.string(own.unwrap_or_else(|| cx.arena.str(&language.print(parts))))?.at(span))
}

/// Whether the call has the pattern that functions take if none is written, and the author wrote none.
pub fn has_default_pattern(call: ExprRef<'_>) -> bool {
    call.args[1].span.is_none() && call.date_pattern().parts == DatePattern::ISO_TIMESTAMP
}

/// Whether `SimpleDateFormat` and `java.time` both have the part, and spell it alike.
pub fn is_common(part: &DatePart<'_>) -> bool {
    let spelled = |language: DateLanguage| language.has(part).then(|| language.print(&[*part]));
    matches!(part, Text(_))
        || spelled(DateLanguage::Simple).is_some_and(|text| spelled(DateLanguage::JavaTime) == Some(text))
}

/// A number that is not negative, with zeros before it up to `width`. It has at most that many digits, or two.
pub fn padded<'a>(cx: &mut Lowering<'a>, number: ExprRef<'a>, width: usize) -> Result<ExprRef<'a>> {
    let number = cx.expr_as_held(number)?;
    let text = cx.plain_cast(number, Type::String)?;
    let text = if width == 1 { text } else { sql!(cx, "LPAD($0, $1, '0')", text, cx.integer(width as i64))? };
    Ok(cx.opaque(text, Type::String))
}

fn computed<'a>(cx: &mut Lowering<'a>, time: ExprRef<'a>, symbol: char, width: usize) -> Result<Option<ExprRef<'a>>> {
    let (arena, time) = (cx.arena, if "YwW".contains(symbol) { shared(cx, cx.arena.date_of(time))? } else { time });
    let of = |field| arena.time_field(field, time);
    // A week in the United States belongs to the year of its Saturday.
    let saturday = |cx: &mut Lowering<'a>| -> Result<ExprRef<'a>> {
        let days = plain!(cx, Type::Int, "7 - $0", of(DayOfWeek));
        Ok(arena.time(ir::op::TimeOp::AddDays, &[arena.date_of(time), days], Type::Date))
    };
    let week_of = |cx: &mut Lowering<'a>, day| {
        let day = plain!(cx, Type::Int, "$0 + 6", day);
        divided(cx, day, 7)
    };
    let number = match (symbol, width) {
        ('G', 4) => return Ok(Some(plain!(cx, Type::String, "CASE WHEN $0 > 0 THEN 'Anno Domini' END", of(Year)))),
        ('Q' | 'q', 3) => {
            let number = padded(cx, of(Quarter), 1)?;
            return Ok(Some(plain!(cx, Type::String, "CONCAT('Q', $0)", number)));
        }
        ('Q' | 'q', 4) => {
            let name = plain!(cx, Type::String, "SUBSTR('1st2nd3rd4th', $0 * 3 - 2, 3)", of(Quarter));
            return Ok(Some(plain!(cx, Type::String, "CONCAT($0, ' quarter')", name)));
        }
        ('S', _) => {
            let (field, digits) = if width <= 3 { (Millisecond, 3) } else { (Microsecond, 6) };
            let text = padded(cx, of(field), digits)?;
            let fitted = if width == digits {
                text
            } else {
                plain!(cx, Type::String, "RPAD($0, $1, '0')", text, arena.integer(width as i64))
            };
            return Ok(Some(fitted));
        }
        ('l', 2) => {
            let text = padded(cx, of(Millisecond), 3)?;
            return Ok(Some(plain!(cx, Type::String, "REGEXP_REPLACE($0, '^0', '')", text)));
        }
        ('Y' | 'R', _) => {
            let year = if symbol == 'R' { of(WeekYear) } else { arena.time_field(Year, saturday(cx)?) };
            let year = if width == 2 { plain!(cx, Type::Int, "$0 % 100", year) } else { year };
            return padded(cx, year, if width == 3 { 1 } else { width }).map(Some);
        }
        ('Q' | 'q', ..=2) => of(Quarter),
        ('i', _) => of(IsoDayOfWeek),
        ('e', _) => of(DayOfWeek),
        ('I', _) => of(Week),
        ('l', _) => of(Millisecond),
        ('d', _) => of(Day),
        ('D', 3..) => of(DayOfYear),
        ('H', _) => of(Hour),
        ('m', _) => of(Minute),
        ('s', _) => of(Second),
        ('F', _) => plain!(cx, Type::Int, "($0 - 1) % 7 + 1", of(Day)),
        ('f', _) => week_of(cx, of(Day))?,
        ('w', _) => {
            let day = arena.time_field(DayOfYear, saturday(cx)?);
            week_of(cx, day)?
        }
        ('W', _) => {
            let day = plain!(cx, Type::Int, "$0 + 7 - $1", of(Day), of(DayOfWeek));
            week_of(cx, day)?
        }
        _ => return Ok(None),
    };
    padded(cx, number, width).map(Some)
}
