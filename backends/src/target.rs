//! What the shared lowering asks of a target.

use dialects::{Capabilities, Dialect};
use ir::{
    From, Generator, Name, ObjectKind, Query, Relation, Result, Sample, Select, Setting, TableDefinition, Type, View,
};

use crate::lower::{Lowering, Output, Rules};
use crate::rewrite::grouping::Sets;
use crate::rewrite::subqueries::Subquery;
use crate::sql::Sql;

pub trait Target: Sync {
    /// The engine, as the IR names the owner of something that has no meaning elsewhere.
    fn name(&self) -> &'static str;

    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities;

    /// The capabilities that are left for a statement with a generator, `DISTRIBUTE BY` or `SORT BY`, if there are fewer.
    fn unoptimized(&self, _dialect: &Dialect) -> Option<&'static Capabilities> {
        None
    }

    fn optimizer_switch(&self) -> Option<&'static OptimizerSwitch> {
        None
    }

    /// Whether the statement would fail if the table's connector were asked for single fields of a struct.
    fn trips_on_fields(&self, _dialect: &Dialect, _statement: &Sql<'_>) -> bool {
        false
    }

    fn is_reserved(&self, name: Name<'_>) -> bool;

    fn type_name<'a>(&self, cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>>;

    /// The type of a `UNION` column whose branches the target types as these.
    fn common_type<'a>(&self, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>>;

    fn rules(&self) -> &'static Rules;

    /// One more rewrite of a query, after the shared ones, or `None` if it is ready to print.
    fn rewrite<'a>(&self, _cx: &mut Lowering<'a>, _query: &'a Query<'a>) -> Result<Option<Query<'a>>> {
        Ok(None)
    }

    /// A generator with the words that join it on, unless it comes `first`. It places the relation's columns, and
    /// gives `None` if they need no join.
    fn generator<'a>(
        &self,
        cx: &mut Lowering<'a>,
        relation: &'a Relation<'a>,
        generator: &'a Generator<'a>,
        first: bool,
    ) -> Result<Option<Sql<'a>>>;

    /// The call of a generator in the select list, for targets that have those.
    fn generator_call<'a>(&self, cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
        Err(cx.refuse_at(generator.span, "this generator", "it cannot stand in a select list"))
    }

    /// A table of one column that holds `start`, `start + step` and so on, short of `end`.
    fn range<'a>(&self, cx: &mut Lowering<'a>, bounds: [i64; 3]) -> Result<Sql<'a>>;

    /// `TABLESAMPLE`, or `None` if the target needs a subquery for it.
    fn sample<'a>(&self, _cx: &mut Lowering<'a>, _sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
        Ok(None)
    }

    /// The name of a block's hint as the target spells it, or `None` if the target would not take it.
    fn hint_name<'a>(&self, _dialect: &Dialect, _hint: &ir::Hint<'a>, _select: &Select<'a>) -> Option<&'a str> {
        None
    }

    /// Whether the target gives a subquery's right value in that place. If not, it becomes a join.
    fn plans<'a>(&self, cx: &mut Lowering<'a>, subquery: &Subquery<'a>) -> bool;

    /// The same of a lateral subquery.
    fn plans_lateral<'a>(
        &self,
        _cx: &mut Lowering<'a>,
        _join: &ir::Join<'a>,
        _query: &Query<'a>,
        _left: From<'a>,
    ) -> bool {
        false
    }

    /// Whether the target gets these grouping sets wrong. `is_last` says that no other block reads their rows.
    fn misplans_sets<'a>(&self, _cx: &Lowering<'a>, _select: &Select<'a>, _sets: &Sets<'a>, _is_last: bool) -> bool {
        false
    }

    /// Whether a setting other than the time zone is the target's own, and is passed on.
    fn keeps(&self, dialect: &Dialect, setting: &Setting<'_>) -> bool;

    /// Whether `GROUP BY` takes this expression, and not only its position.
    fn groups_by(&self, _: &Dialect, _: &Sql<'_>) -> bool {
        true
    }

    /// Whether this version reads a type as the engine's other versions spell it.
    fn shares_type(&self, _: &Dialect, _: Type<'_>) -> bool {
        true
    }

    /// Sets the session's time zone, or with `None` puts it back. `None` if the target cannot.
    fn set_time_zone<'a>(&self, cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>>;

    fn create_view<'a>(&self, cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>>;

    fn create_table<'a>(&self, cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>>;

    /// The words between `DROP` and the name of such an object.
    fn object_words(&self, object: ObjectKind) -> &'static [&'static str] {
        if matches!(object, ObjectKind::Table | ObjectKind::TemporaryTable) { &["TABLE"] } else { &["VIEW"] }
    }
}

/// A setting that turns off an optimizer which gets some values wrong.
pub struct OptimizerSwitch {
    pub key: &'static str,
    /// What is left without it.
    pub capabilities: &'static Capabilities,
}
