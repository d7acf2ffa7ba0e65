//! What is known of text that is read as a number.

use ir::op::{LogicOp, NumberOp, TextOp, TimeOp};
use ir::pattern::{DatePart, Pattern};
use ir::{ExprKind, ExprRef, Op};

/// Larger expressions are not looked into.
const MAX_SIZE: u32 = 50;

/// Whether this is a cast, by the IR's rules or by others.
pub fn is_cast(value: ExprRef<'_>) -> bool {
    matches!(value.kind, ExprKind::Cast { .. })
        || matches!(value.op(), Some(Op::Logic(LogicOp::Parse(_) | LogicOp::Spell(_) | LogicOp::Widen)))
}

/// Whether text is known to hold no control characters.
pub fn is_printable(text: ExprRef<'_>) -> bool {
    holds_only(text, |letter| !letter.is_control())
}

/// Whether text is known to hold no letters, but those of a float as Java spells it.
pub fn has_no_letters(text: ExprRef<'_>) -> bool {
    holds_only(text, |letter| !letter.is_alphabetic())
}

/// Whether every character is known to be `allowed`, which must take digits and punctuation.
fn holds_only(text: ExprRef<'_>, allowed: fn(char) -> bool) -> bool {
    use TextOp::*;
    let takes_letters = allowed('e');
    match text.kind {
        _ if text.size > MAX_SIZE => false,
        _ if is_cast(text) => text.args[0].ty.is_numeric() || text.args[0].ty.is_datetime(),
        ExprKind::Pattern(Pattern::Date(pattern)) => pattern.parts.iter().all(|part| match part {
            DatePart::Text(text) => text.chars().all(allowed),
            // No name of a month, a day or a zone reads as a number.
            DatePart::Field(..) => true,
            DatePart::Optional(_) => false,
        }),
        ExprKind::Call { op, .. } => match op {
            Op::Number(NumberOp::ToBinary) => true,
            Op::Number(NumberOp::ConvertBase) => takes_letters,
            Op::Time(TimeOp::Format | TimeOp::FormatEpoch) => {
                text.args.get(1).is_some_and(|pattern| holds_only(pattern, allowed))
            }
            Op::Text(RegexExtract) => {
                let is_group = text.args.get(2).is_none_or(|group| group.integer() > Some(0));
                is_group && text.args[1].string().is_some_and(|regex| captures_only(regex, allowed))
            }
            Op::Text(
                Concat | Substring | SubstringWithin(_) | Left | Right | PadLeft | PadRight | Replace | Trim(_),
            ) => text.args.iter().all(|arg| arg.ty.is_integer() || holds_only(arg, allowed)),
            _ => takes_letters && hex_length(text).is_some(),
        },
        _ => text.string().is_some_and(|text| text.chars().all(allowed)),
    }
}

/// Whether the groups of a regular expression are made of digits, points and `allowed` letters only.
fn captures_only(regex: &str, allowed: fn(char) -> bool) -> bool {
    let groups = regex.find('(').zip(regex.rfind(')')).and_then(|(start, end)| regex.get(start..end));
    groups.is_some_and(|groups| {
        let rest = groups.replace(r"\d", "").replace(r"\w", "w").replace(r"\.", "").replace("[0-9.]", "");
        rest.chars()
            .all(|letter| letter.is_ascii_alphanumeric() && allowed(letter) || "()[]{}+*?,-|_:".contains(letter))
    })
}

/// The greatest length of text that is known to be one or more hexadecimal digits.
pub fn hex_digits(text: ExprRef<'_>) -> Option<i64> {
    hex_length(text).map(|(_, most)| most)
}

/// The greatest number that a `ConvertBase` can write in decimal digits.
pub fn greatest_converted(call: ExprRef<'_>) -> Option<f64> {
    let digits = hex_digits(call.args[0]).filter(|_| call.args[1].integer() == Some(16)).unwrap_or(16);
    (call.args[2].integer()? == 10).then(|| 16f64.powi(digits.min(16) as i32))
}

/// The least and the greatest length.
fn hex_length(text: ExprRef<'_>) -> Option<(i64, i64)> {
    use TextOp::*;
    let count = |position: usize| text.args.get(position)?.integer().filter(|&count| count > 0);
    let op = match text.op()? {
        Op::Number(NumberOp::ToHex) => return Some((1, 16)),
        Op::Text(op) => op,
        _ => return None,
    };
    let (least, most) = match op {
        Md5 => return Some((32, 32)),
        Sha1 => return Some((40, 40)),
        Sha2 => return Some((56, 128)),
        Upper | Lower | UpperEach | LowerEach | SubstringWithin(_) | Left | Right | Substring => {
            ir::deeper(|| hex_length(text.args[0]))?
        }
        _ => return None,
    };
    let (skipped, kept) = match op {
        Left | Right => (0, count(1)?),
        Substring | SubstringWithin(_) => {
            let kept = if text.args.len() > 2 { count(2)? } else { most };
            match text.args[1].integer()? {
                0 if op != Substring => return None,
                start @ 0.. => ((start - 1).max(0), kept),
                back if back + least >= 0 => (0, kept.min(-back)),
                _ => return None,
            }
        }
        _ => (0, most),
    };
    (least > skipped).then_some(((least - skipped).min(kept), (most - skipped).min(kept)))
}

/// Whether text is known to be neither empty nor padded with blanks.
pub fn is_bare(text: ExprRef<'_>) -> bool {
    hex_digits(text).is_some()
        || text.is(NumberOp::ToBinary)
        || is_cast(text) && text.args[0].ty.is_numeric()
        || text.string().is_some_and(|text| !text.is_empty() && !text.contains(' '))
}
