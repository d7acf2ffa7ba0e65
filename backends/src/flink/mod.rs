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
use ir::{
    ExprRef, From, Generator, Hint, Name, ObjectKind, Op, Query, Relation, Result, Select, Setting, TableDefinition,
    Type, View,
};

use crate::lower::{Lowering, Output, Rules};
use crate::rewrite::attempt;
use crate::rewrite::grouping::Sets;
use crate::rewrite::subqueries::Subquery;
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
    fn name(&self) -> &'static str {
        "flink"
    }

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
        attempt!(tables::rewrite(cx, query)?);
        attempt!(keys::rewrite(cx, query));
        aggregate::rewrite(cx, query)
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

    fn hint_name<'a>(&self, _: &Dialect, hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
        tables::hint_name(hint, select)
    }

    fn plans<'a>(&self, cx: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool {
        subqueries::plans(cx, subquery)
    }

    fn plans_lateral<'a>(&self, cx: &mut Lowering<'a>, _: &ir::Join<'a>, query: &Query<'a>, left: From<'a>) -> bool {
        subqueries::plans_lateral(cx, query, left)
    }

    fn misplans_sets<'a>(&self, _: &Lowering<'a>, _: &Select<'a>, sets: &Sets<'a>, _: bool) -> bool {
        sets.has_repeats()
    }

    fn keeps(&self, _: &Dialect, setting: &Setting<'_>) -> bool {
        setting.engine == self.name() && setting.effect == ir::SettingEffect::Tuning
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

    fn object_words(&self, object: ObjectKind) -> &'static [&'static str] {
        match object {
            ObjectKind::Table => &["TABLE"],
            ObjectKind::View => &["VIEW"],
            ObjectKind::TemporaryTable => &["TEMPORARY", "TABLE"],
            ObjectKind::TemporaryView => &["TEMPORARY", "VIEW"],
        }
    }
}

/// Writes a call by its row in Flink's table.
fn by_table<'a>(cx: &mut Lowering<'a>, op: impl Into<Op>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    cx.by_table(op, call)
}
