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
mod values;

use dialects::flink;
use dialects::{Capabilities, Dialect};
use ir::{ExprRef, Generator, Hint, Name, Op, Query, Relation, Result, Sample, Select, Statement, Type};

use crate::lower::{Lowering, Rules};
use crate::sql::Sql;
use crate::target::Target;
use values::null;

static RULES: Rules = Rules {
    spellings: &flink::SPELLINGS,
    literal: values::literal,
    cast: values::cast,
    field: collection::field,
    case: logic::case,
    subquery: logic::subquery,
    aggregate: aggregate::lower,
    logic: logic::lower,
    number: number::lower,
    text: text::lower,
    time: time::lower,
    collection: collection::lower,
    json: json::lower,
    has_lambdas: false,
};

pub struct Flink;

impl Target for Flink {
    fn capabilities(&self, _: &Dialect) -> &'static Capabilities {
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

    fn rules(&self) -> &'static Rules {
        &RULES
    }

    fn rewrite<'a>(&self, cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
        types::check_null_branches(cx, query)?;
        if let Some(rewritten) = tables::rewrite(cx, query)? {
            return Ok(Some(rewritten));
        }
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
    cx.by_table(op, call)
}
