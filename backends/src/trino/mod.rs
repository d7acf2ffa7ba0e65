//! The Trino backend. Calls are written by the same table rows that read them.

mod aggregate;
mod collection;
mod fields;
mod generators;
mod json;
mod literal;
mod logic;
mod number;
mod relations;
mod statement;
mod subqueries;
mod text;
mod time;
mod values;

use dialects::trino;
use dialects::{Capabilities, Dialect};
use ir::{From, Generator, Name, Query, Relation, Result, Sample, Setting, TableDefinition, Type, View};

use crate::lower::{Lowering, Output, Rules};
use crate::rewrite::attempt;
use crate::rewrite::subqueries::Subquery;
use crate::sql::Sql;
use crate::target::Target;

static RULES: Rules = Rules {
    spellings: &trino::SPELLINGS,
    literal: values::literal,
    cast: values::cast,
    field: fields::lower,
    case: logic::case,
    subquery: |cx, subquery| cx.plain_subquery(subquery),
    aggregate: aggregate::lower,
    logic: logic::lower,
    number: number::lower,
    text: text::lower,
    time: time::lower,
    collection: collection::lower,
    json: json::lower,
    has_lambdas: true,
};

pub struct Trino;

impl Target for Trino {
    fn name(&self) -> &'static str {
        "trino"
    }

    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities {
        trino::capabilities::of(dialect)
    }

    fn trips_on_fields(&self, dialect: &Dialect, statement: &Sql<'_>) -> bool {
        dialect.since(trino::TRINO) && fields::has_fragile_regex(statement.pieces)
    }

    fn is_reserved(&self, name: Name<'_>) -> bool {
        trino::is_reserved(name)
    }

    fn type_name<'a>(&self, cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        values::type_name(cx, ty)
    }

    fn common_type<'a>(&self, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        values::common_type(a, b)
    }

    fn rules(&self) -> &'static Rules {
        &RULES
    }

    fn rewrite<'a>(&self, cx: &mut Lowering<'a>, query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
        attempt!(relations::sort_by_parts(cx, query)?);
        attempt!(generators::rewrite(cx, query)?);
        aggregate::rewrite(cx, query)
    }

    fn generator<'a>(
        &self,
        cx: &mut Lowering<'a>,
        relation: &'a Relation<'a>,
        generator: &'a Generator<'a>,
        first: bool,
    ) -> Result<Option<Sql<'a>>> {
        generators::generator(cx, relation, generator, first)
    }

    fn generator_call<'a>(&self, cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
        generators::generator_call(cx, generator)
    }

    fn range<'a>(&self, cx: &mut Lowering<'a>, bounds: [i64; 3]) -> Result<Sql<'a>> {
        relations::range(cx, bounds)
    }

    fn sample<'a>(&self, cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
        relations::sample(cx, sample)
    }

    fn plans<'a>(&self, cx: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool {
        subqueries::plans(cx, subquery)
    }

    fn plans_lateral<'a>(&self, cx: &mut Lowering<'a>, join: &ir::Join<'a>, query: &Query<'a>, left: From<'a>) -> bool {
        subqueries::plans_lateral(cx, join, query, left)
    }

    /// Session properties are not alike on Trino and Presto, and an unknown one fails.
    fn keeps(&self, _: &Dialect, _: &Setting<'_>) -> bool {
        false
    }

    fn groups_by(&self, dialect: &Dialect, key: &Sql<'_>) -> bool {
        dialect.since(trino::TRINO) || !fields::has_lambda(key.pieces)
    }

    /// Presto's timestamps take no precision.
    fn shares_type(&self, dialect: &Dialect, ty: Type<'_>) -> bool {
        dialect.since(trino::TRINO) || !ty.contains(&Type::is_timestamp)
    }

    fn set_time_zone<'a>(&self, cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>> {
        statement::set_time_zone(cx, zone)
    }

    fn create_view<'a>(&self, cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>> {
        statement::create_view(cx, view)
    }

    fn create_table<'a>(&self, cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>> {
        statement::create_table(cx, table)
    }
}
