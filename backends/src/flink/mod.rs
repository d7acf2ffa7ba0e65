//! The Flink backend. Plain functions are rows of [`dialects::flink::SPELLINGS`]; the hard cases are here.

mod aggregate;
mod collection;
mod json;
mod keys;
mod logic;
mod number;
mod statement;
mod subqueries;
mod tables;
mod text;
mod time;
mod types;

use dialects::Capabilities;
use dialects::flink::{self, SPELLINGS};
use ir::{
    ExprKind, ExprRef, Generator, Hint, Literal, Name, Op, Query, Relation, Result, Sample, Select, Statement, Type,
};

use crate::lower::Lowering;
use crate::sql::Sql;
use crate::target::Target;

pub struct Flink;

impl Target for Flink {
    fn capabilities(&self) -> &'static Capabilities {
        &flink::CAPABILITIES
    }

    fn is_reserved(&self, name: Name<'_>) -> bool {
        flink::is_reserved(name)
    }

    fn type_name<'a>(&self, cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        types::name(cx, ty)
    }

    fn common_type<'a>(&self, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        flink::types::common_type(a, b)
    }

    fn expr<'a>(&self, cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        match expr.kind {
            ExprKind::Literal(value) => literal(cx, value, expr),
            ExprKind::Template { text, quoted: true } => Ok(text::string(cx, text)),
            ExprKind::Template { text, .. } => Ok(Sql::exact(cx.arena, text)),
            ExprKind::Cast { .. } => cast(cx, expr),
            ExprKind::Field(name) => collection::field(cx, expr, name),
            ExprKind::Case { operand } => logic::case(cx, expr, operand),
            ExprKind::Subquery(..) => logic::subquery(cx, expr),
            ExprKind::Aggregate(_) if time::is_interval_aggregate(expr) => time::interval_value(cx, expr),
            ExprKind::Aggregate(aggregate) => aggregate::lower(cx, aggregate, expr),
            ExprKind::Call { op, .. } => match op {
                Op::Logic(op) => logic::lower(cx, op, expr),
                Op::Number(op) => number::lower(cx, op, expr),
                Op::Text(op) => text::lower(cx, op, expr),
                Op::Time(op) => time::lower(cx, op, expr),
                Op::Collection(op) => {
                    text::element_of_split(cx, expr)?.map_or_else(|| collection::lower(cx, op, expr), Ok)
                }
                Op::Json(op) => json::lower(cx, op, expr),
                Op::Aggregate(_) | Op::Own(_) => by_table(cx, op, expr),
            },
            ExprKind::Lambda(_) => Err(cx.refuse_at(expr.span, "a lambda", "Flink SQL has no lambdas")),
            ExprKind::Pattern(_) | ExprKind::Column(_) => Err(cx.refuse(expr, "it has no meaning on its own")),
        }
    }

    fn rewrite<'a>(&self, cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
        types::check_null_branches(cx, query)?;
        match subqueries::rewrite(cx, query)?.or_else(|| keys::rewrite(cx, query)) {
            None => aggregate::rewrite(cx, query),
            rewritten => Ok(rewritten),
        }
    }

    fn generator<'a>(
        &self,
        cx: &mut Lowering<'a>,
        relation: &'a Relation<'a>,
        generator: &'a Generator<'a>,
        first: bool,
    ) -> Result<Option<Sql<'a>>> {
        tables::generator(cx, relation, generator, first)
    }

    fn range<'a>(&self, cx: &mut Lowering<'a>, bounds: [i64; 3]) -> Result<Sql<'a>> {
        tables::range(cx, bounds)
    }

    fn sample<'a>(&self, _: &mut Lowering<'a>, _: &Sample<'a>) -> Result<Option<Sql<'a>>> {
        Ok(None)
    }

    fn hint_name<'a>(&self, hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
        tables::hint_name(hint, select)
    }

    fn statement<'a>(&self, cx: &mut Lowering<'a>, statement: &Statement<'a>) -> Result<Option<Sql<'a>>> {
        statement::lower(cx, statement)
    }
}

/// Writes a call by its row in Flink's table.
fn by_table<'a>(cx: &mut Lowering<'a>, op: impl Into<Op>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(&SPELLINGS, op.into(), call)
}

fn literal<'a>(cx: &mut Lowering<'a>, value: Literal<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
    match value {
        Literal::Null => null(cx, expr.ty),
        Literal::Boolean(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
        Literal::Integer(_) | Literal::Decimal(_) | Literal::Float(_) => number::literal(cx, value, expr.ty),
        Literal::String(text) => Ok(text::string(cx, text)),
        Literal::Binary(bytes) => Ok(cx.bytes(bytes)),
        Literal::Date(_) | Literal::Timestamp(_) | Literal::Interval(_) => time::literal(cx, value, expr),
    }
}

/// Flink takes a bare `NULL` only where something beside it gives it a type.
fn null<'a>(cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    cx.plain_cast(cx.keyword("NULL"), ty)
}

fn cast<'a>(cx: &mut Lowering<'a>, cast: ExprRef<'a>) -> Result<Sql<'a>> {
    let (from, to) = (cast.args[0].ty, cast.ty);
    let is_time = |ty: Type<'a>| ty.is_datetime() || ty.is_interval();
    if cast.is_null() {
        null(cx, to)
    } else if from == Type::Null {
        let value = cx.expr(cast.args[0])?;
        if cast.args[0].any(|node| node.is(ir::op::LogicOp::Fail)) { cx.plain_cast(value, to) } else { null(cx, to) }
    } else if from.is_nested() || to.is_nested() {
        collection::cast(cx, cast)
    } else if is_time(from) || is_time(to) {
        time::cast(cx, cast)
    } else {
        number::cast(cx, cast)
    }
}
