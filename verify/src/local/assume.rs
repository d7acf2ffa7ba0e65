//! Checks what `--assume` states against some data, and against the values that the source computes from it.

use sqlx_translate::Assumption;

use super::judge::Judge;
use crate::data::Hints;
use crate::data::assumptions::{concerns, denies, denies_at};
use crate::engines::zone_named;
use crate::error::Result;
use crate::script::Statement;
use crate::script::probe::Subject;
use crate::table::Dataset;
use crate::value::Value;

#[derive(Default)]
pub struct Checked {
    /// For each false assumption, what shows it.
    pub broken: Vec<String>,
    /// The places that could not be looked at.
    pub unchecked: Vec<String>,
}

pub fn check(judge: &mut Judge<'_>, assumed: &[Assumption], data: &Dataset, hints: &Hints) -> Result<Checked> {
    let script = &judge.plan.sides[0].script;
    let is_needed = |subject: &Subject| assumed.iter().any(|&assumption| concerns(assumption, subject));
    let probes = script.probes(is_needed);
    let queries: Vec<_> = probes.iter().filter_map(|(at, _, sql)| Some((*at, sql.as_deref()?))).collect();
    let mut answers = judge.source(data).probes(&queries)?.into_iter();
    let answers: Vec<_> = probes.iter().map(|(.., sql)| sql.as_ref().and_then(|_| answers.next().flatten())).collect();
    let mut checked = Checked::default();
    let is_unread = |statement: &&Statement| {
        statement.facts.is_none() && statement.tokens.all.iter().any(|token| token.is("SELECT"))
    };
    let unread = script.statements.iter().filter(is_unread).map(|statement| format!("line {}", statement.line));
    let views = judge.plan.sides[0].views.iter().filter(|view| !view.probes(is_needed).is_empty());
    for place in unread.chain(views.flat_map(|view| view.changes.keys()).map(|name| format!("the view `{name}`"))) {
        checked
            .unchecked
            .extend((!assumed.is_empty()).then(|| format!("assumptions are not checked for what {place} computes")));
    }
    for &assumption in assumed {
        let mut evidence = in_tables(assumption, data, hints).or_else(|| in_zones(assumption, &script.zones));
        for ((at, probe, _), answer) in
            probes.iter().zip(&answers).filter(|(own, _)| concerns(assumption, &own.1.subject))
        {
            let line = script.statements[*at].line;
            let place = match probe.subject {
                Subject::RollupInput => format!("`GROUP BY` in line {line}"),
                _ => format!("`{}` in line {line}", probe.text),
            };
            let Some(answer) = answer.as_ref().filter(|_| probe.subject != Subject::Formatted(None)) else {
                checked.unchecked.push(format!("`{assumption}` is not checked for {place}"));
                continue;
            };
            let mut values = answer.rows.iter().filter_map(|row| row.last());
            let found =
                values.find(|value| denies_at(assumption, &probe.subject, value)).map(|value| match probe.subject {
                    Subject::RollupInput => format!("{place} reads no rows"),
                    _ => format!("{place} is {}", shortened(value)),
                });
            evidence = evidence.or(found);
        }
        checked.broken.extend(evidence.map(|evidence| format!("`{assumption}` is false: {evidence}")));
    }
    Ok(checked)
}

fn in_tables(assumption: Assumption, data: &Dataset, hints: &Hints) -> Option<String> {
    data.iter().find_map(|(name, table)| {
        table.columns.iter().enumerate().filter(|(_, (column, _))| hints.is_read(column)).find_map(
            |(at, (column, _))| {
                let value = table.rows.iter().find_map(|row| row[at].find(&|value| denies(assumption, value)))?;
                Some(format!("`{name}.{column}` holds {}", shortened(value)))
            },
        )
    })
}

fn in_zones(assumption: Assumption, zones: &[Option<String>]) -> Option<String> {
    let changes = |name: &&String| {
        zone_named(name).is_some_and(|zone| zone.following(jiff::Timestamp::UNIX_EPOCH).next().is_some())
    };
    let zone = zones.iter().flatten().find(changes).filter(|_| assumption == Assumption::NoDaylightSaving)?;
    Some(format!("the clocks of {zone} change"))
}

fn shortened(value: &Value) -> String {
    crate::report::shortened(&value.to_string(), 80)
}
