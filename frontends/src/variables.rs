//! Fills in the variables that a script sets, as the source engine does before it parses. Any other variable
//! belongs to a scheduler and stays as it is.

use ir::{Code, Result, Span};

/// Values can refer to each other, so a short script could otherwise grow without bound.
const MAX_GROWTH: usize = 16 << 20;

/// A statement's text with its variables filled in.
pub struct Expansion {
    pub text: String,
    /// Each variable's place in the original, and its value's place in `text`.
    places: Vec<(Span, Span)>,
}

/// A key without its namespace.
pub(crate) fn bare_name(name: &str) -> &str {
    ["hivevar:", "hiveconf:", "sparkconf:", "spark:"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}

impl Expansion {
    /// `None` if the text uses none of the variables. Comments stay as they are.
    pub(crate) fn new<'v>(
        original: &str,
        comments: &[Span],
        value_of: impl Fn(&str) -> Option<&'v String>,
    ) -> Result<Option<Self>> {
        let mut expansion = Expansion { text: String::new(), places: Vec::new() };
        let mut copied = 0;
        for (start, _) in original.match_indices("${") {
            let name = original[start + 2..].split(['}', '$']).next().unwrap_or_default();
            let place = Span::new(start, start + name.len() + 3);
            let comment = comments.get(comments.partition_point(|comment| comment.end <= place.start));
            let is_closed = original[start + 2 + name.len()..].starts_with('}');
            let is_code = comment.is_none_or(|comment| comment.start > place.start);
            let Some(value) = value_of(name).filter(|_| is_closed && is_code) else { continue };
            expansion.text.push_str(&original[copied..start]);
            expansion.places.push((place, Span::new(expansion.text.len(), expansion.text.len() + value.len())));
            expansion.text.push_str(value);
            copied = place.end as usize;
            if expansion.text.len() > original.len() + MAX_GROWTH {
                return Err(Code::Limit.at(place, "variables add more than 16 MiB to this statement"));
            }
        }
        if expansion.places.is_empty() {
            return Ok(None);
        }
        expansion.text.push_str(&original[copied..]);
        Ok(Some(expansion))
    }

    /// The part of the original that a span of the expanded text came from.
    pub fn original(&self, span: Span) -> Span {
        let map = |offset: u32, is_end: bool| {
            let before = self.places.partition_point(|(_, value)| value.start + u32::from(is_end) <= offset);
            match before.checked_sub(1).map(|index| self.places[index]) {
                None => offset,
                Some((variable, value)) if offset >= value.end => variable.end + offset - value.end,
                Some((variable, _)) if is_end => variable.end,
                Some((variable, _)) => variable.start,
            }
        };
        let start = map(span.start, false);
        Span { start, end: map(span.end, true).max(start) }
    }
}
