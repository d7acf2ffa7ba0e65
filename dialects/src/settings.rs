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
        }
    }
}
