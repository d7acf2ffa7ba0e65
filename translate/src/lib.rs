//! Translates SQL between engines: the same rows, or a refusal that says why.
//!
//! ```
//! use sqlx_translate::Translator;
//!
//! let mut translator = Translator::new("spark".parse()?, "flink".parse()?)?;
//! translator.add_schema("CREATE TABLE orders (id BIGINT, status STRING)")?;
//!
//! let translation = translator.translate("SELECT id, nvl(status, \"new\") AS value FROM orders");
//! assert_eq!(translation.sql.unwrap(), "SELECT id, coalesce(status, 'new') AS `value` FROM orders");
//!
//! let refused = translator.translate("SELECT xpath(status, 'a') FROM orders");
//! assert!(refused.sql.is_none() && refused.diagnostics[0].code.is_refusal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod explain;
mod functions;
mod render;
mod script;
mod translator;
mod upgrade;

pub use dialects::{Dialect, Engine, UnknownDialect, Version};
pub use explain::{Explanation, Node};
pub use functions::{Example, FunctionSupport, Support};
pub use ir::{Assumption, Code, Diagnostic, Severity, Span};
pub use render::Renderer;
pub use script::MAX_SCRIPT_BYTES;
#[doc(hidden)]
pub use script::Step;
pub use translator::{Error, Translation, Translator};
