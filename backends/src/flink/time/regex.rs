//! Regular expressions for valid dates and times. Flink's parsers accept more, and make some other date of it.

use std::fmt::Write;

use ir::pattern::{DatePart, DatePattern};

macro_rules! not_leap_year {
    () => {
        "(?!(..(?!00)|(?=..00))([02468][048]|[13579][26]))"
    };
}

/// The shape of what a cast reads as a date. Group 1 is the date, which Flink's cast checks.
pub const ANY_DATE: &str = r"^[ \p{Cntrl}]*\+?(\d{4}(-\d\d?){0,2})((?<=-\d\d?-\d\d?)[ T]|[ \p{Cntrl}]*$)";

/// What a cast reads as a timestamp. Group 5 is the date and the time to the second.
pub const ANY_TIMESTAMP: &str = concat!(
    r"^[ \p{Cntrl}]*\+?(?!\d{4}-(0?2-30|(0?[2469]|11)-31)|",
    not_leap_year!(),
    r"\d{4}-0?2-29)(\d{4}(-\d\d?(-\d\d?([ T]([01]?\d|2[0-3])(:[0-5]?\d){0,2})?)?)?)",
    r"((?<=:\d\d?:\d\d?)(\.\d*)? *(Z|[A-Z]{1,3}[CT]|(UTC?|GMT)?[+-]((0?\d|1[0-7])(:?[0-5]\d)?|18(:?00)?)|[A-Z]\w+/\S+)?)?",
    r"[ \p{Cntrl}]*$"
);

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The values that a date's fields may have.
#[derive(Clone, Copy, PartialEq)]
enum Days {
    Any,
    /// Any digits, for a parser that checks the date.
    Unchecked,
    February29,
    February30,
    ShortMonth31,
}

/// Matches the valid text of a pattern without optional parts, from the start. `None` if a symbol has no expression.
pub fn valid(pattern: DatePattern<'_>) -> Option<String> {
    let mut regex = String::from(if pattern.has(is_name) { "(?i)^" } else { "^" });
    if pattern.has_any("d") && pattern.has_any("ML") {
        let is_date = |part: &DatePart<'_>| matches!(part, DatePart::Field('y' | 'M' | 'L' | 'd', _));
        let end = pattern.parts.iter().rposition(is_date)? + 1;
        let [a, b, c] =
            [Days::February29, Days::February30, Days::ShortMonth31].map(|days| parts(pattern, ..end, days));
        write!(regex, "(?!{}|{}|{})", a?, b?, c?).ok()?;
    }
    Some(regex + &parts(pattern, .., Days::Any)? + end(pattern))
}

/// Like [`valid`], but any digits will do for the month and the day.
pub fn shape(pattern: DatePattern<'_>) -> Option<String> {
    Some(format!("^{}{}", parts(pattern, .., Days::Unchecked)?, end(pattern)))
}

/// Matches, in valid text, what comes from this part on.
pub fn ending(pattern: DatePattern<'_>, from: usize) -> Option<String> {
    Some(parts(pattern, from.., Days::Any)? + r"\z")
}

pub fn is_name(symbol: char, width: usize) -> bool {
    symbol == 'a' || (matches!(symbol, 'M' | 'L') && width > 2)
}

fn end(pattern: DatePattern<'_>) -> &'static str {
    if pattern.legacy { "" } else { r"\z" }
}

fn parts(pattern: DatePattern<'_>, range: impl std::ops::RangeBounds<usize>, days: Days) -> Option<String> {
    let mut regex = String::new();
    for (position, part) in pattern.parts.iter().enumerate().filter(|(position, _)| range.contains(position)) {
        match *part {
            DatePart::Text(text) => text.chars().for_each(|letter| {
                regex.extend(r"\^$.|?*+()[{".contains(letter).then_some('\\').into_iter().chain([letter]));
            }),
            DatePart::Field(symbol, width) if pattern.legacy && !is_name(symbol, width) && !"XZ".contains(symbol) => {
                // A number is as wide as the pattern says only if another follows at once.
                let is_fixed = matches!(pattern.parts.get(position + 1), Some(&DatePart::Field(s, w)) if !is_name(s, w) && !"XZ".contains(s));
                match (symbol, is_fixed) {
                    (_, true) => regex += &field(symbol, width, days, true)?,
                    ('y', _) => write!(regex, r"[ \t]*{}(?!\d)", field('y', 1, days, true)?).ok()?,
                    ('S', _) => regex += r"\d{1,3}(?!\d)",
                    _ => write!(regex, r"[ \t]*{}(?!\d)", field(symbol, 1, days, true)?).ok()?,
                }
            }
            DatePart::Field(symbol, width) => regex += &field(symbol, width, days, pattern.legacy)?,
            DatePart::Optional(_) => return None,
        }
    }
    Some(regex)
}

fn field(symbol: char, width: usize, days: Days, legacy: bool) -> Option<String> {
    // The field with two digits, and without leading zeros.
    let number = match (symbol, width, days) {
        ('y', ..) => return year(width, days),
        ('M' | 'L', 3 | 4, _) => return Some(month_names(width, days, legacy)),
        ('M' | 'L' | 'd', 2, Days::Unchecked) => return Some(r"\d\d".to_owned()),
        ('M' | 'L' | 'd', 1, Days::Unchecked) => return Some(r"0*\d\d?".to_owned()),
        ('M' | 'L', _, Days::February29 | Days::February30) => ["02", "2"],
        ('M' | 'L', _, Days::ShortMonth31) => ["(0[2469]|11)", "([2469]|11)"],
        ('M' | 'L' | 'h', ..) => ["(0[1-9]|1[0-2])", "([1-9]|1[0-2])"],
        ('d', _, Days::February29) => ["29"; 2],
        ('d', _, Days::February30) => ["30"; 2],
        ('d', _, Days::ShortMonth31) => ["31"; 2],
        ('d', ..) => [r"(0[1-9]|[12]\d|3[01])", r"([1-9]|[12]\d|3[01])"],
        ('H', ..) => [r"([01]\d|2[0-3])", r"(1?\d|2[0-3])"],
        ('K', ..) => [r"(0\d|1[01])", r"(\d|1[01])"],
        ('m' | 's', ..) => [r"[0-5]\d", r"[1-5]?\d"],
        ('D', ..) if !legacy => return Some(format!(r"\d{{{width},3}}")),
        ('S', ..) => return Some(format!(r"\d{{1,{width}}}")),
        ('a', ..) => return Some("[ap]m".to_owned()),
        ('X', 1, _) => return Some(r"(Z|[+-](0\d|1[0-8])([0-5]\d)?)".to_owned()),
        ('X', 2, _) => return Some(r"(Z|[+-](0\d|1[0-8])[0-5]\d)".to_owned()),
        ('X', 3, _) => return Some(r"(Z|[+-](0\d|1[0-8]):[0-5]\d)".to_owned()),
        ('Z', 1..=3, _) => return Some(r"[+-](0\d|1[0-8])[0-5]\d".to_owned()),
        _ => return None,
    };
    match width {
        1 => Some(format!("0*{}", number[1])),
        2 => Some(number[0].to_owned()),
        _ => None,
    }
}

fn year(width: usize, days: Days) -> Option<String> {
    let digits = [r"\d{1,4}", r"\d\d", r"\d{3,4}", r"\d{4}"].get(width - 1)?;
    let not_leap = if width == 2 { "(?![02468][048]|[13579][26])" } else { not_leap_year!() };
    Some(format!("{}{digits}", if days == Days::February29 { not_leap } else { "" }))
}

fn month_names(width: usize, days: Days, legacy: bool) -> String {
    let months: &[usize] = match days {
        Days::February29 | Days::February30 => &[1],
        Days::ShortMonth31 => &[1, 3, 5, 8, 10],
        Days::Any | Days::Unchecked => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    };
    let name = |&month: &usize| match MONTHS[month].split_at(3) {
        (short, rest) if legacy && !rest.is_empty() => format!("{short}({rest})?"),
        (short, _) if width == 3 => short.to_owned(),
        _ => MONTHS[month].to_owned(),
    };
    format!("({})", months.iter().map(name).collect::<Vec<_>>().join("|"))
}
