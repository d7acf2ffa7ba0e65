//! Aggregates and window functions. Aggregates skip NULLs and give NULL for no rows, unless described otherwise.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AggregateOp {
    /// The rows in which no argument is NULL; with no argument, all rows. Never NULL.
    Count,
    Sum,
    Min,
    Max,
    /// `(key)`: 1 if the row's grouping set lacks the key, else 0.
    Grouping,
    /// `(keys...)`: the `Grouping` bits of the keys, the first being the highest.
    GroupingId,
    RowNumber,
}

impl AggregateOp {
    /// Whether it has a meaning only with `OVER`.
    pub fn needs_window(self) -> bool {
        matches!(self, AggregateOp::RowNumber)
    }
}
