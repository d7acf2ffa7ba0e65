//! Variance, correlation and their kin.

use ir::op::{Sampling, Statistic};
use ir::{Aggregate, CastError, ExprRef, Result, Type};

use crate::decompose::aggregate::{self as shared, Rows};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(
    cx: &mut Lowering<'a>,
    aggregate: &Aggregate<'a>,
    statistic: Statistic,
    call: ExprRef<'a>,
) -> Result<Sql<'a>> {
    let rows = Rows::of(aggregate);
    let name = match statistic {
        Statistic::Variance(_) | Statistic::Deviation(_) => {
            let head = cx.by_table(aggregate.op, call)?;
            return rows.around(cx, head);
        }
        Statistic::Skewness | Statistic::Kurtosis => return shape(cx, rows, statistic, call.args[0]),
        Statistic::Covariance(Sampling::Sample) => "covar_samp",
        Statistic::Covariance(Sampling::Population) => "covar_pop",
        // Trino's own are NULL where they would be NaN.
        _ if call.args.iter().any(|arg| !facts::of(cx, arg).is_finite()) => return shared::lower(cx, aggregate, call),
        Statistic::Correlation => "corr",
        Statistic::Slope => "regr_slope",
        Statistic::Intercept => "regr_intercept",
        _ => return shared::lower(cx, aggregate, call),
    };
    // One double keeps Trino from computing in floats.
    let is_double = |arg: ExprRef<'a>| arg.unwidened().ty == Type::Double;
    let (y, x) = (call.args[0], call.args[1]);
    let y = if is_double(x) {
        cx.expr(y.unwidened())
    } else if y.ty == Type::Unknown {
        cx.expr(y).and_then(|y| cx.plain_cast(y, Type::Double))
    } else {
        cx.expr(cx.arena.coerce(y, Type::Double, CastError::Lenient))
    }?;
    let x = cx.expr(x.unwidened())?;
    rows.around(cx, cx.function(name, &[y, x]))
}

/// Trino's skewness needs three values, and its kurtosis, which is corrected for the sample's size, four. With fewer,
/// the result is a constant.
fn shape<'a>(cx: &mut Lowering<'a>, rows: Rows<'a>, statistic: Statistic, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let value = cx.repeatable(value)?;
    let (spread, count) = (rows.call(cx, "var_pop", value)?, rows.call(cx, "count", value)?);
    if statistic == Statistic::Skewness {
        return sql!(cx, "CASE WHEN $0 <> 0 THEN coalesce($1, 0) END", spread, rows.call(cx, "skewness", value)?);
    }
    sql!(
        cx,
        "CASE WHEN $0 <> 0 THEN coalesce(($1 * ($2 - 2) * ($2 - 3) / ($2 - 1) - 6) / ($2 + 1), $2 / 2e0 - 3) END",
        spread,
        rows.call(cx, "kurtosis", value)?,
        count
    )
}
