//! Keeps from an engine what would reach outside it: real folders, programs, connectors and metastores.

use ir::{SettingEffect, StatementKind};
use sqlx_translate::{Engine, Step};

use super::Action;
use super::schema::Head;
use super::tokens::{Kind, Tokens};

/// The settings of SQL itself start with these. Trino's have no prefix.
const SQL_SETTINGS: &[&str] = &["spark.sql.", "hive.", "table."];
/// Parts of the keys that say where things are and what runs them.
const INFRASTRUCTURE: &str = "dir path uri url hook metastore engine tez llap catalog extension txn concurrency jar";
/// Parts of the keys that leave a query's rows alone, but decide what a write replaces or whether a statement runs.
const NEEDED_TUNING: &str = "overwrite dynamic.partition crossjoin cbo timestamp_precision insert_existing";

/// Why a statement of any kind must not run.
pub fn obstacle(tokens: &Tokens) -> Option<String> {
    tokens.all.iter().enumerate().find_map(|(at, token)| {
        let is_variable = token.kind == Kind::Template || (token.kind == Kind::String && token.value.contains("${"));
        let is_ddl = tokens.is(0, "CREATE SET") && tokens.follows(at, "LOCATION = PATH");
        Some(match () {
            _ if is_variable && !is_ddl && !tokens.is(0, "SET") => {
                format!("`{}` has no value; --set gives a variable one", token.value)
            }
            _ if token.is("DIRECTORY") && tokens.follows(at, "OVERWRITE LOCAL") => "it writes to a folder".into(),
            _ if token.kind == Kind::String && tokens.follows(at, "USING") => "it runs a program".into(),
            _ if token.value.starts_with("/*+")
                && token.value.to_uppercase().contains("OPTIONS")
                && token.kind == Kind::Other =>
            {
                "its hint sets a connector's options".into()
            }
            _ if token.depth < 0 => "its parentheses do not pair".into(),
            _ => return None,
        })
    })
}

/// A refusal, if DDL says where a table's rows are.
pub fn outside_place(step: &Step<'_>, tokens: &Tokens) -> Option<Action> {
    let end = (0..tokens.len()).find(|&at| tokens.is(at, "SELECT")).unwrap_or(tokens.len());
    let is_flink = step.session.dialect.engine == Engine::Flink;
    let names_place = |at: usize| {
        let word = tokens.all[at].value.to_lowercase();
        let is_key =
            word.ends_with("location") || word.ends_with("path") || ["url", "connector"].contains(&word.as_str());
        let has_value =
            tokens.has_kind(at + 1, Kind::String) || tokens.has_kind(at + 1, Kind::Quoted) || tokens.is(at + 1, "=");
        (is_key && has_value)
            || (tokens.is(at, "BY") && tokens.follows(at, "STORED"))
            || (is_flink && tokens.is(at, "LIKE"))
    };
    let is_table = !tokens.is(Head::of(tokens).kind, "VIEW") || end == tokens.len();
    (is_table && (0..end).any(names_place)).then(|| Action::Forbidden("it names a place outside the engine".into()))
}

pub fn setting(step: &Step<'_>, tokens: &Tokens) -> Action {
    let start = tokens.past(1, "SESSION");
    let key = tokens.slice(start..tokens.next(start, "=")).trim_matches(['\'', '`']).to_lowercase();
    let key = key.trim_start_matches("hiveconf:");
    let has = |parts: &str| parts.split(' ').any(|part| key.contains(part));
    if key.starts_with("role ")
        || key.starts_with("authorization ")
        || key.starts_with("system:")
        || key.starts_with("env:")
    {
        return Action::Skip;
    } else if key == "execution.runtime-mode" && !tokens.text.to_lowercase().contains("batch") {
        return Action::Forbidden("Flink runs only in batch mode here".into());
    }
    let is_tuning = matches!(
        step.statement,
        Some(Ok(ir::Statement { kind: StatementKind::Set(setting), .. })) if setting.effect == SettingEffect::Tuning
    );
    let is_of_sql =
        start > 1 || tokens.is(1, "TIME VAR VARIABLE") || SQL_SETTINGS.iter().any(|family| key.starts_with(family));
    Action::Session { runs_locally: is_of_sql && !has(INFRASTRUCTURE) && (!is_tuning || has(NEEDED_TUNING)) }
}
