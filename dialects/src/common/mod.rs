//! What the rows of several engines share.

pub mod aggregate;
pub mod collection;
pub mod json;
pub mod number;
pub mod other;
pub mod text;
pub mod time;
