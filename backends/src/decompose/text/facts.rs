//! What can be told of a value without running the query. Each fact saves a guard.

use ir::op::{LogicOp, TextOp, TimeOp};
use ir::pattern::regex::{LINE_BREAKS, Regex, Subject};
use ir::pattern::{DatePart, Pattern, TextPattern};
use ir::{Assumption, ExprKind, ExprRef, Op, Type};

use crate::decompose::number;
use crate::lower::Lowering;

/// Larger expressions are not looked into, which keeps nested calls linear.
pub const MAX_SIZE: u32 = 64;

/// The value of a constant that is used as text.
pub fn text<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> Option<&'a str> {
    expr.string().or_else(|| expr.uncoerced().integer().map(|value| cx.arena.format(format_args!("{value}"))))
}

/// The value of a constant that is used as an `INT`.
pub fn integer(expr: ExprRef<'_>) -> Option<i64> {
    expr.uncoerced().integer().filter(|&value| i32::try_from(value).is_ok())
}

/// A bound that an integer is never below.
pub fn minimum<'a>(cx: &Lowering<'a>, expr: ExprRef<'a>) -> i64 {
    integer(expr).unwrap_or_else(|| number::facts::of(cx, expr).low as i64)
}

pub fn is_never_empty(expr: ExprRef<'_>) -> bool {
    use TextOp::*;
    match expr.kind {
        ExprKind::Cast { .. } => is_printed_as_ascii(expr.args[0].ty),
        ExprKind::Template { text, quoted: true } => !(text.starts_with("${") && text.ends_with('}')),
        ExprKind::Call { op: Op::Text(op), .. } => match op {
            Concat => expr.size <= MAX_SIZE && expr.args.iter().any(|arg| is_never_empty(arg)),
            Spaces => integer(expr.args[0]) > Some(0),
            Latin1Character | Latin1OfShort => integer(expr.args[0]).is_some_and(|code| (0..1 << 15).contains(&code)),
            _ => matches!(op, Character | Md5 | Sha1 | Sha2 | Uuid),
        },
        _ => expr.string().is_some_and(|text| !text.is_empty()),
    }
}

/// The shape of a constant regular expression.
pub fn regex<'a>(cx: &Lowering<'a>, regex: ExprRef<'a>) -> Option<Regex<'a>> {
    let text = regex.string()?;
    let known = cx.last_regex.get().filter(|&(last, _)| last == text).map(|(_, shape)| shape);
    let shape = known.or_else(|| Regex::parse(cx.arena, text))?;
    cx.last_regex.set(Some((text, shape)));
    Some(shape)
}

pub fn pattern(expr: ExprRef<'_>) -> Option<TextPattern<'_>> {
    if let Pattern::Text(pattern) = expr.pattern()? { Some(*pattern) } else { None }
}

/// Whether the end of one occurrence can be the start of another.
pub fn may_overlap(delimiter: &str) -> bool {
    delimiter.char_indices().skip(1).any(|(start, _)| delimiter.starts_with(&delimiter[start..]))
}

/// Whether the full and the simple case mappings agree on each letter.
pub fn has_simple_case(cx: &Lowering<'_>, text: ExprRef<'_>) -> bool {
    let is_simple =
        |letter: char| letter != 'Σ' && letter.to_uppercase().len() == 1 && letter.to_lowercase().len() == 1;
    holds_only(text, is_simple, cx.assumes(Assumption::SimpleCaseText) || cx.assumes(Assumption::AsciiText))
}

pub fn subject(cx: &Lowering<'_>, text: ExprRef<'_>) -> Subject {
    Subject { single_line: is_single_line(cx, text), ascii: is_ascii(cx, text), simple_case: has_simple_case(cx, text) }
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
            | Op::Text(Repeat | Reverse | Replace | ReplaceEvenEmpty | UpperEach | LowerEach | TrimWhiteSpace(_))
            | Op::Text(SubstringWithin(_) | PadUnits { .. }) => of_arguments(),
            Op::Time(TimeOp::Format | TimeOp::FormatEpoch) => match text.args.get(1).map(|pattern| pattern.pattern()) {
                Some(Some(Pattern::Date(pattern))) => pattern.parts.iter().all(|part| match part {
                    DatePart::Text(text) => text.chars().all(test),
                    part => matches!(part, DatePart::Field(..)),
                }),
                pattern => pattern.is_none() || assumed,
            },
            _ => assumed,
        },
        _ => assumed,
    }
}

fn is_printed_as_ascii(ty: Type<'_>) -> bool {
    ty.is_numeric() || ty.is_datetime() || ty == Type::Boolean
}
