//! The typed relational IR that every frontend produces and every backend consumes.
//!
//! A statement's nodes live in one [`Arena`] and are immutable: a rewrite builds new nodes and shares the rest.

mod arena;
mod assumption;
pub mod catalog;
mod diagnostic;
mod expr;
mod literal;
mod name;
pub mod op;
pub mod pattern;
mod query;
mod source;
mod statement;
pub mod time_text;
mod types;
mod walk;

pub use arena::{Arena, List};
pub use assumption::{Assumption, Assumptions};
pub use diagnostic::{Code, Diagnostic, Result, Severity};
pub use expr::*;
pub use literal::{Interval, Literal, decimal_text};
pub use name::{Name, is_word_byte, nearest};
pub use op::{OnError, Op};
pub use query::*;
pub use source::{SourceText, Span};
pub use statement::*;
pub use types::{Clock, Field, IntervalUnit, Type};
pub use walk::{ExprIndex, Replace};

/// Runs one level of a recursion, on a fresh stack segment if this one is nearly full.
#[inline]
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 * 1024, 4 * 1024 * 1024, step)
}
