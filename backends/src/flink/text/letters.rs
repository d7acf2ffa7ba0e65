//! Operations on single characters.

use dialects::flink::FLINK_2;
use ir::op::TextOp;
use ir::{Assumption, ExprRef, Result, Type};

use super::{facts, string};
use crate::lower::Lowering;
use crate::sql::Sql;

/// `UPPER` or `LOWER`.
pub fn change_case<'a>(cx: &mut Lowering<'a>, name: &'static str, text: ExprRef<'a>) -> Result<Sql<'a>> {
    // Flink keeps the declared length of constants, and cuts what grows past it.
    let grows = |letter: char| letter.to_uppercase().len() > 1 || letter.to_lowercase().len() > 1;
    let may_grow =
        text.size <= facts::MAX_SIZE && text.any(|node| node.string().is_some_and(|text| text.contains(grows)));
    let sql = cx.expr(text)?;
    Ok(cx.function(name, &[if may_grow { cx.plain_cast(sql, Type::String)? } else { sql }]))
}

/// The first letters of words, without those that title case leaves alone and UPPER does not.
const INITIALS: &str =
    r"(?<![^ ])(?=[\p{IsLowercase}&&[^ßŉǰΐΰևა-ჿẖ-ẚὐὒὔὖᾲᾴᾶᾷῂῄῆῇῒ-ῗῢ-ῤῦῧῲῴῶῷﬀ-ﬗ\x{10000}-\x{10FFFF}]])";
/// The letters whose title case is not their upper case, that title case, and a stand-in for each.
const TITLE_CASE: [&str; 3] =
    ["ǆǉǌǳᾀᾁᾂᾃᾄᾅᾆᾇᾐᾑᾒᾓᾔᾕᾖᾗᾠᾡᾢᾣᾤᾥᾦᾧᾳῃῳ", "ǅǈǋǲᾈᾉᾊᾋᾌᾍᾎᾏᾘᾙᾚᾛᾜᾝᾞᾟᾨᾩᾪᾫᾬᾭᾮᾯᾼῌῼ", r##"!"#$&'()*+,-./:;<=>?@[\]^_`{|}~"##];

/// Flink's INITCAP knows only ASCII letters, and starts a word after anything but those and digits.
pub fn capitalize<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    let is_ascii = facts::is_ascii(cx, call.args[0]);
    let text = if is_ascii { cx.expr(call.args[0])? } else { change_case(cx, "LOWER", call.args[0])? };
    if is_ascii || !cx.since(FLINK_2) {
        // For the time of the call, a digit starts each word that should not be one.
        let sql = sql!(
            cx,
            r"REGEXP_REPLACE(INITCAP(REGEXP_REPLACE($0, '(?<=[^ \p{Alnum}])(?=\p{Alnum})', '0')), '(?<=[^ \p{Alnum}])0', '')",
            text
        )?;
        let reason = "Flink's INITCAP changes only ASCII letters, and the way round that needs Flink 2";
        return if is_ascii { Ok(sql) } else { cx.guess(cx.refuse(call, reason).unless(Assumption::AsciiText), sql) };
    }
    // Initials are marked with an X (58). Every byte is percent-encoded twice, but theirs once, so that UPPER sees
    // only them.
    let initials_alone = sql!(
        cx,
        r"URL_DECODE(REGEXP_REPLACE(REGEXP_REPLACE(HEX(REGEXP_REPLACE($0, $1, 'X')), '(?<=\G..|^)(?=.)', '%25'),
            '%2558|(?<=%2558%|%2558%25[C-E].%|%2558%25E.%25..%)25', ''))",
        text,
        string(cx, INITIALS)
    )?;
    let [lower, title, stand_ins] = TITLE_CASE.map(|letters| string(cx, letters));
    sql!(cx, "URL_DECODE(TRANSLATE(UPPER(TRANSLATE($0, $1, $2)), $2, $3))", initials_alone, lower, stand_ins, title)
}

/// Flink's ASCII gives the first byte. HASH_CODE gives a UTF-16 unit itself, and `31 * high + low` for a pair, of
/// which RPAD keeps the high one.
pub fn code_point<'a>(cx: &mut Lowering<'a>, text: ExprRef<'a>) -> Result<Sql<'a>> {
    if let Some(constant) = text.string().filter(|constant| !constant.is_ascii()) {
        return Ok(cx.integer(constant.chars().next().map_or(0, u32::from).into()));
    }
    let sql = cx.expr(text)?;
    if facts::is_ascii(cx, text) {
        sql!(cx, "ASCII($0)", sql)
    } else if facts::is_bmp(cx, text) {
        sql!(cx, "HASH_CODE(LEFT($0, 1))", sql)
    } else {
        sql!(
            cx,
            "HASH_CODE(LEFT($0, 1))
                + CASE WHEN HASH_CODE(LEFT($0, 1)) > 65535 THEN 993 * HASH_CODE(RPAD($0, 1, ' ')) - 56613888 ELSE 0 END",
            sql
        )
    }
}

/// Flink takes a NULL list for an empty one.
pub fn translate<'a>(cx: &mut Lowering<'a>, op: TextOp, call: ExprRef<'a>) -> Result<Sql<'a>> {
    if op == TextOp::Translate || !cx.since(FLINK_2) {
        return cx.by_table(op, call);
    }
    let args = cx.exprs(call.args)?;
    match call.args[1..].iter().any(|arg| arg.nullable) {
        true => sql!(cx, "CASE WHEN $1 || $2 IS NOT NULL THEN TRANSLATE($0, $1, $2) END"; args),
        false => sql!(cx, "TRANSLATE($0, $1, $2)"; args),
    }
}
