//! The `sqlx-translate` command.

mod arguments;
mod files;
mod functions;
mod verify;

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use sqlx_translate::{Diagnostic, Dialect, Error, Renderer, Severity, Translator};

use arguments::{Cli, Command, Exactness, Format, Source, Translate};
use files::Script;

const FOUND_ERRORS: u8 = 1;
const WRONG_CALL: u8 = 2;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        Some(Command::Explain { source, format }) => explain(&source, format),
        Some(Command::Verify(request)) => verify::run(&request),
        Some(Command::Functions(request)) => functions::print(&request).map(|()| true),
        None => cli
            .source
            .zip(cli.translate)
            .map_or(Ok(true), |(source, options)| translate(&source, &options, &cli.exactness)),
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FOUND_ERRORS),
        Err(error) => {
            // A reader that has gone away needs no message.
            if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
                let _unreportable = writeln!(std::io::stderr(), "error: {error:#}");
            }
            ExitCode::from(WRONG_CALL)
        }
    }
}

struct Inputs {
    /// It knows the schemas, and the tables that the scripts create for each other.
    translator: Translator,
    schemas: Vec<Script>,
    scripts: Vec<Script>,
}

fn set_up(source: &Source, to: Dialect) -> Result<Inputs> {
    let mut translator = Translator::new(source.from.clone(), to)?;
    for (key, value) in &source.set {
        translator.set(key, value)?;
    }
    let schemas = read_schemas(&source.schema, |ddl| translator.add_schema(ddl))?;
    let scripts =
        if source.paths.is_empty() { vec![files::read_standard_input()?] } else { files::read_all(&source.paths)? };
    if scripts.len() > 1 {
        scripts.iter().for_each(|script| translator.add_tables_of(&script.text));
    }
    Ok(Inputs { translator, schemas, scripts })
}

fn read_schemas(paths: &[PathBuf], mut learn: impl FnMut(&str) -> Result<(), Error>) -> Result<Vec<Script>> {
    let schemas = files::read_all(paths)?;
    for schema in &schemas {
        if let Err(Error::Schema(errors)) = learn(&schema.text) {
            report(schema, &errors)?;
            bail!("the schema in {} is not valid", schema.name);
        }
    }
    Ok(schemas)
}

/// Prints the diagnostics, and says whether none is an error.
fn report(script: &Script, diagnostics: &[Diagnostic]) -> Result<bool> {
    if !diagnostics.is_empty() {
        let mut stderr = std::io::stderr().lock();
        let color = stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let renderer = Renderer::new(&script.text, &script.name).color(color);
        diagnostics.iter().try_for_each(|diagnostic| writeln!(stderr, "{}", renderer.render(diagnostic)))?;
    }
    Ok(diagnostics.iter().all(|diagnostic| diagnostic.code.severity() != Severity::Error))
}

fn translate(source: &Source, options: &Translate, exactness: &Exactness) -> Result<bool> {
    let Inputs { mut translator, scripts, .. } = set_up(source, options.to.clone())?;
    exactness.apply(translator.reformat(options.reformat).streaming(options.streaming));
    let destinations = options.out.as_ref().map(|folder| files::destinations(folder, &scripts)).transpose()?;
    let mut all_translated = true;
    for (position, script) in scripts.iter().enumerate() {
        let translation = translator.translate(&script.text);
        all_translated &= report(script, &translation.diagnostics)?;
        match (translation.sql, &destinations) {
            (None, _) => {}
            (Some(sql), Some(destinations)) => files::write(&destinations[position], &sql)?,
            (Some(sql), None) => {
                let line_end = if sql.ends_with('\n') || sql.is_empty() { "" } else { "\n" };
                let separator = if position + 1 < scripts.len() && !sql.trim_end().ends_with(';') { ";\n" } else { "" };
                write!(std::io::stdout(), "{sql}{line_end}{separator}")?;
            }
        }
    }
    Ok(all_translated)
}

fn explain(source: &Source, format: Format) -> Result<bool> {
    let Inputs { translator, scripts, .. } = set_up(source, source.from.clone())?;
    let mut all_valid = true;
    for script in &scripts {
        let explanation = translator.explain(&script.text);
        all_valid &= report(script, &explanation.diagnostics)?;
        let text = match format {
            Format::Text => explanation.to_text(),
            Format::Json => explanation.to_json(),
            Format::Dot => explanation.to_dot(),
        };
        std::io::stdout().write_all(text.as_bytes())?;
    }
    Ok(all_valid)
}
