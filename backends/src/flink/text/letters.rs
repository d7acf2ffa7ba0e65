//! Operations on single characters.

use dialects::flink::FLINK_2;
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

/// Orders replacements so that none changes what an earlier one put in, or gives `None` if they form a cycle.
fn in_safe_order<T: Copy>(mut pending: Vec<T>, changes_result_of: impl Fn(T, T) -> bool) -> Option<Vec<T>> {
    let mut ordered = Vec::with_capacity(pending.len());
    while !pending.is_empty() {
        let is_safe = |&step: &usize| {
            (0..pending.len()).all(|other| other == step || !changes_result_of(pending[other], pending[step]))
        };
        ordered.push(pending.remove((0..pending.len()).find(is_safe)?));
    }
    Some(ordered)
}

pub fn translate<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    /// The longest list of characters that is written as a chain of REPLACE.
    const MAX_CHAIN: usize = 64;
    let args = cx.exprs(call.args)?;
    let (from, to) = (facts::text(cx, call.args[1]), facts::text(cx, call.args[2]));
    let keeps_all = to.is_some_and(|to| !to.contains('\0'));
    let constants = from.zip(to).filter(|(from, _)| from.chars().count() <= MAX_CHAIN);
    if cx.since(FLINK_2) && (keeps_all || constants.is_none()) {
        // Flink takes a NULL list for an empty one.
        let sql = match call.args[1..].iter().any(|arg| arg.nullable) {
            true => sql!(cx, "CASE WHEN $1 || $2 IS NOT NULL THEN TRANSLATE($0, $1, $2) END"; args)?,
            false => sql!(cx, "TRANSLATE($0, $1, $2)"; args)?,
        };
        let reason = "a U+0000 among the new characters would delete, and Flink inserts it";
        return if keeps_all { Ok(sql) } else { cx.guess(cx.refuse(call, reason), sql) };
    }
    let steps = constants.and_then(|(from, to)| {
        let mut to = to.chars();
        let pairs = from.char_indices().map(|(position, old)| (position, old, to.next().filter(|&new| new != '\0')));
        let changes = pairs.filter(|&(position, old, new)| from.find(old) == Some(position) && new != Some(old));
        in_safe_order(changes.map(|(_, old, new)| (old, new)).collect(), |(old, _), (_, new)| new == Some(old))
    });
    let reason = "TRANSLATE came with Flink 2, and a chain of REPLACE needs short constants that swap no characters";
    steps.ok_or_else(|| cx.refuse(call, reason))?.into_iter().try_fold(args[0], |text, (old, new)| {
        sql!(cx, "REPLACE($0, $1, $2)", text, string(cx, &old.to_string()), string(cx, &String::from_iter(new)))
    })
}

pub fn mask<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>) -> Result<Sql<'a>> {
    const BEYOND_BMP: &str = r"\x{10000}-\x{10FFFF}";
    const CLASSES: [&str; 4] = [r"\p{Lu}", r"\p{Ll}", r"\p{Nd}", r"[^\p{Lu}\p{Ll}\p{Nd}]"];
    let refusal = |cx: &Lowering<'a>| {
        cx.refuse(
            call,
            "Flink masks one class after another, which needs constant ASCII characters that swap no classes",
        )
    };
    let mut steps = Vec::new();
    for (class, default) in [Some("X"), Some("x"), Some("n"), None].into_iter().enumerate() {
        let mask = match call.args.get(class + 1) {
            None => default,
            Some(mask) if mask.is_null() => None,
            Some(mask) => Some(mask.string().filter(|mask| mask.len() == 1).ok_or_else(|| refusal(cx))?),
        };
        steps.extend(mask.map(|mask| (class, mask)));
    }
    let class_of = |mask: &str| {
        let tests = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
        tests.iter().position(|test| mask.as_bytes().iter().all(test)).unwrap_or(3)
    };
    let steps = in_safe_order(steps, |(class, _), (_, mask)| class == class_of(mask)).ok_or_else(|| refusal(cx))?;
    let (mut sql, is_bmp) = (cx.expr(call.args[0])?, facts::is_bmp(cx, call.args[0]));
    let replaced = |text, regex: &str, mask: &str| {
        sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, string(cx, regex), string(cx, mask))
    };
    for (class, mask) in steps {
        // A character beyond U+FFFF counts as two of the last class.
        sql = match class {
            _ if is_bmp => replaced(sql, CLASSES[class], mask)?,
            3 => replaced(replaced(sql, &format!("[{BEYOND_BMP}]"), "--")?, CLASSES[class], mask)?,
            _ => replaced(sql, &format!("[{}&&[^{BEYOND_BMP}]]", CLASSES[class]), mask)?,
        };
    }
    Ok(sql)
}
