//! The settings that change what SQL means, under names that belong to no engine.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Overflow, bad casts and the like fail the statement.
    pub ansi: bool,
    /// `None` is whichever zone both engines run in.
    pub time_zone: Option<String>,
    pub time_parser: TimeParser,
    pub size_of_null_is_minus_one: bool,
    /// A repeated map key keeps its last value instead of failing.
    pub last_map_key_wins: bool,
    /// Decimal arithmetic gives up fraction digits, rather than integer ones, to stay within 38.
    pub decimal_precision_loss: bool,
    /// A backslash in a string is a plain character.
    pub raw_strings: bool,
    pub group_by_ordinal: bool,
    pub order_by_ordinal: bool,
    pub substitute_variables: bool,
    pub legacy: Legacies,
}

/// A behaviour of old versions, which a setting can bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legacy {
    /// An outer CTE hides an inner one of the same name.
    OuterCteWins,
    /// `1E2` is a decimal.
    ExponentsAreDecimals,
    /// `array()` and `map()` are of strings.
    EmptyCollectionsHoldText,
    /// `exists` is false where its conditions are NULL.
    TwoValuedExists,
    /// A date or timestamp is compared with text as text.
    TimesCompareAsText,
    /// A day-time interval's text need not fit its units.
    LooseDayTimeText,
    /// `hash` takes a map.
    HashesMaps,
    /// Statistics of too few rows are NaN.
    NanStatistics,
    /// `grouping_id` is an `INT`.
    IntGroupingId,
    /// Structs and maps are cast to text in brackets, and without their NULLs.
    BracketedText,
    /// `CHAR` columns are not padded.
    CharIsString,
    /// Every interval is a calendar interval.
    CalendarIntervals,
    /// `lpad` and `rpad` turn bytes into text.
    PadsBytesAsText,
    /// `array_insert` at -1 puts the value before the last element.
    InsertsBeforeLast,
    /// `encode` and `decode` take any of Java's charsets.
    AnyCharset,
    /// `encode` and `decode` replace what they cannot map.
    ReplacesBadCharacters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Legacies(u32);

impl Legacies {
    pub fn contains(self, legacy: Legacy) -> bool {
        self.0 >> legacy as u32 & 1 == 1
    }

    pub fn set(&mut self, legacy: Legacy, on: bool) {
        self.0 = self.0 & !(1 << legacy as u32) | u32::from(on) << legacy as u32;
    }
}

/// How text is read by a date pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeParser {
    /// By `java.time`, failing where `SimpleDateFormat` would have read it.
    Exception,
    /// By `java.time`.
    Corrected,
    /// By `SimpleDateFormat`.
    Legacy,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            ansi: false,
            time_zone: None,
            time_parser: TimeParser::Exception,
            size_of_null_is_minus_one: true,
            last_map_key_wins: false,
            decimal_precision_loss: true,
            raw_strings: false,
            group_by_ordinal: true,
            order_by_ordinal: true,
            substitute_variables: true,
            legacy: Legacies::default(),
        }
    }
}
