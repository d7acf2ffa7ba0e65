//! The `functions` command.

use std::io::{BufWriter, Write};

use anyhow::{Result, anyhow};
use sqlx_translate::{FunctionSupport, Support, Translator};

use crate::arguments::{Functions, ListFormat};

pub fn print(request: &Functions) -> Result<()> {
    let translator = Translator::new(request.from.clone(), request.to.clone())?;
    let functions = match &request.name {
        None => translator.functions(),
        Some(name) => vec![translator.function(name).map_err(|error| anyhow!("{error}"))?],
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    match request.format {
        ListFormat::Json => writeln!(out, "{}", serde_json::to_string_pretty(&functions)?)?,
        ListFormat::Text if request.name.is_some() => describe(&mut out, &functions[0])?,
        ListFormat::Text => list(&mut out, &functions)?,
    }
    Ok(out.flush()?)
}

fn list(out: &mut impl Write, functions: &[FunctionSupport]) -> Result<()> {
    let width = functions.iter().map(|function| function.name.len()).max().unwrap_or(0);
    for FunctionSupport { name, support, reason, .. } in functions {
        let line = format!("{name:width$}  {:10}  {}", support.to_string(), reason.as_deref().unwrap_or_default());
        writeln!(out, "{}", line.trim_end())?;
    }
    let count = |support| functions.iter().filter(|function| function.support == support).count();
    let [whole, partly, refused] = [Support::Translated, Support::Partly, Support::Refused].map(count);
    Ok(writeln!(out, "\n{whole} translated, {partly} partly, {refused} refused")?)
}

fn describe(out: &mut impl Write, function: &FunctionSupport) -> Result<()> {
    writeln!(out, "{}: {}", function.name, function.support)?;
    function.signatures.iter().try_for_each(|signature| writeln!(out, "  {signature}"))?;
    if let (Some(reason), []) = (&function.reason, &function.examples[..]) {
        writeln!(out, "\n{reason}")?;
    }
    for example in &function.examples {
        match &example.outcome {
            Ok(sql) => writeln!(out, "\n{}\n  -> {sql}", example.call)?,
            Err(reason) => writeln!(out, "\n{}\n  refused: {reason}", example.call)?,
        }
    }
    Ok(())
}
