//! Draws single values: plain ones, edge values, and those that a script's hints ask for.

use jiff::ToSpan;
use jiff::civil::{DateTime, datetime};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::{Value as Json, json};

use super::generate::Style;
use super::hints::{ColumnHints, Shape};
use crate::types::DataType;
use crate::value::{Exact, Value};

pub type Random = Xoshiro256PlusPlus;

const WORDS: &[&str] = &["oak", "Elm", "birch", "ASH", "red pine", "fir", "Yew", "maple", "teak-2", "lime tree"];
const EDGE_TEXTS: &[&str] = &[
    "",
    "",
    " ",
    " pad ",
    "a,b,,c",
    "it's",
    "a\\b",
    "50%_off",
    "NULL",
    "007",
    "-1.5",
    "Ünïçø",
    "日本",
    "😀x",
    "two\nlines",
    "a.b|c",
    "aaa",
    "Z",
];
const DIRTY_NUMBERS: &[&str] =
    &["", " 12 ", "1.5", "-2.7", "1e2", "N/A", "1,299.00", "12abc", "+7", "007", "3000000000"];
const DIRTY_DATES: &[&str] = &["", "N/A", "2024-02-30", "2024-13-01", "2024-3-5", "2024-03-05T10:20:30", "20240305"];
const DIRTY_JSON: &[&str] = &["", "{}", "[]", "null", "{\"a\":", "not json"];
const EDGE_NUMBERS: &[&str] = &[
    "0", "0", "1", "-1", "0.5", "-0.5", "1.5", "2.5", "-2.5", "0.01", "-0.01", "1.005", "100", "127", "-128", "255",
    "1000",
];
const EDGE_FLOATS: &[&str] = &["0.1", "0.0001", "12345678.5", "1E10"];
/// Around the epoch, leap days, months' ends, and the days whose week belongs to another year.
const EDGE_DATES: &[&str] = &[
    "1969-12-31",
    "1970-01-01",
    "1955-11-05",
    "2000-02-29",
    "2021-01-03",
    "2023-01-01",
    "2023-02-28",
    "2024-01-31",
    "2024-02-29",
    "2024-04-30",
    "2024-12-30",
    "2024-12-31",
    "2038-01-20",
];
const EDGE_TIMES: &[&str] = &["00:00:00", "12:00:00", "23:59:59", "23:59:59.999", "00:30:00.5", "13:05:09.123456"];
/// From here on, no zone in the north changes its clocks for months.
const SPRING: DateTime = datetime(2024, 4, 8, 0, 0, 0, 0);

pub struct Sampler<'s> {
    pub random: &'s mut Random,
    pub style: Style,
    pub hints: &'s ColumnHints,
    pub name: &'s str,
    /// Whether text that is read as a number, a date, JSON or a URL must be a valid one.
    pub is_clean: &'s dyn Fn(&Shape) -> bool,
    /// Whether floats may be NaN, infinite or negative zero.
    pub special_floats: bool,
}

impl Sampler<'_> {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices.choose(self.random).copied().unwrap_or_default().to_owned()
    }

    fn is_edge(&mut self) -> bool {
        self.style == Style::Edges && self.random.random_bool(0.7)
    }

    /// A scalar of the type, unless the one drawn does not fit it.
    pub fn scalar(&mut self, ty: &DataType) -> Option<Value> {
        let text = match ty {
            DataType::Boolean => self.random.random_bool(0.6).to_string(),
            _ if ty.is_number() => self.number(ty),
            DataType::Varchar(length) | DataType::Char(length) => self.text().chars().take(*length as usize).collect(),
            DataType::Text => self.text(),
            DataType::Binary => return Some(Value::Bytes(self.text().into_bytes())),
            DataType::Date => self.time().date().to_string(),
            DataType::Timestamp(..) => self.time().to_string(),
            DataType::Time(_) => self.time().time().to_string(),
            _ => return None,
        };
        Value::parse(&text, ty)
    }

    fn number(&mut self, ty: &DataType) -> String {
        if let (Some(Shape::Epoch(unit)), DataType::Integer(_)) = (self.shape(), ty) {
            let seconds = self.time().duration_since(datetime(1970, 1, 1, 0, 0, 0, 0)).as_secs();
            return (i128::from(seconds) * unit + self.random.random_range(0..unit)).to_string();
        }
        if self.is_edge() {
            let is_extreme = !self.hints.is_argument && self.random.random_bool(0.15);
            let sign = if self.random.random_bool(0.5) { 1 } else { -1 };
            return match *ty {
                DataType::Integer(bits) if is_extreme => (((1i128 << (bits - 1)) - 1) * sign).to_string(),
                DataType::Decimal(precision @ ..=18, scale) if is_extreme => {
                    ir::decimal_text((10i128.pow(precision.into()) - 1) * sign, scale)
                }
                _ if ty.is_float() && self.special_floats && is_extreme => {
                    self.pick(&["NaN", "Infinity", "-Infinity", "-0.0"])
                }
                _ if ty.is_float() && is_extreme => self.pick(EDGE_FLOATS),
                _ => self.pick(EDGE_NUMBERS),
            };
        }
        let (whole_digits, scale) = match *ty {
            DataType::Decimal(precision, scale) => (precision.saturating_sub(scale).min(3), scale.min(9)),
            DataType::Integer(_) => (2, 0),
            _ => (3, 2),
        };
        let digits = match self.style {
            Style::Repeating if whole_digits > 0 => {
                let (unit, halves) = (10i128.pow(scale.into()), self.random.random_range(-5..=14));
                halves * unit / 2
            }
            _ => {
                let size = self.random.random_range(1..10i128.pow((whole_digits + scale).max(1).into()));
                if self.random.random_bool(0.15) && !self.hints.is_argument { -size } else { size }
            }
        };
        ir::decimal_text(digits, scale)
    }

    fn time(&mut self) -> DateTime {
        if self.is_edge() {
            return format!("{} {}", self.pick(EDGE_DATES), self.pick(EDGE_TIMES)).parse().unwrap_or(SPRING);
        }
        let (days, seconds) = match self.style {
            // Close enough for gaps and sessions to matter.
            Style::Repeating => (self.random.random_range(0..4), 900 * self.random.random_range(44..56)),
            _ => (self.random.random_range(0..150), self.random.random_range(0..86_400)),
        };
        SPRING.saturating_add(days.days().seconds(seconds))
    }

    fn shape(&mut self) -> Option<Shape> {
        let (name, shapes) = (self.name.to_lowercase(), &self.hints.shapes);
        let compared_with = |length: usize| {
            let mut constants = self.hints.conditions.iter().map(|condition| &condition.constant);
            constants.any(|constant| constant.len() == length && constant.parse::<jiff::civil::Date>().is_ok())
        };
        let strongest = shapes.iter().find(|shape| matches!(shape, Shape::Formatted(_) | Shape::Json | Shape::Url));
        let is_a_day = ["dt", "ds", "day"].contains(&name.as_str()) || name.ends_with("date") || name.ends_with("_dt");
        match strongest {
            Some(shape) => Some(shape.clone()),
            None if compared_with(8) => Some(Shape::Formatted("%Y%m%d".into())),
            None if compared_with(10) || is_a_day => Some(Shape::Date),
            // The most particular one comes first.
            None => shapes.iter().min_by_key(|shape| **shape == Shape::Number).cloned(),
        }
    }

    fn text(&mut self) -> String {
        let shape = self.shape();
        let is_dirty = self.is_edge()
            && shape.as_ref().is_none_or(|shape| !(self.is_clean)(shape) && self.random.random_bool(0.6));
        match shape {
            Some(Shape::Number | Shape::Epoch(_)) if is_dirty => self.pick(DIRTY_NUMBERS),
            Some(Shape::Json) if is_dirty => self.pick(DIRTY_JSON),
            Some(Shape::Date | Shape::Timestamp | Shape::Formatted(_)) if is_dirty => self.pick(DIRTY_DATES),
            _ if is_dirty => self.pick(EDGE_TEXTS),
            Some(Shape::Number) => self.random.random_range(1..100).to_string(),
            Some(Shape::Epoch(_)) => self.number(&DataType::Integer(64)),
            Some(Shape::Date) => self.time().date().to_string(),
            Some(Shape::Timestamp) => self.time().strftime("%F %T").to_string(),
            Some(Shape::Formatted(format)) => jiff::fmt::strtime::format(format, self.time()).unwrap_or_default(),
            Some(Shape::Url) => {
                let key = self
                    .hints
                    .mentions
                    .iter()
                    .find(|key| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'));
                let number = self.random.random_range(1..50);
                format!(
                    "https://shop{}.example.com/item/{number}?{}=v{number}&page=2#top",
                    number % 3,
                    key.map_or("q", |key| key)
                )
            }
            Some(Shape::Json) => self.document().to_string(),
            None => self.words(),
        }
    }

    /// Words, with what the script cuts at or looks for between them.
    fn words(&mut self) -> String {
        let mention = self.hints.mentions.choose(self.random).filter(|_| self.random.random_bool(0.8));
        match mention.map(|mention| mention.replace(r"\s", " ").replace(['\\', '[', ']', '+'], "")) {
            Some(between) => {
                (0..self.random.random_range(2..=4)).map(|_| self.pick(WORDS)).collect::<Vec<_>>().join(&between)
            }
            None if self.style == Style::Repeating => self.pick(&WORDS[..5]),
            None => format!("{} {}", self.pick(WORDS), self.random.random_range(1..100)),
        }
    }

    /// An object that has most of the paths and keys that the script reads.
    fn document(&mut self) -> Json {
        let mut document = json!({"id": self.random.random_range(1..100)});
        let mentions = || self.hints.mentions.iter().map(String::as_str);
        // What is no path is a key, or a schema such as `a INT, b ARRAY<INT>`.
        let (has_lists, keys) = (
            mentions().any(|text| text.to_lowercase().starts_with("array")),
            mentions().filter(|text| !text.contains('$')),
        );
        let keys =
            keys.flat_map(|text| text.split([',', '<'])).filter_map(|field| field.trim().split([' ', ':']).next());
        for path in mentions().filter(|text| text.contains('$')).chain(keys) {
            let steps = path.rsplit('$').next().unwrap_or_default().split(['.', '[', ']', '\'', '"']);
            let mut place = &mut document;
            for step in steps.filter(|step| !step.is_empty()) {
                place = match (step.parse::<usize>().ok().or((step == "*").then_some(1)), place) {
                    (Some(index @ ..100), place) if place.is_null() || !place.is_object() => {
                        let mut items = place.as_array().cloned().unwrap_or_default();
                        items.resize(items.len().max(index + 1), json!(7));
                        *place = items.into();
                        &mut place[index]
                    }
                    (_, place) => {
                        *place = place.as_object().cloned().unwrap_or_default().into();
                        &mut place[step]
                    }
                };
            }
            let wanted = self.hints.conditions.choose(self.random).map(|condition| condition.constant.clone());
            if !place.is_object() && !place.is_array() {
                *place = match self.random.random_range(0..8) {
                    0 if self.style != Style::Distinct => Json::Null,
                    _ if has_lists => json!([self.pick(WORDS), self.pick(WORDS)]),
                    ..=4 if wanted.is_some() => wanted.into(),
                    5 if self.style != Style::Distinct => self.pick(WORDS).into(),
                    _ => self.random.random_range(1..100).into(),
                };
            }
        }
        document
    }

    /// Text that the regular expression matches.
    pub fn matching(&mut self, pattern: &str) -> Option<Value> {
        let pattern = pattern.trim_start_matches('^').trim_end_matches('$');
        let parsed =
            regex_syntax::ParserBuilder::new().unicode(!pattern.is_ascii()).utf8(false).build().parse(pattern).ok()?;
        let texts = rand_regex::Regex::with_hir(parsed, 3).ok().filter(|texts| texts.capacity() < 1000)?;
        let bytes: Vec<u8> = self.random.sample(texts);
        let is_free =
            |letter: char| !pattern.contains(letter) && !letter.is_ascii_alphanumeric() && !" ".contains(letter);
        let text =
            String::from_utf8_lossy(&bytes).chars().map(|letter| if is_free(letter) { 'k' } else { letter }).collect();
        Some(Value::Text(text))
    }

    /// The constant, or a value on either side of it.
    pub fn near(&mut self, constant: &Value, ty: &DataType) -> Option<Value> {
        let steps: i32 = match self.random.random_range(0..6) {
            0..=1 => return Some(constant.clone()),
            2 => 1,
            3 => -1,
            _ => self.random.random_range(-30..=30),
        };
        let moved = |time: DateTime| time.saturating_add(steps.days());
        let value = match constant {
            Value::Exact(number) => {
                let scale = if let DataType::Decimal(_, scale) = ty { *scale } else { 0 };
                let unit = if steps.abs() > 1 && number.to_f64().abs() >= 10.0 { 10i128.pow(scale.into()) } else { 1 };
                Value::Exact(Exact::new(number.at_scale(scale)?.checked_add(unit.checked_mul(steps.into())?)?, scale))
            }
            Value::Float(number) => {
                Value::parse(&(number.0 + f64::from(steps) * number.0.abs().max(1.0) / 64.0).to_string(), ty)?
            }
            Value::Date(date) => Value::Date(moved((*date).into()).date()),
            Value::Timestamp(time) if steps.abs() <= 1 => Value::Timestamp(time.saturating_add(steps.seconds())),
            Value::Timestamp(time) => {
                Value::Timestamp(time.saturating_add(self.random.random_range(-90_000..180_000).seconds()))
            }
            Value::Text(text) => Value::Text(match (text.parse::<DateTime>(), text.len()) {
                (Ok(time), 8) => moved(time).strftime("%Y%m%d").to_string(),
                (Ok(time), 10) => moved(time).date().to_string(),
                (Ok(time), _) => moved(time).strftime("%F %T").to_string(),
                _ if text.len() == 7 && format!("{text}-01").parse::<DateTime>().is_ok() => {
                    format!("{text}-{:02}", steps.abs() % 28 + 1)
                }
                _ if text.parse::<i32>().is_ok() => (text.parse::<i64>().ok()? + i64::from(steps)).to_string(),
                _ if self.hints.partitions || self.hints.shapes.iter().any(|shape| *shape != Shape::Json) => {
                    text.clone()
                }
                _ if steps == 1 => text.to_uppercase(),
                _ if steps == -1 => format!("{text}x"),
                _ => text.clone(),
            }),
            other => other.clone(),
        };
        Some(value).filter(|value| value.fits(ty))
    }
}

/// A constant of the script as a value of the column that it meets. A year or a month stands for its first day.
pub fn constant(text: &str, ty: &DataType) -> Option<Value> {
    let completed = match (ty, text.len()) {
        (DataType::Date | DataType::Timestamp(..), 4) => format!("{text}-01-01"),
        (DataType::Date | DataType::Timestamp(..), 7) => format!("{text}-01"),
        _ if ty.is_number() => text.trim_end_matches(char::is_alphabetic).to_owned(),
        _ => text.to_owned(),
    };
    let whole = || Value::parse(completed.split_once('.').filter(|_| ty.is_number())?.0, ty);
    Value::parse(&completed, ty).or_else(whole)
}
