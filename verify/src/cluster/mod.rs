//! Verifies on the user's servers, by counts and checksums. Only queries and a session's own statements are sent.

mod address;
mod checksum;
mod server;

use std::mem::discriminant;

use sqlx_translate::Dialect;

pub use address::Address;

use crate::compare::{Rules, column_faults};
use crate::error::{Error, Result};
use crate::report::{Difference, Grid, LeftOut, Report, Verdict};
use crate::script::order::Tail;
use crate::script::{Action, Open, Script, Statement};
use crate::table::Rows;
use crate::verifier::{Options, SIDES, on_both};
use checksum::{Checksum, Method, differences};
use server::{Server, is_vague};

pub struct Clusters([Server; 2]);

/// Whether a statement could change a server for others.
fn may_write(statement: &Statement) -> bool {
    let tokens = &statement.tokens;
    // Trino's connectors have table functions that pass any text on to another database.
    let passes_on =
        |at| tokens.is(at, "QUERY RAW_QUERY PROCEDURE EXECUTE") && tokens.follows(at, ".") && tokens.is(at + 1, "(");
    let is_stored =
        tokens.is(0, "CACHE ADD") || (tokens.is(0, "CREATE DROP") && (1..5).any(|at| tokens.is(at, "TABLE GLOBAL")));
    match statement.action {
        Action::Write(_) | Action::Define { .. } => true,
        Action::Session { .. } if is_stored => true,
        _ => (0..tokens.len()).any(passes_on),
    }
}

impl Clusters {
    pub fn new([from, to]: [&Dialect; 2], [source, target]: [Address; 2], options: &Options) -> Result<Clusters> {
        Ok(Clusters([Server::new(from.engine, source, options)?, Server::new(to.engine, target, options)?]))
    }

    pub fn names(&self) -> [String; 2] {
        self.0.each_ref().map(Server::name)
    }

    pub fn check(&mut self, scripts: &[Script; 2], options: &Options, report: &mut Report) -> Result<()> {
        for (script, side) in scripts.iter().zip(SIDES) {
            if let Some(Statement { line, .. }) = script.statements.iter().find(|statement| may_write(statement)) {
                return Err(Error::Rejected(format!(
                    "the {side}, line {line}: this may write, and a cluster gets only queries"
                )));
            }
        }
        on_both(&mut self.0, |server, _| server.new_session()).into_iter().try_for_each(|started| started)?;
        let (mut done, mut doubts) = ([0, 0], Vec::new());
        for (source, target) in scripts[0].queries().into_iter().zip(scripts[1].queries()) {
            let places = [source, target];
            let queries = [0, 1].map(|side| &scripts[side].statements[places[side]]);
            let described = on_both(&mut self.0, |server, side| {
                server.describe(&scripts[side].statements[done[side]..places[side]], queries[side])
            });
            done = places;
            let Some(described) = unless_target_fails(described, report)? else { return Ok(()) };
            doubts.extend(
                self.query(queries, described, options, report)?.map(|doubt| format!("{} {doubt}", queries[0].title())),
            );
            if report.verdict == Verdict::Different {
                return Ok(());
            }
        }
        if doubts.is_empty() {
            report.pass()
        } else {
            report.conclude(Verdict::Inconclusive, doubts.join("\n"))
        }
        Ok(())
    }

    /// How each side sums up each column. Those that are not compared in full go into the report.
    fn methods(&self, query: &Statement, described: &[Rows; 2], report: &mut Report) -> [Vec<Method>; 2] {
        let (engines, mut methods) = (self.0.each_ref().map(|server| server.engine), [Vec::new(), Vec::new()]);
        for (at, (name, _)) in described[0].columns.iter().enumerate() {
            let open =
                query.facts.as_ref().and_then(|facts| facts.open[0].columns.get(at).copied()).unwrap_or_default();
            let mut pair = described.each_ref().map(|own| Method::of(&own.columns[at].1, open, engines));
            if discriminant(&pair[0]) != discriminant(&pair[1]) {
                pair = [Method::Presence, Method::Presence];
            }
            let open = match pair[0] {
                Method::Size => {
                    Open::Value("is compared only by its size, since a checksum cannot reach its parts here")
                }
                Method::Presence => Open::Value("is compared only by where it is NULL, since its type has no checksum"),
                _ => open,
            };
            report.left_out.extend(LeftOut::new(query.title(), name, open));
            methods.iter_mut().zip(pair).for_each(|(methods, method)| methods.push(method));
        }
        methods
    }

    /// Gives why the query shows nothing, if it does not. A difference goes into the report.
    fn query(
        &mut self,
        queries: [&Statement; 2],
        mut described: [Rows; 2],
        options: &Options,
        report: &mut Report,
    ) -> Result<Option<String>> {
        let (title, [source, target]) = (queries[0].title(), &mut described);
        for ((_, own), (_, other)) in source.columns.iter_mut().zip(&mut target.columns) {
            match discriminant(own) == discriminant(other) {
                true if is_vague(own) => own.clone_from(other),
                true if is_vague(other) => other.clone_from(own),
                _ => {}
            }
        }
        let faults =
            column_faults(&source.columns, &target.columns, |at| queries[0].has_named(at, &source.columns[at].0));
        if !faults.is_empty() {
            report.conclude(Verdict::Different, format!("{title}: {}", faults.join("; ")));
            return Ok(None);
        }
        let methods = self.methods(queries[0], &described, report);
        let names =
            described.each_ref().map(|own| own.columns.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>());
        let sums = on_both(&mut self.0, |server, side| {
            let sql =
                Checksum { engine: server.engine, query: &queries[side].tokens }.summing(&names[side], &methods[side]);
            server.execute(&sql).map_err(|error| error.at(&format!("line {}", queries[side].line)))
        });
        let Some(sums) = unless_target_fails(sums, report)? else { return Ok(None) };
        let [Some(own), Some(other)] = sums.each_ref().map(|sums| sums.rows.first()) else {
            return Ok(Some("gave no checksum".into()));
        };
        let rules = Rules::new(options.tolerance, false);
        let tolerances: Vec<_> = described[0].columns.iter().map(|(_, ty)| rules.tolerance_of(ty)).collect();
        let (rows, tail) =
            (differences([own, other], &names[0], &methods[0], &tolerances), Tail::of(&queries[0].tokens));
        if rows.is_empty() {
            let count = own[0].to_text().parse().unwrap_or(0);
            report.rows += count;
            report.notes.extend(tail.is_ordered().then(|| format!("checksums do not show the order of {title}")));
            let is_blind = methods[0].iter().all(|method| *method == Method::LeftOut);
            let doubt = (count == 0).then_some("has no rows on either side");
            return Ok(doubt
                .or(is_blind.then_some("has no column that is the same from run to run"))
                .map(str::to_owned));
        }
        let open = queries[0].facts.as_ref().map(|facts| &facts.open);
        let takes_any = tail.offset.is_some() && !tail.is_ordered() && own[0] == other[0];
        if let Some(reason) = open.and_then(|open| open[0].rows).or(takes_any.then_some("has a LIMIT without an order"))
        {
            return Ok(Some(format!("{reason}, so other rows on the target prove nothing")));
        }
        if tail.offset.is_some()
            || open.is_some_and(|[plain, tied]| tied.rows.is_some() || plain.columns != tied.columns)
        {
            report.notes.push("rows that tie in the order of a LIMIT or of a window can cause this".into());
        }
        report.conclude(Verdict::Different, format!("{title}: the rows differ"));
        let columns = ["measure", "source", "target"].map(str::to_owned).to_vec();
        report.difference = Some(Difference {
            rows: Some(Grid { name: "checksums".into(), columns, rows, more: 0 }),
            inputs: Vec::new(),
        });
        Ok(None)
    }
}

/// Both sides' results. A failure of the target alone goes into the report.
fn unless_target_fails(results: [Result<Rows>; 2], report: &mut Report) -> Result<Option<[Rows; 2]>> {
    match results {
        [Ok(source), Ok(target)] => Ok(Some([source, target])),
        [Err(Error::Rejected(error)), _] => Err(Error::Rejected(format!("the source fails, {error}"))),
        [Ok(_), Err(Error::Rejected(error))] => {
            report.conclude(Verdict::Different, format!("the target fails, {error}"));
            Ok(None)
        }
        [Err(error), _] | [_, Err(error)] => Err(error),
    }
}
