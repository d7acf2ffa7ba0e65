//! Whether data bears out what `--assume` states.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;
use sqlx_translate::Assumption;

use super::hints::Shape;
use crate::script::probe::Subject;
use crate::value::Value;

/// The assumption that says that text of this shape is valid.
pub fn about(shape: &Shape) -> Assumption {
    match shape {
        Shape::Formatted(_) => Assumption::MatchingDateStrings,
        Shape::Date | Shape::Timestamp => Assumption::IsoDateStrings,
        Shape::Epoch(_) | Shape::Number => Assumption::CleanNumberStrings,
        Shape::Url => Assumption::WebUrls,
        Shape::Json => Assumption::CanonicalJson,
    }
}

/// Whether the value, wherever it stands, makes the assumption false. The values within it are not looked at.
pub fn denies(assumption: Assumption, value: &Value) -> bool {
    use Assumption::*;
    let changes_oddly =
        |letter: char| letter.to_uppercase().len() > 1 || letter.to_lowercase().len() > 1 || letter == 'Σ';
    match (assumption, value) {
        (After1970, Value::Date(date)) => date.year() < 1970,
        (After1970, Value::Timestamp(time)) => time.year() < 1970,
        (MillisecondTimestamps, Value::Timestamp(time)) => time.subsec_nanosecond() % 1_000_000 != 0,
        (FiniteFloats, Value::Float(number)) => !number.is_finite() || (number.0 == 0.0 && number.is_sign_negative()),
        (BmpText, Value::Text(text)) => text.chars().any(|letter| letter > '\u{ffff}'),
        (AsciiText, Value::Text(text)) => !text.is_ascii(),
        (SimpleCaseText, Value::Text(text)) => text.chars().any(changes_oddly),
        (SingleLineText, Value::Text(text)) => text.contains(ir::pattern::regex::LINE_BREAKS),
        (NoNullElements, Value::Array(items)) => items.contains(&Value::Null),
        _ => false,
    }
}

/// Whether the assumption speaks of values in this place.
pub fn concerns(assumption: Assumption, subject: &Subject) -> bool {
    use Assumption::*;
    matches!(
        (assumption, subject),
        (IsoDateStrings | After1970 | MillisecondTimestamps, Subject::Time)
            | (MatchingDateStrings | After1970, Subject::Formatted(_))
            | (CleanNumberStrings, Subject::Number(_))
            | (NonzeroDivisors, Subject::Divisor)
            | (WebUrls, Subject::Url)
            | (CanonicalJson, Subject::Json)
            | (NonEmptyRollups, Subject::RollupInput)
    )
}

/// Whether the value, in a place that the assumption [`concerns`], makes it false.
pub fn denies_at(assumption: Assumption, subject: &Subject, value: &Value) -> bool {
    static ISO: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2}:[0-5][0-9](\.[0-9]{1,9})?)?$")
            .expect("a valid pattern")
    });
    let text = value.to_text();
    match subject {
        _ if *value == Value::Null => false,
        Subject::Time => match text.parse::<DateTime>() {
            Ok(time) if assumption != Assumption::IsoDateStrings => denies(assumption, &Value::Timestamp(time)),
            time => assumption == Assumption::IsoDateStrings && !(time.is_ok() && ISO.is_match(&text)),
        },
        Subject::Formatted(Some(format)) => {
            let time = jiff::fmt::strtime::parse(format, &text).ok();
            let is_written = |time: &jiff::fmt::strtime::BrokenDownTime| {
                let has_date = time.year().is_some() && time.month().is_some() && time.day().is_some();
                (!has_date || time.to_date().is_ok()) && time.to_string(format).is_ok_and(|written| written == text)
            };
            match assumption {
                Assumption::After1970 => time.and_then(|time| time.year()).is_some_and(|year| year < 1970),
                _ => !time.as_ref().is_some_and(is_written),
            }
        }
        Subject::Number(ty) => {
            let rounded = match *ty {
                crate::types::DataType::Decimal(_, scale) => {
                    text.find('.').and_then(|point| text.get(..=point + usize::from(scale)))
                }
                _ => None,
            };
            let is_plain =
                text.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let is_whole = !matches!(ty, crate::types::DataType::Integer(_)) || !text.contains('.');
            let is_float = ty.is_float() && text.parse::<f64>().is_ok_and(f64::is_finite);
            !(is_float || (is_plain && is_whole && Value::parse(rounded.unwrap_or(&text), ty).is_some()))
        }
        Subject::Divisor | Subject::RollupInput => text.trim().parse() == Ok(0.0),
        Subject::Url => {
            let is_web =
                url::Url::parse(&text).is_ok() && ["http://", "https://"].iter().any(|start| text.starts_with(start));
            // The parser mends these, and Java's rejects them.
            let has_bad_escape =
                text.split('%').skip(1).any(|rest| rest.get(..2).is_none_or(|digits| hex::decode(digits).is_err()));
            !is_web || has_bad_escape || text.contains(|letter: char| letter <= ' ' || "\"<>\\^`{|}".contains(letter))
        }
        Subject::Json => !is_canonical(&text),
        Subject::Keys(_) | Subject::Formatted(None) => false,
    }
}

fn is_canonical(text: &str) -> bool {
    static SCALARS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(\\.|[^"\\])*"|-?[0-9][0-9.eE+-]*"#).expect("a valid pattern"));
    let Ok(mut document) = serde_json::from_str::<serde_json::Value>(text) else { return false };
    document.sort_all_objects();
    let strings = |text: &str| -> Vec<String> {
        SCALARS.find_iter(text).filter_map(|scalar| serde_json::from_str(scalar.as_str()).ok()).collect()
    };
    let is_odd = |scalar: &str| match scalar.parse::<f64>() {
        Ok(number) if scalar.contains(['.', 'e', 'E']) => scalar != as_java_prints(number),
        _ => false,
    };
    // Keys that are repeated or out of order change the order of the strings.
    let own = strings(text);
    own == strings(&document.to_string())
        && own.iter().all(|string| string.chars().all(|letter| letter <= '\u{ffff}'))
        && !SCALARS.find_iter(text).any(|scalar| is_odd(scalar.as_str()))
}

fn as_java_prints(number: f64) -> String {
    match format!("{number:E}") {
        _ if number == 0.0 || (1e-3..1e7).contains(&number.abs()) => format!("{number:?}"),
        text if text.contains('.') => text,
        text => text.replace('E', ".0E"),
    }
}
