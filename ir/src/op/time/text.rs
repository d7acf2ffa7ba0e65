//! The forms of text that engines read as a date or a timestamp without a pattern.

/// Regular expressions here are in the notation that Java and Trino share.
#[derive(PartialEq, Eq, Hash)]
pub struct TimeText {
    /// What `explain` calls it.
    pub name: &'static str,
    pub date: DateText,
    /// Its groups are the hour, the minute, the second and up to six digits of the fraction. They carry over into the
    /// next unit. Where it does not match, the time is midnight. The second may be missing if its colon is optional.
    pub clock: Option<&'static str>,
    /// The same in one expression, if there is one whose first group is `yyyy-M-d[ H:m[:s[.fraction]]]` or invalid.
    pub whole: Option<&'static str>,
    pub takes: IsoText,
}

/// A regular expression that matches the text which is read, and what its first group is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DateText {
    /// `y-M-d`, which is invalid if there is no such day.
    Whole(&'static str),
    /// Like `Whole`, for `y[-M[-d]]`.
    Partial(&'static str),
    /// The year of `y-M-d`. A month or day out of range carries over.
    Rolling(&'static str),
    /// The year of `y-M-d`. A day that the month lacks is its last.
    Clamping(&'static str),
    /// The date is 1970-01-01, and text without a clock is invalid.
    Absent,
}

/// Which valid ISO text a form reads as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IsoText {
    /// `yyyy-MM-dd`
    Date,
    /// `yyyy-MM-dd HH:mm:ss[.fraction]`
    Timestamp,
    Either,
}

impl IsoText {
    pub fn covers(self, other: IsoText) -> bool {
        self == other || self == IsoText::Either
    }
}

impl std::fmt::Debug for TimeText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
