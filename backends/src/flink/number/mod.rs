//! Numbers: constants, casts, comparisons and arithmetic.

mod arithmetic;
mod bits;
mod cast;
mod compare;
mod constant;
mod math;
mod radix;
mod remainder;
mod rounding;
mod zero;

use dialects::flink::FLINK_2;
use dialects::flink::types::arithmetic_type;
use ir::op::NumberOp::{self, *};
use ir::{ExprKind, ExprRef, Literal, Result, StatementKind, Type, View};

use super::types::unwidened;
use crate::decompose::number::{self as shared, facts, integer_range, operators, shown_as, spelling};
use crate::lower::Lowering;
use crate::sql::Sql;

pub use cast::cast;
pub use compare::{compare, test_for_null};
pub use constant::literal;
pub use facts::may_hide_overflow;

const FLOAT_FIRST: &str = "Flink takes a DOUBLE that follows a FLOAT as FLOAT";

pub fn lower<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if shared::is_always_null(op, call) {
        return super::null(cx, call.ty);
    }
    // The planner fails on a division by a constant NULL.
    if matches!(op, Divide | IntegerDivide | Remainder | PositiveRemainder) && divides_by_zero(cx, call) {
        return super::null(cx, call.ty);
    }
    if !matches!(op, Add | Subtract | Multiply) && operators::overflows_to_null(cx, op, call)? {
        return cx.expr(operators::in_wider_type(cx, op, call));
    }
    match op {
        Add | Subtract | Multiply | Divide => arithmetic::operator(cx, op, call),
        // The planner fails on a constant zero divisor.
        FloatDivide if !call.args[1].is_constant() => arithmetic::operator(cx, Divide, shared::unguarded(cx, call)),
        IntegerDivide | Remainder | PositiveRemainder => {
            let sql = remainder::lower(cx, op, call)?;
            shown_as(cx, sql, call.ty)
        }
        Negate | Abs => {
            let value = cx.expr_as_held(call.args[0])?;
            Ok(if op == Abs { sql!(cx, "ABS($0)", value) } else { sql!(cx, "-$0", value) }?.typed(value.ty))
        }
        Greatest | Least => compare::extreme(cx, op, call),
        GreatestOfAll | LeastOfAll => extreme_of_all(cx, op, call),
        Round(rounding) => rounding::round(cx, rounding, call),
        RoundToWhole => rounding::to_whole(cx, call),
        Bitwise(_) | BitNot | Shift(_) => bits::lower(cx, op, call),
        ConvertBase => radix::convert(cx, call),
        _ if shared::on_error(call) == ir::OnError::Null => shared::unless_invalid(cx, op, call),
        _ => math::lower(cx, op, call),
    }
}

fn extreme_of_all<'a>(cx: &mut Lowering<'a>, op: NumberOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if call.ty.is_nested() || call.ty == Type::Binary || call.ty.is_interval() {
        return Err(cx.refuse(call, format!("Flink's GREATEST and LEAST do not take {}", call.ty)));
    }
    // They fail on a NULL decimal that they have to widen.
    let (args, held) = if call.ty.is_decimal() {
        (cx.arena.try_collect(call.args.iter().map(|arg| super::types::exact(cx, arg)))?, call.ty)
    } else {
        super::types::unify(cx, call.args, call.ty)?
    };
    Ok(cx.function(if op == GreatestOfAll { "GREATEST" } else { "LEAST" }, args).typed(held))
}

fn divides_by_zero<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    let divisor = call.args[1];
    !call.raises() && call.ty != Type::Unknown && divisor.is_constant() && facts::of(cx, divisor).magnitude() == 0.0
}

/// Lowers a number for a reader that wants only its value: the result's `ty` may be narrower than the IR's.
fn value<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = value_as_held(cx, expr)?;
    narrowed(cx, sql, expr)
}

/// An integer that Flink holds in a wider type than the author's, cast to that.
fn narrowed<'a>(cx: &Lowering<'a>, sql: Sql<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let written = unwidened(expr);
    let is_wider = written.ty.is_integer() && sql.ty.integer_bits() > written.ty.integer_bits();
    if is_wider && written.integer().is_none() { cx.plain_cast(sql, written.ty) } else { Ok(sql) }
}

/// Like [`value`], for a reader to which it is all the same that Flink holds a rank or a date's field as `BIGINT`.
fn value_as_held<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let inner = match expr.kind {
        // Flink too converts an integer to FLOAT beside one. Beside a decimal, a constant has just its own digits.
        ExprKind::Cast { implicit: true, .. }
            if expr.via.is_none()
                && expr.args[0].integer().is_some()
                && (expr.ty == Type::Float || expr.ty.is_decimal() && facts::of(cx, expr.args[0]).fits(expr.ty)) =>
        {
            expr.args[0]
        }
        _ => unwidened(expr),
    };
    let sql = match inner.kind {
        _ if inner.via.is_some() => return cx.expr_as_held(inner),
        ExprKind::Literal(Literal::Integer(integer)) => cx.integer(integer),
        ExprKind::Call { op: ir::Op::Number(op @ (Remainder | PositiveRemainder)), .. }
            if inner.size < 100
                && (inner.ty.is_integer() || inner.ty == Type::Double)
                && !divides_by_zero(cx, inner)
                && may_fuse(cx, inner) =>
        {
            remainder::lower(cx, op, inner)?
        }
        _ => return cx.expr_as_held(inner),
    };
    Ok(cx.in_place_of(inner, sql))
}

/// Whether `expr` may be written otherwise here than on its own. Flink finds a key of `GROUP BY` or an item of
/// `SELECT DISTINCT` by its text.
fn may_fuse<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> bool {
    let is_key = |block: &ir::Select<'a>| {
        block.keys().iter().any(|key| key.same_as(expr))
            || block.distinct && block.projections().any(|item| item.value.same_as(expr))
    };
    expr.via.is_none() && !expr.args.iter().any(|arg| arg.is_null()) && !cx.block().is_some_and(is_key)
}

/// Visits every expression of the statement as the author wrote it.
fn walk_statement<'a>(cx: &Lowering<'a>, visit: &mut dyn FnMut(ExprRef<'a>)) {
    fn walk<'a>(query: &ir::Query<'a>, visit: &mut dyn FnMut(ExprRef<'a>)) {
        query.for_each_expr(&mut |value| {
            value.walk(&mut |node| {
                visit(node);
                if let ExprKind::Subquery(_, query) = node.kind {
                    walk(query, visit);
                }
                true
            })
        });
    }
    if let Some(StatementKind::Query(query) | StatementKind::CreateView(&View { query, .. })) = cx.statement {
        walk(query, visit);
    }
}

/// Whether Flink can be trusted to type a value as nullable. Where it does not, a decimal overflow fails the job
/// instead of giving NULL.
fn is_typed_nullable(expr: ExprRef<'_>) -> bool {
    let is_nullable = |arg: &ExprRef<'_>| ir::deeper(|| is_typed_nullable(arg));
    expr.nullable
        && match expr.kind {
            ExprKind::Cast { .. } if expr.args[0].ty == Type::String => true,
            ExprKind::Cast { .. } | ExprKind::Aggregate(_) => expr.args.iter().any(is_nullable),
            ExprKind::Call { op: ir::Op::Number(_), .. } => expr.size < 1000 && expr.args.iter().any(is_nullable),
            _ => true,
        }
}

/// One of Flink's operators, with the type that Flink gives it.
fn apply<'a>(cx: &Lowering<'a>, op: NumberOp, a: Sql<'a>, b: Sql<'a>) -> Result<Sql<'a>> {
    let sql = match op {
        Add => sql!(cx, "$0 + $1", a, b),
        Subtract => sql!(cx, "$0 - $1", a, b),
        Multiply => sql!(cx, "$0 * $1", a, b),
        Divide => sql!(cx, "$0 / $1", a, b),
        // In 1.20, `%` of decimals is validated as one type and computed as another.
        _ if !cx.since(FLINK_2) && (a.ty.is_decimal() || b.ty.is_decimal()) => sql!(cx, "MOD($0, $1)", a, b),
        _ => sql!(cx, "$0 % $1", a, b),
    };
    Ok(sql?.typed(arithmetic_type(op, a.ty, b.ty)))
}
