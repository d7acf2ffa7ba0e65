//! A lambda's condition as the filter of a JSON path.

use crate::flink::text::joined;
use ir::op::Comparison::{self, *};
use ir::op::{CollectionOp, LogicOp, NumberOp, TextOp, TrimSide};
use ir::pattern::{LikePart, Pattern, TextPattern};
use ir::{Assumption, ColumnId, ExprKind, ExprRef, Literal, Op, Result, Type};

use super::super::json::{key_step, quoted};
use super::super::text::string;
use super::super::types::unwidened;
use super::declared;
use super::paths::{carrier, json_text};
use crate::decompose::collection::known::items;
use crate::lower::Lowering;
use crate::sql::Sql;

#[derive(Clone, Copy)]
pub enum Keep {
    /// The elements for which the condition has this value.
    Where(bool),
    /// The elements for which it has the other value or is NULL.
    Unless(bool),
}

/// Stands in a filter's text for a value that is known only at run time.
const HOLE: char = '\0';

pub fn is_expressible<'a>(cx: &Lowering<'a>, lambda: ExprRef<'a>) -> bool {
    Filter::new(cx, lambda).holds(lambda.args[0], true).is_some()
}

/// Whether the condition is never true of a NULL.
pub fn drops_nulls(lambda: ExprRef<'_>) -> bool {
    !lambda.any(|node| node.is(LogicOp::IsNull) || node.is(LogicOp::Not))
}

/// The path to some elements of the first argument of `call`, by the lambda that is its second.
pub fn path<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, keep: Keep) -> Result<Sql<'a>> {
    let (lambda, Keep::Where(truth) | Keep::Unless(truth)) = (call.args[1], keep);
    let mut filter = Filter::new(cx, lambda);
    let Some(test) = filter.holds(lambda.args[0], truth) else {
        if call.args[0].ty.has_unknown() {
            return Err(cx.needs_type(call.args[0], "Flink can test each element only through JSON"));
        }
        return Err(cx.refuse(call, "Flink SQL has no lambdas: it can only compare each element, or a field of it"));
    };
    let text = if let Keep::Where(_) = keep { format!("$[?({test})]") } else { format!("$[?(!({test}))]") };
    let mut values = filter.values.into_iter();
    let mut parts = Vec::new();
    for piece in text.split(HOLE) {
        parts.push(string(cx, piece));
        if let Some(value) = values.next() {
            parts.push(run_time_value(cx, value)?);
        }
    }
    Ok(joined(cx, &parts))
}

/// A value in a filter's syntax, where an exponent has no plus sign.
fn run_time_value<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let mut text = json_text(cx, value)?;
    if value.ty.is_float() || value.ty.is_decimal() {
        text = sql!(cx, "REPLACE($0, 'E+', 'E')", text)?;
    }
    if value.ty.is_float() && !cx.assumes(Assumption::FiniteFloats) {
        // Both lie beyond every finite double, as NaN does in the source's order.
        text = sql!(cx, r#"REGEXP_REPLACE(REPLACE($0, '"', ''), 'NaN|Infinity', '1E999')"#, text)?;
    }
    sql!(cx, "COALESCE($0, 'null')", text)
}

/// Whether an expression reads a parameter of the lambda.
pub fn reads_parameter<'a>(lambda: ExprRef<'a>, value: ExprRef<'a>) -> bool {
    let ExprKind::Lambda(parameters) = lambda.kind else { return false };
    value.any(|node| parameters.iter().any(|parameter| Some(parameter.id) == node.column_id()))
}

pub fn first_parameter(lambda: ExprRef<'_>) -> Option<ColumnId> {
    if let ExprKind::Lambda([first, ..]) = lambda.kind { Some(first.id) } else { None }
}

/// A comparison with the lambda's parameter on the left and a value from outside the lambda on the right.
pub fn oriented<'a>(lambda: ExprRef<'a>, test: ExprRef<'a>) -> Option<(ExprRef<'a>, Comparison, ExprRef<'a>)> {
    let (Some(Op::Logic(LogicOp::Compare(comparison))), &[left, right]) = (test.op(), test.args) else { return None };
    let mirrored = [Equal, NotEqual, Greater, GreaterOrEqual, Less, LessOrEqual][comparison as usize];
    let (subject, comparison, value) =
        if reads_parameter(lambda, left) { (left, comparison, right) } else { (right, mirrored, left) };
    is_outside(lambda, value).then_some((subject, comparison, value))
}

/// Whether a value is the same for every element.
pub fn is_outside<'a>(lambda: ExprRef<'a>, value: ExprRef<'a>) -> bool {
    !reads_parameter(lambda, value) && !value.traits.has(ir::Traits::VOLATILE)
}

pub fn opposite(comparison: Comparison) -> Comparison {
    [NotEqual, Equal, GreaterOrEqual, Greater, LessOrEqual, Less][comparison as usize]
}

struct Filter<'c, 'a> {
    cx: &'c Lowering<'a>,
    lambda: ExprRef<'a>,
    /// What fills each [`HOLE`].
    values: Vec<ExprRef<'a>>,
}

impl<'c, 'a> Filter<'c, 'a> {
    fn new(cx: &'c Lowering<'a>, lambda: ExprRef<'a>) -> Self {
        Filter { cx, lambda, values: Vec::new() }
    }

    /// The test that `condition` has the value `truth`. A filter knows no NULL, so `NOT` is pushed down.
    fn holds(&mut self, condition: ExprRef<'a>, truth: bool) -> Option<String> {
        let args = condition.args;
        let signed = |comparison| if truth { comparison } else { opposite(comparison) };
        if let Some(Op::Text(op)) = condition.op() {
            return self.matches(args.first()?, &regex(op, args)?, truth);
        }
        if condition.is(CollectionOp::Contains) {
            let values = items(self.cx, args[0]).filter(|values| !values.is_empty())?;
            return self.is_in(args[1], &values, truth);
        }
        let Some(Op::Logic(op)) = condition.op() else {
            return Some(format!("{} == {truth}", self.subject(condition)?));
        };
        match op {
            LogicOp::Not => ir::deeper(|| self.holds(args[0], !truth)),
            LogicOp::And | LogicOp::Or => {
                let tests = args.iter().map(|arg| ir::deeper(|| self.holds(arg, truth)));
                combined(tests, truth == (op == LogicOp::And))
            }
            LogicOp::IsNull | LogicOp::IsNotNull => self.is_null(args[0], truth == (op == LogicOp::IsNull)),
            LogicOp::Compare(_) => {
                let (subject, comparison, value) = oriented(self.lambda, condition)?;
                self.compare(subject, signed(comparison), value)
            }
            LogicOp::Between => {
                let bounds = [GreaterOrEqual, LessOrEqual].into_iter().zip(&args[1..]);
                combined(bounds.map(|(comparison, bound)| self.compare(args[0], signed(comparison), bound)), truth)
            }
            LogicOp::In => self.is_in(args[0], &args[1..], truth),
            _ => None,
        }
    }

    fn is_in(&mut self, subject: ExprRef<'a>, values: &[ExprRef<'a>], truth: bool) -> Option<String> {
        let comparison = if truth { Equal } else { NotEqual };
        combined(values.iter().map(|value| self.compare(subject, comparison, value)), !truth)
    }

    /// The path to the part of the element that `value` reads.
    fn subject(&self, value: ExprRef<'a>) -> Option<String> {
        let value = unwidened(value);
        let ExprKind::Field(name) = value.kind else {
            return (value.column_id()? == first_parameter(self.lambda)?).then(|| "@".to_owned());
        };
        let base = Some(value.args[0]).filter(|base| matches!(base.ty, Type::Struct(_)))?;
        Some(self.subject(base)? + &key_step(declared(base.ty, name).text)?)
    }

    fn is_null(&self, value: ExprRef<'a>, is_null: bool) -> Option<String> {
        let is_set = is_set(&self.subject(value)?, carrier(self.cx, unwidened(value).ty))?;
        Some(if is_null { format!("!({is_set})") } else { is_set })
    }

    /// Whether the whole of a value's text matches a regex.
    fn matches(&self, subject: ExprRef<'a>, regex: &str, truth: bool) -> Option<String> {
        let (path, is_set) = (self.subject(subject)?, self.is_null(subject, false)?);
        let regex = if truth { regex.to_owned() } else { format!(r"(?!(?:{regex})\z)(?s).*") };
        (subject.ty == Type::String || subject.ty.is_integer()).then(|| format!("({is_set} && {path} =~ /{regex}/)"))
    }

    /// In a filter, `null` equals itself and differs from everything else.
    fn compare(&mut self, subject: ExprRef<'a>, comparison: Comparison, value: ExprRef<'a>) -> Option<String> {
        if let Some((inner, regex)) = comparison_as_regex(subject, comparison, value) {
            return self.matches(inner, &regex, true);
        }
        if let (Some(regex), Equal | NotEqual) = (equality_as_regex(subject, value), comparison) {
            return self.matches(subject.args[0], &regex, comparison == Equal);
        }
        let (path, held) = (self.subject(subject)?, unwidened(subject).ty);
        let is_comparable = match held {
            Type::String | Type::Date | Type::Double => true,
            Type::Boolean => matches!(comparison, Equal | NotEqual) && !value.nullable,
            _ => held.is_integer() || (held.is_decimal() && carrier(self.cx, held) == held),
        };
        if !is_comparable || !is_outside(self.lambda, value) {
            return None;
        }
        let (text, is_set) = (self.value(value), self.is_null(subject, false)?);
        Some(match comparison {
            Equal if value.nullable => format!("({is_set} && {path} == {text})"),
            Equal => format!("{path} == {text}"),
            NotEqual if value.nullable => format!("({path} < {text} || {path} > {})", self.value(value)),
            NotEqual => format!("({is_set} && {path} != {text})"),
            _ => format!("{path} {} {text}", comparison.symbol()),
        })
    }

    fn value(&mut self, value: ExprRef<'a>) -> String {
        let value = unwidened(value);
        match (value.literal(), value.ty) {
            (Some(Literal::Boolean(truth)), _) => truth.to_string(),
            (Some(Literal::Integer(number)), _) => number.to_string(),
            (Some(Literal::Decimal(digits)), Type::Decimal(_, scale)) => ir::decimal_text(digits, scale),
            (Some(Literal::String(text)), _) => quoted(text),
            (Some(Literal::Date(date)), _) => format!("\"{date}\""),
            _ => {
                self.values.push(value);
                HOLE.to_string()
            }
        }
    }
}

/// The test that the value at a path is not NULL. The field of a NULL struct is missing, and so differs from `null`.
/// Comparing an object or an array, or a bare `@.field` as a test, needs json-smart, which Flink leaves out.
fn is_set(path: &str, ty: Type<'_>) -> Option<String> {
    Some(match ty {
        Type::Struct([first, ..]) if !first.ty.is_nested() => {
            let path = format!("{path}{}", key_step(first.name.text)?);
            format!("({} || {path} == null)", is_set(&path, first.ty)?)
        }
        _ if ty.is_nested() || ty == Type::Unknown => return None,
        _ if path == "@" => "@ != null".to_owned(),
        Type::Boolean => format!("({path} == true || {path} == false)"),
        _ if ty.is_numeric() => format!("({path} < 0 || {path} >= 0)"),
        _ => format!("{path} >= \"\""),
    })
}

/// The regex for exactly this text, with nothing in it that a filter's syntax minds.
fn literal(text: &str) -> String {
    let escape = |letter: char| {
        if letter.is_alphanumeric() { letter.to_string() } else { format!(r"\x{{{:X}}}", u32::from(letter)) }
    };
    text.chars().map(escape).collect()
}

/// The regex for the texts that equal `value` once `call` has trimmed them or put them in lower case.
fn equality_as_regex(call: ExprRef<'_>, value: ExprRef<'_>) -> Option<String> {
    let (Op::Text(op), [_], text) = (call.op()?, call.args, value.string()?) else { return None };
    match op {
        TextOp::Trim(TrimSide::Both) if text.trim_matches(' ') == text => Some(format!(" *{} *", literal(text))),
        // Beyond ASCII, only the Kelvin sign has a lower case that is all ASCII.
        TextOp::Lower if text.is_ascii() && !text.contains(|letter: char| letter.is_ascii_uppercase()) => {
            Some(format!("(?i){}", literal(text).replace('k', r"[k\u212A]")))
        }
        _ => None,
    }
}

/// The regex that matches all of the first argument where a test of text is true.
fn regex(op: TextOp, args: &[ExprRef<'_>]) -> Option<String> {
    let other = args.get(1)?;
    Some(match (op, other.pattern()) {
        (TextOp::Like { ignore_case: false }, Some(Pattern::Text(TextPattern::Like { parts, .. }))) => {
            let part = |part: &LikePart<'_>| match part {
                LikePart::Text(text) => literal(text),
                LikePart::One => ".".to_owned(),
                LikePart::Many => ".*".to_owned(),
            };
            format!("(?s){}", parts.iter().map(part).collect::<String>())
        }
        (TextOp::StartsWith, _) => format!("(?s){}.*", literal(other.string()?)),
        (TextOp::EndsWith, _) => format!("(?s).*{}", literal(other.string()?)),
        (TextOp::Contains, _) => format!("(?s).*{}.*", literal(other.string()?)),
        (TextOp::RegexMatches, _) => {
            // These would end the regex, or the group round it, early.
            let is_safe = |regex: &&str| !regex.contains(['/', '\'', '"', '#', HOLE]) && !regex.contains(r"\Q");
            format!("(?s:.*)(?:{})(?s:.*)", other.string().filter(is_safe)?)
        }
        _ => return None,
    })
}

/// A test of a string's length, or of whether an integer is even, as a regex over its text.
fn comparison_as_regex<'a>(
    subject: ExprRef<'a>,
    comparison: Comparison,
    value: ExprRef<'a>,
) -> Option<(ExprRef<'a>, String)> {
    let number = value.integer().filter(|number| (0..100_000).contains(number))?;
    let regex = match (subject.op()?, comparison) {
        (Op::Text(TextOp::Length), Equal) => format!("(?s).{{{number}}}"),
        (Op::Text(TextOp::Length), NotEqual) => format!(r"(?s)(?!.{{{number}}}\z).*"),
        (Op::Text(TextOp::Length), Greater) => format!("(?s).{{{},}}", number + 1),
        (Op::Text(TextOp::Length), GreaterOrEqual) => format!("(?s).{{{number},}}"),
        (Op::Text(TextOp::Length), Less) if number > 0 => format!("(?s).{{0,{}}}", number - 1),
        (Op::Text(TextOp::Length), LessOrEqual) => format!("(?s).{{0,{number}}}"),
        (Op::Number(NumberOp::Remainder), Equal | NotEqual) if subject.args[1].integer() == Some(2) && number <= 1 => {
            let digits = if number == 0 { ".*[02468]" } else { r"\d*[13579]" };
            if comparison == Equal { digits.to_owned() } else { format!("(?!{digits}$).*") }
        }
        _ => return None,
    };
    Some((subject.args[0], regex))
}

/// All of the tests, or any of them.
fn combined(tests: impl Iterator<Item = Option<String>>, all: bool) -> Option<String> {
    let tests = tests.collect::<Option<Vec<_>>>()?;
    let text = tests.join(if all { " && " } else { " || " });
    Some(if all || tests.len() == 1 { text } else { format!("({text})") })
}
