//! What can be told of a value without running the query. Each fact saves a guard.

use ir::op::{LogicOp, NumberOp, TextOp};
use ir::{Assumption, ExprKind, ExprRef, Op, Type};

use crate::lower::Lowering;

/// Larger expressions are not looked into, which keeps nested calls linear.
pub const MAX_SIZE: u32 = 64;

/// What `.` does not match in Java.
pub const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The value of a constant that is used as text.
pub fn text<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> Option<&'a str> {
    expr.string().or_else(|| expr.uncoerced().integer().map(|value| cx.arena.format(format_args!("{value}"))))
}

/// The value of a constant that is used as an `INT`.
pub fn integer(expr: ExprRef<'_>) -> Option<i64> {
    expr.uncoerced().integer().filter(|&value| i32::try_from(value).is_ok())
}

/// A bound that an integer is never below.
pub fn minimum(expr: ExprRef<'_>) -> Option<i64> {
    use TextOp::*;
    match expr.op().filter(|_| expr.size <= MAX_SIZE) {
        Some(Op::Text(Length | ByteLength | Position | PositionInList | RegexCount | RegexPosition)) => Some(0),
        Some(Op::Number(NumberOp::Add)) => Some(minimum(expr.args[0])? + minimum(expr.args[1])?),
        _ => integer(expr),
    }
}

pub fn is_never_empty(expr: ExprRef<'_>) -> bool {
    match expr.kind {
        ExprKind::Cast { .. } => is_printed_as_ascii(expr.args[0].ty),
        _ if expr.is(TextOp::Concat) => expr.size <= MAX_SIZE && expr.args.iter().any(|arg| is_never_empty(arg)),
        _ if expr.is(TextOp::Spaces) => minimum(expr.args[0]) > Some(0),
        _ => expr.string().is_some_and(|text| !text.is_empty()),
    }
}

pub fn is_ascii(cx: &Lowering<'_>, text: ExprRef<'_>) -> bool {
    holds_only(text, |letter| letter.is_ascii(), cx.assumes(Assumption::AsciiText))
}

/// Whether each character is one UTF-16 unit.
pub fn is_bmp(cx: &Lowering<'_>, text: ExprRef<'_>) -> bool {
    let assumed = cx.assumes(Assumption::BmpText) || cx.assumes(Assumption::AsciiText);
    holds_only(text, |letter| letter.len_utf16() == 1, assumed)
}

pub fn is_single_line(cx: &Lowering<'_>, text: ExprRef<'_>) -> bool {
    holds_only(text, |letter| !LINE_BREAKS.contains(&letter), cx.assumes(Assumption::SingleLineText))
}

/// Whether every character passes a test that printed numbers and dates pass. `assumed` answers for the data.
pub fn holds_only(text: ExprRef<'_>, test: fn(char) -> bool, assumed: bool) -> bool {
    use TextOp::*;
    let of_arguments = || text.args.iter().all(|arg| arg.ty != Type::String || holds_only(arg, test, assumed));
    match text.kind {
        ExprKind::Literal(_) => text.string().is_none_or(|text| text.chars().all(test)),
        ExprKind::Cast { .. } if is_printed_as_ascii(text.args[0].ty) => true,
        _ if text.size > MAX_SIZE => assumed,
        ExprKind::Case { .. } if text.ty == Type::String => of_arguments(),
        ExprKind::Call { op, .. } if text.ty == Type::String => match op {
            Op::Number(_) | Op::Text(Md5 | Sha1 | Sha2 | ToHex | Uuid | Spaces) => true,
            Op::Logic(LogicOp::Coalesce | LogicOp::If | LogicOp::NullIf)
            | Op::Text(Concat | Upper | Lower | Substring | Left | Right | Trim(_) | PadLeft | PadRight)
            | Op::Text(Repeat | Reverse | Replace) => of_arguments(),
            _ => assumed,
        },
        _ => assumed,
    }
}

fn is_printed_as_ascii(ty: Type<'_>) -> bool {
    ty.is_numeric() || ty.is_datetime() || ty == Type::Boolean
}
