//! Statements other than queries.

use dialects::recipe::TokenKind;
use ir::{Name, OnConflict, Result, Span, TableDefinition, View};

use crate::lower::{Lowering, Output};
use crate::sql::Sql;

pub fn set_time_zone<'a>(cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>> {
    const KEY: &str = "spark.sql.session.timeZone";
    let mut sql = cx.builder();
    Ok(match zone {
        Some(zone) => {
            Some(sql.keyword("SET").token(TokenKind::Exact, cx.arena.format(format_args!("{KEY}={zone}"))).atom())
        }
        None if cx.since(dialects::spark::SPARK_3_1) => Some(sql.keyword("RESET").token(TokenKind::Exact, KEY).atom()),
        None => return Err(cx.refuse_at(Span::NONE, "this setting", "it cannot reset a single key")),
    })
}

/// A temporary view takes no `IF NOT EXISTS`.
pub fn create_view<'a>(cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>> {
    match view.on_conflict {
        OnConflict::Keep if view.temporary && view.exists => Ok(Output::Omitted),
        OnConflict::Keep if view.temporary => {
            cx.create_view(&View { on_conflict: OnConflict::Fail, ..*view }).map(Output::Sql)
        }
        _ => cx.create_view(view).map(Output::Sql),
    }
}

pub fn create_table<'a>(cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>> {
    cx.check_plain(table, false)?;
    let format = Name::new(cx.shared_format(table)?.unwrap_or("parquet"));
    if table.temporary && (table.location.is_none() || !table.partitioned_by.is_empty()) {
        return Err(cx.refuse_at(
            Span::NONE,
            "this temporary table",
            "it has only temporary views of files or queries",
        ));
    }
    let (object, on_conflict) = if table.temporary { ("VIEW", OnConflict::Fail) } else { ("TABLE", table.on_conflict) };
    let mut sql = cx.create(object, table.name, table.temporary, on_conflict)?;
    sql.child(&cx.column_definitions(table.columns, false)?)
        .clause(Span::NONE, &["USING"])
        .push(cx.name_piece(format)?);
    if !table.partitioned_by.is_empty() {
        let keys = cx.arena.try_collect(table.partitioned_by.iter().map(|&key| cx.identifier(key)))?;
        sql.clause(Span::NONE, &["PARTITIONED", "BY"]).open().list(keys).close();
    }
    cx.comment(&mut sql, table.comment.filter(|_| !table.temporary))?;
    if let Some(location) = table.location {
        let path = cx.string(location)?;
        sql.child(&if table.temporary { sql!(cx, "OPTIONS (path $0)", path)? } else { sql!(cx, "LOCATION $0", path)? });
    }
    Ok(sql.atom())
}
