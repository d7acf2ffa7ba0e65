//! Values, in one form for all engines.

use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use jiff::civil::{Date, DateTime, Time};
use regex::Regex;
use serde_json::Value as Json;

use crate::types::DataType;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Null,
    Boolean(bool),
    Exact(Exact),
    Float(Float),
    Text(String),
    Bytes(Vec<u8>),
    Date(Date),
    Timestamp(DateTime),
    Time(Time),
    /// Months, and the rest in nanoseconds.
    Interval(i64, i128),
    Array(Vec<Value>),
    /// In the order that the entries were given.
    Map(Vec<(Value, Value)>),
    Struct(Vec<Value>),
}

/// An integer or a decimal, without zeros at the end of its fraction: the scale belongs to the column's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exact {
    digits: i128,
    scale: u8,
}

impl Exact {
    pub fn new(mut digits: i128, mut scale: u8) -> Exact {
        while scale > 0 && digits % 10 == 0 {
            (digits, scale) = (digits / 10, scale - 1);
        }
        Exact { digits, scale }
    }

    pub fn parse(text: &str) -> Option<Exact> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || !number.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let zero = if whole.ends_with(|letter: char| letter.is_ascii_digit()) { "" } else { "0" };
        let digits: i128 = format!("{whole}{zero}{fraction}").parse().ok()?;
        match fraction.len() as i64 - i64::from(exponent.parse::<i32>().ok()?) {
            scale @ 0.. => Some(Exact::new(digits, u8::try_from(scale).ok().filter(|&scale| scale <= 38)?)),
            zeros => Some(Exact::new(digits.checked_mul(10i128.checked_pow(u32::try_from(-zeros).ok()?)?)?, 0)),
        }
    }

    /// The digits at this scale, unless that loses some.
    pub fn at_scale(self, scale: u8) -> Option<i128> {
        self.digits.checked_mul(10i128.checked_pow(scale.checked_sub(self.scale)?.into())?)
    }

    pub fn to_f64(self) -> f64 {
        self.digits as f64 / 10f64.powi(self.scale.into())
    }

    /// The whole part, and the fraction in units of 1E-38.
    fn parts(self) -> (i128, i128) {
        let unit = 10i128.pow(self.scale.into());
        (self.digits / unit, self.digits % unit * 10i128.pow(38 - u32::from(self.scale)))
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.scale == other.scale { self.digits.cmp(&other.digits) } else { self.parts().cmp(&other.parts()) }
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub type Float = ordered_float::OrderedFloat<f64>;

impl Value {
    pub fn integer(value: i128) -> Value {
        Value::Exact(Exact::new(value, 0))
    }

    /// The scalar that the text shows, if the type holds it unchanged. Bytes are in Base64.
    pub fn parse(text: &str, ty: &DataType) -> Option<Value> {
        Value::read(text, ty).filter(|value| value.fits(ty))
    }

    fn read(text: &str, ty: &DataType) -> Option<Value> {
        Some(match ty {
            DataType::Boolean => Value::Boolean(text.to_lowercase().parse().ok()?),
            DataType::Integer(_) | DataType::Decimal(..) => Value::Exact(Exact::parse(text)?),
            // By its shortest spelling, as the engines print one.
            DataType::Float => Value::Float(text.parse::<f32>().ok()?.to_string().parse().ok()?),
            DataType::Double => Value::Float(text.parse().ok()?),
            DataType::Text | DataType::Varchar(_) | DataType::Char(_) => Value::Text(text.to_owned()),
            DataType::Binary => Value::Bytes(BASE64_STANDARD.decode(text).ok()?),
            DataType::Date => Value::Date(text.parse().ok()?),
            DataType::Timestamp(..) => Value::Timestamp(match text.parse::<jiff::Timestamp>() {
                Ok(instant) => jiff::tz::Offset::UTC.to_datetime(instant),
                Err(_) => text.parse().ok()?,
            }),
            DataType::Time(_) => Value::Time(text.parse().ok()?),
            DataType::Interval(_) => interval(text)?,
            _ => return None,
        })
    }

    pub(crate) fn fits(&self, ty: &DataType) -> bool {
        let has_digits = |nanoseconds: i32, digits: u8| nanoseconds % 10i32.pow(9 - u32::from(digits.min(9))) == 0;
        match (self, ty) {
            (Value::Exact(value), DataType::Integer(bits)) => {
                value.at_scale(0).is_some_and(|value| matches!(value >> (bits - 1), 0 | -1))
            }
            (Value::Exact(value), &DataType::Decimal(precision, scale)) => {
                value.at_scale(scale).is_some_and(|digits| digits.unsigned_abs() < 10u128.pow(precision.into()))
            }
            (Value::Text(text), DataType::Varchar(length) | DataType::Char(length)) => {
                text.chars().count() <= *length as usize
            }
            (Value::Timestamp(value), DataType::Timestamp(digits, _)) => has_digits(value.subsec_nanosecond(), *digits),
            (Value::Time(value), DataType::Time(digits)) => has_digits(value.subsec_nanosecond(), *digits),
            _ => true,
        }
    }

    /// The value as a runner's reply has it.
    pub fn to_json(&self) -> Json {
        match self {
            Value::Null => Json::Null,
            Value::Array(items) | Value::Struct(items) => items.iter().map(Value::to_json).collect(),
            Value::Map(entries) => {
                serde_json::json!({"entries": Json::from_iter(entries.iter().map(|(key, value)| [key.to_json(), value.to_json()]))})
            }
            scalar => scalar.to_text().into(),
        }
    }

    /// Reads a value of a runner's reply. What its type does not explain stays text.
    pub fn of_engine(json: &Json, ty: &DataType) -> Value {
        let part = |position: usize| ty.parts().get(position).copied().unwrap_or(&DataType::Null);
        match (json, ty) {
            (Json::Null, _) => Value::Null,
            (Json::String(text), _) => Value::read(text, ty).unwrap_or_else(|| Value::Text(text.clone())),
            (Json::Array(fields), DataType::Struct(_)) => {
                Value::Struct(fields.iter().enumerate().map(|(at, field)| Value::of_engine(field, part(at))).collect())
            }
            // Presto's driver gives a map of the fields' names.
            (_, DataType::Struct(_)) => Value::of_engine(
                &json["entries"].as_array().into_iter().flatten().map(|pair| pair[1].clone()).collect(),
                ty,
            ),
            (Json::Array(items), _) => Value::Array(items.iter().map(|item| Value::of_engine(item, part(0))).collect()),
            _ => {
                let entry = |pair: &Json| (Value::of_engine(&pair[0], part(0)), Value::of_engine(&pair[1], part(1)));
                let mut entries: Vec<_> = json["entries"].as_array().into_iter().flatten().map(entry).collect();
                entries.sort();
                Value::Map(entries)
            }
        }
    }

    /// Elements, keys and values, or fields.
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        let (items, entries) = match self {
            Value::Array(items) | Value::Struct(items) => (&items[..], &[][..]),
            Value::Map(entries) => (&[][..], &entries[..]),
            _ => (&[][..], &[][..]),
        };
        items.iter().chain(entries.iter().flat_map(|(key, value)| [key, value]))
    }

    /// This value, or else the first within it, that passes the test.
    pub fn find(&self, test: &impl Fn(&Value) -> bool) -> Option<&Value> {
        Some(self).filter(|value| test(value)).or_else(|| self.parts().find_map(|part| part.find(test)))
    }

    /// Changes the values within this one, and then this one.
    pub fn change(&mut self, change: &impl Fn(&mut Value)) {
        match self {
            Value::Array(items) | Value::Struct(items) => items.iter_mut().for_each(|item| item.change(change)),
            Value::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|part| part.change(change))
            }
            _ => {}
        }
        change(self);
    }

    /// Leaves out what Hive's tables and results, which are text, cannot show: an array of a lone NULL or empty text.
    pub fn reduce_to_hive(&mut self) {
        self.change(&|value| match value {
            Value::Array(items) if items[..] == [Value::Null] => *value = Value::Null,
            Value::Array(items) if items[..] == [Value::Text(String::new())] => items.clear(),
            _ => {}
        });
    }

    /// A scalar as text that [`Value::parse`] and every engine's cast read.
    pub fn to_text(&self) -> String {
        match self {
            Value::Text(text) => text.clone(),
            Value::Bytes(bytes) => BASE64_STANDARD.encode(bytes),
            other => other.to_string(),
        }
    }
}

/// Engines spell intervals as `1-2`, as `3 04:05:06.7`, as in ISO 8601, or in words.
fn interval(text: &str) -> Option<Value> {
    static FORMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [r"^(-?)(\d+)-(\d+)$", r"^(-?)(\d+) (\d+):(\d+):([\d.]+)$", r"(-?[\d.]+) ?(y|mo|w|d|h|mil|mic|mi|s)"]
            .map(|form| Regex::new(form).expect("a valid pattern"))
    });
    let [of_months, of_days, count] = &*FORMS;
    let lower = text.to_lowercase();
    let words = match lower.strip_prefix('p').map(|iso| iso.split_once('t').unwrap_or((iso, ""))) {
        Some((date, time)) => date.replace('m', "mo") + &time.replace('m', "mi"),
        None => of_days.replace(&of_months.replace(&lower, "$1$2 y $1$3 mo"), "$1$2 d $1$3 h $1$4 mi $1$5 s").into(),
    };
    let (mut months, mut nanoseconds) = (0, 0);
    for found in count.captures_iter(&words) {
        let (whole, billionths) = Exact::parse(&found[1]).and_then(|n| Some((n.at_scale(0), n.at_scale(9)?)))?;
        match &found[2] {
            unit @ ("y" | "mo") => months += i64::try_from(whole? * if unit == "y" { 12 } else { 1 }).ok()?,
            "mil" => nanoseconds += billionths / 1000,
            "mic" => nanoseconds += billionths / 1_000_000,
            "w" => nanoseconds += billionths * 604_800,
            "d" => nanoseconds += billionths * 86_400,
            "h" => nanoseconds += billionths * 3600,
            "mi" => nanoseconds += billionths * 60,
            _ => nanoseconds += billionths,
        }
    }
    count.is_match(&words).then_some(Value::Interval(months, nanoseconds))
}

/// As reports show it. Text is in quotes, so that blanks and the word NULL can be told.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: &[Value]| crate::sql::list(items, Value::to_string);
        match self {
            Value::Null => f.write_str("NULL"),
            Value::Boolean(value) => write!(f, "{value}"),
            Value::Exact(value) => f.write_str(&ir::decimal_text(value.digits, value.scale)),
            Value::Float(value) => match ir::Literal::special_word(value.0) {
                Some(word) => f.write_str(word),
                None => write!(f, "{:?}", value.0),
            },
            Value::Text(text) => write!(f, "'{}'", text.escape_debug().to_string().replace("\\\"", "\"")),
            Value::Bytes(bytes) => write!(f, "X'{}'", hex::encode_upper(bytes)),
            Value::Date(value) => write!(f, "{value}"),
            Value::Timestamp(value) => write!(f, "{} {}", value.date(), value.time()),
            Value::Time(value) => write!(f, "{value}"),
            Value::Interval(months, nanoseconds) => {
                write!(f, "{months} months {} seconds", Value::Exact(Exact::new(*nanoseconds, 9)))
            }
            Value::Array(items) => write!(f, "[{}]", list(items)),
            Value::Struct(fields) => write!(f, "({})", list(fields)),
            Value::Map(entries) => {
                write!(f, "{{{}}}", crate::sql::list(entries, |(key, value)| format!("{key}: {value}")))
            }
        }
    }
}
