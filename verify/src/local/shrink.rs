//! Finds a few rows that still cause a difference.

use std::time::Instant;

use crate::error::Result;
use crate::table::{Dataset, Rows};

/// Removes rows for as long as `differs` says that the difference stays, or until the deadline. Gives the last data that
/// it said so of.
pub fn shrink(data: &Dataset, deadline: Instant, mut differs: impl FnMut(&Dataset) -> Result<bool>) -> Result<Dataset> {
    // Rows of one number tend to join, so they stay together.
    let mut kept: Vec<_> = data.values().enumerate().flat_map(|(table, own)| (0..own.rows.len()).map(move |row| (row, table))).collect();
    kept.sort_unstable();
    let only = |kept: &[(usize, usize)]| -> Dataset {
        let table = |(table, (name, own)): (usize, (&crate::table::TableName, &Rows))| {
            let rows = kept.iter().filter(|place| place.1 == table).map(|place| own.rows[place.0].clone());
            (name.clone(), Rows { columns: own.columns.clone(), rows: rows.collect() })
        };
        data.iter().enumerate().map(table).collect()
    };
    let mut size = kept.len();
    while size > 0 {
        let mut end = kept.len();
        while end > 0 && Instant::now() < deadline {
            let start = end.saturating_sub(size);
            let fewer = [&kept[..start], &kept[end..]].concat();
            // To remove every row is tried once, at the start.
            if (!fewer.is_empty() || size == data.values().map(|own| own.rows.len()).sum::<usize>()) && differs(&only(&fewer))? {
                kept = fewer;
            }
            end = start;
        }
        size = if size == 1 { 0 } else { size.min(kept.len()).div_ceil(2) };
    }
    Ok(only(&kept))
}
