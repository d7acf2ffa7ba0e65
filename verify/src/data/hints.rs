//! What a script's text suggests about the values of its columns.
//!
//! Columns are told apart by name alone, so those of one name get the same values in every table. That makes unions
//! and joins with `USING` match, and where it is a coincidence it does no harm.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ir::op::Comparison;
use ir::pattern::DateLanguage;

use super::date_format;
use crate::script::tokens::{Kind, Tokens};
use crate::table::Table;
use crate::types::DataType;

#[derive(Clone, Debug, Default)]
pub struct ColumnHints {
    /// The constants that it is compared with.
    pub conditions: Vec<Condition>,
    /// Other constants beside it: keys of maps, separators, text that is looked for.
    pub mentions: Vec<String>,
    pub shapes: Vec<Shape>,
    pub joined: bool,
    pub grouped: bool,
    pub partitions: bool,
    /// Whether a function gets it, to which an extreme could mean a huge text or a year past 9999.
    pub is_argument: bool,
    /// Whether a filter asks for it to be NULL.
    pub wants_null: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub test: Test,
    pub constant: String,
    /// Whether it decides which rows there are.
    pub filters: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Compare(Comparison),
    /// The constant is a regular expression.
    Matches,
}

/// What a column's text, or with `Epoch` its number, is read as.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// In the style of `strftime`.
    Formatted(String),
    Date,
    Timestamp,
    /// With its units in a second.
    Epoch(i128),
    Number,
    Url,
    Json,
}

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Each known name's class. Columns that are joined share one.
    classes: BTreeMap<String, usize>,
    hints: Vec<ColumnHints>,
    aliases: BTreeMap<String, String>,
    named: BTreeSet<String>,
    has_star: bool,
}

const CLAUSES: &str =
    "SELECT FROM WHERE ON HAVING QUALIFY JOIN BY UNION INTERSECT EXCEPT LIMIT OVER PARTITION SET LATERAL";
/// For one column. A table's rows could not show more, and each value drawn is tested against all of them.
const MOST_CONSTANTS: usize = 500;
const CONNECTIVES: &str = "AND OR CASE WHEN THEN ELSE END";
const FILTERS: &str = "WHERE ON HAVING QUALIFY PARTITION";
const HARMLESS_CALLS: &str = "SUM MIN MAX COUNT CAST TRY_CAST COALESCE NVL NULLIF IF IN AS DECIMAL GREATEST LEAST NOT";
const PARSERS: &str =
    "TO_DATE TO_TIMESTAMP UNIX_TIMESTAMP TO_UNIX_TIMESTAMP DATE_PARSE PARSE_DATETIME TRY_TO_TIMESTAMP";
const OF_DATES: &str = "DATE TO_DATE YEAR MONTH DAY QUARTER DATEDIFF DATE_DIFF DATE_ADD DATE_SUB ADD_MONTHS LAST_DAY TRUNC \
    MONTHS_BETWEEN DAYOFWEEK DAYOFMONTH DAYOFYEAR WEEKOFYEAR NEXT_DAY FROM_ISO8601_DATE";
const OF_TIMES: &str = "TIMESTAMP HOUR MINUTE SECOND DATE_FORMAT DATE_TRUNC FROM_UTC_TIMESTAMP TO_UTC_TIMESTAMP UNIX_TIMESTAMP \
    TO_TIMESTAMP TO_UNIX_TIMESTAMP";
const OF_NUMBERS: &str = "TINYINT SMALLINT INT INTEGER BIGINT FLOAT REAL DOUBLE DECIMAL SUM AVG ROUND + - * / %";

/// A stretch of a clause between commas and connectives, such as one comparison.
struct Phrase<'p> {
    tokens: &'p Tokens,
    range: Range<usize>,
    filters: bool,
}

impl Phrase<'_> {
    fn has(&self, words: &str) -> bool {
        self.range.clone().any(|at| self.tokens.is(at, words))
    }

    fn has_part(&self, part: &str) -> bool {
        let mut words = self.tokens.all[self.range.clone()].iter().filter(|token| token.kind == Kind::Word);
        words.any(|word| word.value.to_lowercase().contains(part))
    }

    fn test(&self, at: usize) -> Option<Test> {
        use Comparison::*;
        let is_negated = self.tokens.follows(at, "NOT");
        Some(Test::Compare(match self.tokens.all[at].value.to_uppercase().as_str() {
            _ if !matches!(self.tokens.all[at].kind, Kind::Word | Kind::Other) => return None,
            "IN" if is_negated => NotEqual,
            "=" | "==" | "<=>" | "IN" | "ARRAY_CONTAINS" | "CONTAINS" => Equal,
            "<>" | "!=" => NotEqual,
            "<" => Less,
            "<=" | "AND" => LessOrEqual,
            ">" => Greater,
            ">=" | "BETWEEN" => GreaterOrEqual,
            "LIKE" | "ILIKE" | "RLIKE" | "REGEXP" | "SIMILAR" => return Some(Test::Matches),
            word if word.starts_with("REGEXP_") => return Some(Test::Matches),
            _ => return None,
        }))
    }

    fn shape(&self) -> Option<Shape> {
        let counts_milliseconds =
            self.has_part("millis") || self.range.clone().any(|at| self.tokens.all[at].value == "1000");
        Some(match () {
            _ if self.has_part("json") => Shape::Json,
            _ if self.has_part("url") => Shape::Url,
            _ if self.has("FROM_UNIXTIME TIMESTAMP_SECONDS TIMESTAMP_MILLIS TO_TIMESTAMP_LTZ") => {
                Shape::Epoch(if counts_milliseconds { 1000 } else { 1 })
            }
            _ if self.has(OF_TIMES) => Shape::Timestamp,
            _ if self.has(OF_DATES) => Shape::Date,
            _ if self.has(OF_NUMBERS) && !self.has_part("str") && !self.has_part("len") && !self.has_part("split") => {
                Shape::Number
            }
            _ => return None,
        })
    }
}

impl Hints {
    pub fn new<'t>(tables: impl IntoIterator<Item = &'t Table>) -> Hints {
        let mut hints = Hints::default();
        for column in tables.into_iter().flat_map(|table| &table.columns) {
            hints.declare(&column.name, &column.ty).partitions |= column.partitions;
        }
        hints
    }

    fn declare(&mut self, name: &str, ty: &DataType) -> &mut ColumnHints {
        if let Some(DataType::Struct(fields)) = ty.find(&|ty| matches!(ty, DataType::Struct(_))) {
            fields.iter().for_each(|(name, ty)| _ = self.declare(name, ty));
        }
        let class = *self.classes.entry(name.to_lowercase()).or_insert(self.hints.len());
        self.hints.resize_with(self.hints.len().max(class + 1), ColumnHints::default);
        &mut self.hints[class]
    }

    /// The column's class, and what is known of that.
    pub fn of(&self, name: &str) -> Option<(usize, &ColumnHints)> {
        self.classes.get(&name.to_lowercase()).map(|&class| (class, &self.hints[class]))
    }

    /// Whether a statement may read the column.
    pub fn is_read(&self, name: &str) -> bool {
        self.has_star || self.named.contains(&name.to_lowercase())
    }

    /// Asks for the column to have this value.
    pub fn want(&mut self, name: &str, constant: String) {
        if let Some((class, _)) = self.of(name) {
            self.hints[class].conditions.push(Condition {
                test: Test::Compare(Comparison::Equal),
                constant,
                filters: true,
            });
        }
    }

    /// Learns from a statement. Only the source's filters are to be passed, and a port's constants to be tried.
    pub fn read(&mut self, tokens: &Tokens, is_source: bool) {
        // The clauses that are open, by their first tokens.
        let mut clauses = vec![0];
        let (mut start, mut in_between, mut carried) = (0, false, None);
        for at in 0..=tokens.len() {
            let depth = tokens.all.get(at).map_or(-1, |token| token.depth);
            let clause = clauses[clauses.len() - 1];
            let own_depth = tokens.all.get(clause).map_or(0, |token| token.depth);
            let starts_clause = tokens.is(at, CLAUSES) && !(tokens.is(at, "FROM") && depth > own_depth);
            let connects = tokens.is(at, CONNECTIVES) && !(tokens.is(at, "AND") && std::mem::take(&mut in_between));
            in_between |= tokens.is(at, "BETWEEN");
            self.has_star |= tokens.is(at, "*") && tokens.follows(at, "SELECT DISTINCT , .");
            if !(starts_clause || connects || depth < own_depth || (tokens.is(at, ",") && depth == own_depth)) {
                continue;
            }
            let filters = is_source && tokens.is(clause, FILTERS) && !tokens.follows(start, "WHEN THEN ELSE");
            let columns = self.phrase(&Phrase { tokens, range: start..at, filters }, carried.as_ref());
            if tokens.is(clause, "BY") && tokens.follows(clause, "GROUP PARTITION") {
                columns.iter().for_each(|(_, name)| self.class(name).grouped = true);
            }
            // The operand of `CASE x WHEN`, or of `x IN (SELECT`, meets what the next phrases have.
            let asks = tokens.is(at, "SELECT") && tokens.follows(at, "(") && tokens.follows(at - 1, "IN =");
            if asks || tokens.follows(start, "CASE") || tokens.follows(start, "SELECT") {
                carried = columns.last().filter(|_| asks || tokens.is(at, "WHEN")).map(|(_, name)| name.clone());
            }
            clauses.truncate(
                1 + clauses[1..]
                    .iter()
                    .take_while(|&&open| tokens.all[open].depth + i32::from(starts_clause) <= depth)
                    .count(),
            );
            clauses.extend(starts_clause.then_some(at));
            start = (at + 1).min(tokens.len());
        }
    }

    fn class(&mut self, name: &str) -> &mut ColumnHints {
        &mut self.hints[self.classes[name]]
    }

    /// Gives the phrase's columns, with their tokens.
    fn phrase(&mut self, phrase: &Phrase<'_>, carried: Option<&String>) -> Vec<(usize, String)> {
        let tokens = phrase.tokens;
        let mut columns: Vec<(usize, String)> = Vec::new();
        for at in phrase.range.clone().filter(|&at| tokens.all[at].is_name() && !tokens.is(at + 1, "(")) {
            let name = tokens.all[at].value.to_lowercase();
            self.named.insert(name.clone());
            let is_alias = tokens.follows(at, "AS") || (at + 1 == phrase.range.end && tokens.follows(at, ")"));
            match columns.first() {
                // An alias that is a column's name too is what a write fills that column with.
                Some((_, first)) if is_alias && self.classes.contains_key(&name) => {
                    if self.class(&name).partitions && columns.len() == 1 && columns[0].0 + 2 == at {
                        self.join(first, &name);
                    }
                }
                Some((_, first)) if is_alias => _ = self.aliases.insert(name, first.clone()),
                _ if tokens.is(at + 1, ".") => {}
                _ if self.classes.contains_key(&name) => columns.push((at, name)),
                _ => columns.extend(self.aliases.get(&name).map(|column| (at, column.clone()))),
            }
        }
        let calls =
            |at: usize| tokens.all[at].kind == Kind::Word && tokens.is(at + 1, "(") && !tokens.is(at, HARMLESS_CALLS);
        let (shape, is_argument) =
            (phrase.shape(), phrase.range.clone().any(calls) || phrase.has("INTERVAL [ TIMESTAMP DATE"));
        for (at, name) in &columns {
            let class = self.class(name);
            class.shapes.extend(shape.clone());
            class.is_argument |= is_argument;
            class.wants_null |= phrase.filters && tokens.is(at + 1, "IS") && tokens.is(at + 2, "NULL");
            class.joined |= tokens.follows(phrase.range.start, "JOIN") && phrase.has("USING");
        }
        if let Some(equals) = phrase.range.clone().find(|&at| tokens.is(at, "= == <=>"))
            && let (Some(left), Some(right)) =
                (columns.iter().rfind(|it| it.0 < equals), columns.iter().find(|it| it.0 > equals))
        {
            self.join(&left.1, &right.1);
        }
        let carried = carried.filter(|_| tokens.follows(phrase.range.start, "WHEN SELECT"));
        if let (Some(operand), Some((_, first))) = (carried, columns.first()) {
            self.join(operand, first);
        }
        self.constants(phrase, &columns, carried);
        columns
    }

    fn constants(&mut self, phrase: &Phrase<'_>, columns: &[(usize, String)], carried: Option<&String>) {
        let tokens = phrase.tokens;
        // The last test so far, and its token.
        let mut last = carried.map(|_| (Test::Compare(Comparison::Equal), phrase.range.start));
        let (parses, mut seen, mut in_turn) = (phrase.has(PARSERS), BTreeSet::new(), columns.iter().cycle());
        for at in phrase.range.clone() {
            last = phrase.test(at).map(|test| (test, at)).or(last);
            let token = &tokens.all[at];
            let mut constant = match token.kind {
                Kind::Number if tokens.follows(at, "-") => format!("-{}", token.value),
                Kind::String | Kind::Number => token.value.clone(),
                _ if token.is("TRUE FALSE") => token.value.clone(),
                _ if token.is("CURRENT_DATE CURRENT_TIMESTAMP NOW") => {
                    jiff::Timestamp::now().strftime("%F").to_string()
                }
                _ => continue,
            };
            let before = columns[..columns.partition_point(|column| column.0 < at)].last();
            // In `(a, b) IN ((1, 2), (3, 4))` the constants go to the columns in turn.
            let is_of_row = last.is_some_and(|(_, word)| tokens.is(word, "IN") && tokens.is(word + 2, "("));
            let before = if is_of_row { in_turn.next() } else { before };
            let Some(name) = before.or(columns.first()).map(|column| &column.1).or(carried) else { continue };
            let is_pattern = parses && before.is_some_and(|column| column.0 + 2 == at) && tokens.follows(at, ",");
            let flipped = || Some(at + 1).filter(|next| phrase.range.contains(next)).and_then(|next| phrase.test(next));
            let class = self.class(name);
            let test = match last {
                _ if is_pattern => {
                    class.shapes.splice(..0, date_pattern(&constant).map(Shape::Formatted));
                    continue;
                }
                Some((Test::Matches, word)) if token.kind == Kind::String && seen.insert(word) => {
                    constant = if tokens.is(word, "LIKE ILIKE") { like_as_regex(&constant) } else { constant };
                    Some(Test::Matches)
                }
                Some((Test::Matches, _)) => None,
                // A number in a call, such as the days of `date_sub`, is not what is compared.
                Some((_, word))
                    if token.kind == Kind::Number
                        && token.depth > tokens.all[word].depth
                        && tokens.is(word, "= < <= > >= BETWEEN AND") =>
                {
                    None
                }
                Some((test, _)) => Some(test),
                None if before.is_none() => flipped().map(mirrored),
                None => None,
            };
            match test {
                _ if class.conditions.len() + class.mentions.len() >= MOST_CONSTANTS => {}
                Some(test) => class.conditions.push(Condition { test, constant, filters: phrase.filters }),
                None if token.kind == Kind::String => class.mentions.push(constant),
                None => {}
            }
        }
    }

    fn join(&mut self, left: &str, right: &str) {
        let (kept, merged) = (self.classes[left], self.classes[right]);
        let other = if kept == merged { ColumnHints::default() } else { std::mem::take(&mut self.hints[merged]) };
        self.classes.values_mut().filter(|class| **class == merged).for_each(|class| *class = kept);
        let own = &mut self.hints[kept];
        own.conditions.extend(other.conditions);
        own.mentions.extend(other.mentions);
        own.shapes.extend(other.shapes);
        own.joined = true;
        own.grouped |= other.grouped;
        own.partitions |= other.partitions;
        own.is_argument |= other.is_argument;
    }
}

/// The test with its operands swapped.
fn mirrored(test: Test) -> Test {
    use Comparison::*;
    match test {
        Test::Compare(Less) => Test::Compare(Greater),
        Test::Compare(LessOrEqual) => Test::Compare(GreaterOrEqual),
        Test::Compare(Greater) => Test::Compare(Less),
        Test::Compare(GreaterOrEqual) => Test::Compare(LessOrEqual),
        same => same,
    }
}

fn date_pattern(text: &str) -> Option<String> {
    let language = if text.contains('%') { DateLanguage::MySql } else { DateLanguage::JavaTime };
    date_format(language.parse(&ir::Arena::with_capacity(0), text)?)
}

fn like_as_regex(pattern: &str) -> String {
    let mut is_escaped = false;
    let part = |letter: char| match (letter, std::mem::take(&mut is_escaped)) {
        ('\\', false) => {
            is_escaped = true;
            String::new()
        }
        ('%', false) => ".*".into(),
        ('_', false) => ".".into(),
        _ => regex::escape(&letter.to_string()),
    };
    format!("^{}$", pattern.chars().map(part).collect::<String>())
}
