//! How far each of a source's functions translates. Nothing is declared twice for this: sample calls are made from the
//! function's rows, and go through the translator.

mod samples;

use std::fmt;

use dialects::function::Function;
use ir::{Code, Diagnostic, Name, Op, Span};
use serde::Serialize;

use crate::Translator;
use crate::script::for_each_statement;

/// One built-in function or operator of the source, and what becomes of it on the target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FunctionSupport {
    /// In lower case.
    pub name: &'static str,
    /// Such as `text`, `aggregate` or `window`. A function that only its own engine has is of the family `own`.
    pub family: &'static str,
    /// One for each overload.
    pub signatures: Vec<String>,
    /// What the examples come to.
    pub support: Support,
    /// Why the first refused example is refused.
    pub reason: Option<String>,
    /// A call for each type of argument that it takes, over columns that are named for their types.
    pub examples: Vec<Example>,
}

/// How many of a function's sample calls translate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    /// All.
    Translated,
    /// Some: it depends on the arguments.
    Partly,
    /// None.
    Refused,
}

/// A sample call.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// In the source dialect.
    pub call: String,
    /// Its translation, or why it is refused.
    pub outcome: Result<String, String>,
}

impl fmt::Display for Support {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Translator {
    /// Every built-in function and operator of the source, in order of name.
    pub fn functions(&self) -> Vec<FunctionSupport> {
        let sampler = self.with_samples();
        self.function_names().into_iter().map(|name| sampler.support(name)).collect()
    }

    /// The source's function of this name, in any letter case.
    pub fn function(&self, name: &str) -> Result<FunctionSupport, Box<Diagnostic>> {
        let names = self.function_names();
        let known = names.iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let near = ir::nearest(name, names.iter().copied()).map(|near| format!("; did you mean `{near}`?"));
            let message = format!("{} has no function `{name}`{}", self.from, near.unwrap_or_default());
            Code::UnknownFunction.at(Span::NONE, message)
        })?;
        Ok(self.with_samples().support(known))
    }

    /// The names of the source's functions and operators, in order.
    pub fn function_names(&self) -> Vec<&'static str> {
        let semantics = self.from.semantics();
        let rows = semantics.functions().rows().filter(|row| row.is_in(&self.from));
        let mut names: Vec<_> =
            rows.flat_map(Function::names).chain(semantics.generator_names().iter().copied()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn with_samples(&self) -> Translator {
        let mut sampler = self.clone();
        sampler.best_effort(false).schema.insert(samples::table());
        sampler
    }

    fn support(&self, name: &'static str) -> FunctionSupport {
        let rows = self.from.semantics().functions().named(Name::new(name)).iter();
        let rows: Vec<&Function> = rows.copied().filter(|row| row.is_in(&self.from)).collect();
        let mut signatures = Vec::new();
        for row in &rows {
            let returns = row.fixed_type().filter(|ty| !ty.has_unknown()).map(|ty| format!(" -> {ty}"));
            push_new(&mut signatures, row.signature(name) + &returns.unwrap_or_default());
        }
        let mut calls = Vec::new();
        for row in &rows {
            let accepted = samples::calls(row, name, &|call| self.is_valid(&samples::query(call)));
            accepted.into_iter().for_each(|call| push_new(&mut calls, call));
        }
        if calls.is_empty() {
            calls.extend(samples::written_calls(name).filter(|call| self.is_valid(&samples::query(call))));
        }
        let mut queries: Vec<_> = calls.iter().map(|call| samples::query(call)).collect();
        if rows.is_empty() {
            signatures.push(format!("{name}(...) -> rows"));
            (calls, queries) = samples::generator_calls(name).filter(|(_, query)| self.is_valid(query)).unzip();
        }
        let examples: Vec<_> = calls
            .into_iter()
            .zip(queries)
            .map(|(call, query)| Example { call, outcome: self.outcome(&query) })
            .collect();
        let mut reason = examples.iter().find_map(|example| example.outcome.clone().err());
        let support = match (examples.iter().any(|example| example.outcome.is_ok()), &reason) {
            (true, None) => Support::Translated,
            (true, Some(_)) => Support::Partly,
            (false, _) => Support::Refused,
        };
        if examples.is_empty() {
            reason = rows.iter().find_map(|row| row.reason).map(str::to_owned);
        }
        let family = rows.iter().map(|row| family(row.op)).min_by_key(|&family| family == "own").unwrap_or("generator");
        FunctionSupport { name, family, signatures, support, reason, examples }
    }

    /// Whether the source would take the query.
    fn is_valid(&self, query: &str) -> bool {
        let mut is_valid = true;
        for_each_statement(&mut self.session(), query, |step| {
            is_valid &= !matches!(&step.statement, Some(Err(error)) if !error.code.is_refusal());
            Vec::new()
        });
        is_valid
    }

    fn outcome(&self, query: &str) -> Result<String, String> {
        let mut translation = self.translate(query);
        let Some(sql) = translation.sql else {
            let refusal = translation.diagnostics.pop();
            return Err(refusal.map(|refusal| refusal.reason.unwrap_or(refusal.message)).unwrap_or_default());
        };
        Ok(samples::call_in(&sql).lines().map(str::trim).collect::<Vec<_>>().join(" "))
    }
}

fn push_new(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn family(op: Op) -> &'static str {
    match op {
        Op::Own(_) | Op::Aggregate(ir::op::AggregateOp::Own(_)) => "own",
        Op::Aggregate(op) if op.needs_window() => "window",
        Op::Aggregate(_) => "aggregate",
        Op::Logic(_) => "logic",
        Op::Number(_) => "number",
        Op::Text(_) => "text",
        Op::Time(_) => "time",
        Op::Collection(_) => "collection",
        Op::Json(_) => "json",
    }
}
