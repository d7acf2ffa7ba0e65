//! Booleans and numbers as text.

use dialects::Engine;
use dialects::hive::{HIVE_3, HIVE_4};
use ir::op::Spelling::{self, *};
use ir::{ExprRef, Result, Type};

use crate::decompose::number::facts;
use crate::lower::Lowering;
use crate::sql::Sql;

pub fn spell<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, wanted: Spelling) -> Result<Sql<'a>> {
    let (ty, sql) = (value.ty, cx.expr_as_held(value)?);
    let (own, text) = (cx.casts().spelling(ty), cx.plain_cast(sql, Type::String)?);
    match ty {
        Type::Decimal(_, scale @ 1..) => decimal(cx, sql, (ty, scale), wanted),
        _ if own == wanted => Ok(text),
        Type::Boolean if wanted == Capitals => sql!(cx, "UPPER($0)", text),
        Type::Boolean => sql!(cx, "LOWER($0)", text),
        _ if wanted == AsDecimal => as_decimal(cx, value, sql),
        _ if wanted == Scientific => scientific(cx, value, sql),
        // Trino's `format` spells a NULL too.
        _ if value.nullable => sql!(cx, "NULLIF(FORMAT('%s', $0), 'null')", sql),
        _ => sql!(cx, "FORMAT('%s', $0)", sql),
    }
}

fn decimal<'a>(cx: &Lowering<'a>, value: Sql<'a>, (ty, scale): (Type<'a>, u8), wanted: Spelling) -> Result<Sql<'a>> {
    let own = cx.casts().decimals;
    // What is written for Hive 3 also runs on Hive 4, which pads.
    let is_certain = cx.dialect.engine != Engine::Hive || !cx.since(HIVE_3) || cx.since(HIVE_4);
    let has_scale = matches!(value.ty, Type::Decimal(_, held) if held == scale);
    let text =
        || cx.plain_cast(if has_scale || own == Trimmed { value } else { cx.plain_cast(value, ty)? }, Type::String);
    if own.of(ty) == wanted && is_certain {
        return text();
    }
    let padded = match own {
        Java | Padded if own == Padded || scale <= 6 => text()?,
        _ => sql!(cx, "REPLACE(FORMAT_NUMBER($0, $1), ',', '')", value, cx.integer(scale.into()))?,
    };
    let replace = |text, regex, with| sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, cx.quoted(regex), cx.quoted(with));
    match wanted {
        Trimmed => replace(padded, r"\.?0+$", ""),
        // Java has an exponent below a millionth: `1.5E-7`, and `0E-8` for zero.
        Java if scale > 6 => {
            let digits = replace(replace(padded, r"0\.0*(?=\d)", "")?, r"(?<=\d)(?<!\d\d)(?=\d)", ".")?;
            let zeros = sql!(cx, "REGEXP_EXTRACT($0, $1, 1)", padded, cx.quoted(r"\.(0*\d)"))?;
            let exponent = cx.plain_cast(length(cx, zeros), Type::String)?;
            sql!(
                cx,
                "CASE WHEN $0 > -0.000001 AND $0 < 0.000001 THEN $2 || 'E-' || $3 ELSE $1 END",
                value,
                padded,
                digits,
                exponent
            )
        }
        _ => Ok(padded),
    }
}

/// Only an exponent differs from Java's spelling.
fn as_decimal<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    /// Of the zeros that are put after the text, these leave as many as the exponent asks for.
    const SMALL: &str = r"^(-?)(\d)\.(\d+)E-(?:4..|5.|6)(0+)$|0{5}$";
    if cx.dialect.engine == Engine::Flink {
        return sql!(cx, "JSON_STRING($0)", sql);
    }
    let (text, known) = (spell(cx, value, Java)?, facts::of(cx, value));
    let replace =
        |text, regex: &str, with| sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, cx.quoted(regex), cx.quoted(with));
    let text = match known.whole {
        true => text,
        false => replace(replace(sql!(cx, "CONCAT($0, '00000')", text)?, SMALL, "$1#$4$2$3")?, "#(?=0)", "0.")?,
    };
    let moves: Vec<_> = (7..=16).map(|places| format!(r"\d{{{places}}}(?=\d*E{places}\b)")).collect();
    let text = match known.magnitude() < 1e7 {
        true => text,
        false => replace(replace(text, &format!(r"\.({})(\d*)E\d+", moves.join("|")), "$1.$2")?, r"(?<=E)(?=\d)", "+")?,
    };
    replace(text, r"\.?#?$", "")
}

fn length<'a>(cx: &Lowering<'a>, text: Sql<'a>) -> Sql<'a> {
    cx.function(if cx.dialect.engine == Engine::Flink { "CHAR_LENGTH" } else { "LENGTH" }, &[text])
}

fn scientific<'a>(cx: &Lowering<'a>, value: ExprRef<'a>, sql: Sql<'a>) -> Result<Sql<'a>> {
    let text = cx.plain_cast(sql, Type::String)?;
    let replace = |text, regex, with| sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, cx.quoted(regex), cx.quoted(with));
    let zero = sql!(cx, "REPLACE($0, '.0', 'E0')", text)?;
    if matches!(cx.dialect.engine, Engine::Spark | Engine::Hive) {
        let digits = match value.ty {
            // The factor makes a tie round up.
            Type::Float => {
                sql!(cx, "FORMAT_NUMBER($0 * 1.000000000001E0, '0.0#####E0')", cx.plain_cast(sql, Type::Double)?)?
            }
            _ => sql!(cx, "FORMAT_NUMBER($0, '0.0################E0')", sql)?,
        };
        if facts::of(cx, value).is_finite() {
            return replace(digits, r"(?<=^0|-0)\.0", "");
        }
        return sql!(cx, "CASE WHEN $0 = 0 THEN $1 WHEN $0 - $0 = 0 THEN $2 ELSE $3 END", sql, zero, digits, text);
    }
    if value.ty == Type::Float {
        return Err(cx.refuse_at(
            value.span,
            "this REAL as text",
            format!("{} cannot spell it with seven digits", cx.dialect.engine),
        ));
    }
    // Java has an exponent too, but from a thousandth up to ten million.
    let digits = replace(sql!(cx, "REPLACE($0, '.', '')", text)?, r"^0+|(?<=-)0+|0+$", "")?;
    let mantissa = replace(replace(digits, r"(?<=\d)(?<!\d\d)", ".")?, r"\.$", ".0")?;
    let whole = sql!(cx, "REGEXP_EXTRACT($0, $1, 1)", text, cx.quoted(r"\d(\d*)"))?;
    sql!(
        cx,
        "CASE WHEN $0 = 0 THEN $1 WHEN ABS($0) >= 1E-3 AND ABS($0) < 1E7 THEN $2 || 'E' || CASE WHEN ABS($0) >= 1 THEN $3
         WHEN ABS($0) >= 1E-1 THEN '-1' WHEN ABS($0) >= 1E-2 THEN '-2' ELSE '-3' END ELSE $4 END",
        sql,
        zero,
        mantissa,
        cx.plain_cast(length(cx, whole), Type::String)?,
        text
    )
}
