//! Text as a number or a boolean. The target's own cast gets text that it reads as the wanted notation would read the
//! original.

use dialects::Engine;
use ir::op::{Blanks, Notation, Truths};
use ir::{Assumption, CastError, ExprRef, Result, Type};

use crate::decompose::number::{facts, spelling};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A zero with an exponent of 38 or more, with its digits as a group.
const LONG_ZERO: &str = r"^(\W*0[0.]*)[eE]\+?0*([1-9]\d\d+|3[89]|[4-9]\d)";

/// A zero with an exponent of 100 or more.
const LONGER_ZERO: &str = r"^\W*0[0.]*[eE]\+?0*[1-9]\d\d+";
/// An exponent of -100 or less.
const TINY: &str = r"[eE]-0*[1-9]\d\d+";

/// The zeros of the scripts whose digits Java reads as one `char` each.
const ZEROS: &str = "\u{660}\u{6F0}\u{7C0}\u{966}\u{9E6}\u{A66}\u{AE6}\u{B66}\u{BE6}\u{C66}\u{CE6}\u{D66}\u{DE6}\u{E50}\u{ED0}\
    \u{F20}\u{1040}\u{1090}\u{17E0}\u{1810}\u{1946}\u{19D0}\u{1A80}\u{1A90}\u{1B50}\u{1BB0}\u{1C40}\u{1C50}\u{A620}\u{A8D0}\
    \u{A900}\u{A9D0}\u{A9F0}\u{AA50}\u{ABF0}\u{FF10}";

/// Text that [`Notation::loose_end`] takes, with the sign, the digits and the exponent as groups.
const LOOSE_DECIMAL: &str = concat!(
    r"(?s)^(?=.{1,18}\z)[ \t\n]*+([+-]?+)(?=.)(\d*+\.?+\d*+)(?![eE][+-]\z|\.)",
    r"(?:([eE][+-]?\d++)|[eE][+-]?(?=\D))?+[\x00-\x7F]?[ \t\n]*\z"
);

pub fn parse<'a>(
    cx: &mut Lowering<'a>,
    text: ExprRef<'a>,
    wanted: Notation,
    to: Type<'a>,
    on_error: CastError,
) -> Result<Sql<'a>> {
    let sql = cx.expr(text)?;
    parse_lowered(cx, (text, sql), wanted, to, on_error)
}

/// Like [`parse`], for a caller that has lowered the text.
pub fn parse_lowered<'a>(
    cx: &Lowering<'a>,
    (text, sql): (ExprRef<'a>, Sql<'a>),
    wanted: Notation,
    to: Type<'a>,
    on_error: CastError,
) -> Result<Sql<'a>> {
    let semantics = cx.dialect.semantics();
    let plain_raises = semantics.cast_error(&cx.dialect.settings) == CastError::Raise;
    let notation = |or_null| semantics.notation(cx.dialect, to, or_null);
    // Flink would join a cast of a number to text and this one into one, but not a `TRY_CAST`.
    let is_joined = cx.dialect.engine == Engine::Flink && matches!(text.kind, ir::ExprKind::Cast { .. });
    let raises = on_error == CastError::Raise && !is_joined;
    let is_try_closer =
        cx.casts().has_try && notation(true).fraction == wanted.fraction && notation(false).fraction != wanted.fraction;
    let or_null = !raises && (plain_raises || is_try_closer);
    let parser = Parser { cx, text, own: notation(or_null), wanted, raises, or_null };
    match to {
        Type::Boolean => parser.boolean(sql),
        _ if parser.is_clean(to) => parser.cast(sql, to),
        Type::Float | Type::Double => parser.float(sql, to),
        Type::Decimal(..) => parser.decimal(sql, to),
        _ => parser.integer(sql, to),
    }
}

struct Parser<'a, 'c> {
    cx: &'c Lowering<'a>,
    text: ExprRef<'a>,
    /// What the target's cast takes.
    own: Notation,
    wanted: Notation,
    /// Text outside the wanted notation may give anything.
    raises: bool,
    or_null: bool,
}

impl<'a> Parser<'a, '_> {
    fn cast(&self, text: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
        if self.or_null { self.cx.try_cast(text, to) } else { self.cx.plain_cast(text, to) }
    }

    fn replace(&self, text: Sql<'a>, regex: &str, replacement: &'a str) -> Result<Sql<'a>> {
        let cx = self.cx;
        sql!(cx, "REGEXP_REPLACE($0, $1, $2)", text, cx.quoted(regex), cx.quoted(replacement))
    }

    /// What `body` matches, if the text is just that between the wanted blanks and before `rest`. Else no number.
    fn extract(&self, text: Sql<'a>, body: &str, rest: &str) -> Result<Sql<'a>> {
        let blanks = any_number_of(self.blanks());
        sql!(self.cx, "REGEXP_EXTRACT($0, $1, 1)", text, self.cx.quoted(&format!(r"^{blanks}({body}){rest}{blanks}\z")))
    }

    /// The wanted blanks, of those that the text can hold.
    fn blanks(&self) -> Blanks {
        self.within(self.wanted.blanks)
    }

    fn within(&self, blanks: Blanks) -> Blanks {
        if blanks != Blanks::None && spelling::is_printable(self.text) { Blanks::Spaces } else { blanks }
    }

    /// Whether the target's cast lacks something that is wanted, or has something that is not.
    fn differs(&self, wanted: bool, own: bool) -> bool {
        wanted != own && (wanted || !self.raises)
    }

    fn lacks_blanks(&self) -> bool {
        !self.own.blanks.covers(self.blanks())
    }

    fn has_stray_blanks(&self) -> bool {
        !self.raises && !self.blanks().covers(self.within(self.own.blanks))
    }

    /// Whether the text is one that all engines read alike.
    fn is_clean(&self, to: Type<'a>) -> bool {
        let is_number = |value: ExprRef<'a>| value.ty.is_integer() || value.ty.is_numeric() && !to.is_integer();
        match self.text.string() {
            Some(text) => text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit()),
            None if matches!(self.text.kind, ir::ExprKind::Cast { .. }) && is_number(self.text.args[0]) => {
                !self.own.loose_end
            }
            None => self.wanted != self.own && self.cx.assumes(Assumption::CleanNumberStrings),
        }
    }

    fn may_have_other_digits(&self) -> bool {
        let is_ascii = spelling::is_printable(self.text)
            && !self.text.any(|part| part.string().is_some_and(|text| !text.is_ascii()));
        !is_ascii && !self.cx.assumes(Assumption::AsciiText)
    }

    /// The text with ASCII digits for those of other scripts, for a target that has no cast which reads them.
    fn with_ascii_digits(&self, text: Sql<'a>) -> Result<Sql<'a>> {
        if !self.may_have_other_digits() {
            return Ok(text);
        }
        // The exact form is a table of them all, so by default the statement fails on such text.
        if !self.cx.options.strict {
            return sql!(self.cx, "IF($0 RLIKE $1, ASSERT_TRUE(FALSE), $0)", text, self.cx.quoted(r"[\p{Nd}&&\D]"));
        }
        let others: String = ZEROS.chars().flat_map(|zero| (zero..).take(10)).collect();
        let ascii = "0123456789".repeat(ZEROS.chars().count());
        sql!(self.cx, "TRANSLATE($0, $1, $2)", text, self.cx.quoted(&others), self.cx.quoted(&ascii))
    }

    fn without_blanks(&self, text: Sql<'a>) -> Result<Sql<'a>> {
        match class(self.blanks()) {
            "" => Ok(text),
            class => self.replace(text, &format!(r"^{class}+|{class}+\z"), ""),
        }
    }

    fn integer(&self, text: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
        let (cx, own, wanted) = (self.cx, self.own, self.wanted);
        let mut text = text;
        if wanted.any_script && !own.any_script && self.may_have_other_digits() {
            let whole = Type::Decimal(to.digits().map_or(19, |(digits, _)| digits), 0);
            // Flink's shorter decimals have a parser of their own.
            let whole = if cx.dialect.semantics().notation(cx.dialect, whole, true).loose_end {
                Type::Decimal(19, 0)
            } else {
                whole
            };
            if cx.dialect.semantics().notation(cx.dialect, whole, true).any_script {
                let digits = if self.raises { text } else { self.extract(text, r"[+-]?\p{Nd}+", "")? };
                let number = self.cast(digits, whole)?;
                return if self.raises { cx.plain_cast(number, to) } else { super::integers::or_null(cx, number, to) };
            }
            text = self.with_ascii_digits(text)?;
        }
        let other_form = self.differs(wanted.fraction, own.fraction)
            || self.differs(wanted.bare_point, own.bare_point)
            || own.any_script && !wanted.any_script && !self.raises && self.may_have_other_digits();
        let text = match other_form || self.has_stray_blanks() {
            false if self.lacks_blanks() => self.without_blanks(text)?,
            false => text,
            _ if !wanted.fraction => self.extract(text, "[+-]?[0-9]+", "")?,
            _ if own.fraction && !wanted.bare_point => self.extract(text, r"[+-]?(\d+\.?|\.\d)\d*", "")?,
            _ if own.bare_point => self.extract(text, r"[+-]?\d*\.?\d*", "")?,
            _ => {
                let point = if wanted.bare_point { r"(?<!\d)\." } else { r"(?<!\d)\.(?=\d)" };
                self.extract(self.replace(text, point, "0.")?, "[+-]?[0-9]+", r"(\.[0-9]*)?")?
            }
        };
        self.cast(text, to)
    }

    fn float(&self, text: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
        let cx = self.cx;
        let differs = self.differs(self.wanted.any_case, self.own.any_case)
            && self.text.string().is_none_or(|text| text.contains(['i', 'I', 'n', 'N']))
            && (self.text.string().is_some() || facts::may_be_word(self.text, facts::of(cx, self.text)))
            && !cx.assumes(Assumption::FiniteFloats);
        let text = match self.wanted.any_case {
            _ if !differs => text,
            true => self.replace(self.replace(text, "(?i)inf(inity)?", "Infinity")?, "(?i)(?<![+-])nan", "NaN")?,
            false => self.replace(text, r"\b(?!Infinity|NaN)[IiNn]", "!")?,
        };
        self.cast(text, to)
    }

    fn decimal(&self, text: Sql<'a>, to: Type<'a>) -> Result<Sql<'a>> {
        let (cx, own, wanted) = (self.cx, self.own, self.wanted);
        if let (true, Type::Decimal(_, scale)) = (own.loose_end && !wanted.loose_end && !self.raises, to) {
            let wide = Parser { own: Notation { loose_end: false, ..own }, ..*self };
            return cx.plain_cast(wide.decimal(text, Type::Decimal(Type::MAX_PRECISION, scale))?, to);
        }
        let mut text = text;
        if wanted.any_script && !own.any_script {
            text = self.with_ascii_digits(text)?;
        }
        if wanted.loose_end && !own.loose_end {
            if let (false, Type::Decimal(precision, scale)) = (self.raises, to) {
                let too_long = format!(r"^(?=[^eE]{{1,18}}\z)\s*[+-]?\d{{{}}}", (precision - scale).max(1) + 1);
                text = self.replace(text, &too_long, "!!")?;
            }
            text = self.replace(text, LOOSE_DECIMAL, "$10$2$3")?;
        }
        // An identifier such as `0e50` must not become zero. The other guards would lengthen every cast.
        let rejects_more = wanted.short_zeros && !own.short_zeros && !self.raises;
        if (cx.options.strict || rejects_more) && !spelling::has_no_letters(self.text) {
            if cx.options.strict && self.differs(!wanted.short_exponents, !own.short_exponents) {
                text = self.replace(text, TINY, if wanted.short_exponents { "!" } else { "E-99" })?;
            }
            if wanted.short_zeros != own.short_zeros || wanted.short_exponents != own.short_exponents {
                let zero = if wanted.short_exponents { LONGER_ZERO } else { LONG_ZERO };
                let is_invalid = wanted.short_zeros || wanted.short_exponents;
                text = self.replace(text, zero, if is_invalid { "!" } else { "$1" })?;
                if wanted.short_exponents && own.short_zeros {
                    text = self.replace(text, LONG_ZERO, "$1")?;
                }
            }
        }
        let has_other_digits = own.any_script && !wanted.any_script && self.may_have_other_digits();
        if has_other_digits && !self.raises || self.has_stray_blanks() {
            text = self.extract(text, if wanted.any_script { r"[^\x00- ]+" } else { "[!-~]+" }, "")?;
        } else if self.lacks_blanks() {
            text = self.without_blanks(text)?;
        }
        self.cast(text, to)
    }

    fn boolean(&self, text: Sql<'a>) -> Result<Sql<'a>> {
        let (cx, own, wanted) = (self.cx, self.own, self.wanted);
        if let Some(word) = self.text.string().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
            return match truth(&word.to_ascii_lowercase(), wanted.truths) {
                Some(truth) => Ok(cx.keyword(if truth { "TRUE" } else { "FALSE" })),
                None => self.cx.plain_cast(cx.keyword("NULL"), Type::Boolean),
            };
        }
        let has_words =
            own.truths == wanted.truths || self.raises && own.truths == Truths::Long && wanted.truths == Truths::Short;
        let text = if self.lacks_blanks() || !has_words { self.without_blanks(text)? } else { text };
        // Hive's versions differ, and what is written for one may run on a later one.
        if has_words && cx.dialect.engine != Engine::Hive && !self.has_stray_blanks() {
            return self.cast(text, Type::Boolean);
        }
        match wanted.truths {
            Truths::UnlessEmpty => sql!(cx, "$0 <> ''", text),
            Truths::UnlessDenied => sql!(cx, "LOWER($0) NOT IN ('', 'false', 'no', 'off', '0')", text),
            Truths::Short => sql!(
                cx,
                "CASE WHEN LOWER($0) IN ('true', 't', '1') THEN TRUE WHEN LOWER($0) IN ('false', 'f', '0') THEN FALSE END",
                text
            ),
            Truths::Long => sql!(
                cx,
                "CASE WHEN LOWER($0) IN ('true', 't', 'yes', 'y', '1') THEN TRUE
                 WHEN LOWER($0) IN ('false', 'f', 'no', 'n', '0') THEN FALSE END",
                text
            ),
        }
    }
}

fn truth(word: &str, truths: Truths) -> Option<bool> {
    match (truths, word) {
        (Truths::UnlessEmpty, _) => Some(!word.is_empty()),
        (Truths::UnlessDenied, _) => Some(!matches!(word, "" | "false" | "no" | "off" | "0")),
        (_, "true" | "t" | "1") | (Truths::Long, "yes" | "y") => Some(true),
        (_, "false" | "f" | "0") | (Truths::Long, "no" | "n") => Some(false),
        _ => None,
    }
}

/// A regular expression for one blank.
fn class(blanks: Blanks) -> &'static str {
    match blanks {
        Blanks::None => "",
        Blanks::Spaces => " ",
        Blanks::Layout => r"[ \t\n]",
        Blanks::Tabs => r"[ \t\x0B\f]",
        Blanks::Whitespace => r"[\t-\r\x1C- ]",
        Blanks::Low => r"[\x00- ]",
        Blanks::Controls => r"[\x00- \x7F]",
    }
}

fn any_number_of(blanks: Blanks) -> String {
    if blanks == Blanks::None { String::new() } else { format!("{}*", class(blanks)) }
}
