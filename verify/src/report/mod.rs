//! What a verification found.

mod junit;
mod text;

use serde::Serialize;
use sqlx_translate::Diagnostic;

use crate::compare::Mismatch;
use crate::script::Open;
use crate::table::{Row, Rows};

/// The most rows that are shown of a table, or of each side of a difference.
const SHOWN_ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Same,
    /// In rows, order, names or types, or because only the target fails.
    Different,
    /// The script has no translation.
    Refused,
    /// The user's data denies what `--assume` states.
    FalseAssumption,
    /// Nothing differed, and nothing was shown either.
    Inconclusive,
    /// The script only defines things.
    Skipped,
    /// An engine died or hung.
    Error,
}

/// What one script came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub script: String,
    pub verdict: Verdict,
    pub reason: String,
    /// How many rows were found the same, in all rounds.
    pub rows: u64,
    pub difference: Option<Difference>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
    /// The translator's.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Its first column says which side a row is from.
    pub rows: Option<Grid>,
    /// The rows that cause it. The other tables are empty.
    pub inputs: Vec<Grid>,
}

/// Rows to show, with their values as in SQL.
#[derive(Clone, Debug, Serialize)]
pub struct Grid {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many more rows there are.
    pub more: usize,
}

/// A column that is not compared in full.
#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    pub output: String,
    pub column: String,
    pub reason: String,
}

/// The reports of a whole run.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// What the source and the target ran on.
    pub engines: [String; 2],
    pub seed: u64,
    pub tolerance: f64,
    pub scripts: Vec<Report>,
}

impl Report {
    /// A report that has shown nothing yet.
    pub fn new(script: &str) -> Report {
        Report {
            script: script.to_owned(),
            verdict: Verdict::Inconclusive,
            reason: String::new(),
            rows: 0,
            difference: None,
            left_out: Vec::new(),
            notes: Vec::new(),
            diagnostics: Vec::new(),
            seconds: 0.0,
        }
    }

    pub fn conclude(&mut self, verdict: Verdict, reason: impl Into<String>) {
        (self.verdict, self.reason) = (verdict, reason.into());
    }

    pub(crate) fn pass(&mut self) {
        self.conclude(Verdict::Same, format!("{} row{} compared", self.rows, if self.rows == 1 { "" } else { "s" }));
    }
}

impl LeftOut {
    pub(crate) fn new(output: String, column: &str, open: Open) -> Option<LeftOut> {
        let reason = match open {
            Open::No => return None,
            Open::Order => "the order of its elements is open, and only they are compared".to_owned(),
            Open::Value(reason) => format!("it {reason}"),
        };
        Some(LeftOut { output, column: column.to_owned(), reason })
    }
}

impl Grid {
    pub(crate) fn of_table(name: String, table: &Rows, columns: &[usize]) -> Grid {
        let cells = |row: &Row| columns.iter().map(|&at| row[at].to_string()).collect();
        Grid {
            name,
            columns: columns.iter().map(|&at| table.columns[at].0.clone()).collect(),
            rows: table.rows.iter().take(SHOWN_ROWS).map(cells).collect(),
            more: table.rows.len().saturating_sub(SHOWN_ROWS),
        }
    }

    /// The rows that only one side has, or those of both from where their order differs.
    pub fn of_mismatch(mismatch: &Mismatch, [source, target]: &[Rows; 2]) -> Grid {
        let sides = match mismatch {
            Mismatch::Rows(missing, extra) => [&missing[..], &extra[..]],
            Mismatch::Order(first) => [&source.rows[*first..], &target.rows[*first..]],
        };
        let mut grid = Grid { name: "rows".into(), columns: vec!["side".into()], rows: Vec::new(), more: 0 };
        grid.columns.extend(source.columns.iter().map(|(name, _)| name.clone()));
        for (side, rows) in crate::verifier::SIDES.into_iter().zip(sides) {
            for (at, row) in rows.iter().take(SHOWN_ROWS).enumerate() {
                let label = if let Mismatch::Order(first) = mismatch {
                    format!("{side} {}", first + at + 1)
                } else {
                    side.into()
                };
                grid.rows.push([label].into_iter().chain(row.iter().map(ToString::to_string)).collect());
            }
            grid.more += rows.len().saturating_sub(SHOWN_ROWS);
        }
        grid
    }
}

impl Summary {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.scripts.iter().filter(|report| report.verdict == verdict).count()
    }

    /// Whether some script is the same, and all others have nothing to compare.
    pub fn passes(&self) -> bool {
        self.count(Verdict::Same) > 0 && self.count(Verdict::Same) + self.count(Verdict::Skipped) == self.scripts.len()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("reports have only text for keys") + "\n"
    }
}

pub(crate) fn shortened(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
