//! Casts among text, booleans and numbers. One description of an engine serves to read its casts and to write them.

use std::hash::{Hash, Hasher};

use ir::op::{Comparison, LogicOp, Notation, NumberOp, Rounding, Spelling, TextOp, TrimSide};
use ir::{CastError, Expr, ExprKind, ExprRef, OnError, Op, Result, Type};
use rustc_hash::FxHasher;

use crate::function::Call;
use crate::{Dialect, Legacy};

#[derive(Clone, Copy)]
pub struct Casts {
    pub has_try: bool,
    /// `TRY_CAST` gives NULL for a number that an integer cannot hold, whatever `CAST` does with it.
    pub try_checks_range: bool,
    /// What `CAST` does with such an integer or float.
    pub to_integer: CastError,
    /// What it does with such a decimal.
    pub decimal_to_integer: CastError,
    /// A fraction is rounded half up into an integer, instead of dropped.
    pub rounds: bool,
    /// A `FLOAT` becomes the decimal of its own shortest spelling, instead of that of the equal double.
    pub reads_floats_as_text: bool,
    /// An integer is not rounded on its way through `FLOAT` to `DOUBLE`.
    pub skips_floats: bool,
    pub booleans: Spelling,
    pub floats: Spelling,
    pub decimals: Spelling,
    pub lengths: Lengths,
}

/// What a cast to `VARCHAR(n)` or `CHAR(n)` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lengths {
    Ignored,
    /// Both cut, and `CHAR` pads.
    CutAndPadded,
    /// Like `CutAndPadded`, and a `CHAR` loses its trailing spaces wherever it is read as text.
    CutAndStripped,
    /// Like `CutAndPadded` for text, and a `CHAR` compares without its trailing spaces. Other values must fit.
    CutText,
}

impl Casts {
    /// The casts that [`ExprKind::Cast`] describes.
    pub fn uniform(on_error: CastError) -> Casts {
        Casts {
            has_try: true,
            try_checks_range: true,
            to_integer: on_error,
            decimal_to_integer: on_error,
            rounds: false,
            reads_floats_as_text: false,
            skips_floats: false,
            booleans: Spelling::Java,
            floats: Spelling::Java,
            decimals: Spelling::of_cast(Type::Decimal(7, 7), on_error),
            lengths: Lengths::Ignored,
        }
    }

    pub fn spelling(&self, from: Type<'_>) -> Spelling {
        match from {
            Type::Boolean => self.booleans,
            Type::Decimal(..) => self.decimals,
            _ => self.floats,
        }
        .of(from)
    }

    /// What `CAST` does with a number of this type that an integer cannot hold.
    pub fn narrowing(&self, from: Type<'_>) -> CastError {
        if from.is_decimal() { self.decimal_to_integer } else { self.to_integer }
    }
}

/// A number that is equal for dialects which cast every value to this type alike.
pub fn cast_digest(dialect: &Dialect, to: Type<'_>, or_null: bool) -> u32 {
    let (semantics, mut digest) = (dialect.semantics(), FxHasher::default());
    let casts = semantics.casts(dialect);
    if to == Type::String {
        (casts.booleans, casts.floats, casts.decimals, casts.lengths as u8, dialect.keeps(Legacy::BracketedText))
            .hash(&mut digest);
    } else {
        (semantics.notation(dialect, to, or_null), casts.to_integer as u8, casts.decimal_to_integer as u8)
            .hash(&mut digest);
        (casts.rounds, casts.reads_floats_as_text, casts.try_checks_range).hash(&mut digest);
    }
    digest.finish() as u32
}

/// A cast among text, bytes, booleans, numbers and values of unknown type.
pub(super) fn plain<'a>(call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
    let (value, from) = (call.args[0], call.ty(0));
    let casts = call.semantics.casts(call.dialect);
    let or_null = on_error == CastError::Null;
    let notation = || call.semantics.notation(call.dialect, to, or_null);
    let is_parsed = to.is_numeric() || to == Type::Boolean;
    match (from, to) {
        (Type::Unknown, _) => {
            let is_usual = match to {
                Type::String => {
                    casts.booleans == Spelling::Java
                        && casts.floats == Spelling::Java
                        && !call.dialect.keeps(Legacy::BracketedText)
                }
                // Where the cast succeeds, every engine comes to the same.
                Type::Double | Type::Float if on_error == CastError::Raise => true,
                _ => !is_parsed || notation() == Notation::of_cast(to, on_error),
            };
            let rules = LogicOp::Convert(cast_digest(call.dialect, to, or_null));
            if is_usual { call.cast(to, on_error) } else { Ok(operation(call, rules, to, on_error)) }
        }
        (Type::String, _) if is_parsed => match notation() {
            notation if notation == Notation::of_cast(to, on_error) || is_plain_numeral(value, to) => {
                call.cast(to, on_error)
            }
            notation => Ok(operation(call, LogicOp::Parse(notation), to, on_error)),
        },
        (_, Type::String) => match casts.spelling(from) {
            spelling if spelling == Spelling::of_cast(from, on_error) => call.cast(to, on_error),
            // Spark's `TRY_CAST` spells as its ANSI mode does.
            Spelling::Java if or_null => call.cast(to, on_error),
            spelling => {
                let text = call.node(LogicOp::Spell(spelling), to).nullable_if(value.nullable);
                Ok(call.arena.alloc(text))
            }
        },
        _ if from.is_numeric() && to.is_integer() => {
            let on_error = if or_null && casts.try_checks_range { on_error } else { casts.narrowing(from) };
            let value = if casts.rounds { rounded(&call, value) } else { value };
            call.with_args(&[value]).cast(to, on_error)
        }
        (Type::Float | Type::Double, Type::Decimal(..))
            if from == Type::Float && casts.reads_floats_as_text || notation().short_exponents =>
        {
            Ok(operation(call, LogicOp::Parse(notation()), to, on_error))
        }
        (Type::Float, Type::Double) if casts.skips_floats && is_cast_of_integer(value) && !sums(call.op()) => {
            Ok(operation(call, LogicOp::Widen, to, on_error))
        }
        // An engine that wraps integers round has NULL for a decimal that is too large.
        (_, Type::Decimal(..)) if casts.to_integer == CastError::Lenient && !or_null => {
            call.cast(to, CastError::Lenient)
        }
        _ => call.cast(to, on_error),
    }
}

fn operation<'a>(call: Call<'a>, op: LogicOp, ty: Type<'a>, on_error: CastError) -> ExprRef<'a> {
    let on_error = match on_error {
        CastError::Raise => OnError::Raise,
        CastError::Null => OnError::Null,
        CastError::Lenient => OnError::Lenient,
    };
    let kind = ExprKind::Call { op: op.into(), on_error, spelling: "cast" };
    call.arena.alloc(Expr::new(kind, &call.args[..1], ty).at(call.span))
}

fn is_cast_of_integer(value: ExprRef<'_>) -> bool {
    let is_cast = matches!(value.kind, ExprKind::Cast { .. }) && value.via.is_none() && !value.is_constant();
    is_cast && matches!(value.args[0].ty, Type::Int | Type::BigInt | Type::Unknown)
}

/// Whether an aggregate converts its argument by itself.
fn sums(op: Op) -> bool {
    use ir::op::AggregateOp::*;
    matches!(op, Op::Aggregate(Sum | Average | Median | Percentile))
}

/// Whether every engine reads this text alike.
fn is_plain_numeral(text: ExprRef<'_>, to: Type<'_>) -> bool {
    let Some(text) = text.string() else {
        return matches!(text.kind, ExprKind::Cast { .. }) && text.args[0].ty.is_integer() && to.is_numeric();
    };
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    match unsigned.split_once('.') {
        _ if to == Type::Boolean => text == "true",
        Some((whole, fraction)) => !to.is_integer() && is_digits(whole) && is_digits(fraction),
        None => is_digits(unsigned) || to.is_float() && (text == "NaN" || unsigned == "Infinity"),
    }
}

/// A number that is rounded half up, unless it is plainly whole.
fn rounded<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    let is_whole = value.args.len() == 1 && matches!(value.op(), Some(Op::Number(NumberOp::Round(_))));
    let ty = match value.ty {
        Type::Decimal(precision, scale @ 1..) => Type::Decimal(precision - scale + 1, 0),
        Type::Float | Type::Double if !is_whole => value.ty,
        _ => return value,
    };
    total(call, NumberOp::Round(Rounding::HalfUp), &[value], ty)
}

/// A part that is NULL only if its first argument is.
fn total<'a>(call: &Call<'a>, op: impl Into<Op>, args: &[ExprRef<'a>], ty: Type<'a>) -> ExprRef<'a> {
    call.arena.alloc(call.arena.call(op, args, ty).nullable_if(args[0].nullable))
}

/// A cast to `CHAR(n)` or `VARCHAR(n)`.
pub(super) fn to_length<'a>(call: Call<'a>, to: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
    let (arena, value, lengths) = (call.arena, call.args[0], call.semantics.casts(call.dialect).lengths);
    let text = call.semantics.convert(call, Type::String, on_error)?;
    let (Type::Char(length) | Type::Varchar(length)) = to else { return Ok(text) };
    let fits = greatest_length(value).is_some_and(|most| most <= length);
    if lengths == Lengths::Ignored || fits && to == Type::Varchar(length) {
        return Ok(text);
    }
    let text = if value.ty == Type::String { value } else { arena.alloc(text.at(ir::Span::NONE)) };
    let length = arena.integer(length.into());
    let result = match to {
        Type::Char(_) => {
            let padded = total(&call, TextOp::PadRight, &[text, length, arena.string(" ")], Type::String);
            if lengths == Lengths::CutAndPadded { padded } else { retyped(&call, padded, to) }
        }
        _ if lengths != Lengths::CutText || matches!(value.ty, Type::String | Type::Unknown) => {
            total(&call, TextOp::Substring, &[text, arena.integer(1), length], Type::String)
        }
        _ if on_error == CastError::Raise || call.dialect.engine == crate::Engine::Presto => text,
        _ => {
            let own = total(&call, TextOp::Length, &[text], Type::Int);
            arena.case(&[arena.call(LogicOp::Compare(Comparison::LessOrEqual), &[own, length], Type::Boolean), text])
        }
    };
    Ok(arena.alloc(result.at(call.span)))
}

/// How many characters a value has as text, at most.
fn greatest_length(value: ExprRef<'_>) -> Option<u32> {
    match value.ty {
        Type::String => value.string().and_then(|text| text.chars().count().try_into().ok()),
        Type::Boolean => Some(5),
        Type::Date => Some(10),
        Type::Float | Type::Double => Some(25),
        Type::Timestamp(clock) if !clock.zoned => Some(20 + u32::from(clock.digits)),
        ty => ty.digits().map(|(precision, scale)| u32::from(precision) + if scale > 0 { 3 } else { 1 }),
    }
}

/// The same text as a `CHAR`, or no longer as one.
fn retyped<'a>(call: &Call<'a>, text: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    if text.ty == ty {
        return text;
    }
    let cast = ExprKind::Cast { implicit: false, on_error: CastError::Lenient };
    call.arena.alloc(Expr::new(cast, call.arena.slice(&[text]), ty).at(text.place()).nullable_if(text.nullable))
}

/// A `CHAR` as the text that functions see.
pub(super) fn as_string<'a>(call: &Call<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
    let is_stripped = call.semantics.casts(call.dialect).lengths == Lengths::CutAndStripped;
    if is_stripped { stripped(call, value) } else { retyped(call, value, Type::String) }
}

/// Text without the spaces at its end.
pub fn stripped<'a>(call: &Call<'a>, text: ExprRef<'a>) -> ExprRef<'a> {
    match text.string() {
        Some(constant) => call.arena.alloc(call.arena.string(constant.trim_end_matches(' ')).at(text.span)),
        None => total(call, TextOp::Trim(TrimSide::Trailing), &[retyped(call, text, Type::String)], Type::String),
    }
}
