//! What a cast makes of text as a date or a timestamp, for the years up to 9999.

mod zone;

use jiff::civil::{Date, DateTime, Time};

pub use zone::{ABBREVIATIONS, Zone, is_java_zone, unabbreviated};

/// `yyyy[-m[-d]]`. After a whole date, a blank or a `T` may start any text.
pub fn date(text: &str) -> Option<Date> {
    date_and_rest(text).map(|(date, _)| date)
}

/// `yyyy[-m[-d[ h[:m[:s[.fraction][zone]]]]]]`, with a blank or a `T` before the hour. Also gives the zone, unchecked.
pub fn timestamp(text: &str) -> Option<(DateTime, Option<&str>)> {
    let (date, rest) = date_and_rest(text)?;
    let Some(rest) = rest else { return Some((date.into(), None)) };
    let (clock, zone) = rest.split_at(rest.find(|c| !matches!(c, '0'..='9' | ':' | '.')).unwrap_or(rest.len()));
    let (whole, fraction) = clock.split_once('.').unwrap_or((clock, ""));
    let mut fields = whole.splitn(3, ':');
    let mut field = || fields.next().map_or(Some(0), small_number);
    let has_seconds = whole.matches(':').count() == 2;
    if !is_digits(fraction) || (!has_seconds && whole.len() < rest.len()) {
        return None;
    }
    let micros: i32 = format!("{fraction:0<6.6}").parse().ok()?;
    let time = Time::new(field()?, field()?, field()?, micros * 1000).ok()?;
    Some((date.to_datetime(time), Some(zone.trim()).filter(|zone| !zone.is_empty())))
}

/// The seconds east of Greenwich of a zone that is an offset, such as `Z`, `+0530` or `GMT-8`.
pub fn fixed_offset(zone: &str) -> Option<i32> {
    let offset = ["Etc/UTC", "UTC", "UT", "GMT", "Z"].iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone);
    let (sign, digits) = match offset.split_at_checked(1) {
        None if offset.is_empty() && !zone.is_empty() => return Some(0),
        Some(("+", digits)) => (1, digits),
        Some(("-", digits)) => (-1, digits),
        _ => return None,
    };
    let (hours, minutes) = match digits.split_once(':') {
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        parts => parts.unwrap_or((digits, "0")),
    };
    let (hours, minutes) = (i32::from(small_number(hours)?), i32::from(small_number(minutes)?));
    (minutes < 60 && hours * 60 + minutes <= 18 * 60).then_some(sign * (hours * 3600 + minutes * 60))
}

/// How many days later a date is if it is read in the Julian calendar, as old Java classes read those before the reform.
pub fn julian_lag(date: Date) -> i64 {
    let year = i64::from(date.year()) - i64::from(date.month() <= 2);
    if date < Date::constant(1582, 10, 15) { year.div_euclid(100) - year.div_euclid(400) - 2 } else { 0 }
}

fn date_and_rest(text: &str) -> Option<(Date, Option<&str>)> {
    let text = text.trim_matches(|letter: char| letter == ' ' || letter.is_ascii_control());
    let text = text.strip_prefix('+').unwrap_or(text);
    let (date, rest) = text.split_once([' ', 'T']).map_or((text, None), |(date, rest)| (date, Some(rest)));
    if rest.is_some() && date.matches('-').count() < 2 {
        return None;
    }
    let mut fields = date.splitn(3, '-');
    let year = fields.next().filter(|year| year.len() == 4 && is_digits(year))?.parse().ok()?;
    let mut field = || fields.next().map_or(Some(1), small_number);
    Some((Date::new(year, field()?, field()?).ok()?, rest))
}

fn small_number(text: &str) -> Option<i8> {
    text.parse().ok().filter(|_| text.len() <= 2 && is_digits(text))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
