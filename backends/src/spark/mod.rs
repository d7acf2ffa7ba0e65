//! The Spark backend. Calls are written by the same table rows that read them.

mod aggregate;
mod collection;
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

use dialects::spark;
use dialects::{Capabilities, Dialect};
use ir::{From, Generator, Hint, Name, Query, Relation, Result, Sample, Select, Setting, TableDefinition, Type, View};

use crate::lower::{Lowering, Output, Rules};
use crate::rewrite::attempt;
use crate::rewrite::grouping::Sets;
use crate::rewrite::subqueries::Subquery;
use crate::sql::Sql;
use crate::target::Target;

static RULES: Rules = Rules {
    spellings: &spark::SPELLINGS,
    literal: values::literal,
    cast: values::cast,
    field: collection::field,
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

pub struct Spark;

impl Target for Spark {
    fn name(&self) -> &'static str {
        "spark"
    }

    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities {
        spark::capabilities::of(dialect)
    }

    fn is_reserved(&self, name: Name<'_>) -> bool {
        spark::is_reserved(name)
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
        relations::check_keys(cx, query)?;
        attempt!(subqueries::three_valued(cx, query));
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

    fn hint_name<'a>(&self, dialect: &Dialect, hint: &Hint<'a>, _: &Select<'a>) -> Option<&'a str> {
        relations::hint_name(dialect, hint)
    }

    fn plans<'a>(&self, cx: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool {
        subqueries::plans(cx, subquery)
    }

    fn plans_lateral<'a>(&self, cx: &mut Lowering<'a>, _: &ir::Join<'a>, query: &Query<'a>, left: From<'a>) -> bool {
        subqueries::plans_lateral(cx, query, left)
    }

    /// Before 3.0, the rows of a repeated set are counted twice in one group.
    fn misplans_sets<'a>(&self, cx: &Lowering<'a>, _: &Select<'a>, sets: &Sets<'a>, _: bool) -> bool {
        !cx.since(spark::SPARK_3_0) && sets.has_repeats()
    }

    fn keeps(&self, dialect: &Dialect, setting: &Setting<'_>) -> bool {
        // Before 3.1, `SET TIME ZONE` sets nothing.
        setting.engine == self.name()
            && (setting.effect != ir::SettingEffect::TimeZone || dialect.since(spark::SPARK_3_1))
            && dialect.semantics().set(&mut dialect.clone(), setting.key, setting.value).is_ok()
    }

    fn shares_type(&self, dialect: &Dialect, ty: Type<'_>) -> bool {
        dialect.since(spark::SPARK_3_4) || !ty.contains(&|part| part == Type::TimestampNtz)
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
