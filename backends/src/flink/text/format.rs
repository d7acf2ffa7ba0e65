//! Formats in the style of `printf`.

use dialects::flink::FLINK_2;
use ir::{ExprRef, Result};

use super::{facts, string};
use crate::decompose::text::format::{spelled_out, with_decimals_as_doubles, with_plain_values};
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn lower<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if !cx.since(FLINK_2) {
        return cx.expr(spelled_out(cx, call)?.expr);
    }
    let call = with_plain_values(cx, with_decimals_as_doubles(cx, call)?, false)?;
    let format = match facts::pattern(call.args[0]) {
        Some(pattern) => string(cx, &pattern.to_string()),
        None => cx.expr(call.args[0])?,
    };
    let args = [&[format], cx.exprs(&call.args[1..])?].concat();
    Ok(cx.function("PRINTF", &args))
}
