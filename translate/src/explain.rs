//! The typed IR for people and tools to read.

use ir::{Diagnostic, Result, Statement};

use crate::script::Step;

/// One node.
pub struct Node;

/// The IR of a script.
pub struct Explanation {
    /// The nodes.
    pub nodes: Vec<Node>,
    /// The errors.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn describe(_: &Step<'_>, _: &Statement<'_>, _: &mut Vec<Node>) -> Result<()> {
    Ok(())
}
