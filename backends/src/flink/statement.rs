//! Statements other than queries.

use ir::{Code, ObjectKind, OnConflict, Result, Span, TableDefinition, View};

use crate::lower::{Lowering, Output};
use crate::sql::{Piece, Sql};

pub fn set_time_zone<'a>(cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>> {
    let Some(zone) = zone else { return sql!(cx, "RESET 'table.local-time-zone'").map(Some) };
    let zone = cx.string(super::time::zone_name(cx, zone, Span::NONE)?)?;
    sql!(cx, "SET 'table.local-time-zone' = $0", zone).map(Some)
}

/// Flink accepts `OR REPLACE` on a view, but does not replace it.
pub fn create_view<'a>(cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>> {
    if view.on_conflict != OnConflict::Replace {
        return cx.create_view(view).map(Output::Sql);
    }
    let drop = cx.drop(if view.temporary { ObjectKind::TemporaryView } else { ObjectKind::View }, view.name, true)?;
    let create = cx.create_view(&View { on_conflict: OnConflict::Fail, ..*view })?;
    Ok(Output::Sql(cx.builder().child(&drop).push(Piece::Semicolon).child(&create).atom()))
}

/// A table of files goes on the filesystem connector. Any other gets its columns, and a warning.
pub fn create_table<'a>(cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>> {
    cx.check_plain(table, false)?;
    let mut sql = cx.create("TABLE", table.name, table.temporary, table.on_conflict)?;
    sql.child(&cx.column_definitions(table.columns, true)?);
    cx.comment(&mut sql, table.comment)?;
    if !table.partitioned_by.is_empty() {
        let declared = |key: &ir::Name<'a>| {
            table.columns.iter().find(|column| column.name == *key).map_or(*key, |column| column.name)
        };
        let keys = cx.arena.try_collect(table.partitioned_by.iter().map(|key| cx.identifier(declared(key))))?;
        sql.clause(Span::NONE, &["PARTITIONED", "BY"]).open().list(keys).close();
    }
    match (table.format, table.location) {
        (Some(format @ ("parquet" | "orc" | "avro" | "json")), Some(path)) => {
            let (path, format) = (cx.string(path)?, cx.string(format)?);
            sql.push(Piece::Clause).child(&sql!(
                cx,
                "WITH ('connector' = 'filesystem', 'path' = $0, 'format' = $1)",
                path,
                format
            )?);
        }
        _ => cx.diagnostics.push(
            *Code::Unchecked
                .at(cx.span(), "this table has no connector on Flink")
                .because("only a table of Parquet, ORC, Avro or JSON files with a `LOCATION` says where its rows are")
                .help("add a `WITH` clause, unless the table's catalog supplies one"),
        ),
    }
    Ok(sql.atom())
}
