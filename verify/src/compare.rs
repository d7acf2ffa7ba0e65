//! Compares two results.

use std::cmp::Ordering;

use crate::script::Open;
use crate::table::{Row, Rows};
use crate::types::DataType;
use crate::value::Value;

/// The least tolerance for a `FLOAT`, which has seven digits.
const FLOAT_TOLERANCE: f64 = 1e-6;
/// Rows that sorting does not pair are tried against each other, if that takes no more steps than this.
const MOST_PAIRS: usize = 4_000_000;

/// What counts when two results are compared.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Two floats are equal if they differ by this share of their size, or near zero by a thousandth of it.
    pub tolerance: f64,
    pub ordered: bool,
    /// What does not count of each column. Those past the end count in full.
    pub(crate) open: Vec<Open>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// The rows that only the source has, and those that only the target has.
    Rows(Vec<Row>, Vec<Row>),
    /// The same rows, whose order first differs at this one.
    Order(usize),
}

/// All of a query's rows before its `LIMIT`, in order, with the columns that it is sorted by.
pub(crate) struct Sorted {
    pub rows: Rows,
    pub keys: Vec<usize>,
    pub offset: usize,
}

impl Rules {
    pub fn new(tolerance: f64, ordered: bool) -> Rules {
        Rules { tolerance, ordered, open: Vec::new() }
    }

    pub(crate) fn widen(&mut self, column: usize, open: Open) {
        self.open.resize(self.open.len().max(column + 1), Open::No);
        self.open[column] = self.open[column].max(open);
    }

    /// How two results of the same width differ in their rows.
    pub fn compare(&self, source: &Rows, target: &Rows) -> Option<Mismatch> {
        let matcher = Matcher::new(self, &source.columns);
        let (own, other) = (matcher.counted(&source.rows), matcher.counted(&target.rows));
        let (missing, extra) = matcher.unmatched(&own, &other);
        if !(missing.is_empty() && extra.is_empty()) {
            let picked =
                |rows: &Rows, positions: Vec<usize>| positions.iter().map(|&at| rows.rows[at].clone()).collect();
            return Some(Mismatch::Rows(picked(source, missing), picked(target, extra)));
        }
        own.iter().zip(&other).position(|(a, b)| self.ordered && !matcher.equal(a, b)).map(Mismatch::Order)
    }

    /// Whether the target's rows are those of the source for some order of the rows that tie.
    pub(crate) fn allows(&self, source: &Rows, sorted: &Sorted, target: &Rows) -> bool {
        let matcher = Matcher::new(self, &source.columns);
        let (all, other) = (matcher.counted(&sorted.rows.rows), matcher.counted(&target.rows));
        let tolerance = |key: usize| self.tolerance_of(&sorted.rows.columns[key].1);
        let ties = |a: &Row, b: &Row| sorted.keys.iter().all(|&key| close(&a[key], &b[key], tolerance(key)));
        let mut end = 0;
        let has_its_rows = |group: &[Row]| {
            let start = end;
            end += group.len();
            let place = |at: usize| at.saturating_sub(sorted.offset).min(other.len());
            let taken = &other[place(start)..place(end)];
            taken.is_empty() || matcher.unmatched(&all[start..end], taken).1.is_empty()
        };
        source.rows.len() == other.len()
            && (other.is_empty() || sorted.offset + other.len() <= all.len())
            && sorted.rows.rows.chunk_by(ties).all(has_its_rows)
    }

    pub(crate) fn tolerance_of(&self, ty: &DataType) -> f64 {
        let is_single = ty.find(&|ty| *ty == DataType::Float).is_some();
        if is_single { self.tolerance.max(FLOAT_TOLERANCE) } else { self.tolerance }
    }
}

struct Matcher<'m> {
    rules: &'m Rules,
    tolerances: Vec<f64>,
}

impl<'m> Matcher<'m> {
    fn new(rules: &'m Rules, columns: &[(String, DataType)]) -> Matcher<'m> {
        Matcher { rules, tolerances: columns.iter().map(|(_, ty)| rules.tolerance_of(ty)).collect() }
    }

    /// The rows with only what counts of them.
    fn counted(&self, rows: &[Row]) -> Vec<Row> {
        let counted = |(at, value): (usize, &Value)| match self.rules.open.get(at) {
            Some(Open::Value(_)) => Value::Null,
            Some(Open::Order) => {
                let mut value = value.clone();
                value.change(&|part| {
                    if let Value::Array(items) = part {
                        items.sort_by(order);
                    }
                });
                value
            }
            _ => value.clone(),
        };
        rows.iter().map(|row| row.iter().take(self.tolerances.len()).enumerate().map(counted).collect()).collect()
    }

    fn equal(&self, a: &Row, b: &Row) -> bool {
        a.iter().zip(b).zip(&self.tolerances).all(|((a, b), &tolerance)| close(a, b, tolerance))
    }

    /// The positions of the rows of each that have no equal among the other's.
    fn unmatched(&self, own: &[Row], other: &[Row]) -> (Vec<usize>, Vec<usize>) {
        let by_rows = |a: &Row, b: &Row| first_difference(a.iter(), b.iter(), exactly).then_with(|| a.cmp(b));
        let sorted = |rows: &[Row]| {
            let mut positions: Vec<_> = (0..rows.len()).collect();
            positions.sort_by(|&a, &b| by_rows(&rows[a], &rows[b]));
            positions.into_iter().peekable()
        };
        let (mut left, mut right, mut missing, mut extra) = (sorted(own), sorted(other), Vec::new(), Vec::new());
        while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
            match by_rows(&own[a], &other[b]) {
                _ if self.equal(&own[a], &other[b]) => _ = (left.next(), right.next()),
                Ordering::Less => missing.extend(left.next()),
                _ => extra.extend(right.next()),
            }
        }
        missing.extend(left);
        extra.extend(right);
        // Floats that are nearly equal can sort either way, and so can numbers of two types.
        if missing.len().saturating_mul(extra.len()) <= MOST_PAIRS {
            missing.retain(|&a| {
                extra.iter().position(|&b| self.equal(&own[a], &other[b])).map(|at| extra.remove(at)).is_none()
            });
        }
        (missing, extra)
    }
}

fn first_difference<'v>(
    a: impl Iterator<Item = &'v Value>,
    b: impl Iterator<Item = &'v Value>,
    order: fn(&Value, &Value) -> Ordering,
) -> Ordering {
    a.zip(b).map(|(a, b)| order(a, b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// An order in which all floats are equal.
fn exactly(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Float(_), Value::Float(_)) => Ordering::Equal,
        (Value::Array(_), Value::Array(_)) | (Value::Map(_), Value::Map(_)) | (Value::Struct(_), Value::Struct(_)) => {
            a.parts().count().cmp(&b.parts().count()).then_with(|| first_difference(a.parts(), b.parts(), exactly))
        }
        _ => a.cmp(b),
    }
}

/// An order in which floats come into it last.
fn order(a: &Value, b: &Value) -> Ordering {
    exactly(a, b).then_with(|| a.cmp(b))
}

pub(crate) fn close(a: &Value, b: &Value, tolerance: f64) -> bool {
    let near = |a: f64, b: f64| (a - b).is_finite() && (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1e-3);
    match (a, b) {
        _ if a == b => true,
        (Value::Float(a), Value::Float(b)) => near(a.0, b.0),
        // That their types differ is told apart from this.
        (Value::Float(a), Value::Exact(b)) | (Value::Exact(b), Value::Float(a)) => near(a.0, b.to_f64()),
        (Value::Array(_), Value::Array(_)) | (Value::Map(_), Value::Map(_)) | (Value::Struct(_), Value::Struct(_)) => {
            a.parts().count() == b.parts().count() && a.parts().zip(b.parts()).all(|(a, b)| close(a, b, tolerance))
        }
        _ => false,
    }
}

/// How the columns differ in number, in the names that the author gave, or in their types.
pub fn column_faults(
    source: &[(String, DataType)],
    target: &[(String, DataType)],
    is_named: impl Fn(usize) -> bool,
) -> Vec<String> {
    if source.len() != target.len() {
        return vec![format!("the source has {} columns, and the target {}", source.len(), target.len())];
    }
    let mut faults = Vec::new();
    for (at, ((name, ty), (other_name, other_ty))) in source.iter().zip(target).enumerate() {
        let is_same = |other: &str| ir::Name::new(name) == ir::Name::new(other);
        // Flink and Hive number a name that comes twice.
        if !is_same(other_name) && is_named(at) && !source[..at].iter().any(|(earlier, _)| is_same(earlier)) {
            faults.push(format!("column {} is `{name}` on the source, and `{other_name}` on the target", at + 1));
        }
        if !ty.agrees_with(other_ty) {
            faults.push(format!("`{name}` is {ty} on the source, and {other_ty} on the target"));
        }
    }
    faults
}
