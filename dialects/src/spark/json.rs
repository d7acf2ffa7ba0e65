//! Spark's functions of JSON text and URLs.

use ir::pattern::JsonPath;

use crate::function::*;

pub const FUNCTIONS: &[Function] = &[];

pub fn path_text(path: &JsonPath<'_>) -> String {
    path.0.to_owned()
}
