//! Date formats.

mod languages;

use std::fmt;

pub use languages::DateLanguage;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct DatePattern<'a> {
    pub parts: &'a [DatePart<'a>],
    /// `Exact` where the pattern only formats.
    pub reading: Reading,
}

/// What text a pattern parses. Letter case never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// All of the text, with numbers as wide as the pattern says and in range. Two digits are a year from 2000.
    Exact,
    /// Like `Exact`, but a day up to 31 that the month lacks is its last, and 24:00:00 is the next midnight.
    Clamping,
    /// All of the text, with numbers in range and of one digit or more. Two digits are a year at most 80 years ago.
    Loose,
    /// The start of the text. Numbers are in range, may follow blanks, and have any width unless another follows at
    /// once. Two digits are a year of a time at most 80 years ago.
    Prefix,
    /// Like `Prefix`, but a number out of range carries over into the next unit.
    Rolling,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum DatePart<'a> {
    Text(&'a str),
    /// A symbol and how often it is repeated. Symbols are those of `java.time` in the United States, and these:
    ///
    /// | | |
    /// |---|---|
    /// | `R`, `I`, `i` | the ISO week's year, the ISO week, and the day of the week from 1 for Monday |
    /// | `f` | which of the month's Mondays, Tuesdays and so on the day is |
    /// | `l` | the number of milliseconds |
    /// | `C` | two digits of a year from 1970 to 2069 |
    Field(char, usize),
    /// Parts that parsing skips if they do not match.
    Optional(&'a [DatePart<'a>]),
}

impl DatePart<'_> {
    /// Whether this is a field that is written in digits.
    pub fn is_number(&self) -> bool {
        match *self {
            DatePart::Field('M' | 'L' | 'Q' | 'q', width) => width <= 2,
            DatePart::Field(symbol, _) => !"GEaBVzOXxZ".contains(symbol),
            _ => false,
        }
    }
}

impl<'a> DatePattern<'a> {
    pub const ISO_DATE: &'static [DatePart<'static>] = Self::ISO_TIMESTAMP.split_at(5).0;
    pub const ISO_TIMESTAMP: &'static [DatePart<'static>] = {
        use DatePart::{Field, Text};
        &[
            Field('y', 4),
            Text("-"),
            Field('M', 2),
            Text("-"),
            Field('d', 2),
            Text(" "),
            Field('H', 2),
            Text(":"),
            Field('m', 2),
            Text(":"),
            Field('s', 2),
        ]
    };

    pub fn exact(parts: &'a [DatePart<'a>]) -> Self {
        DatePattern { parts, reading: Reading::Exact }
    }

    /// Whether parsing ignores what follows the pattern, as `SimpleDateFormat` does.
    pub fn reads_prefix(&self) -> bool {
        matches!(self.reading, Reading::Prefix | Reading::Rolling)
    }

    /// Whether another number follows this part at once.
    pub fn abuts(&self, position: usize) -> bool {
        self.parts.get(position + 1).is_some_and(DatePart::is_number)
    }

    /// Whether a number that may be of several widths has another right before or after it.
    pub fn has_uneven_run(&self) -> bool {
        let is_uneven = |part: &DatePart<'_>| matches!(part, DatePart::Field('S', _) | DatePart::Field(_, 1));
        self.parts.windows(2).any(|pair| pair.iter().all(DatePart::is_number) && pair.iter().any(is_uneven))
    }

    /// Whether any field, given as its symbol and width, passes the test.
    pub fn has(&self, test: impl Fn(char, usize) -> bool + Copy) -> bool {
        self.parts.iter().any(|part| match *part {
            DatePart::Text(_) => false,
            DatePart::Field(symbol, width) => test(symbol, width),
            DatePart::Optional(parts) => DatePattern { parts, ..*self }.has(test),
        })
    }

    /// Whether any field has one of these symbols.
    pub fn has_any(&self, symbols: &str) -> bool {
        self.has(|symbol, _| symbols.contains(symbol))
    }
}

/// The pattern in the Java syntax that goes with its reading. A field that this lacks keeps its symbol.
impl fmt::Display for DatePattern<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let language = if self.reads_prefix() { DateLanguage::Simple } else { DateLanguage::JavaTime };
        f.write_str(&language.print(self.parts))
    }
}
