//! The Spark backend. Calls are written by the same table rows that read them.

mod expr;
mod literal;

use dialects::Capabilities;
use dialects::recipe::TokenKind;
use dialects::spark::{self, generator_name};
use ir::{
    ExprRef, Generator, GeneratorOp, Hint, Name, ObjectKind, Relation, Result, Sample, Select, Span, Statement,
    StatementKind, Type,
};

use crate::lower::Lowering;
use crate::sql::Sql;
use crate::target::Target;

pub struct Spark;

impl Target for Spark {
    fn capabilities(&self) -> &'static Capabilities {
        &spark::CAPABILITIES
    }

    fn is_reserved(&self, name: Name<'_>) -> bool {
        spark::is_reserved(name)
    }

    fn type_name<'a>(&self, cx: &Lowering<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        match ty {
            Type::Array(element) => sql!(cx, "ARRAY<$0>", self.type_name(cx, *element)?),
            Type::Map(key, value) => sql!(cx, "MAP<$0, $1>", self.type_name(cx, *key)?, self.type_name(cx, *value)?),
            Type::Struct(fields) => {
                let field = |field: &ir::Field<'a>| {
                    Ok(cx
                        .builder()
                        .push(cx.name_piece(field.name)?)
                        .token(TokenKind::Close, ":")
                        .child(&self.type_name(cx, field.ty)?)
                        .atom())
                };
                sql!(cx, "STRUCT<$0*>"; cx.arena.try_collect(fields.iter().map(field))?)
            }
            Type::Unknown => {
                Err(cx.needs_schema(Span::NONE, "this needs a type to be written out, and it is not known"))
            }
            plain => Ok(cx.keyword(cx.arena.upper_case(&plain.to_string()))),
        }
    }

    fn common_type<'a>(&self, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        Some(if a == Type::Null || (a.is_integer() && a.integer_bits() < b.integer_bits().or(Some(u32::MAX))) {
            b
        } else {
            a
        })
    }

    fn expr<'a>(&self, cx: &mut Lowering<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        expr::lower(cx, expr)
    }

    fn generator<'a>(
        &self,
        cx: &mut Lowering<'a>,
        relation: &'a Relation<'a>,
        generator: &'a Generator<'a>,
        first: bool,
    ) -> Result<Option<Sql<'a>>> {
        let call =
            self.generator_call(cx, cx.arena.alloc(Generator { outer: generator.outer && first, ..*generator }))?;
        let alias = cx.unique_alias(relation.alias);
        let mut sql = cx.builder();
        if first {
            sql.child(&call).keyword("AS").push(cx.name_piece(alias)?).child(&cx.column_list(relation.columns)?);
        } else {
            let names = cx.arena.try_collect(relation.columns.iter().map(|column| cx.identifier(column.name)))?;
            sql.keywords(&["LATERAL", "VIEW", "OUTER"][..2 + usize::from(generator.outer)]);
            sql.child(&call).push(cx.name_piece(alias)?).keyword("AS").list(names);
        }
        cx.place(Some(alias), relation.columns);
        Ok(Some(sql.atom()))
    }

    fn generator_call<'a>(&self, cx: &mut Lowering<'a>, generator: &'a Generator<'a>) -> Result<Sql<'a>> {
        if generator.op == GeneratorOp::Tuple && generator.args.iter().all(|arg| arg.is(ir::op::JsonOp::Member)) {
            let json = generator.args.iter().take(1).map(|member| member.args[0]);
            let args = cx.arena.collect(json.chain(generator.args.iter().map(|member| member.args[1])));
            let args = cx.exprs(args)?;
            return Ok(cx.function("json_tuple", args).at(generator.span));
        }
        let rows = match generator.op {
            GeneratorOp::Stack { rows } => Some(cx.integer(rows.into())),
            GeneratorOp::Tuple => Some(cx.integer(1)),
            _ => None,
        };
        let args = [rows.as_slice(), cx.exprs(generator.args)?].concat();
        Ok(cx.function(generator_name(generator.op, generator.outer), &args).at(generator.span))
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
            StatementKind::Tuning(text) => sql.token(TokenKind::Exact, text),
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
