//! The rows that scripts run on: read from the user's files, or generated.

pub mod assumptions;
mod files;
mod generate;
mod hints;
mod parquet;
mod samples;
#[cfg(test)]
mod tests;

use ir::pattern::DatePart;

pub use files::{DataFiles, NULL_PARTITION, read_table};
pub use generate::{Generator, Style};
pub use hints::Hints;

/// A date pattern in the style of `strftime`, if that has its fields.
pub fn date_format(parts: &[DatePart<'_>]) -> Option<String> {
    let part = |part: &DatePart<'_>| {
        let (symbol, width) = match *part {
            DatePart::Text(text) => return Some(text.replace('%', "%%")),
            DatePart::Optional(parts) => return date_format(parts),
            DatePart::Field(symbol, width) => (symbol, width),
        };
        let letter = match (symbol, width) {
            ('y' | 'u' | 'C', 2) => 'y',
            ('y' | 'u', _) => return Some("%Y".into()),
            ('M', 1 | 2) => 'm',
            ('M', 3) => 'b',
            ('M', _) => 'B',
            ('E', ..=3) => return Some("%a".into()),
            ('E', _) => 'A',
            ('a', _) => return Some("%p".into()),
            ('S', _) => return Some(format!("%{width}f")),
            ('d' | 'H', _) => symbol,
            ('D', _) => 'j',
            ('h', _) => 'I',
            ('m', _) => 'M',
            ('s', _) => 'S',
            _ => return None,
        };
        Some(format!("%{}{letter}", if width == 1 { "-" } else { "" }))
    };
    parts.iter().map(part).collect()
}
