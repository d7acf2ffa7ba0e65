//! Trino's date, timestamp and interval constants.

use ir::op::TimeOp;
use ir::{Expr, ExprKind, Literal, Result, Span};

use super::TRINO;
use crate::common::time::{literals, timestamp};
use crate::{Context, IntervalText, TimeLiterals};

impl TimeLiterals for super::Trino {
    fn datetime<'a>(
        &self,
        (arena, dialect): Context<'a, '_>,
        kind: &str,
        text: &'a str,
        span: Span,
    ) -> Result<Expr<'a>> {
        let (mut time, zone) = match kind {
            "DATE" => return literals::date(text, span),
            "TIMESTAMP" => literals::timestamp(text, span)?,
            _ => return Err(literals::not_a_time(kind, text, span)),
        };
        if let ExprKind::Literal(Literal::Timestamp(value)) = &mut time.kind
            && !dialect.since(TRINO)
        {
            *value = value.with().microsecond(0).build().unwrap_or(*value);
            time.ty = timestamp(3, false);
        }
        Ok(match zone {
            None => time,
            Some(zone) => *super::time::in_zone(arena, TimeOp::WithZone, arena.alloc(time), arena.string(zone)),
        })
    }

    fn interval<'a>(&self, _: Context<'a, '_>, text: IntervalText<'_>, span: Span) -> Result<Expr<'a>> {
        literals::interval_of_millis(text, span)
    }
}
