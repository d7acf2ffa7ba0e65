//! Reports for people.

use std::collections::BTreeSet;
use std::fmt;

use super::{Grid, Report, Summary, Verdict, shortened};

const CELL_WIDTH: usize = 48;

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").replace("FalseAssumption", "false assumption").to_lowercase())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::ASCII_MARKDOWN).set_header(&self.columns);
        // Cutting a value could hide where it differs from its neighbour.
        let cell = |(at, cell): (usize, &String)| {
            let short = shortened(cell, CELL_WIDTH);
            let hides = self.rows.iter().any(|row| row[at] != *cell && shortened(&row[at], CELL_WIDTH) == short);
            if hides { shortened(cell, 20 * CELL_WIDTH) } else { short }
        };
        table.add_rows(self.rows.iter().map(|row| row.iter().enumerate().map(cell)));
        writeln!(f, "{table}")?;
        if self.more > 0 { writeln!(f, "and {} more rows", self.more) } else { Ok(()) }
    }
}

impl Report {
    /// All but the first line of the report.
    pub(super) fn details(&self) -> String {
        let mut details: String = self.reason.lines().skip(1).map(|line| format!("{line}\n")).collect();
        if let Some(difference) = &self.difference {
            details.extend(difference.rows.iter().map(|rows| format!("\n{rows}")));
            details.extend(difference.inputs.iter().map(|input| format!("\nwhen `{}` holds\n{input}", input.name)));
            details.push('\n');
        }
        details.extend(
            self.left_out.iter().map(|own| format!("left out: `{}` of {}: {}\n", own.column, own.output, own.reason)),
        );
        details.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        details
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}: {}", self.script, self.verdict, self.reason.lines().next().unwrap_or_default())?;
        self.details().lines().try_for_each(|line| writeln!(f, "{}{line}", if line.is_empty() { "" } else { "  " }))
    }
}

/// The closing line.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts: BTreeSet<_> = self.scripts.iter().map(|report| report.verdict).collect();
        let counts = crate::sql::list(verdicts, |verdict| format!("{} {verdict}", self.count(verdict)));
        writeln!(f, "{} to {}, floats within {:e}: {counts}", self.engines[0], self.engines[1], self.tolerance)
    }
}
