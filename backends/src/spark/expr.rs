//! Expressions.

use dialects::Semantics;
use dialects::function::{Call, TypeReader, Writable};
use dialects::recipe::Precedence;
use dialects::spark::{Spark, pattern_text};
use ir::op::{AggregateOp, LogicOp};
use ir::{Aggregate, CastError, ExprIndex, ExprKind, ExprRef, Name, Op, Result, Type};

use super::literal;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match expr.kind {
        ExprKind::Literal(value) => literal::lower(cx, value, expr.ty),
        ExprKind::Pattern(pattern) => Ok(literal::string(cx, &pattern_text(pattern))),
        ExprKind::Template { text, quoted: true } => Ok(literal::string(cx, text)),
        ExprKind::Template { text, .. } => Ok(Sql::exact(cx.arena, text)),
        ExprKind::Call { op: Op::Logic(LogicOp::And | LogicOp::Or | LogicOp::Not), .. } => cx.connective(expr),
        ExprKind::Call { op: Op::Logic(LogicOp::IsNot(false)), .. } if expr.args[0].is_in_subquery() => {
            // Here Spark makes an unknown `IN` false, so only the opposite test can tell it from a false one.
            let test = expr.args[0];
            let opposite =
                if test.is(LogicOp::Not) { cx.expr(test.args[0])? } else { sql!(cx, "NOT $0", cx.expr(test)?)? };
            sql!(cx, "$0 IS NOT TRUE", opposite)
        }
        ExprKind::Call { op, spelling, .. } => call(cx, op, spelling, expr),
        ExprKind::Aggregate(&Aggregate { op: AggregateOp::GroupingId, .. }) if !follows_keys(cx, expr.args) => {
            grouping_bits(cx, expr.args)
        }
        ExprKind::Aggregate(aggregate) => aggregate_call(cx, aggregate, expr),
        ExprKind::Cast { implicit, on_error } => {
            let value = cx.expr(expr.args[0])?;
            if implicit && (expr.args[0].ty == Type::Unknown || expr.ty.has_unknown()) {
                Ok(value)
            } else if on_error == CastError::Null {
                cx.try_cast(value, expr.ty)
            } else if on_error == Spark.cast_error(&cx.dialect.settings) || !ir::cast_may_fail(expr.args[0].ty, expr.ty)
            {
                cx.plain_cast(value, expr.ty)
            } else {
                Err(cx.refuse(expr, "it treats bad values otherwise than this session's ANSI setting does"))
            }
        }
        ExprKind::Field(name) => {
            let base = cx.expr(expr.args[0])?;
            cx.member(base, name)
        }
        ExprKind::Case { operand } => {
            let parts = cx.exprs(expr.args)?;
            Ok(cx.case(operand, parts))
        }
        ExprKind::Subquery(..) => {
            let subjects = cx.exprs(expr.args)?;
            cx.subquery(expr, subjects)
        }
        ExprKind::Lambda(parameters) => {
            let names = if let [only] = parameters { cx.identifier(only.name)? } else { cx.column_list(parameters)? };
            let body = cx.expr(expr.args[0])?;
            Ok(cx
                .builder()
                .child(&names)
                .token(dialects::recipe::TokenKind::Operator, "->")
                .child(&body)
                .finish(Precedence::Or))
        }
        ExprKind::Column(_) => cx.expr(expr),
    }
}

/// Spark's `grouping_id` takes only the block's keys, in the order in which they first appear.
fn follows_keys<'a>(cx: &Lowering<'a>, args: &[ExprRef<'a>]) -> bool {
    let Some(block) = cx.block() else { return true };
    let mut index = ExprIndex::default();
    let keys: Vec<_> = block.keys().into_iter().filter(|key| index.insert(key)).collect();
    args.is_empty() || (keys.len() == args.len() && keys.iter().zip(args).all(|(key, arg)| key.same_as(arg)))
}

/// `grouping_id` of any keys in any order.
fn grouping_bits<'a>(cx: &mut Lowering<'a>, keys: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    let mut bits = Vec::new();
    for (key, place) in keys.iter().zip((0..keys.len() as i64).rev()) {
        bits.push(sql!(cx, "shiftleft(bigint(grouping($0)), $1)", cx.expr(key)?, cx.integer(place))?);
    }
    Ok(cx.chain("|", Precedence::BitOr, &bits))
}

fn aggregate_call<'a>(cx: &mut Lowering<'a>, aggregate: &Aggregate<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let sql = call(cx, aggregate.op.into(), aggregate.spelling, expr)?;
    let mut sql = cx.with_distinct_and_filter(sql, aggregate)?;
    if aggregate.ignore_nulls {
        sql = cx.builder().child(&sql).keywords(&["IGNORE", "NULLS"]).atom();
    }
    aggregate.over.map_or(Ok(sql), |window| cx.over(sql, window))
}

/// Finds a name and arguments that Spark reads back as this very call, with as few written casts as it can.
fn call<'a>(cx: &mut Lowering<'a>, op: Op, spelling: &'a str, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    let arena = cx.arena;
    let rows = Spark.functions().writing(op);
    let spelled =
        |entry: &'static Writable| Some((entry, entry.row.names().find(|name| name.eq_ignore_ascii_case(spelling))?));
    let every = rows.iter().flat_map(|entry| entry.row.names().map(move |name| (entry, name)));
    for (entry, name) in rows.iter().filter_map(spelled).chain(every) {
        let as_text = |arg: &ExprRef<'a>| {
            arg.pattern()
                .map_or(*arg, |pattern| arena.alloc(arena.string(arena.str(&pattern_text(pattern))).at(arg.span)))
        };
        let coerced = arena.collect(entry.row.written_arguments(arena, expr).iter().map(as_text));
        if !entry.row.takes(coerced.len()) {
            continue;
        }
        for args in [arena.collect(coerced.iter().map(|arg| arg.uncoerced())), coerced] {
            let mut read = Call::new(arena, (cx.dialect, &Spark), Name::new(name), args, expr.span);
            read.within_group = expr.aggregate().map_or(&[], |aggregate| aggregate.within_group);
            read.types = TypeReader::Known(expr.ty);
            if read.resolve().is_ok_and(|read| is_same_call(read, expr)) {
                return write(cx, entry, name, args);
            }
        }
    }
    Err(cx.refuse(expr, "no function of Spark's means this under the session's settings"))
}

fn is_same_call<'a>(read: ExprRef<'a>, wanted: ExprRef<'a>) -> bool {
    let (Some(a), Some(b)) = (read.aggregate(), wanted.aggregate()) else { return read.same_as(wanted) };
    (a.op, a.on_error, read.ty, read.args.len()) == (b.op, b.on_error, wanted.ty, wanted.args.len())
        && read.args.iter().zip(wanted.args).all(|(a, b)| a.same_as(b))
}

fn write<'a>(cx: &mut Lowering<'a>, entry: &Writable, name: &'static str, args: &[ExprRef<'a>]) -> Result<Sql<'a>> {
    let args = cx.exprs(args)?;
    match entry.recipe() {
        Some(recipe) => cx.fill(recipe, args, Type::Unknown),
        None if name == "||" => Ok(cx.chain("||", Precedence::Concat, args)),
        None if name == "count" && args.is_empty() => Ok(cx.function(name, &[Sql::exact(cx.arena, "*")])),
        None => Ok(cx.function(name, args)),
    }
}
