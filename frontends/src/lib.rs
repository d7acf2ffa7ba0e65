//! Turns SQL text into typed IR: one lexer, parser and binder, set up by the source dialect's facts.

mod ast;
mod binder;
mod lexer;
mod parser;
mod session;
mod variables;

pub use lexer::{Kind as TokenKind, Tokens, lex};
pub use parser::MAX_DEPTH;
pub use session::{Change, Reading, Session};
pub use variables::Expansion;
