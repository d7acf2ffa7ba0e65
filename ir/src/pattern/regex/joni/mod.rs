//! Converts between Java's notation and that of Joni, which looks the same and is not. In Joni only `\n` ends a line,
//! `(?i)` folds all of Unicode, and classes such as `\p{Alpha}` go beyond ASCII.

mod classes;
mod letters;

use super::{NOT_IN_PAIR, Regex, quoted};
use crate::Arena;

/// What is known of the text that is searched. Each fact lets more of the expression stay as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    pub single_line: bool,
    pub ascii: bool,
    /// No letter has another case that is longer, or more than one of them.
    pub simple_case: bool,
}

/// Or else what has no equivalent.
type Converted<T> = Result<T, &'static str>;

const MALFORMED: &str = "a malformed part";
const NOT_A_BREAK: &str = r"[^\n\r\u0085\u2028\u2029]";
const BEFORE_LAST_BREAK: &str = r"(?=(?:\r\n|(?<!\r)\n|[\r\u0085\u2028\u2029])?\z)";
const BEFORE_ANY_BREAK: &str = r"(?=(?<!\r)\n|[\r\u0085\u2028\u2029]|\z)";
const AFTER_ANY_BREAK: &str = r"(?:(?:\A|(?<=[\n\u0085\u2028\u2029])|(?<=\r)(?!\n))(?!\z))";

pub fn to_joni(java: &str, subject: Subject) -> Converted<String> {
    let mut converter = Converter::new(java, subject, true);
    converter.run()?;
    if converter.folds_otherwise {
        converter = Converter { spells_out_case: true, ..Converter::new(java, subject, true) };
        converter.run()?;
    }
    Ok(converter.out)
}

pub fn from_joni(joni: &str, subject: Subject) -> Converted<String> {
    let mut converter = Converter::new(joni, subject, false);
    converter.run()?;
    Ok(match converter.out.strip_prefix("(?") {
        _ if !converter.looks_at_lines || subject.single_line => converter.out,
        Some(rest) if rest.trim_start_matches(['i', 's', 'm']).starts_with(')') => format!("(?d{rest}"),
        _ => format!("(?d){}", converter.out),
    })
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    unicode_case: bool,
    dot_is_any: bool,
    multiline: bool,
    unix_lines: bool,
}

#[derive(Clone, Copy, Default)]
struct Group {
    /// The flags outside it.
    outer: Flags,
    /// Where its inside starts in the output.
    start: usize,
    looks_behind: bool,
    in_negative_lookbehind: bool,
    /// Joni takes a flag that follows an item to open a group round all the later branches.
    has_late_flag: bool,
}

struct Converter<'t> {
    rest: &'t str,
    out: String,
    to_joni: bool,
    subject: Subject,
    flags: Flags,
    group: Group,
    outer: Vec<Group>,
    looks_at_lines: bool,
    /// Joni's `(?i)` would match more than Java's.
    folds_otherwise: bool,
    /// Each letter is written with its other cases, in place of the flag.
    spells_out_case: bool,
}

/// What a backslash starts.
enum Escape {
    Character(char),
    /// As it is written in the output.
    Class(String),
    Other(char),
}

impl<'t> Converter<'t> {
    fn new(text: &'t str, subject: Subject, to_joni: bool) -> Self {
        Converter {
            rest: text,
            out: String::with_capacity(text.len()),
            to_joni,
            subject,
            flags: Flags::default(),
            group: Group::default(),
            outer: Vec::new(),
            looks_at_lines: false,
            folds_otherwise: false,
            spells_out_case: false,
        }
    }

    fn next(&mut self) -> Converted<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next().ok_or(MALFORMED)?;
        self.rest = letters.as_str();
        Ok(letter)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Converted<&'t str> {
        let (before, rest) = self.rest.split_once(end).ok_or(MALFORMED)?;
        self.rest = rest;
        Ok(before)
    }

    fn since(&self, earlier: &'t str) -> &'t str {
        &earlier[..earlier.len() - self.rest.len()]
    }

    fn run(&mut self) -> Converted<()> {
        while !self.rest.is_empty() {
            let start = self.rest;
            match self.next()? {
                '(' if self.to_joni && self.eat(&NOT_IN_PAIR[1..]) => {}
                '(' => self.open()?,
                ')' => self.close()?,
                '[' => self.class(0)?,
                '{' => self.count()?,
                '|' if self.group.has_late_flag => return Err("a flag in the middle of a branch that others follow"),
                sign @ ('.' | '^' | '$') => self.line_sign(sign),
                sign @ ('|' | '*' | '+' | '?') => self.out.push(sign),
                '\\' => match self.escape()? {
                    Escape::Character(letter) => self.letter(letter, self.since(start))?,
                    Escape::Class(class) => self.out.push_str(&class),
                    Escape::Other(letter) => self.other_escape(letter)?,
                },
                letter => self.letter(letter, self.since(start))?,
            }
        }
        if self.outer.is_empty() { Ok(()) } else { Err(MALFORMED) }
    }

    fn line_sign(&mut self, sign: char) {
        let Flags { dot_is_any, multiline, unix_lines, .. } = self.flags;
        let differs = match sign {
            '.' => !dot_is_any,
            '^' => multiline,
            _ => true,
        };
        self.looks_at_lines |= differs;
        let is_alike = !self.to_joni || unix_lines || self.subject.single_line;
        match sign {
            _ if !differs => self.out.push(sign),
            // Java finds no line in empty text.
            '^' if !self.to_joni => self.out.push_str(r"(?:\A|^)"),
            '^' if is_alike => self.out.push_str(r"(?:^(?!\z))"),
            _ if is_alike => self.out.push(sign),
            '^' => self.out.push_str(AFTER_ANY_BREAK),
            '.' => self.out.push_str(NOT_A_BREAK),
            _ => self.out.push_str(if multiline { BEFORE_ANY_BREAK } else { BEFORE_LAST_BREAK }),
        }
    }

    /// After `{`, which Joni takes for a plain character unless a count follows.
    fn count(&mut self) -> Converted<()> {
        let length = self.rest.find(|next: char| !next.is_ascii_digit() && next != ',').unwrap_or(self.rest.len());
        let is_count =
            self.rest.starts_with(|next: char| next.is_ascii_digit()) && self.rest[length..].starts_with('}');
        if is_count {
            let count = self.until('}')?;
            self.out.extend(["{", count, "}"]);
        } else {
            self.out.push_str(r"\{");
        }
        Ok(())
    }

    fn open(&mut self) -> Converted<()> {
        let (start, mut group) = (self.rest, Group { outer: self.flags, has_late_flag: false, ..self.group });
        let is_negative = self.eat("?<!");
        group.looks_behind = is_negative || self.eat("?<=");
        group.in_negative_lookbehind |= is_negative;
        let is_plain = group.looks_behind || ["?:", "?=", "?!", "?>"].iter().any(|kind| self.eat(kind));
        if is_plain || !self.rest.starts_with('?') || (self.eat("?<") && self.until('>').is_ok()) {
            if !is_plain && group.in_negative_lookbehind {
                return Err("a capturing group in a negative lookbehind");
            }
            self.out.extend(["(", self.since(start)]);
        } else if !self.set_flags()? {
            return Ok(());
        }
        group.start = self.out.len();
        self.outer.push(std::mem::replace(&mut self.group, group));
        Ok(())
    }

    /// At the `?` of `(?i)` or `(?i:`. Says whether a group opens.
    fn set_flags(&mut self) -> Converted<bool> {
        let (mut kept, mut on) = (String::new(), true);
        self.next()?;
        let opens = loop {
            let letter = self.next()?;
            match letter {
                ')' | ':' => break letter == ':',
                '-' => on = false,
                'i' => self.flags.ignore_case = on,
                's' => self.flags.dot_is_any = on,
                'm' => self.flags.multiline = on,
                'u' => self.flags.unicode_case = on,
                'd' => self.flags.unix_lines = on,
                _ => return Err("a flag other than `i`, `s`, `m`, `u` and `d`"),
            }
            if matches!(letter, '-' | 's' | 'm') || (letter == 'i' && !self.spells_out_case) {
                kept.push(letter);
            }
        };
        let kept = kept.trim_end_matches('-');
        if opens {
            self.out.extend(["(?", kept, ":"]);
        } else if !kept.is_empty() {
            let is_first = self.out.len() == self.group.start;
            self.group.has_late_flag |= !is_first;
            self.out.extend(["(?", kept, ")"]);
            if is_first && !self.group.looks_behind {
                self.group.start = self.out.len();
            }
        }
        Ok(opens)
    }

    fn close(&mut self) -> Converted<()> {
        let group = std::mem::replace(&mut self.group, self.outer.pop().ok_or(MALFORMED)?);
        if group.looks_behind && self.to_joni {
            let arena = Arena::default();
            if !Regex::parse(&arena, &self.out[group.start..]).is_some_and(|regex| regex.has_fixed_width()) {
                return Err("a lookbehind whose width is not fixed");
            }
        }
        self.flags = group.outer;
        self.out.push(')');
        Ok(())
    }

    fn other_escape(&mut self, letter: char) -> Converted<()> {
        match letter {
            'Q' => {
                let (text, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
                self.rest = "";
                text.chars().try_for_each(|letter| self.letter(letter, &quoted(&letter.to_string())))?;
                self.rest = rest;
            }
            'Z' if self.to_joni && !self.flags.unix_lines && !self.subject.single_line => {
                self.out.push_str(BEFORE_LAST_BREAK)
            }
            'R' if self.to_joni => self.out.push_str(r"(?:\r\n|[\n-\r\u0085\u2028\u2029])"),
            'k' | '1'..='9' if self.flags.ignore_case && !self.subject.ascii => {
                return Err("a backreference that ignores case");
            }
            'k' => {
                let name = self.until('>')?;
                self.out.extend([r"\k", name, ">"]);
            }
            '1'..='9' if self.rest.starts_with(|next: char| next.is_ascii_digit()) => {
                return Err("a backreference of several digits");
            }
            'A' | 'z' | 'Z' | 'b' | 'B' | 'G' | '1'..='9' => {
                self.looks_at_lines |= letter == 'Z';
                self.out.extend(['\\', letter]);
            }
            _ => return Err("an escape that the two read otherwise"),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_expressions_stay_as_they_are() {
        for text in [r"^\d{4}-(\w+)[^a-z\s.]*?\z", r"(?i)bot|crawler", r"(?s)(?<=a|bc).\p{L}\u4e00\.", "[+-]"] {
            assert_eq!(to_joni(text, Subject::default()).as_deref(), Ok(text));
            assert_eq!(from_joni(text, Subject::default()).as_deref(), Ok(text));
        }
    }

    #[test]
    fn lines_end_otherwise() {
        assert_eq!(from_joni("(?i)a.$", Subject::default()).as_deref(), Ok("(?di)a.$"));
        assert_eq!(to_joni("(?di)a.$", Subject::default()).as_deref(), Ok("(?i)a.$"));
        assert_eq!(to_joni("a.", Subject::default()), Ok(format!("a{NOT_A_BREAK}")));
        assert_eq!(to_joni("a.$", Subject { single_line: true, ..Subject::default() }).as_deref(), Ok("a.$"));
    }

    #[test]
    fn case_is_spelled_out_where_it_folds_otherwise() {
        assert_eq!(to_joni("(?i)aké[b-d]", Subject::default()).as_deref(), Ok("[aA][kK]é[b-dB-D]"));
        assert_eq!(from_joni("(?i)aé", Subject::default()).as_deref(), Ok("(?i)a[éÉ]"));
    }

    #[test]
    fn what_has_no_equivalent_is_named() {
        for text in ["(?x)a", "(?<=a+)b", "(?<!(a))b", r"[\ud800-\udfff]", "a(?i)b|c", "(", "[", r"\", "a)"] {
            assert!(to_joni(text, Subject::default()).is_err(), "{text}");
        }
    }
}
