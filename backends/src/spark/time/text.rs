//! Formatting and parsing by a pattern.

use dialects::TimeParser;
use dialects::spark::time::{is_valid, patterned};
use dialects::spark::{SPARK_3_0, SPARK_3_5};
use ir::op::{TimeOp, TimeUnit};
use ir::pattern::{DateLanguage, DatePart, DatePattern, Reading};
use ir::{ExprKind, ExprRef, OnError, Result, Type};

use super::Spark;
use crate::decompose::time::format::{has_default_pattern, in_stretches, pattern_text};
use crate::decompose::time::parse::{self, Parser};
use crate::decompose::time::read::{self, Dates};
use crate::decompose::time::{converted, regex, whole_seconds};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn format<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let language = patterned(cx.dialect).language;
    let is_old = !cx.since(SPARK_3_0);
    let has = |part: &DatePart<'a>| {
        let is_rejected = |symbol, width| !is_valid(symbol, width) && !matches!((symbol, width), ('l', 3) | ('C', 2));
        let pattern = DatePattern::exact(std::slice::from_ref(part));
        language.has(part) && (language == DateLanguage::Simple || !pattern.has(is_rejected))
    };
    let parts = call.date_pattern().parts;
    if op == TimeOp::FormatEpoch {
        if !parts.iter().all(has) {
            return cx.decomposed(call)?.ok_or_else(|| cx.refuse(call, "the pattern has a symbol that Spark lacks"));
        }
        let seconds = cx.expr(bare(cx, call.args[0].unwidened()))?;
        return match has_default_pattern(call) {
            true => sql!(cx, "from_unixtime($0)", seconds),
            false => sql!(cx, "from_unixtime($0, $1)", seconds, pattern_text(cx, call, language, parts)?),
        };
    }
    in_stretches(cx, call, has, |cx, time, parts| {
        // Spark 2 rounds to milliseconds towards 1970.
        let time = match time.is(TimeOp::TowardsEpoch(TimeUnit::Millisecond)) {
            true if is_old => time.args[0],
            false if is_old && DatePattern::exact(parts).has_any("Sl") => {
                cx.arena.time(TimeOp::Truncate(TimeUnit::Millisecond), &[time], time.ty)
            }
            _ => time,
        };
        sql!(cx, "date_format($0, $1)", cx.expr(bare(cx, time))?, pattern_text(cx, call, language, parts)?)
    })
}

/// An argument without the implicit cast that Spark makes by itself.
fn bare<'a>(cx: &Lowering<'a>, arg: ExprRef<'a>) -> ExprRef<'a> {
    let is_own = |on_error| on_error == cx.dialect.semantics().cast_error(&cx.dialect.settings) && cx.since(SPARK_3_0);
    match arg.kind {
        ExprKind::Cast { implicit: true, on_error }
            if arg.via.is_none() && (is_own(on_error) || arg.args[0].ty.is_datetime()) =>
        {
            arg.args[0]
        }
        _ if arg.is(TimeOp::ReadIso) && arg.ty == Type::TIMESTAMP => arg.args[0],
        _ => arg,
    }
}

pub fn parse<'a>(cx: &mut Lowering<'a>, op: TimeOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    // By default, Spark 3 fails on text that only its old parser takes.
    let must_be_null = matches!(call.kind, ExprKind::Call { on_error: OnError::Null, .. });
    let may_fail = cx.dialect.settings.time_parser == TimeParser::Exception && must_be_null;
    if !may_fail && let Some(sql) = cx.native(op, call)? {
        return Ok(sql);
    }
    let (pattern, own) = (call.date_pattern(), patterned(cx.dialect).reading);
    if !may_fail && pattern.reading == own && can_write(cx, pattern) && call.args[0].ty == Type::String {
        let text = cx.expr(call.args[0])?;
        return by_own_parser(cx, text, pattern.parts, call, call.raises());
    }
    parse::lower::<Spark>(cx, call)
}

/// Whether the session's parser has the pattern's symbols, and this version a function for its fraction.
fn can_write(cx: &Lowering<'_>, pattern: DatePattern<'_>) -> bool {
    let language = patterned(cx.dialect).language;
    let cannot_fail = !cx.dialect.settings.ansi || cx.since(SPARK_3_5);
    pattern.parts.iter().all(|part| language.has(part))
        && cannot_fail
        && (cx.since(SPARK_3_0) || !pattern.has_any("Sl"))
}

fn by_own_parser<'a>(
    cx: &mut Lowering<'a>,
    text: Sql<'a>,
    parts: &[DatePart<'a>],
    call: ExprRef<'a>,
    is_valid: bool,
) -> Result<Sql<'a>> {
    let args = [text, pattern_text(cx, call, patterned(cx.dialect).language, parts)?];
    let name = match call.ty {
        _ if cx.dialect.settings.ansi && !is_valid => "try_to_timestamp",
        Type::Date => return Ok(cx.function("to_date", &args)),
        Type::BigInt => return Ok(cx.function("unix_timestamp", &args)),
        _ => "to_timestamp",
    };
    let ty = if DatePattern::exact(parts).has_any("Sl") { Type::TIMESTAMP } else { whole_seconds() };
    let time = cx.opaque(cx.function(name, &args), ty);
    cx.expr(converted(cx, time, call.ty))
}

impl Parser for Spark {
    fn checks_dates(_: &Lowering<'_>) -> bool {
        true
    }

    fn takes(cx: &Lowering<'_>, pattern: DatePattern<'_>, ty: Type<'_>) -> bool {
        let (is_legacy, is_exact) =
            (patterned(cx.dialect).reading == Reading::Prefix, pattern.reading == Reading::Exact);
        let differs = |symbol, width| match (symbol, width) {
            ('y', 2) | ('S', _) | ('h' | 'K', _) if is_legacy => true,
            ('y', 1) if is_legacy => true,
            ('y', 2) => !is_exact,
            ('X' | 'x' | 'Z' | 'z' | 'V' | 'O', _) => !is_exact || is_legacy || ty == Type::TimestampNtz,
            ('M' | 'L', 3..) => !is_exact && !is_legacy,
            _ => !"yMLdDHhKkmsSa".contains(symbol),
        };
        // Only a number that is as wide as the pattern says can have another beside it.
        let has_run = !is_exact
            && !is_legacy
            && (0..pattern.parts.len()).any(|at| pattern.parts[at].is_number() && pattern.abuts(at));
        can_write(cx, pattern) && !pattern.has(differs) && !has_run && !pattern.has_uneven_run()
    }

    fn parse<'a>(
        cx: &mut Lowering<'a>,
        text: Sql<'a>,
        pattern: DatePattern<'a>,
        call: ExprRef<'a>,
        is_valid: bool,
    ) -> Result<Sql<'a>> {
        let any_width = pattern.reading != Reading::Exact && patterned(cx.dialect).reading == Reading::Exact;
        let widened = |part: &DatePart<'a>| match *part {
            DatePart::Field('S', 6) if any_width => DatePart::Field('S', 9),
            DatePart::Field(symbol, _) if any_width && symbol != 'S' && !regex::is_name(symbol, 1) => {
                DatePart::Field(symbol, 1)
            }
            other => other,
        };
        by_own_parser(cx, text, &pattern.parts.iter().map(widened).collect::<Vec<_>>(), call, is_valid)
    }

    fn date<'a>(cx: &mut Lowering<'a>, text: Sql<'a>, dates: Dates) -> Result<Sql<'a>> {
        // A cast would need four digits for the year.
        let is_legacy = patterned(cx.dialect).reading == Reading::Prefix;
        let (text, pattern) = match dates {
            Dates::Partial if is_legacy => (read::completed(cx, text)?, "yyyy-M-d"),
            _ if is_legacy => (text, "yyyy-M-d"),
            Dates::Valid => (sql!(cx, "trim($0)", text)?, "y-M-d"),
            Dates::Whole => (text, "y-M-d"),
            Dates::Partial => (text, "y[-M[-d]]"),
        };
        match cx.dialect.settings.ansi && dates != Dates::Valid {
            true => sql!(cx, "CAST(try_to_timestamp($0, $1) AS DATE)", text, cx.string(pattern)?),
            false => sql!(cx, "to_date($0, $1)", text, cx.string(pattern)?),
        }
    }
}
