//! JSON paths.

use super::Pattern;
use crate::{Arena, Expr, ExprKind, ExprRef, Type};

/// The steps from the top of a document to a value.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct JsonPath<'a>(pub &'a [JsonStep<'a>]);

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum JsonStep<'a> {
    /// A member of an object.
    Key(&'a str),
    /// An element of an array, from 0.
    Index(u32),
    /// `Index` of an array, or the member of an object whose key is that number.
    IndexOrKey(u32),
    /// Every element of an array.
    Each,
}

impl<'a> Expr<'a> {
    /// The steps of a constant path.
    pub fn json_steps(&self) -> Option<&'a [JsonStep<'a>]> {
        if let Pattern::JsonPath(path) = self.pattern()? { Some(path.0) } else { None }
    }
}

impl Arena {
    pub fn json_path<'a>(&'a self, steps: &[JsonStep<'a>]) -> ExprRef<'a> {
        let path = self.alloc(Pattern::JsonPath(JsonPath(self.slice(steps))));
        self.alloc(Expr::new(ExprKind::Pattern(path), &[], Type::String))
    }
}
