//! Statements other than queries.

use dialects::hive::HIVE_4;
use dialects::recipe::TokenKind;
use ir::{OnConflict, Result, Span, TableDefinition, View};

use crate::lower::{Lowering, Output};
use crate::sql::Sql;

/// Hive 3.1 has the setting, but most of its functions go by the JVM's zone.
pub fn set_time_zone<'a>(cx: &mut Lowering<'a>, zone: Option<&'a str>) -> Result<Option<Sql<'a>>> {
    let setting = cx.arena.format(format_args!("hive.local.time.zone={}", zone.unwrap_or("LOCAL")));
    Ok(cx.since(HIVE_4).then(|| cx.builder().keyword("SET").token(TokenKind::Exact, setting).atom()))
}

pub fn create_view<'a>(cx: &mut Lowering<'a>, view: &View<'a>) -> Result<Output<'a>> {
    cx.create_view(view).map(Output::Sql)
}

pub fn create_table<'a>(cx: &mut Lowering<'a>, table: &TableDefinition<'a>) -> Result<Sql<'a>> {
    cx.check_plain(table, false)?;
    let (columns, keys) = table.columns.split_at(table.columns.len().saturating_sub(table.partitioned_by.len()));
    if !keys.iter().map(|column| column.name).eq(table.partitioned_by.iter().copied()) {
        return Err(cx.refuse_at(Span::NONE, "these partitions", "their columns must be the table's last"));
    }
    let mut sql = cx.builder();
    sql.push(crate::sql::Piece::Block).clause(Span::NONE, &["CREATE"]);
    let words = [(table.temporary, "TEMPORARY"), (table.location.is_some(), "EXTERNAL"), (true, "TABLE")];
    words.into_iter().filter(|word| word.0).for_each(|word| _ = sql.keyword(word.1));
    if table.on_conflict == OnConflict::Keep {
        sql.keywords(&["IF", "NOT", "EXISTS"]);
    }
    sql.child(&cx.object(table.name)?).child(&cx.column_definitions(columns, false)?);
    cx.comment(&mut sql, table.comment)?;
    if !keys.is_empty() {
        sql.clause(Span::NONE, &["PARTITIONED", "BY"]).child(&cx.column_definitions(keys, false)?.unplaced(cx.arena));
    }
    // Its default, text, cannot hold every string.
    let format = cx.arena.upper_case(cx.shared_format(table)?.unwrap_or("orc"));
    sql.clause(Span::NONE, &["STORED", "AS", format]);
    if let Some(location) = table.location {
        sql.clause(Span::NONE, &["LOCATION"]).child(&cx.string(location)?);
    }
    Ok(sql.atom())
}
