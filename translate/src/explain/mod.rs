//! The typed IR for people and tools to read.

mod describe;

use std::fmt::Write;

use ir::{Diagnostic, Span};
use serde::Serialize;

pub(crate) use describe::describe;

/// The IR of a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Each node comes before its children. Statements have depth 0.
    pub nodes: Vec<Node>,
    /// The errors of the statements that have no IR.
    pub diagnostics: Vec<Diagnostic>,
}

/// One relation, clause or expression.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// How many nodes are above it.
    #[serde(skip)]
    pub depth: usize,
    /// What it is, such as `select`, `column` or `call`.
    pub kind: &'static str,
    /// Its name, value or operation.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// A value's type.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub ty: Option<String>,
    /// Whether a value can be NULL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nullable: Option<bool>,
    /// Its place in the script, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

impl Node {
    fn label(&self) -> String {
        let mut label = format!("{} {}", self.kind, self.detail).trim_end().replace(char::is_control, " ");
        if let Some(ty) = &self.ty {
            let _infallible = write!(label, ": {ty}{}", if self.nullable == Some(false) { " not null" } else { "" });
        }
        label
    }
}

impl Explanation {
    /// An indented tree.
    pub fn to_text(&self) -> String {
        /// Deeper nodes stay at this level, or the text would grow with the square of the nesting.
        const DEEPEST: usize = 200;
        self.nodes.iter().map(|node| format!("{}{}\n", "  ".repeat(node.depth.min(DEEPEST)), node.label())).collect()
    }

    /// A JSON array of statements. Each node is an object, with its `children` in an array.
    pub fn to_json(&self) -> String {
        let mut json = String::from("[");
        for (position, node) in self.nodes.iter().enumerate() {
            let fields = serde_json::to_string(node).unwrap_or_default();
            json.extend([fields.strip_suffix('}').unwrap_or("{"), ",\"children\":["]);
            let next = self.nodes.get(position + 1);
            let closed = (node.depth + 1).saturating_sub(next.map_or(0, |next| next.depth));
            json.push_str(&"]}".repeat(closed));
            json.push_str(if closed > 0 && next.is_some() { "," } else { "" });
        }
        json + "]\n"
    }

    /// A graph in Graphviz's language.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph ir {\n  ordering=out;\n  node [shape=box, fontname=\"monospace\"];\n");
        let mut ancestors = Vec::new();
        for (id, node) in self.nodes.iter().enumerate() {
            let label = node.label().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            let _infallible = writeln!(dot, "  n{id} [label=\"{label}\"];");
            ancestors.truncate(node.depth);
            if let Some(parent) = ancestors.last() {
                let _infallible = writeln!(dot, "  n{parent} -> n{id};");
            }
            ancestors.push(id);
        }
        dot + "}\n"
    }
}
