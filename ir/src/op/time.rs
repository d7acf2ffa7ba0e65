//! Dates, timestamps and intervals. The calendar is the proleptic Gregorian one, and the epoch is 1970-01-01 UTC.

mod build;
mod facts;
mod text;

use crate::IntervalUnit;

pub use text::{DateText, IsoText, TimeText};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeOp {
    /// The date in the session's zone when the statement starts.
    CurrentDate,
    /// The time in the session's zone when the statement starts.
    CurrentTimestamp,
    /// The name of the session's zone.
    CurrentZone,
    /// Its argument, which a cast has given the result's type.
    Convert,
    /// Of a date, or of a timestamp for the fields of the clock.
    Extract(TimeField),
    /// The first moment of the unit, of a date or a timestamp. Weeks start on Monday.
    Truncate(TimeUnit),
    /// `Truncate` from 1970 on. Before, a timestamp goes up to the next whole unit, which is a day at most. The result
    /// may be its date.
    TowardsEpoch(TimeUnit),
    /// Like `Extract` of the clock from 1970 on. Before, it counts back from the next midnight, and is not positive.
    SignedField(TimeField),
    /// A timestamp with this many digits after the point, rounded half up.
    RoundFraction(u8),
    /// The last date of a date's month.
    LastDay,
    /// The first later date that is this day of the week, from 1 for Monday.
    NextDay(u8),
    /// `(date, days)`.
    AddDays,
    /// `(date, days)`.
    SubtractDays,
    /// `(date, months)`. A day that the new month lacks becomes its last.
    AddMonths,
    /// Like `AddMonths`, also of a timestamp, but a month's last day always becomes the new month's last.
    AddMonthsKeepingEnd,
    /// `(date or timestamp, interval)`. Months and whole days move the calendar, as in `AddMonths`; the rest is
    /// elapsed time.
    AddInterval,
    /// Like `AddInterval`.
    SubtractInterval,
    /// `(timestamp, interval of days or less)`, all of which passes in this way.
    AddTime(Passage),
    /// Like `AddTime`.
    SubtractTime(Passage),
    /// `(any integer, date or timestamp)`: like `AddInterval`.
    AddUnits(TimeUnit),
    /// `(end, start)`, two dates: the number of days.
    DaysBetween,
    /// `(end, start)`, two dates or timestamps: the interval between them on the wall clock.
    Difference,
    /// `(start, end)`, two dates or timestamps: the number of whole units on the wall clock, as `LocalDateTime.until`
    /// counts.
    UnitsBetween(TimeUnit),
    /// `(start, end)`, two dates or timestamps: how many of these units of months can be added to the earlier without
    /// passing the later. Negative if `end` is the earlier.
    AddableUnits(TimeUnit),
    /// `(start, end)`, two timestamps: `AddableUnits` of their dates, with a month less if adding the months to `start`
    /// gives a later time on the date of `end`.
    AddableUnitsByDate(TimeUnit),
    /// `(end, start, [round])`, two timestamps: whole months if both have the same day of the month or both the last,
    /// else with the rest in months of 31 days. Rounded to 8 digits unless `round` is false.
    MonthsBetween,
    /// `(year, month, day)`.
    MakeDate,
    /// `(year, month, day, hour, minute, seconds, [zone])`. Exactly 60 seconds start the next minute.
    MakeTimestamp,
    /// The interval of the result's type from counts of its units, largest first, of which the last ones may be
    /// missing. A calendar interval has weeks between its months and days.
    MakeInterval,
    /// Of two intervals.
    IntervalSum,
    /// Of two intervals.
    IntervalDifference,
    IntervalNegate,
    IntervalAbs,
    /// `(interval, number)`, rounded half up.
    IntervalMultiply,
    /// `(interval, number)`, rounded half up.
    IntervalDivide,
    /// Of two intervals: how often the second fits into the first.
    IntervalQuotient,
    /// What an interval has of this unit after the larger ones, with its sign. Seconds keep their fraction.
    IntervalPart(IntervalUnit),
    /// Units since the epoch, rounded down: days of a date, or seconds and less of a timestamp.
    ToEpoch(TimeUnit),
    /// A timestamp's seconds since the epoch, rounded towards zero.
    UnixSeconds,
    /// The opposite of `ToEpoch`. Seconds may have a fraction.
    FromEpoch(TimeUnit),
    /// `(timestamp, pattern)`, in English.
    Format,
    /// `(seconds since the epoch, pattern)`: like `Format`.
    FormatEpoch,
    /// `(text, pattern)`: the date or timestamp of the result's type. Missing fields are the epoch's.
    Parse,
    /// `(text, pattern)`: `UnixSeconds` of `Parse`.
    ParseEpoch,
    /// Like `ParseEpoch`, but invalid text gives the least `BIGINT`.
    ParseEpochOrLeast,
    /// `(text, pattern)`: `Parse`, or where that gives NULL, `Read`.
    ParseOrRead(&'static TimeText),
    /// The date or timestamp of the result's type that text of this form shows.
    Read(&'static TimeText),
    /// What a lenient cast makes of the first group of this regular expression.
    ReadPart(&'static str),
    /// The date or timestamp of the result's type, from a value that is known to be NULL, a date, a timestamp or valid
    /// `yyyy-MM-dd[ HH:mm:ss[.fraction]]`.
    ReadIso,
    /// `(timestamp, zone)`: later by the zone's offset at that instant.
    FromUtc,
    /// `(timestamp, zone)`: the instant at which the zone's clocks first show what UTC's show at the timestamp.
    ToUtc,
    /// `([from], to, wall-clock time)`: what the clocks in `to` show when those in `from`, or the session's, first show
    /// that. It takes and gives either kind of timestamp.
    ConvertZone,
    /// Like `ConvertZone`, but of a time that the clocks in `from` show twice it takes the second.
    ConvertZoneLate,
    /// The name of a zone, or `UTC` for one that `java.util.TimeZone` does not know, such as `+05:30`.
    ZoneOrUtc,
    /// `(timestamp, zone)`: the instant as a value that carries this zone.
    AtZone,
    /// `(timestamp, zone)`: like `AtZone`, of the instant at which the zone's clocks first show this time.
    WithZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeField {
    Year,
    /// The year of the ISO week.
    WeekYear,
    Quarter,
    Month,
    /// The ISO week.
    Week,
    Day,
    DayOfYear,
    /// From 1 for Sunday.
    DayOfWeek,
    /// From 1 for Monday.
    IsoDayOfWeek,
    /// From 0 for Monday.
    Weekday,
    Hour,
    Minute,
    Second,
    /// The second with its fraction.
    ExactSecond,
    /// Of the second.
    Millisecond,
    /// Of the second.
    Microsecond,
}

/// How a length of time passes. The two differ where the session's clocks change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passage {
    WallClock,
    Elapsed,
}

/// Smallest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TimeUnit {
    Microsecond,
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl TimeUnit {
    pub const ALL: [TimeUnit; 10] = {
        use TimeUnit::*;
        [Microsecond, Millisecond, Second, Minute, Hour, Day, Week, Month, Quarter, Year]
    };

    pub fn keyword(self) -> &'static str {
        ["MICROSECOND", "MILLISECOND", "SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "QUARTER", "YEAR"]
            [self as usize]
    }

    /// The unit of this name, in any letter case.
    pub fn named(name: &str) -> Option<TimeUnit> {
        TimeUnit::ALL.into_iter().find(|unit| unit.keyword().eq_ignore_ascii_case(name))
    }

    /// The largest unit of an interval's type that is not larger, or else seconds.
    pub fn interval_unit(self) -> IntervalUnit {
        IntervalUnit::ALL.into_iter().find(|&unit| TimeUnit::from(unit) <= self).unwrap_or(IntervalUnit::Second)
    }

    pub fn counts_months(self) -> bool {
        self >= TimeUnit::Month
    }

    /// In months if it counts months, else in microseconds.
    pub const fn size(self) -> i64 {
        [1, 1_000, 1_000_000, 60_000_000, 3_600_000_000, 86_400_000_000, 604_800_000_000, 1, 3, 12][self as usize]
    }
}

impl From<IntervalUnit> for TimeUnit {
    fn from(unit: IntervalUnit) -> TimeUnit {
        use TimeUnit::*;
        [Year, Month, Day, Hour, Minute, Second][unit as usize]
    }
}
