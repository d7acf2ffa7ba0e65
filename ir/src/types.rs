//! The types of values.

use std::fmt;

use crate::Name;
use crate::time_text::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type<'a> {
    /// No schema says. Anything computed from it is unknown too, unless the operation fixes its result type.
    Unknown,
    /// The type of a bare `NULL`.
    Null,
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Float,
    Double,
    /// Precision and scale.
    Decimal(u8, u8),
    String,
    /// Text that is padded to this length, where the source's rules tell it from a `String`. A column of it reads as a
    /// padded `String`.
    Char(u32),
    /// Only in DDL and casts: a column of it reads as a `String`.
    Varchar(u32),
    Binary,
    Date,
    /// A wall-clock time in the session's time zone, to the microsecond.
    Timestamp(Clock),
    /// A wall-clock time in no zone.
    TimestampNtz,
    /// A count of months or of microseconds, with its largest and smallest unit.
    Interval(IntervalUnit, IntervalUnit),
    /// Months, days and microseconds together.
    CalendarInterval,
    Array(&'a Type<'a>),
    Map(&'a Type<'a>, &'a Type<'a>),
    Struct(&'a [Field<'a>]),
    /// A time of day.
    Time(Clock),
    /// A JSON value, as a type apart from text.
    Json,
    /// A type that one engine has, by its name there. Only a target that knows the name can write it.
    Own(&'static str),
}

/// How the source declares a timestamp. Only the source's own rules read it, such as its casts to text: they turn
/// it into operations. So it makes no difference between types, and a backend reads only a column's digits, to drop guards.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Clock {
    /// After the point.
    pub digits: u8,
    /// `WITH TIME ZONE` or `WITH LOCAL TIME ZONE`, where the engine also has a plain timestamp.
    pub zoned: bool,
    /// The zone that a `zoned` value carries.
    pub zone: Zone,
}

impl PartialEq for Clock {
    fn eq(&self, _: &Clock) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntervalUnit {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
}

impl IntervalUnit {
    pub const ALL: [IntervalUnit; 6] = [Self::Year, Self::Month, Self::Day, Self::Hour, Self::Minute, Self::Second];

    pub fn keyword(self) -> &'static str {
        ["YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"][self as usize]
    }

    pub fn counts_months(self) -> bool {
        self <= IntervalUnit::Month
    }
}

impl<'a> Type<'a> {
    pub const MAX_PRECISION: u8 = 38;
    pub const TIMESTAMP: Type<'static> = Type::Timestamp(Clock { digits: 6, zoned: false, zone: Zone::Session });

    pub fn is_integer(self) -> bool {
        self.integer_bits().is_some()
    }

    pub fn integer_bits(self) -> Option<u32> {
        match self {
            Type::TinyInt => Some(8),
            Type::SmallInt => Some(16),
            Type::Int => Some(32),
            Type::BigInt => Some(64),
            _ => None,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::Float | Type::Double)
    }

    pub fn is_decimal(self) -> bool {
        matches!(self, Type::Decimal(..))
    }

    pub fn is_numeric(self) -> bool {
        self.is_integer() || self.is_float() || self.is_decimal()
    }

    pub fn is_timestamp(self) -> bool {
        matches!(self, Type::Timestamp(_) | Type::TimestampNtz)
    }

    pub fn is_datetime(self) -> bool {
        self == Type::Date || self.is_timestamp()
    }

    pub fn is_interval(self) -> bool {
        matches!(self, Type::Interval(..) | Type::CalendarInterval)
    }

    /// A date, a timestamp, a time of day or an interval.
    pub fn is_temporal(self) -> bool {
        self.is_datetime() || self.is_interval() || matches!(self, Type::Time(_))
    }

    /// An integer or a decimal.
    pub fn is_exact(self) -> bool {
        self.is_integer() || self.is_decimal()
    }

    /// The precision and scale that hold every value of an exact type.
    pub fn digits(self) -> Option<(u8, u8)> {
        Some(match self {
            Type::TinyInt => (3, 0),
            Type::SmallInt => (5, 0),
            Type::Int => (10, 0),
            Type::BigInt => (19, 0),
            Type::Decimal(precision, scale) => (precision, scale),
            _ => return None,
        })
    }

    /// The least and the greatest value of an integer type.
    pub fn integer_range(self) -> Option<(i64, i64)> {
        self.integer_bits().map(|bits| (i64::MIN >> (64 - bits), i64::MAX >> (64 - bits)))
    }

    /// `DECIMAL(precision, scale)`, if there is such a type.
    pub fn decimal(precision: u32, scale: u32) -> Option<Type<'static>> {
        let is_valid = (1..=Type::MAX_PRECISION.into()).contains(&precision) && scale <= precision;
        is_valid.then_some(Type::Decimal(precision as u8, scale as u8))
    }

    /// The smallest decimal type of this scale that holds these digits.
    pub fn of_decimal(digits: i128, scale: u32) -> Option<Type<'static>> {
        Type::decimal((digits.unsigned_abs().checked_ilog10().unwrap_or(0) + 1).max(scale), scale)
    }

    pub fn is_nested(self) -> bool {
        matches!(self, Type::Array(_) | Type::Map(..) | Type::Struct(_))
    }

    pub fn element(self) -> Option<Type<'a>> {
        match self {
            Type::Array(element) => Some(*element),
            _ => None,
        }
    }

    /// A struct's fields. Any other type has none.
    pub fn fields(self) -> &'a [Field<'a>] {
        if let Type::Struct(fields) = self { fields } else { &[] }
    }

    /// Whether this type, or one nested in it, passes the test.
    pub fn contains(self, test: &impl Fn(Type<'a>) -> bool) -> bool {
        test(self)
            || match self {
                Type::Array(element) => element.contains(test),
                Type::Map(key, value) => key.contains(test) || value.contains(test),
                Type::Struct(fields) => fields.iter().any(|field| field.ty.contains(test)),
                _ => false,
            }
    }

    /// Whether the type is not fully known.
    pub fn has_unknown(self) -> bool {
        self.contains(&|ty| ty == Type::Unknown)
    }

    /// How many levels and parts the type has, counting up to `limit`. Types share their parts, so a short
    /// query can describe a huge one.
    pub fn size(self, limit: usize) -> usize {
        let add = |size: usize, part: &Type<'_>| if size < limit { size + part.size(limit - size) } else { size };
        match self {
            Type::Array(element) => add(1, element),
            Type::Map(key, value) => add(add(1, key), value),
            Type::Struct(fields) => fields.iter().fold(1, |size, field| add(size, &field.ty)),
            _ => 1,
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::Null => f.write_str("void"),
            Type::Timestamp(_) => f.write_str("timestamp"),
            Type::Time(_) => f.write_str("time"),
            Type::Own(name) => f.write_str(&name.to_lowercase()),
            Type::TimestampNtz => f.write_str("timestamp_ntz"),
            Type::CalendarInterval => f.write_str("interval"),
            Type::Decimal(precision, scale) => write!(f, "decimal({precision},{scale})"),
            Type::Interval(from, to) if from == to => write!(f, "interval {}", from.keyword().to_lowercase()),
            Type::Interval(from, to) => {
                write!(f, "interval {} to {}", from.keyword().to_lowercase(), to.keyword().to_lowercase())
            }
            Type::Array(element) => write!(f, "array<{element}>"),
            Type::Map(key, value) => write!(f, "map<{key},{value}>"),
            Type::Struct(fields) => {
                let fields: Vec<_> = fields.iter().map(|field| format!("{}:{}", field.name, field.ty)).collect();
                write!(f, "struct<{}>", fields.join(","))
            }
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}
