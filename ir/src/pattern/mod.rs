//! The small languages inside string constants, parsed so that each target can print its own form.

mod date;
mod json;
pub mod regex;
mod text;

pub use date::*;
pub use json::*;
pub use text::*;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Pattern<'a> {
    Date(DatePattern<'a>),
    JsonPath(JsonPath<'a>),
    Text(TextPattern<'a>),
}
