//! Runs the project's cases on real engines, which `verify` starts. See `docs/testing.md`.

mod answers;
mod bench;
mod check;
mod generate;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use verify::value::Value;

use bench::Bench;

#[derive(Parser)]
#[command(about = "Runs the project's cases on real engines")]
enum Command {
    /// Run a script on an engine that has the test tables
    Ask {
        engine: String,
        /// [default: each line of standard input]
        script: Option<String>,
    },
    /// Store what each case's own engine answers, in place of what is stored
    Record {
        /// [default: every case file, and each engine's list of functions]
        files: Vec<PathBuf>,
    },
    /// Compare the rows of each case's translations with its stored answer. New cases are recorded first
    Check(check::Check),
    /// Write the cases that call each function of these families on edge values, and record them
    Generate {
        engine: String,
        /// logic, number, text, time, collection, json, aggregate or window
        #[arg(required = true)]
        families: Vec<String>,
    },
}

fn main() -> Result<ExitCode> {
    ctrlc::set_handler(|| verify::engines::stop_engines_and_exit(130))?;
    let mut bench = Bench::new()?;
    match Command::parse() {
        Command::Ask { engine, script: Some(script) } => ask(&mut bench, &engine, &script)?,
        Command::Ask { engine, .. } => {
            std::io::stdin().lines().try_for_each(|line| ask(&mut bench, &engine, &line?))?
        }
        Command::Record { files } if files.is_empty() => answers::record_all(&mut bench)?,
        Command::Record { files } => files.iter().try_for_each(|file| answers::record(&mut bench, file))?,
        Command::Check(request) => return Ok(ExitCode::from(u8::from(!request.run(&mut bench)?))),
        Command::Generate { engine, families } => {
            families.iter().try_for_each(|family| generate::write(&mut bench, &engine, family))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn ask(bench: &mut Bench, engine: &str, script: &str) -> Result<()> {
    match bench.run(engine, script, &[])? {
        Ok(result) => {
            println!(
                "{}",
                result.columns.iter().map(|(name, ty)| format!("{name} {ty}")).collect::<Vec<_>>().join(", ")
            );
            result.rows.into_iter().for_each(|row| println!("{}", Value::Struct(row)));
        }
        Err(reason) => println!("error: {reason}"),
    }
    Ok(())
}
