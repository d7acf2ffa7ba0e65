//! Runs SQL and its translation on real engines, and compares the results.
//!
//! ```no_run
//! use sqlx_translate::Translator;
//! use sqlx_translate_verify::{Engines, Options, Verdict, Verifier};
//!
//! let ddl = "CREATE TABLE rides (id INT, minutes INT)";
//! let mut translator = Translator::new("spark".parse()?, "trino".parse()?)?;
//! translator.add_schema(ddl)?;
//! let mut verifier = Verifier::new(translator, &[ddl], Engines::Local([None, None]), Options::default())?;
//!
//! let script = "SELECT id, minutes / 60 AS hours FROM rides";
//! assert_eq!(verifier.verify("hours.sql", script, None)?.verdict, Verdict::Same);
//! // Trino divides integers as integers.
//! assert_eq!(verifier.verify("hours.sql", script, Some(script))?.verdict, Verdict::Different);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cluster;
pub mod compare;
mod data;
pub mod engines;
mod error;
mod local;
mod report;
mod script;
mod sql;
pub mod table;
pub mod types;
pub mod value;
mod verifier;

pub use cluster::Address;
pub use data::read_table;
pub use error::Error;
pub use local::{Sandbox, declared_tables, is_overflow};
pub use report::{Difference, Grid, LeftOut, Report, Summary, Verdict};
pub use verifier::{Engines, Options, Verifier};
