//! Statements other than queries.

use ir::{Code, ObjectKind, OnConflict, Result, SettingEffect, Span, Statement, StatementKind, TableDefinition, View};

use crate::lower::Lowering;
use crate::sql::{Piece, Sql};

pub fn lower<'a>(cx: &mut Lowering<'a>, statement: &Statement<'a>) -> Result<Option<Sql<'a>>> {
    Ok(Some(match statement.kind {
        StatementKind::CreateView(view) => create_view(cx, view)?,
        StatementKind::CreateTable(table) => create_table(cx, table, statement.span)?,
        StatementKind::Drop { object, name, if_exists } => drop(cx, object, name, if_exists)?,
        StatementKind::Use(name) => sql!(cx, "USE $0", cx.path(name)?)?,
        StatementKind::Set(setting) => match (setting.effect, setting.value) {
            (SettingEffect::TimeZone, Some(zone)) => {
                let zone = cx.string(super::time::zone_name(cx, zone, statement.span)?)?;
                sql!(cx, "SET 'table.local-time-zone' = $0", zone)?
            }
            (SettingEffect::TimeZone, None) => sql!(cx, "RESET 'table.local-time-zone'")?,
            (SettingEffect::Tuning, _) => {
                cx.note_dropped(statement.span, &format!("the setting `{}`", setting.key));
                return Ok(None);
            }
            (SettingEffect::Semantics | SettingEffect::Variable, _) => return Ok(None),
        },
        StatementKind::Tuning { .. } | StatementKind::Query(_) => {
            cx.note_dropped(statement.span, "a statement about caches or statistics");
            return Ok(None);
        }
    }))
}

fn drop<'a>(cx: &Lowering<'a>, object: ObjectKind, name: &[ir::Name<'a>], if_exists: bool) -> Result<Sql<'a>> {
    let mut sql = cx.builder();
    sql.keyword("DROP").keywords(match object {
        ObjectKind::Table => &["TABLE"],
        ObjectKind::View => &["VIEW"],
        ObjectKind::TemporaryTable => &["TEMPORARY", "TABLE"],
        ObjectKind::TemporaryView => &["TEMPORARY", "VIEW"],
    });
    if if_exists {
        sql.keywords(&["IF", "EXISTS"]);
    }
    Ok(sql.child(&cx.path(name)?).atom())
}

/// Flink accepts `OR REPLACE` on a view, but does not replace it.
fn create_view<'a>(cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Sql<'a>> {
    if view.on_conflict != OnConflict::Replace {
        return cx.create_view(view);
    }
    let drop = drop(cx, if view.temporary { ObjectKind::TemporaryView } else { ObjectKind::View }, view.name, true)?;
    let create = cx.create_view(&View { on_conflict: OnConflict::Fail, ..*view })?;
    Ok(cx.builder().child(&drop).push(Piece::Semicolon).child(&create).atom())
}

/// A table of files goes on the filesystem connector. Any other gets its columns, and a warning.
fn create_table<'a>(cx: &mut Lowering<'a>, table: &TableDefinition<'a>, span: Span) -> Result<Sql<'a>> {
    if let Some(clause) = table.other_clause.or((table.on_conflict == OnConflict::Replace).then_some(span)) {
        return Err(Code::NotTranslated
            .at(clause, "this part of a table's definition is not translated")
            .because("what stands for it depends on the connector")
            .help("pass the definition with `--schema`, and write the table's DDL by hand"));
    }
    let mut sql = cx.create("TABLE", table.name, table.temporary, table.on_conflict)?;
    sql.child(&cx.column_definitions(table.columns)?);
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
                .at(span, "this table has no connector on Flink")
                .because("only a table of Parquet, ORC, Avro or JSON files with a `LOCATION` says where its rows are")
                .help("add a `WITH` clause, unless the table's catalog supplies one"),
        ),
    }
    Ok(sql.atom())
}
