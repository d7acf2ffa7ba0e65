//! What the engines' rows for strings and bytes have in common.

use ir::op::{Comparison, LogicOp, NumberOp, TextOp};
use ir::pattern::{LikeEscape, Pattern, TextPattern};
use ir::{Arena, CastError, Expr, ExprKind, ExprRef, Op, Result, Type};

use crate::function::{Call, Function, Param, Returns, function};

pub const STRINGS: Type<'static> = Type::Array(&Type::String);
pub const NO_SENTENCES: &str = "only Hive and Spark find the bounds of sentences and words";
pub const TEXT_OR_BYTES: Param = Param::OneOf(&[Type::String, Type::Binary]);

pub const fn row(names: &'static str, op: TextOp, params: &'static [Param], returns: Type<'static>) -> Function {
    function(names, Op::Text(op), params, Returns::Is(returns))
}

pub const fn text(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::String).total()
}

pub const fn count(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Int).total()
}

pub const fn test(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Boolean).total()
}

pub const fn parts(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, STRINGS).total()
}

/// The overload for bytes of a function that otherwise takes text.
pub const fn bytes(names: &'static str, op: TextOp, params: &'static [Param]) -> Function {
    row(names, op, params, Type::Binary).total().when(|call| are_bytes(call.args.iter().take(1)))
}

/// A row whose two arguments are in the other order than the operation's.
pub const fn swapped(row: Function) -> Function {
    row.read(|call| Ok(call.with_args(&[call.args[1], call.args[0]]).finish())).unread(reversed)
}

fn reversed<'a>(_: &'a Arena, call: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    call.args.iter().rev().copied().collect()
}

pub fn are_bytes<'a>(args: impl IntoIterator<Item = &'a ExprRef<'a>>) -> bool {
    args.into_iter().all(|arg| arg.ty == Type::Binary)
}

/// The call with the last of `defaults` in place of the arguments that it lacks to have `count`.
pub fn with_defaults<'a>(call: Call<'a>, count: usize, defaults: &[ExprRef<'a>]) -> Call<'a> {
    let missing = count.saturating_sub(call.args.len()).min(defaults.len());
    call.with_args(&[call.args, &defaults[defaults.len() - missing..]].concat())
}

/// The call with one argument parsed, if that is a constant which `parse` can read.
pub fn with_pattern<'a>(
    call: Call<'a>,
    position: usize,
    parse: impl Fn(&'a str) -> Option<TextPattern<'a>>,
) -> Call<'a> {
    let Some(pattern) = call.args[position].string().and_then(parse) else { return call };
    let mut args = call.args.to_vec();
    args[position] = call.arena.pattern(Pattern::Text(pattern), args[position]);
    call.with_args(&args)
}

/// The character after `ESCAPE`, if there is one.
pub fn escape_of(call: &Call<'_>) -> Result<Option<char>> {
    let letter = |escape: &ExprRef<'_>| escape.string().and_then(|text| text.parse().ok());
    let invalid = || call.invalid("the escape must be a string of one character");
    call.args.get(2).map(|escape| letter(escape).ok_or_else(invalid)).transpose()
}

/// The call with its pattern parsed, by its `ESCAPE` or else by `default`.
pub fn with_like_pattern(call: Call<'_>, default: LikeEscape) -> Result<Call<'_>> {
    let escape = escape_of(&call)?.map_or(default, LikeEscape::Is);
    Ok(with_pattern(call, 1, |text| TextPattern::like(call.arena, text, escape)))
}

pub fn read_regex_replace(call: Call<'_>) -> Result<ExprRef<'_>> {
    let regex = if call.args[1].is(TextOp::FromJoni) { call.args[1].args[0] } else { call.args[1] };
    Ok(with_pattern(call, 2, |text| TextPattern::replacement(call.arena, text, regex.string())).finish())
}

pub fn read_format(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_pattern(call, 0, |text| TextPattern::format(call.arena, text)).finish())
}

/// `Format`, where the engine shows the values that pass the test as it casts them to text.
pub fn read_format_casting<'a>(call: Call<'a>, is_cast: fn(Type<'a>) -> bool) -> Result<ExprRef<'a>> {
    let pattern = call.args[0].string().and_then(|text| TextPattern::format(call.arena, text));
    if pattern.iter().flat_map(TextPattern::conversions).any(|(shown, _)| shown >= call.args.len()) {
        return Err(call.refuse("its format shows more values than it has"));
    }
    let mut args = call.args.to_vec();
    for (position, value) in call.args.iter().enumerate().skip(1).filter(|(_, value)| is_cast(value.ty)) {
        let letters = pattern.iter().flat_map(TextPattern::conversions).filter(|&(shown, _)| shown == position);
        let (as_text, otherwise): (Vec<_>, Vec<_>) = letters.partition(|(_, it)| matches!(it.letter, 's' | 'S'));
        if pattern.is_none() || (!as_text.is_empty() && !otherwise.is_empty()) {
            return Err(call.refuse(format!("how it shows a {} cannot be told from its format", value.ty)));
        }
        if !as_text.is_empty() {
            args[position] = call.semantics.convert(call.with_args(&[value]), Type::String, CastError::Raise)?;
            args[position] = call.arena.alloc(args[position].at(ir::Span::NONE));
        }
    }
    read_format(call.with_args(&args))
}

/// `Join`, which is NULL only if the separator is.
pub fn read_join(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(call.arena.alloc(call.node(call.op(), Type::String).nullable_if(call.args[0].nullable)))
}

/// `Sha2` with the bits that end the function's name.
pub fn read_sha2(call: Call<'_>) -> Result<ExprRef<'_>> {
    let bits = call.name.text.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0);
    Ok(call.with_args(&[call.args[0], call.arena.integer(bits)]).finish_as(TextOp::Sha2, Type::String))
}

/// The call with each integer as the `INT` that operations take.
pub fn with_ints(call: Call<'_>) -> Call<'_> {
    if call.args.iter().all(|arg| arg.ty == Type::Int || !arg.ty.is_integer()) {
        return call;
    }
    let arena = call.arena;
    call.with_args(
        arena.collect(call.args.iter().map(|&arg| if arg.ty.is_integer() { as_int(arena, arg) } else { arg })),
    )
}

pub fn read_ints(call: Call<'_>) -> Result<ExprRef<'_>> {
    Ok(with_ints(call).finish())
}

/// No text is as long as the greatest `INT`, so that can stand for any greater position or length.
fn as_int<'a>(arena: &'a Arena, value: ExprRef<'a>) -> ExprRef<'a> {
    const MAX: i64 = i32::MAX as i64;
    let narrow = |value| arena.coerce(value, Type::Int, CastError::Raise);
    if value.unwidened().ty != Type::BigInt {
        return narrow(value.unwidened());
    }
    if let Some(constant) = value.integer() {
        return arena.alloc(arena.integer(constant.clamp(-MAX, MAX)).at(value.place()));
    }
    as_small(arena, value).unwrap_or_else(|| {
        let beyond = |comparison, limit| {
            let args = [value, arena.coerce(arena.integer(limit), Type::BigInt, CastError::Raise)];
            [arena.call(LogicOp::Compare(comparison), &args, Type::Boolean), arena.integer(limit)]
        };
        arena.case(&[&beyond(Comparison::Greater, MAX)[..], &beyond(Comparison::Less, -MAX), &[narrow(value)]].concat())
    })
}

/// A sum of lengths, positions and small constants, computed in `INT`.
fn as_small<'a>(arena: &'a Arena, value: ExprRef<'a>) -> Option<ExprRef<'a>> {
    const MAX_SIZE: u32 = 64;
    let value = value.unwidened();
    match value.kind {
        ExprKind::Call { op: Op::Text(_), .. } if value.ty == Type::Int => Some(value),
        ExprKind::Literal(_) if value.ty == Type::Int => {
            value.integer().filter(|it| it.abs() < 1 << 24).and(Some(value))
        }
        ExprKind::Call { op: Op::Number(NumberOp::Add | NumberOp::Subtract | NumberOp::Negate), .. }
            if value.via.is_none() && value.size <= MAX_SIZE =>
        {
            let args: Option<Vec<_>> = value.args.iter().map(|arg| as_small(arena, arg)).collect();
            Some(arena.alloc(Expr { ty: Type::Int, ..value.with_args(arena.slice(&args?)) }))
        }
        _ => None,
    }
}

/// The call as a part of its result, which has no place in the source.
pub fn unplaced(mut call: Call<'_>) -> Call<'_> {
    call.span = ir::Span::NONE;
    call
}
