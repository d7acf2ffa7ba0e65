//! Regular expressions for valid dates and times. Some parsers accept more, and make some other date of it.

use std::fmt::Write;

use ir::pattern::{DatePart, DatePattern, Reading};

macro_rules! not_leap_year {
    () => {
        "(?!(..(?!00)|(?=..00))([02468][048]|[13579][26]))"
    };
}

/// The shape of what a cast reads as a date. Group 1 is the date, which may not exist.
pub const ANY_DATE: &str = r"^[ \p{Cntrl}]*\+?(\d{4}(-\d\d?){0,2})((?<=-\d\d?-\d\d?)[ T]|[ \p{Cntrl}]*$)";

/// What a cast reads as a timestamp. Group 5 is the date and the time to the second.
pub const ANY_TIMESTAMP: &str = concat!(
    r"^[ \p{Cntrl}]*\+?(?!\d{4}-(0?2-30|(0?[2469]|11)-31)|",
    not_leap_year!(),
    r"\d{4}-0?2-29)(\d{4}(-\d\d?(-\d\d?([ T]([01]?\d|2[0-3])(:[0-5]?\d){0,2})?)?)?)",
    r"((?<=:\d\d?:\d\d?)(\.\d*)? *(Z|[A-Z]{1,3}[CT]|(UTC?|GMT)?[+-]((0?\d|1[0-7])(:?[0-5]\d)?|18(:?00)?)|[A-Z]\w+/\S+)?)?",
    r"[ \p{Cntrl}]*$"
);

/// The start of text, unless it starts with a `y-M-d` that is no date.
pub const NO_FALSE_DATE: &str = concat!(
    r"^(?!\D*(?:\d+-(?:0*2-0*30|0*(?:[2469]|11)-0*31|(?!0*(?:[1-9]|1[0-2])(?!\d))|\d+-(?!0*(?:[1-9]|[12]\d|3[01])(?!\d)))|",
    r"(?!(?:..(?!00)|(?=..00))(?:[02468][048]|[13579][26]))\d{4}-0*2-0*29))"
);

/// How a number starts that may start with a blank.
pub const MAY_BE_BLANK: &str = r"[- \d]";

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

const WEEKDAY: &str = "(mon|tue|wed|thu|fri|sat|sun)([a-z]{0,3}day)?";

/// The values that a date's fields may have.
#[derive(Clone, Copy, PartialEq)]
enum Days {
    Any,
    February29,
    February30,
    ShortMonth31,
}

/// Matches the valid text of a pattern without optional parts, from the start. `None` if a symbol has no expression.
pub fn valid(pattern: DatePattern<'_>) -> Option<String> {
    let mut regex = String::from(start(pattern));
    if pattern.has_any("d") && pattern.has_any("ML") && pattern.reading != Reading::Clamping {
        let is_date = |part: &DatePart<'_>| matches!(part, DatePart::Field('y' | 'C' | 'M' | 'L' | 'd', _));
        let end = pattern.parts.iter().rposition(is_date)? + 1;
        let [a, b, c] =
            [Days::February29, Days::February30, Days::ShortMonth31].map(|days| parts(pattern, ..end, days));
        write!(regex, "(?!{}|{}|{})", a?, b?, c?).ok()?;
    }
    Some(regex + &parts(pattern, .., Days::Any)? + end(pattern))
}

/// Matches, in valid text, what comes from this part on.
pub fn ending(pattern: DatePattern<'_>, from: usize) -> Option<String> {
    Some(parts(pattern, from.., Days::Any)? + r"\z")
}

pub fn is_name(symbol: char, width: usize) -> bool {
    matches!(symbol, 'a' | 'E') || (matches!(symbol, 'M' | 'L') && width > 2)
}

fn end(pattern: DatePattern<'_>) -> &'static str {
    if pattern.reads_prefix() { "" } else { r"\z" }
}

fn parts(pattern: DatePattern<'_>, range: impl std::ops::RangeBounds<usize>, days: Days) -> Option<String> {
    let mut regex = String::new();
    for (position, part) in pattern.parts.iter().enumerate().filter(|(position, _)| range.contains(position)) {
        match *part {
            DatePart::Text(text) => regex += &ir::pattern::regex::quoted(text),
            DatePart::Field(symbol, width) if has_any_width(pattern, position) => {
                let blanks = if pattern.reads_prefix() { r"[ \t]*" } else { "" };
                match symbol {
                    'S' => regex += &field(symbol, width, days, pattern.reading)?,
                    'l' => regex += r"0*\d{1,3}(?!\d)",
                    _ => write!(regex, r"{blanks}{}(?!\d)", field(symbol, 1, days, pattern.reading)?).ok()?,
                }
            }
            DatePart::Field(symbol, width) => regex += &field(symbol, width, days, pattern.reading)?,
            DatePart::Optional(_) => return None,
        }
    }
    Some(regex)
}

fn field(symbol: char, width: usize, days: Days, reading: Reading) -> Option<String> {
    let is_exact = matches!(reading, Reading::Exact | Reading::Clamping);
    // The field with two digits, and without leading zeros.
    let number = match (symbol, width, days) {
        ('y' | 'C', ..) => return year(width, days),
        ('M' | 'L', 3 | 4, _) => return Some(month_names(width, days, !is_exact)),
        ('M' | 'L', _, Days::February29 | Days::February30) => ["02", "2"],
        ('M' | 'L', _, Days::ShortMonth31) => ["(0[2469]|11)", "([2469]|11)"],
        ('M' | 'L' | 'h', ..) => ["(0[1-9]|1[0-2])", "([1-9]|1[0-2])"],
        ('d', _, Days::February29) => ["29"; 2],
        ('d', _, Days::February30) => ["30"; 2],
        ('d', _, Days::ShortMonth31) => ["31"; 2],
        ('d', ..) => [r"(0[1-9]|[12]\d|3[01])", r"([1-9]|[12]\d|3[01])"],
        ('H', ..) if reading == Reading::Clamping => {
            [r"([01]\d|2[0-3]|24(?![:0]*[1-9]))", r"(1?\d|2[0-3]|24(?![:0]*[1-9]))"]
        }
        ('k', ..) => [r"(0[1-9]|1\d|2[0-4])", r"([1-9]|1\d|2[0-4])"],
        ('H', ..) => [r"([01]\d|2[0-3])", r"(1?\d|2[0-3])"],
        ('K', ..) => [r"(0\d|1[01])", r"(\d|1[01])"],
        ('m' | 's', ..) => [r"[0-5]\d", r"[1-5]?\d"],
        ('D', ..) if is_exact => return Some(format!(r"\d{{{width},3}}")),
        ('S', ..) if reading == Reading::Clamping => return Some(format!(r"\d{{{width}}}")),
        ('S', ..) => {
            return Some(format!(r"\d{{1,{}}}", if (reading, width) == (Reading::Loose, 6) { 9 } else { width }));
        }
        ('l', ..) => return Some(format!(r"\d{{1,{width}}}")),
        ('E', ..) if !is_exact => return Some(WEEKDAY.to_owned()),
        ('Z' | 'x', ..) if reading == Reading::Loose => return Some(r"(Z|[+-]\d\d(:?[0-5]\d)?)".to_owned()),
        ('Z', ..) if !is_exact => return Some(r"([+-]\d\d[0-5]\d|GMT([+-]\d\d:[0-5]\d)?|UTC)".to_owned()),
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

fn month_names(width: usize, days: Days, either_length: bool) -> String {
    let months: &[usize] = match days {
        Days::February29 | Days::February30 => &[1],
        Days::ShortMonth31 => &[1, 3, 5, 8, 10],
        Days::Any => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    };
    let name = |&month: &usize| match MONTHS[month].split_at(3) {
        (short, rest) if either_length && !rest.is_empty() => format!("{short}({rest})?"),
        (short, _) if width == 3 => short.to_owned(),
        _ => MONTHS[month].to_owned(),
    };
    format!("({})", months.iter().map(name).collect::<Vec<_>>().join("|"))
}

/// Whether the part is a number that need not be as wide as the pattern says.
fn has_any_width(pattern: DatePattern<'_>, position: usize) -> bool {
    !matches!(pattern.reading, Reading::Exact | Reading::Clamping)
        && pattern.parts[position].is_number()
        && !pattern.abuts(position)
}

/// Matches the text of a pattern without optional parts, from the start, whatever its numbers' values. It has no groups.
pub fn digits(pattern: DatePattern<'_>) -> Option<String> {
    Some(captured(pattern, |_| false)? + end(pattern))
}

/// Like [`digits`] without the end, with a group for each field whose position `captures` accepts.
pub fn captured(pattern: DatePattern<'_>, captures: impl Fn(usize) -> bool) -> Option<String> {
    Some(start(pattern).to_owned() + &shapes(pattern, pattern.parts.len(), captures)?)
}

/// An expression whose first group is the field at this position. It matches only text that `valid` matches too.
pub fn picking(pattern: DatePattern<'_>, position: usize, valid: Option<&str>) -> Option<String> {
    let is_wanted = |at: usize| at == position;
    let (start, field) = (start(pattern), shapes(pattern, position + 1, is_wanted)?);
    Some(match valid {
        None => format!("{start}{field}"),
        Some(_) if pattern.reading == Reading::Rolling => captured(pattern, is_wanted)?,
        Some(valid) => format!("{start}(?={field}){}", valid.strip_prefix(start)?),
    })
}

fn start(pattern: DatePattern<'_>) -> &'static str {
    if pattern.has(is_name) { "(?i)^" } else { "^" }
}

/// The first `count` parts, whatever their values.
fn shapes(pattern: DatePattern<'_>, count: usize, captures: impl Fn(usize) -> bool) -> Option<String> {
    let mut regex = String::new();
    for (position, part) in pattern.parts[..count].iter().enumerate() {
        let (before, shape, after) = match *part {
            DatePart::Text(text) => {
                regex += &ir::pattern::regex::quoted(text);
                continue;
            }
            DatePart::Field(symbol, width) if part.is_number() => number_shape(pattern, position, symbol, width)?,
            DatePart::Field(symbol, width) => {
                let reading = if pattern.reads_prefix() { Reading::Prefix } else { pattern.reading };
                let shape = field(symbol, width, Days::Any, reading)?.replace('(', "(?:");
                (if pattern.reads_prefix() { " *" } else { "" }, shape, "")
            }
            DatePart::Optional(_) => return None,
        };
        let (open, close) = if captures(position) { ("(", ")") } else { ("", "") };
        regex.extend([before, open, &shape, close, after]);
    }
    Some(regex)
}

/// What comes before a number's digits, the digits, and what may not follow them.
fn number_shape(
    pattern: DatePattern<'_>,
    position: usize,
    symbol: char,
    width: usize,
) -> Option<(&'static str, String, &'static str)> {
    let most = match symbol {
        'y' | 'C' => 4,
        'D' | 'l' => 3,
        'S' => return Some(("", field(symbol, width, Days::Any, pattern.reading)?, "")),
        _ => "MLdHkhKms".contains(symbol).then_some(2)?,
    };
    let up_to = |most: usize| if most == 2 { r"\d\d?".to_owned() } else { format!(r"\d{{1,{most}}}") };
    let blanks = if position == 0 { r"[ \t]*" } else { " *" };
    Some(match (pattern.reading, has_any_width(pattern, position)) {
        (Reading::Rolling, true) => (blanks, r"-?\d++".to_owned(), ""),
        (Reading::Rolling, false) => ("", format!(r"{MAY_BE_BLANK}(?>\d{{0,{}}})", width - 1), ""),
        (Reading::Prefix, true) => (
            if most == 4 {
                blanks
            } else if position == 0 {
                r"[ \t]*0*"
            } else {
                " *0*"
            },
            up_to(most),
            r"(?!\d)",
        ),
        (Reading::Loose, true) => ("", up_to(most), ""),
        _ if width == 1 => (if most == 4 { "" } else { "0*" }, up_to(most), ""),
        _ if width == 2 && symbol != 'D' => ("", r"\d\d".to_owned(), ""),
        _ if width >= most => ("", format!(r"\d{{{width}}}"), ""),
        _ => ("", format!(r"\d{{{width},{most}}}"), ""),
    })
}
