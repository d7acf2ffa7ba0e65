//! What the shared lowering asks of a target.

use dialects::{Capabilities, Dialect};
use ir::{Generator, Name, Query, Relation, Result, Sample, Select, Statement, Type};

use crate::lower::{Lowering, Rules};
use crate::sql::Sql;

pub trait Target: Sync {
    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities;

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
    fn sample<'a>(&self, cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>>;

    /// The name of a block's hint as the target spells it, or `None` if the target would not take it.
    fn hint_name<'a>(&self, hint: &ir::Hint<'a>, select: &Select<'a>) -> Option<&'a str>;

    /// Any statement but a query. `None` leaves it out.
    fn statement<'a>(&self, cx: &mut Lowering<'a>, statement: &Statement<'a>) -> Result<Option<Sql<'a>>>;
}
