//! Aggregates and window functions. Aggregates skip NULLs and give NULL for no rows, unless described otherwise.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AggregateOp {
    /// The rows in which no argument is NULL; with no argument, all rows. Never NULL.
    Count,
    /// `(condition)`: the rows in which it is true. Never NULL.
    CountIf,
    /// `(value, [relative error])`: an estimate of the number of distinct values. Never NULL.
    CountEstimate,
    /// Of values of the result's type, or of narrower decimals.
    Sum,
    /// Of doubles, floats, intervals or decimals; a decimal result is rounded half up to its type. Of integers it is
    /// an integer, without the fraction.
    Average,
    Min,
    Max,
    /// Of floats: like `Max`, with NaN as the least value.
    MaxNumber,
    /// `(value, key)`: the value, NULL or not, of any row with the least key.
    MinBy,
    /// Like `MinBy`, with the greatest key.
    MaxBy,
    /// Like `MaxBy` for a floating-point key, with NaN as the least.
    MaxByNumber,
    /// Whether every condition is true.
    Every,
    /// Whether some condition is true.
    Any,
    BitAnd,
    BitOr,
    BitXor,
    /// The value of the first row. It may be NULL, unless the call ignores NULLs.
    First,
    /// Like `First`, of the last row.
    Last,
    /// Any of the most frequent values, or the first of them in the order of `WITHIN GROUP`.
    Mode,
    /// The values as an array, in the window's order if there is one. Never NULL.
    List,
    /// Like `List`, with the NULLs, in the order of `WITHIN GROUP` if there is one. If the call ignores NULLs,
    /// it leaves them out.
    ListWithNulls,
    /// Like `ListWithNulls`, but NULL in place of an empty array.
    ListOrNull,
    /// The distinct values as an array, in any order. Never NULL.
    Set,
    /// `(text, [separator])`: the texts joined, in the order of `WITHIN GROUP` if there is one.
    Join,
    /// `(key, value)`: a map of the rows that have a key. Of equal keys, the first in the order of `WITHIN GROUP` wins.
    Map,
    /// `(key, value)`: a map from each key to the array of its values, NULLs too.
    MultiMap,
    /// A map from each value to the number of its rows.
    Frequencies,
    /// `(map)`: the entries of all the maps. Of equal keys, any wins.
    MapUnion,
    /// Of doubles.
    Statistic(Statistic),
    /// Like `Statistic`, with another result for a single row. For skewness and kurtosis, that is also the result
    /// for equal values.
    StatisticOr(Statistic, Undefined),
    /// `(value, fraction, [weight])`: the double at that fraction of the sorted values, interpolated between two
    /// neighbours. An array of fractions gives an array.
    Percentile,
    /// `Percentile` at one half.
    Median,
    /// `(fraction)`: `Percentile` of the `WITHIN GROUP` key, in its direction.
    ContinuousPercentile,
    /// `(fraction)`: the first value of the `WITHIN GROUP` key at or past that fraction of the rows, as the result's type.
    DiscretePercentile,
    /// `(value, fraction, [accuracy])`: one of the values that is near `DiscretePercentile`. An array of fractions
    /// gives an array.
    PercentileEstimate,
    /// `(value, fraction, [accuracy])`: like `PercentileEstimate`, but it may lie between two values.
    RoughPercentile,
    /// `(key)`: 1 if the row's grouping set lacks the key, else 0.
    Grouping,
    /// `(keys...)`: the `Grouping` bits of the keys, the first being the highest.
    GroupingId,
    RowNumber,
    Rank,
    DenseRank,
    PercentRank,
    CumeDist,
    /// `(buckets)`.
    Ntile,
    /// `(value, [offset], [default])`: the value that many rows back, 1 by default, or `default` if there is no such
    /// row. If the call ignores NULLs, only rows with a value count.
    Lag,
    /// Like `Lag`, ahead.
    Lead,
    /// `(value, position)`: like `First`, of the frame's row at that position from 1.
    Nth,
    /// An aggregate that one engine has and the IR gives no meaning to. See [`Op::Own`](super::Op::Own).
    Own(&'static str),
}

/// Those of two arguments take `(y, x)`, and skip a row in which either is NULL. A zero divisor gives NULL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Statistic {
    Variance(Sampling),
    Deviation(Sampling),
    Skewness,
    /// The excess over a normal distribution's.
    Kurtosis,
    Covariance(Sampling),
    Correlation,
    /// Of the least-squares line.
    Slope,
    /// Of the least-squares line.
    Intercept,
    /// The square of `Correlation`, but NULL if `x` is constant, and otherwise 1 if `y` is.
    RSquared,
    /// The sum of the squared distances of `x` from its mean.
    SquaresOfX,
    /// Like `SquaresOfX`.
    SquaresOfY,
    /// The sum of the products of the distances of `x` and `y` from their means.
    Products,
    /// The `Average` of `x`, which may be a decimal.
    MeanOfX,
    /// Like `MeanOfX`.
    MeanOfY,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// Divides by the number of rows.
    Population,
    /// Divides by one less.
    Sample,
}

/// What stands for a statistic that has too few values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Undefined {
    Zero,
    Nan,
}

impl Statistic {
    /// Whether a single row has none.
    pub fn needs_two_rows(self) -> bool {
        use {Sampling::Sample, Statistic::*};
        matches!(self, Variance(Sample) | Deviation(Sample) | Covariance(Sample) | Correlation | Skewness | Kurtosis)
    }
}

impl AggregateOp {
    /// Whether it has a meaning only with `OVER`.
    pub fn needs_window(self) -> bool {
        self.ranks() || matches!(self, AggregateOp::Lag | AggregateOp::Lead | AggregateOp::Nth)
    }

    /// Whether it depends only on the row's place in its partition.
    pub fn ranks(self) -> bool {
        use AggregateOp::*;
        matches!(self, RowNumber | Rank | DenseRank | PercentRank | CumeDist | Ntile)
    }
}
