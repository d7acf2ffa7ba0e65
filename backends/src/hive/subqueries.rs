//! Subqueries in expressions.

use ir::{ExprRef, Result};

use crate::lower::Lowering;
use crate::sql::Sql;

pub fn subquery<'a>(cx: &mut Lowering<'a>, subquery: ExprRef<'a>) -> Result<Sql<'a>> {
    let subjects = cx.exprs(subquery.args)?;
    cx.subquery(subquery, subjects)
}
