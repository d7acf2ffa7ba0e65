//! The Hive backend. Calls are written by the same table rows that read them.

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

use dialects::hive;
use dialects::{Capabilities, Dialect};
use ir::{Generator, Hint, Name, Query, Relation, Result, Select, Setting, TableDefinition, Type, View};

use crate::lower::{Lowering, Output, Rules};
use crate::rewrite::attempt;
use crate::rewrite::grouping::Sets;
use crate::rewrite::subqueries::Subquery;
use crate::sql::Sql;
use crate::target::{OptimizerSwitch, Target};

static RULES: Rules = Rules {
    spellings: &hive::SPELLINGS,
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
    has_lambdas: false,
};

/// Turns the optimizer off for the statement, if it has what that of Hive 3.1 or 4 gets wrong.
fn avoid_optimizer(cx: &mut Lowering<'_>, is_misplanned: bool) {
    cx.misplanned += u32::from(is_misplanned && cx.since(hive::HIVE_3));
}

pub struct Hive;

impl Target for Hive {
    fn name(&self) -> &'static str {
        "hive"
    }

    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities {
        hive::capabilities::of(dialect)
    }

    fn unoptimized(&self, dialect: &Dialect) -> Option<&'static Capabilities> {
        use hive::capabilities::{UNOPTIMIZED, UNOPTIMIZED_4};
        dialect.since(hive::HIVE_3).then(|| if dialect.since(hive::HIVE_4) { &UNOPTIMIZED_4 } else { &UNOPTIMIZED })
    }

    fn optimizer_switch(&self) -> Option<&'static OptimizerSwitch> {
        static SWITCH: OptimizerSwitch =
            OptimizerSwitch { key: "hive.cbo.enable", capabilities: &hive::capabilities::UNOPTIMIZED };
        Some(&SWITCH)
    }

    fn is_reserved(&self, name: Name<'_>) -> bool {
        hive::is_reserved(name)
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
        avoid_optimizer(cx, relations::is_misplanned(query));
        attempt!(relations::separate_joins(cx, query));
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

    fn hint_name<'a>(&self, _: &Dialect, hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
        relations::hint_name(hint, select)
    }

    fn plans<'a>(&self, _: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool {
        subqueries::plans(subquery)
    }

    fn misplans_sets<'a>(&self, _: &Lowering<'a>, select: &Select<'a>, sets: &Sets<'a>, is_last: bool) -> bool {
        relations::misplans_sets(select, sets, is_last)
    }

    fn keeps(&self, _: &Dialect, setting: &Setting<'_>) -> bool {
        setting.engine == self.name()
            && matches!(setting.effect, ir::SettingEffect::Tuning | ir::SettingEffect::Variable)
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
