//! Logic, comparison and the handling of NULL.

use dialects::recipe::Precedence;
use dialects::trino::TRINO;
use ir::op::Comparison::{self, *};
use ir::op::LogicOp::{self, *};
use ir::{ExprRef, Result, Type};

use crate::decompose::logic::operators::{self, compared, nans, standard};
use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let special = match call.args[0].ty {
        _ if let CompareUnordered(comparison) = op => {
            let args = compared(cx, call.args)?;
            Some(cx.comparison(Compare(comparison), args)?)
        }
        _ if !op.compares() => None,
        ty if ty.is_nested() => super::collection::compare(cx, op, call)?,
        ty if ty.is_temporal() => super::time::compare(cx, op, call)?,
        ty if ty.is_float() => floats(cx, op, call)?,
        _ => None,
    };
    match special {
        Some(sql) => Ok(sql),
        None => standard(cx, op, call)?.map_or_else(|| cx.by_table(op, call), Ok),
    }
}

/// A comparison that may meet NaN, which has no order here and is unequal to itself.
fn floats<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let (arena, args) = (cx.arena, call.args);
    let beside = |cx: &Lowering<'a>, other: ExprRef<'a>| nans(cx, &[args[0], other]);
    match op {
        Compare(comparison) => with_nan(cx, comparison, args),
        NullIf if beside(cx, args[1]) == [true; 2] => cx.decomposed(call),
        Between if beside(cx, args[2])[1] || beside(cx, args[2])[0] && args[1..].iter().any(|bound| bound.nullable) => {
            cx.decomposed(call)
        }
        In if args[1..].iter().any(|candidate| beside(cx, candidate) == [true; 2])
            // Presto looks -0.0 up by its bits.
            || !cx.since(TRINO) && facts::of(cx, args[0]).may_be_negative_zero =>
        {
            let tests =
                args[1..].iter().map(|candidate| arena.call(Compare(Equal), &[args[0], candidate], Type::Boolean));
            let tests = cx.exprs(arena.collect(tests))?;
            Ok(Some(cx.chain("OR", Precedence::Or, tests)))
        }
        _ => Ok(None),
    }
}

fn with_nan<'a>(cx: &mut Lowering<'a>, comparison: Comparison, args: &[ExprRef<'a>]) -> Result<Option<Sql<'a>>> {
    let opposite = match (nans(cx, args), comparison) {
        ([true, true], _) => None,
        ([true, false], Greater) => Some(LessOrEqual),
        ([true, false], GreaterOrEqual) => Some(Less),
        ([false, true], Less) => Some(GreaterOrEqual),
        ([false, true], LessOrEqual) => Some(Greater),
        _ => return Ok(None),
    };
    let args = compared(cx, args)?;
    let Some(opposite) = opposite else {
        let flags = [sql!(cx, "IS_NAN($0)", args[0])?, sql!(cx, "IS_NAN($0)", args[1])?];
        let (as_flags, as_numbers) =
            (cx.comparison(Compare(comparison), &flags)?, cx.comparison(Compare(comparison), args)?);
        cx.repeated(as_numbers)?;
        return sql!(cx, "IF($0 OR $1, $2, $3)", flags[0], flags[1], as_flags, as_numbers).map(Some);
    };
    sql!(cx, "NOT ($0)", cx.comparison(Compare(opposite), args)?).map(Some)
}

pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool) -> Result<Sql<'a>> {
    let subject = case.args[0];
    let is_special =
        has_operand && (subject.ty.is_nested() || subject.ty.is_float() && facts::of(cx, subject).may_be_nan);
    operators::case(cx, case, has_operand, !is_special)
}
