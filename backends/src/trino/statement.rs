//! Statements other than queries. Tables are those of the Hive connector.

use dialects::trino::TRINO;
use ir::{OnConflict, Result, Span, TableDefinition, View};

use crate::lower::{Lowering, Output};
use crate::sql::Sql;

pub fn set_time_zone<'a>(cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>> {
    match zone {
        _ if !cx.since(TRINO) => Ok(None),
        Some(zone) => {
            let zone = cx.string(zone)?;
            sql!(cx, "SET TIME ZONE $0", zone).map(Some)
        }
        None => sql!(cx, "SET TIME ZONE LOCAL").map(Some),
    }
}

pub fn create_view<'a>(cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>> {
    match view.on_conflict {
        OnConflict::Keep if view.exists => Ok(Output::Omitted),
        OnConflict::Keep => Err(cx
            .refuse_at(Span::NONE, "`IF NOT EXISTS` on a view", "it can only fail or replace the view")
            .help("write `CREATE OR REPLACE VIEW`, if that suits")),
        _ => {
            let comment = view.comment.filter(|_| cx.since(TRINO));
            cx.create_view(&View { comment, ..cx.without_names(view)? }).map(Output::Sql)
        }
    }
}

pub fn create_table<'a>(cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>> {
    cx.check_plain(table, false)?;
    if table.temporary {
        return Err(cx.refuse_at(Span::NONE, "a temporary table", "its tables outlast the session"));
    }
    let is_last = |(key, column): (&ir::Name<'a>, &ir::ColumnDefinition<'a>)| *key == column.name;
    if !table.partitioned_by.iter().rev().zip(table.columns.iter().rev()).all(is_last) {
        return Err(cx.refuse_at(Span::NONE, "these partitions", "their columns must be the table's last"));
    }
    let mut sql = cx.create("TABLE", table.name, false, table.on_conflict)?;
    sql.child(&cx.column_definitions(table.columns, false)?);
    cx.comment(&mut sql, table.comment)?;
    let (arena, mut properties) = (cx.arena, Vec::new());
    let mut add = |cx: &mut Lowering<'a>, key, value| {
        sql!(cx, "$0 = $1", Sql::exact(arena, key), value).map(|it| properties.push(it))
    };
    if let Some(format) = cx.shared_format(table)? {
        let format = cx.string(arena.upper_case(format))?;
        add(cx, "format", format)?;
    }
    if !table.partitioned_by.is_empty() {
        let keys =
            arena.try_collect(table.partitioned_by.iter().map(|key| cx.string(arena.str(&key.text.to_lowercase()))))?;
        let keys = sql!(cx, "ARRAY[$0*]"; keys)?;
        add(cx, "partitioned_by", keys)?;
    }
    if let Some(location) = table.location {
        let location = cx.string(location)?;
        add(cx, "external_location", location)?;
    }
    if !properties.is_empty() {
        sql.clause(Span::NONE, &["WITH"]).open().list(&properties).close();
    }
    Ok(sql.atom())
}
