//! -0.0, which the source takes for zero. So do Flink's plain comparisons of floats, but not those that look a value up
//! by its bits or compare it with a decimal.

use ir::op::{Comparison, LogicOp};
use ir::{ExprKind, ExprRef, Op, Result};

use super::{constant, facts, may_fuse, walk_statement};
use crate::lower::Lowering;
use crate::sql::Sql;

/// The lowered `value`, with zero for -0.0. The planner would drop the `+ 0` that does the same.
pub fn unsigned<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    if facts::of(cx, value).may_be_negative_zero { Ok(sql!(cx, "0 - (0 - $0)", sql)?.typed(sql.ty)) } else { Ok(sql) }
}

/// Guards the lowered operands of a comparison of floats that could tell -0.0 from zero.
pub fn guard<'a>(cx: &Lowering<'a>, op: LogicOp, call: ExprRef<'a>, args: &mut [Sql<'a>]) -> Result<()> {
    use Comparison::*;
    let subjects = if matches!(op, LogicOp::In | LogicOp::Between) { 1 } else { 2 };
    for (position, &subject) in call.args.iter().enumerate().take(subjects) {
        // Whether the result changes if the subject is a little below the other operand.
        let tells_below = |other: usize| match op {
            LogicOp::Compare(Less | GreaterOrEqual) => position == 0,
            LogicOp::Compare(Greater | LessOrEqual) => position == 1,
            LogicOp::Between => other == 1,
            _ => true,
        };
        if !args[position].ty.is_float() || subject.is_constant() {
            continue;
        }
        let mut others = (0..args.len()).filter(|&other| other != position && tells_below(other));
        let Some(other) = others.find(|&other| !call.args[other].is_null() && may_be_zero(cx, call.args[other])) else {
            continue;
        };
        if !facts::of(cx, subject).may_be_negative_zero {
            continue;
        }
        let is_constant = call.args[other].is_constant();
        let may_merge = || is_constant && is_mergeable(cx, subject);
        let is_exposed = match op {
            LogicOp::Compare(Equal | NotEqual) => may_merge(),
            LogicOp::Compare(_) => args[other].ty.is_decimal() || may_merge(),
            LogicOp::Between => args[1..].iter().any(|bound| bound.ty.is_decimal()) || may_merge(),
            _ => true,
        };
        if is_exposed {
            let sql = args[position];
            args[position] = match op {
                LogicOp::Compare(_) if constant::is_zero(call.args[other]) => sql!(cx, "SIGN($0)", sql)?.typed(sql.ty),
                _ => unsigned(cx, subject, sql)?,
            };
        }
    }
    Ok(())
}

fn may_be_zero<'a>(cx: &Lowering<'a>, value: ExprRef<'a>) -> bool {
    !facts::of(cx, value.uncoerced()).is_nonzero()
}

/// Whether the planner may merge a test of `subject` with another into one search. It does so for what it sees as
/// a column, also across query blocks, where the value can have another name.
fn is_mergeable<'a>(cx: &Lowering<'a>, subject: ExprRef<'a>) -> bool {
    let subject = subject.uncoerced();
    if matches!(subject.op(), Some(Op::Number(_))) && may_fuse(cx, subject) {
        return false;
    }
    let (mut all, mut unrelated) = (0, 0);
    walk_statement(cx, &mut |node| all += tested_float(node).map_or(0, |(_, tests)| tests));
    if let Some(block) = cx.block() {
        for value in block.projections().map(|item| item.value).chain(block.filter).chain(block.having) {
            value.walk(&mut |node| {
                unrelated += tested_float(node).filter(|(other, _)| !other.same_as(subject)).map_or(0, |(_, n)| n);
                true
            });
        }
    }
    all > unrelated + 1
}

/// The float that a node tests against constants, and in how many tests.
fn tested_float(node: ExprRef<'_>) -> Option<(ExprRef<'_>, usize)> {
    use LogicOp::*;
    let mut variables = node.args.iter().filter(|arg| !arg.is_constant());
    let subject = variables.next().filter(|subject| subject.ty.is_float())?.uncoerced();
    match node.kind {
        ExprKind::Case { operand: true } => Some((subject, (node.args.len() - 1) / 2)),
        ExprKind::Call {
            op: Op::Logic(Compare(_) | CompareUnordered(_) | Between | In | IsNull | IsNotNull | Distinct | NotDistinct),
            ..
        } => variables.next().is_none().then_some((subject, 1)),
        _ => None,
    }
}
