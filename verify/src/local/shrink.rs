//! Finds a few rows that still cause a difference.

use std::time::Instant;

use crate::error::Result;
use crate::table::{Dataset, Rows};

/// Removes rows for as long as `differs` says that the difference stays, or until the deadline. Gives the last data that
/// it said so of.
pub fn shrink(data: &Dataset, deadline: Instant, mut differs: impl FnMut(&Dataset) -> Result<bool>) -> Result<Dataset> {
    // Rows of one number tend to join, so they stay together.
    let mut kept: Vec<_> =
        data.values().enumerate().flat_map(|(table, own)| (0..own.rows.len()).map(move |row| (row, table))).collect();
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
            if (!fewer.is_empty() || size == data.values().map(|own| own.rows.len()).sum::<usize>())
                && differs(&only(&fewer))?
            {
                kept = fewer;
            }
            end = start;
        }
        size = if size == 1 { 0 } else { size.min(kept.len()).div_ceil(2) };
    }
    Ok(only(&kept))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::table::TableName;
    use crate::value::Value;

    #[test]
    fn only_the_rows_that_are_needed_stay() {
        let table = |name| {
            (
                TableName::new("default", name),
                Rows { rows: (0..500).map(|n| vec![Value::integer(n)]).collect(), columns: Vec::new() },
            )
        };
        let data = Dataset::from(["a", "b"].map(table));
        for (a, b) in [(0, 0), (499, 3), (77, 77), (250, 251)] {
            let (needed, mut tries) = ([a, b].map(|n| vec![Value::integer(n)]), 0);
            let differs = |fewer: &Dataset| {
                tries += 1;
                Ok(fewer.values().zip(&needed).all(|(table, row)| table.rows.contains(row)))
            };
            let shrunk = shrink(&data, Instant::now() + Duration::from_hours(1), differs).unwrap();
            assert!(shrunk.into_values().flat_map(|table| table.rows).eq(needed) && tries < 60, "{tries}");
        }
    }
}
