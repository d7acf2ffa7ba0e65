//! The Hive backend. Calls are written by the same table rows that read them.

// SCAFFOLD: a copy of the Spark backend's file, to be replaced.
mod aggregate;
mod collection;
mod generators;
mod json;
mod literal;
mod logic;
mod number;
mod subqueries;
mod text;
mod time;
mod values;

use dialects::hive;
use dialects::recipe::TokenKind;
use dialects::{Capabilities, Dialect};
use ir::{Generator, Hint, Name, ObjectKind, Relation, Result, Sample, Select, Statement, StatementKind, Type};

use crate::lower::{Lowering, Rules};
use crate::sql::Sql;
use crate::target::Target;

static RULES: Rules = Rules {
    spellings: &hive::SPELLINGS,
    literal: values::literal,
    cast: values::cast,
    field: collection::field,
    case: logic::case,
    subquery: subqueries::subquery,
    aggregate: aggregate::lower,
    logic: logic::lower,
    number: number::lower,
    text: text::lower,
    time: time::lower,
    collection: collection::lower,
    json: json::lower,
    has_lambdas: false,
};

pub struct Hive;

impl Target for Hive {
    fn capabilities(&self, dialect: &Dialect) -> &'static Capabilities {
        hive::capabilities::of(dialect)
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

    fn rewrite<'a>(&self, cx: &mut Lowering<'a>, query: &'a ir::Query<'a>) -> Result<Option<ir::Query<'a>>> {
        generators::rewrite(cx, query)?.map_or_else(|| aggregate::rewrite(cx, query), |rewritten| Ok(Some(rewritten)))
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
        Ok(cx.function("range", &bounds.map(|bound| cx.integer(bound))))
    }

    fn sample<'a>(&self, cx: &mut Lowering<'a>, sample: &Sample<'a>) -> Result<Option<Sql<'a>>> {
        Ok(Some(match *sample {
            Sample::Percent(percent) => {
                sql!(cx, "TABLESAMPLE ($0 PERCENT)", Sql::exact(cx.arena, cx.arena.format(format_args!("{percent}"))))?
            }
            Sample::Rows(rows) => sql!(cx, "TABLESAMPLE ($0 ROWS)", cx.expr(rows)?)?,
        }))
    }

    fn hint_name<'a>(&self, hint: &Hint<'a>, _: &Select<'a>) -> Option<&'a str> {
        Some(hint.name.text).filter(|name| !name.is_empty())
    }

    fn statement<'a>(&self, cx: &mut Lowering<'a>, statement: &Statement<'a>) -> Result<Option<Sql<'a>>> {
        let mut sql = cx.builder();
        match statement.kind {
            StatementKind::CreateView(view) => sql.child(&cx.create_view(view)?),
            StatementKind::CreateTable(table) => sql.child(&create_table(cx, table)?),
            StatementKind::Drop { object, name, if_exists } => {
                sql.keywords(&["DROP", if object == ObjectKind::Table { "TABLE" } else { "VIEW" }]);
                sql.keywords(if if_exists { &["IF", "EXISTS"] } else { &[] }).child(&cx.path(name)?)
            }
            StatementKind::Use(name) => sql.keyword("USE").child(&cx.path(name)?),
            StatementKind::Set(setting) => match setting.value {
                Some(value) => {
                    sql.keyword("SET").token(TokenKind::Exact, cx.arena.format(format_args!("{}={value}", setting.key)))
                }
                None => sql.keyword("RESET").token(TokenKind::Exact, setting.key),
            },
            StatementKind::Tuning { text, .. } => sql.token(TokenKind::Exact, text),
            StatementKind::Query(_) => return Ok(None),
        };
        Ok(Some(sql.atom()))
    }
}

fn create_table<'a>(cx: &mut Lowering<'a>, table: &ir::TableDefinition<'a>) -> Result<Sql<'a>> {
    if let Some(clause) = table.other_clause {
        return Err(ir::Code::NotTranslated.at(clause, "this part of a table's definition is not translated"));
    }
    let mut sql =
        cx.create(if table.temporary { "VIEW" } else { "TABLE" }, table.name, table.temporary, table.on_conflict)?;
    sql.child(&cx.column_definitions(table.columns)?);
    if let Some(format) = table.format {
        let is_hive_format = matches!(format, "textfile" | "sequencefile" | "rcfile");
        sql.keywords(if is_hive_format { &["STORED", "AS"] } else { &["USING"] })
            .push(cx.name_piece(Name::new(format))?);
    }
    if !table.partitioned_by.is_empty() {
        let keys = cx.arena.try_collect(table.partitioned_by.iter().map(|&key| cx.identifier(key)))?;
        sql.keywords(&["PARTITIONED", "BY"]).open().list(keys).close();
    }
    cx.comment(&mut sql, table.comment)?;
    if let Some(location) = table.location {
        let path = cx.string(location)?;
        sql.child(&if table.temporary { sql!(cx, "OPTIONS (path $0)", path)? } else { sql!(cx, "LOCATION $0", path)? });
    }
    Ok(sql.atom())
}
