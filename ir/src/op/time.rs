//! Dates, timestamps and intervals.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeOp {
    CurrentDate,
}
