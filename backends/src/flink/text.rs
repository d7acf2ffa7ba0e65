//! Strings and bytes.

use std::fmt::Write;

use ir::op::TextOp;
use ir::{ExprRef, Result, Type};

use super::by_table;
use crate::lower::Lowering;
use crate::sql::Sql;

/// A string constant. Characters that do not show are escaped.
pub fn string<'a>(cx: &Lowering<'a>, text: &str) -> Sql<'a> {
    let is_hidden = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    if !text.contains(|letter| letter == '\'' || is_hidden(letter)) {
        return Sql::exact(cx.arena, cx.arena.format(format_args!("'{text}'"))).typed(Type::String);
    }
    let escapes = text.contains(is_hidden);
    let mut quoted = String::from(if escapes { "U&'" } else { "'" });
    for letter in text.chars() {
        match letter {
            '\'' => quoted.push_str("''"),
            '\\' if escapes => quoted.push_str("\\\\"),
            _ if is_hidden(letter) => drop(write!(quoted, "\\{:04X}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted.push('\'');
    Sql::exact(cx.arena, cx.arena.str(&quoted)).typed(Type::String)
}

pub fn lower<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    by_table(cx, op, call)
}
