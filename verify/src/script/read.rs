//! Sorts a script's statements by what they do. Only what is known to stay inside the engine is run.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use ir::{Span, StatementKind};
use sqlx_translate::{Engine, Step, Translator};

use super::guards::{obstacle, outside_place, setting};
use super::schema::{Head, Schema, defined, full_name, stored};
use super::tokens::Tokens;
use super::{Action, Change, Facts, Openness, Script, Statement, open, probe};
use crate::sql;
use crate::table::TableName;

const QUERY_STARTS: &str = "SELECT WITH FROM VALUES TABLE (";
const BEFORE_TABLES: &str = "FROM JOIN , ( TABLE USING LIKE";

struct Reading<'r> {
    schema: &'r Schema,
    script: Script,
    /// The names that no longer mean the schema's tables.
    own: BTreeSet<TableName>,
    /// What the script's views leave open without ties and with them, by their lower-case names.
    views: [HashMap<String, Openness>; 2],
    /// The catalogs in the current statement's names.
    catalogs: Vec<Range<usize>>,
}

/// Reads the scripts of one side.
pub struct Reader {
    pub translator: Translator,
    pub schema: Schema,
}

impl Reader {
    /// The script, after statements that give it the settings that the user has stated.
    pub fn read(&self, text: &str) -> Script {
        let dialect = self.translator.dialects().0;
        let engine = dialect.engine;
        let setting = |(key, value): &(String, String)| match engine {
            Engine::Spark | Engine::Hive => format!("SET {key}={value};"),
            Engine::Flink => format!("SET {} = {};", sql::string(engine, key), sql::string(engine, value)),
            Engine::Trino | Engine::Presto => format!("SET SESSION {key} = {};", sql::string(engine, value)),
        };
        let is_own = |key: &str| match engine {
            // Each session is begun in its zone.
            _ if key == dialect.semantics().syntax(dialect).time_zone_key => false,
            Engine::Spark => key.starts_with("spark."),
            Engine::Hive => key.starts_with("hive."),
            Engine::Flink => key.starts_with("table."),
            Engine::Trino | Engine::Presto => self.schema.is_source() && key.contains('.'),
        };
        let settings = self
            .translator
            .settings()
            .iter()
            .filter(|(key, value)| is_own(key) && !format!("{key}{value}").contains(';'));
        let mut script = self.statements(text);
        script.statements.splice(..0, self.statements(&settings.map(setting).collect::<String>()).statements);
        script
    }

    fn statements(&self, text: &str) -> Script {
        let Reader { translator, schema } = self;
        let mut reading = Reading {
            schema,
            script: Script::default(),
            own: BTreeSet::new(),
            views: Default::default(),
            catalogs: Vec::new(),
        };
        let (mut line, mut counted) = (1, 0);
        // After one more semicolon comes a last step, which sees the last statement's effect.
        translator.for_each_step(&format!("{text}\n; "), |step| {
            let zone = &step.session.dialect.settings.time_zone;
            match reading.script.statements.last_mut() {
                None => reading.script.zones[0].clone_from(zone),
                Some(last) if *zone != reading.script.zones[1] => last.action = Action::Zone(zone.clone()),
                Some(_) => {}
            }
            reading.script.zones[1].clone_from(zone);
            let Some(&first) = step.tokens.spans().first() else { return };
            let start = (step.locate(Span { end: first.start + 1, ..first }).start as usize).clamp(counted, text.len());
            line += text.as_bytes()[std::mem::replace(&mut counted, start)..start]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            reading.statement(step, line);
        });
        let mut script = reading.script;
        for statement in &mut script.statements {
            if let Action::Define { table, is_new } = &mut statement.action {
                // Someone else fills a table that the script only reads.
                *is_new &= script.changes.get(&table.name) != Some(&Change::Declared);
            }
        }
        script
    }
}

impl Reading<'_> {
    fn statement(&mut self, step: &Step<'_>, line: usize) {
        let mut tokens = Tokens::of(step);
        // The inserts of Flink's statement set run one by one.
        if tokens.is(0, "EXECUTE BEGIN") && tokens.is(1, "STATEMENT INSERT") {
            tokens.all.drain(..tokens.past(0, "EXECUTE BEGIN STATEMENT SET"));
        }
        let action = obstacle(&tokens).map_or_else(|| self.action(step, &tokens), Action::Forbidden);
        if matches!(action, Action::Query | Action::Write(_) | Action::Session { runs_locally: true }) {
            let is_table = |&at: &usize| tokens.follows(at, BEFORE_TABLES) && tokens.all[at].is_name();
            (1..tokens.len()).filter(is_table).for_each(|at| _ = self.mention(step, &tokens, at));
        }
        let mut local = tokens.clone();
        for catalog in self.catalogs.drain(..) {
            local.text.replace_range(catalog.clone(), &" ".repeat(catalog.len()));
        }
        let facts = self.facts(step, &local, &action);
        local.all.retain(|token| !local.text[token.range.clone()].trim().is_empty());
        self.script.statements.push(Statement { line, tokens, local, action, facts });
    }

    fn action(&mut self, step: &Step<'_>, tokens: &Tokens) -> Action {
        let is_insert = |&at: &usize| tokens.is(at, "INSERT") && tokens.is(at + 1, "INTO OVERWRITE");
        let inserts: Vec<_> = (0..tokens.len()).filter(is_insert).collect();
        let (head, body) = (Head::of(tokens), tokens.past_with(0));
        let word = tokens.all.get(body).map_or("END".to_owned(), |token| token.value.to_uppercase());
        let session = Action::Session { runs_locally: true };
        match word.as_str() {
            "INSERT" | "FROM" if !inserts.is_empty() => {
                let actions: Vec<_> =
                    inserts.iter().map(|&at| self.write(step, tokens, tokens.past(at + 2, "TABLE"))).collect();
                let is_forbidden = |action: &Action| matches!(action, Action::Forbidden(_));
                actions.into_iter().max_by_key(is_forbidden).unwrap_or(Action::Skip)
            }
            "MERGE" | "DELETE" | "TRUNCATE" | "UPDATE" => {
                self.write(step, tokens, tokens.past(body + 1, "INTO FROM TABLE"))
            }
            _ if tokens.is(body, QUERY_STARTS) && inserts.is_empty() => Action::Query,
            "SET" | "RESET" => setting(step, tokens),
            "USE" if tokens.is(1, "CATALOG MODULES") && tokens.len() > 2 => Action::Session { runs_locally: false },
            "USE" => {
                let start = if tokens.len() > 2 { tokens.past(1, "DATABASE SCHEMA NAMESPACE") } else { 1 };
                self.script.databases.extend(tokens.name(start).last().map(|&database| database.to_owned()));
                self.strip_catalog(tokens, start, 1);
                session
            }
            "CREATE" | "DROP" | "ALTER" if tokens.is(head.kind, "DATABASE SCHEMA") => Action::Skip,
            "CREATE" | "DROP" if tokens.is(head.kind, "MACRO VARIABLE VAR") => session,
            "CREATE" | "DROP" if tokens.is(head.kind, "FUNCTION") && head.is_temporary => session,
            "CREATE" | "REPLACE" if tokens.is(head.kind, "TABLE VIEW") => self.create(step, tokens, &head),
            "DROP" if tokens.is(head.kind, "TABLE VIEW") => self.drop(step, tokens, &head),
            "ALTER" if tokens.is(head.kind, "TABLE") => self.alter(step, tokens, &head),
            "CACHE" if (2..tokens.len()).any(|at| tokens.is(at, "SELECT")) => session,
            "DECLARE" => session,
            "ADD" if tokens.is(1, "JAR JARS") => session,
            "ANALYZE" | "CACHE" | "UNCACHE" | "CLEAR" | "REFRESH" | "MSCK" | "REPAIR" | "COMMENT" | "GRANT"
            | "REVOKE" | "SHOW" | "DESC" | "DESCRIBE" | "EXPLAIN" | "OPTIMIZE" | "VACUUM" | "END" => Action::Skip,
            _ => Action::Forbidden(format!("`{}` is not run", tokens.slice(body..tokens.len().min(body + 2)))),
        }
    }

    /// Notes the name that starts here, and gives it unless it is of something temporary.
    fn mention(&mut self, step: &Step<'_>, tokens: &Tokens, at: usize) -> Option<TableName> {
        let parts = tokens.name(at);
        let (name, stored) = (full_name(step, &parts), stored(step, &parts));
        if stored.is_some() || self.own.contains(&name) {
            self.strip_catalog(tokens, at, 2);
        }
        let is_own = self.own.contains(&name) || !step.session.created.named(&name.name).is_empty();
        match stored {
            Some(stored) if is_own => {
                return Some(name).filter(|name| !stored.temporary || self.script.changes.contains_key(name));
            }
            Some(stored) if !self.script.inputs.contains_key(&name) => {
                self.script.inputs.insert(name.clone(), self.schema.object(step, stored, name.clone()));
            }
            _ => {}
        }
        Some(name)
    }

    /// Leaves the last parts of the name that starts here.
    fn strip_catalog(&mut self, tokens: &Tokens, at: usize, kept: usize) {
        let first_kept = at + 2 * if tokens.is(at + 1, ".") { tokens.name(at).len().saturating_sub(kept) } else { 0 };
        self.catalogs.extend((first_kept > at).then(|| tokens.all[at].range.start..tokens.all[first_kept].range.start));
    }

    fn write(&mut self, step: &Step<'_>, tokens: &Tokens, at: usize) -> Action {
        let parts = tokens.name(at);
        // Spark takes a path in place of a table's name.
        if parts.is_empty()
            || tokens.is(at, "IDENTIFIER")
            || parts.iter().any(|part| part.contains(['/', ':', '\\', '.']))
        {
            return Action::Forbidden("it writes to something else than a table's name".into());
        }
        let Some(name) = self.mention(step, tokens, at) else { return Action::Write(None) };
        self.script.changes.insert(name.clone(), Change::Written);
        let columns = stored(step, &parts).map_or(&[][..], |table| table.columns(step.arena));
        let mut filled: Vec<_> = columns.iter().map(|column| column.name.text.to_lowercase()).collect();
        let mut next = at + 2 * parts.len() - 1;
        while tokens.is(next, "PARTITION (") && !tokens.is(next + 1, "SELECT WITH VALUES") {
            let open = tokens.past(next, "PARTITION");
            let (close, is_spec) = (tokens.next(open + 1, ""), open > next);
            let items = tokens.items(open + 1..close).into_iter().filter(|item| item.len() > usize::from(is_spec));
            let names: Vec<_> = items.map(|item| tokens.all[item.start].value.to_lowercase()).collect();
            filled = if is_spec { filled.into_iter().filter(|name| !names.contains(name)).collect() } else { names };
            next = close + 1;
        }
        Action::Write(Some((name, filled)))
    }

    fn create(&mut self, step: &Step<'_>, tokens: &Tokens, head: &Head) -> Action {
        let (name, place) = (full_name(step, &tokens.name(head.name)), outside_place(step, tokens));
        let was_own = self.own.contains(&name);
        if let Some(Ok(ir::Statement { kind: StatementKind::CreateTable(definition), .. })) = step.statement
            && (place.is_some() || !head.is_temporary)
        {
            let keeps = definition.on_conflict == ir::OnConflict::Keep;
            let earlier = self.script.changes.get(&name).filter(|&&change| change != Change::Dropped);
            if keeps && earlier.is_some() {
                return Action::Skip;
            }
            self.script.changes.insert(name.clone(), Change::Declared);
            self.own.insert(name);
            let is_new = place.is_none() && (was_own || !keeps);
            return Action::Define { table: defined(step, tokens, definition), is_new };
        }
        if let Some(place) = place {
            return place;
        } else if head.is_temporary {
            return Action::Session { runs_locally: true };
        }
        let is_view = tokens.is(head.kind, "VIEW");
        if head.allows_existing && !is_view {
            self.mention(step, tokens, head.name);
        }
        self.strip_catalog(tokens, head.name, 2);
        self.own.insert(name.clone());
        self.script.changes.insert(name.clone(), if is_view { Change::View } else { Change::Written });
        Action::Write(Some((name, Vec::new())))
    }

    fn drop(&mut self, step: &Step<'_>, tokens: &Tokens, head: &Head) -> Action {
        let is_temporary = stored(step, &tokens.name(head.name)).is_some_and(|table| table.temporary);
        self.strip_catalog(tokens, head.name, 2);
        match self.mention(step, tokens, head.name) {
            None => Action::Session { runs_locally: true },
            // Its stand-in is not temporary, and the real table's rows outlast it.
            Some(_) if is_temporary || head.is_temporary => Action::Skip,
            Some(name) => {
                self.own.insert(name.clone());
                self.script.changes.insert(name, Change::Dropped);
                Action::Write(None)
            }
        }
    }

    fn alter(&mut self, step: &Step<'_>, tokens: &Tokens, head: &Head) -> Action {
        let end = head.name + (2 * tokens.name(head.name).len()).saturating_sub(1);
        let action = outside_place(step, tokens).unwrap_or_else(|| self.write(step, tokens, head.name));
        match action {
            Action::Write(Some((name, _))) if tokens.is(end, "RENAME") && tokens.is(end + 1, "TO") => {
                let new_name = full_name(step, &tokens.name(end + 2));
                self.strip_catalog(tokens, end + 2, 2);
                self.own.extend([name.clone(), new_name.clone()]);
                self.script.changes.extend([(name, Change::Dropped), (new_name, Change::Written)]);
                Action::Write(None)
            }
            other => other,
        }
    }

    fn facts(&mut self, step: &Step<'_>, tokens: &Tokens, action: &Action) -> Option<Facts> {
        let (query, view) = match &step.statement {
            Some(Ok(ir::Statement { kind: StatementKind::Query(query), .. })) => (*query, None),
            Some(Ok(ir::Statement { kind: StatementKind::CreateView(view), .. })) => (view.query, view.name.last()),
            _ if matches!(action, Action::Write(Some(_))) => (written_query(step, tokens)?, None),
            _ => return None,
        };
        let open = [false, true].map(|ties| open::of(query, ties, &self.views[usize::from(ties)]));
        if let Some(name) = view {
            self.views
                .iter_mut()
                .zip(&open)
                .for_each(|(views, open)| _ = views.insert(name.text.to_lowercase(), open.clone()));
        }
        let named = query.columns.iter().map(|column| column.named).collect();
        (!query.is_open()).then(|| Facts { named, open, probes: probe::all(query, tokens) })
    }
}

/// The query of an `INSERT` or a `CREATE TABLE ... AS`, with its spans in the whole statement.
fn written_query<'s>(step: &Step<'s>, tokens: &Tokens) -> Option<&'s ir::Query<'s>> {
    let head = Some(tokens.past_with(0)).filter(|&head| tokens.is(head, "INSERT CREATE"))?;
    let is_query = |&at: &usize| tokens.is(at, "SELECT VALUES") || (tokens.is(at, "WITH") && !tokens.is(at + 1, "("));
    let start = (head..tokens.len()).filter(|&at| tokens.all[at].depth == 0).find(is_query)?;
    let blanked = if head == 0 { 0 } else { tokens.all[head].range.start }..tokens.all[start].range.start;
    let mut text = tokens.text.clone();
    text.replace_range(blanked.clone(), &" ".repeat(blanked.len()));
    if let StatementKind::Query(query) = step.read(&text).ok()?.kind { Some(query) } else { None }
}
