//! Casts between text and times.

use ir::op::TimeOp::{self, *};
use ir::op::{DateText, TimeText};
use ir::pattern::{DatePart, DatePattern};
use ir::{Expr, ExprKind, ExprRef, OnError, Op, Type};

use super::clock;
use crate::function::Call;

/// Text as `java.sql.Timestamp.valueOf` takes it, or a date alone, up to the end.
macro_rules! jdbc {
    ($year:literal, $clock:literal) => {
        concat!(r"^\s*", $year, r"-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])", $clock, r"\s*\z")
    };
}

/// The time in what `java.sql.Timestamp.valueOf` takes.
pub const JDBC_CLOCK: &str = jdbc!(r"\d{4}", r" (\d+):(\d+):(\d+)(?:\.(\d{1,6})\d*)?");

/// What `java.sql.Timestamp.valueOf` or `java.sql.Date.valueOf` takes.
pub const JDBC: TimeText = TimeText {
    name: "Jdbc",
    date: DateText::Rolling(jdbc!(r"(\d{4})", r"(?: \d+:\d+:\d+(?:\.\d+)?)?")),
    clock: Some(r" (\d+):(\d+):(\d+)\.?(\d{0,6})"),
    whole: None,
    takes: ir::op::IsoText::Either,
};

/// `value`, which is text or of unknown type, as the date or timestamp that it shows in this form.
pub fn read<'a>(
    call: &Call<'a>,
    value: ExprRef<'a>,
    ty: Type<'a>,
    form: &'static TimeText,
    on_error: OnError,
) -> ExprRef<'a> {
    match value.iso_text().is_some_and(|shape| form.takes.covers(shape)) {
        true => read_iso(call, value, ty),
        false => {
            let kind = ExprKind::Call { op: Read(form).into(), on_error, spelling: "" };
            call.arena.alloc(Expr::new(kind, call.arena.slice(&[value]), ty))
        }
    }
}

/// Like [`read`], of valid ISO text. The text of a date or timestamp stands for the value.
pub fn read_iso<'a>(call: &Call<'a>, text: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    match text.kind {
        ExprKind::Cast { implicit: true, .. } if text.via.is_none() && text.args[0].ty.is_datetime() => {
            call.arena.coerce(text.args[0], ty, ir::CastError::Lenient)
        }
        _ => call.arena.time(ReadIso, &[text], ty),
    }
}

/// A timestamp as text with all the digits of its type, and this between the date and the time.
pub fn with_declared_digits<'a>(call: Call<'a>, value: ExprRef<'a>, between: &'static str) -> ExprRef<'a> {
    let mut parts = DatePattern::ISO_TIMESTAMP.to_vec();
    parts[DatePattern::ISO_DATE.len()] = DatePart::Text(between);
    match clock(value.ty).digits {
        0 => {}
        digits => parts.extend([DatePart::Text("."), DatePart::Field('S', digits.into())]),
    }
    call.arena.time(TimeOp::Format, &[value, call.arena.date_pattern(&parts)], Type::String)
}

/// A cast that only the engine itself can write, as the operation `own`.
pub fn own_cast<'a>(call: &Call<'a>, own: &'static str, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
    call.arena.call(Op::Own(own), &[value], ty)
}
