//! The settings that change what SQL means, under names that belong to no engine.

use ir::SettingEffect;

use crate::Features;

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
    /// How many steps a recursive CTE may take before it fails. `None` is too many to write out.
    pub recursion_depth: Option<u32>,
    pub legacy: Legacies,
    /// The features of the grammar that are not as the version has them by default.
    pub flipped: Features,
}

/// A setting's key and its new value. `None` puts the default back.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub key: &'a str,
    pub value: Option<&'a str>,
}

impl Assignment<'_> {
    /// The position of the value among `choices`.
    pub fn choice(self, choices: &[&str], default: usize) -> Result<usize, String> {
        let Some(value) = self.value else { return Ok(default) };
        let position = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
        position.ok_or_else(|| format!("`{}` must be {}", self.key, choices.join(" or ")))
    }

    pub fn flag(self, default: bool) -> Result<bool, String> {
        self.choice(&["false", "true"], default.into()).map(|position| position == 1)
    }

    pub fn set_time_zone(self, settings: &mut Settings) -> SettingEffect {
        settings.time_zone = self.value.map(str::to_owned);
        SettingEffect::TimeZone
    }

    /// Whether the key starts with one of these, which have blanks between them.
    pub fn is_among(self, families: &str) -> bool {
        families.split_ascii_whitespace().any(|family| self.key.starts_with(family))
    }

    /// Judges a setting that is not honoured. `fixed` are those that change rows, with the value that is assumed.
    pub fn otherwise(self, fixed: &[(&str, &str)], is_tuning: bool) -> Result<SettingEffect, String> {
        let key = self.key;
        match fixed.iter().find(|(known, _)| *known == key) {
            Some((_, default)) if self.choice(&[default], 0).is_ok() => Ok(SettingEffect::Semantics),
            Some((_, default)) => Err(format!("`{key}` changes results, and only `{default}` is supported")),
            None if is_tuning => Ok(SettingEffect::Tuning),
            None if self.value.is_none() => Ok(SettingEffect::Semantics),
            None => Err(format!("it is not known that `{key}` leaves results as they are")),
        }
    }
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
    /// A number is a position in `GROUP BY` and `ORDER BY`, whatever the settings for each say.
    PositionsEverywhere,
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
            recursion_depth: None,
            legacy: Legacies::default(),
            flipped: Features::default(),
        }
    }
}
