//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use sqlx_translate::{Assumption, Dialect, Translator};

/// Translates SQL between engines: the same rows, or a refusal that says why.
///
/// The exit status is 0 when done, 1 for a refusal, invalid SQL or a difference, and 2 for a wrong call or an I/O failure.
#[derive(Parser)]
#[command(name = "sqlx-translate", version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub source: Option<Source>,
    #[command(flatten)]
    pub translate: Option<Translate>,
    #[command(flatten)]
    pub exactness: Exactness,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run each script and its translation on real engines, and compare the results
    Verify(Box<crate::verify::Verify>),
    /// Print each statement's typed IR
    Explain {
        #[command(flatten)]
        source: Source,
        /// How to print it
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
    },
    /// List the source's built-in functions and how far each translates, or show one in detail
    Functions(Functions),
}

#[derive(Args)]
pub struct Functions {
    /// A function or an operator
    pub name: Option<String>,
    /// The source dialect
    #[arg(long, value_name = "DIALECT")]
    pub from: Dialect,
    /// The target dialect
    #[arg(long, value_name = "DIALECT")]
    pub to: Dialect,
    /// How to print them
    #[arg(long, value_enum, default_value_t = ListFormat::Text)]
    pub format: ListFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ListFormat {
    /// A line for each function, or for each sample call of the named one
    Text,
    /// Every function with its signatures and sample calls
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// An indented tree
    Text,
    /// Nested objects
    Json,
    /// A graph for Graphviz
    #[value(alias = "graphviz")]
    Dot,
}

#[derive(Args)]
pub struct Source {
    /// The source dialect: hive, spark, flink, trino or presto, with an optional version as in spark:2.4
    #[arg(long, value_name = "DIALECT")]
    pub from: Dialect,
    /// DDL in the source dialect: a file, or a folder of them
    #[arg(long, value_name = "PATH")]
    pub schema: Vec<PathBuf>,
    /// A default setting of the source cluster, or the value of a variable
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,
    /// Scripts, or folders of .sql and .hql files [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Translate {
    /// The target dialect, named like the source
    #[arg(long, value_name = "DIALECT")]
    pub to: Dialect,
    /// Write each translation into this folder, instead of to standard output
    #[arg(long, value_name = "DIR", requires = "paths")]
    pub out: Option<PathBuf>,
    /// Lay the output out afresh, instead of following the source's text
    #[arg(long)]
    pub reformat: bool,
    /// Flink runs in streaming mode (not supported: every statement is refused)
    #[arg(long)]
    pub streaming: bool,
    /// A table's event time, for --streaming
    #[arg(long, value_name = "TABLE.COLUMN", requires = "streaming")]
    pub event_time: Vec<String>,
}

#[derive(Args)]
pub struct Exactness {
    /// State a fact about the data, to remove guards or lift refusals
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = assumption())]
    pub assume: Vec<Assumption>,
    /// Treat a NaN, an infinity or -0.0 stored in a table as the source does
    #[arg(long)]
    pub strict: bool,
    /// Write a marked guess in place of each refusal
    #[arg(long)]
    pub best_effort: bool,
}

impl Exactness {
    pub fn apply(&self, translator: &mut Translator) {
        translator.strict(self.strict).best_effort(self.best_effort);
        self.assume.iter().for_each(|&assumption| _ = translator.assume(assumption));
    }
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn assumption() -> impl TypedValueParser<Value = Assumption> {
    let names = Assumption::ALL.iter().map(|known| PossibleValue::new(known.name()).help(known.meaning()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Assumption>())
}
