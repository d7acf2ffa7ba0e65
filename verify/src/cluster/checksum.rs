//! The query that sums up a result inside its engine, to the same numbers on every engine.
//!
//! Each value becomes text that is alike everywhere, and then an MD5. The sum of digits taken from those does not depend
//! on the order of rows. Floats cannot be hashed within a tolerance, so they are summed, each weighted by its row's hash.

use sqlx_translate::Engine;

use crate::script::Open;
use crate::script::tokens::Tokens;
use crate::sql::{self, list};
use crate::table::Row;
use crate::types::DataType;
use crate::value::Value;

/// How one column is summed up.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    LeftOut,
    /// With whether the order of its arrays counts.
    Hash(DataType, bool),
    Float,
    /// An array or a map whose parts cannot be reached on both sides.
    Size,
    /// Only whether it is NULL.
    Presence,
}

impl Method {
    pub fn of(ty: &DataType, open: Open, engines: [Engine; 2]) -> Method {
        let has_lambdas = engines.iter().all(|engine| !matches!(engine, Engine::Hive | Engine::Flink));
        let is_beyond = |ty: &DataType| match ty {
            DataType::Array(_) | DataType::Map(_) => !has_lambdas,
            DataType::Struct(fields) => fields.is_empty() || fields.iter().any(|(name, _)| name.is_empty()),
            DataType::Binary => engines.contains(&Engine::Flink),
            _ => ty.is_float() || matches!(ty, DataType::Null | DataType::Interval(_) | DataType::Other(_)),
        };
        match ty {
            _ if matches!(open, Open::Value(_)) => Method::LeftOut,
            _ if ty.is_float() => Method::Float,
            _ if ty.find(&is_beyond).is_none() => Method::Hash(ty.clone(), open == Open::No),
            DataType::Array(_) | DataType::Map(_) => Method::Size,
            _ => Method::Presence,
        }
    }
}

pub struct Checksum<'c> {
    pub engine: Engine,
    pub query: &'c Tokens,
}

impl Checksum<'_> {
    fn is_trino(&self) -> bool {
        matches!(self.engine, Engine::Trino | Engine::Presto)
    }

    /// The query's `WITH` clause, which Hive takes only at the top, and the rest in parentheses.
    fn parts(&self) -> (&str, String) {
        let start = self.query.past_with(0);
        (self.query.slice(0..start), format!("({}) checked", self.query.slice(start..self.query.len())))
    }

    /// A query with the same columns and no rows.
    pub fn describing(&self) -> String {
        let (with, body) = self.parts();
        format!("{with} SELECT * FROM {body} LIMIT 0").trim_start().to_owned()
    }

    /// A query of one row: the count, the checksum of whole rows, and each column's numbers.
    pub fn summing(&self, names: &[String], methods: &[Method]) -> String {
        let (with, mut body) = self.parts();
        let mut values: Vec<_> = (0..names.len()).map(|at| format!("checked.c{at}")).collect();
        match self.engine {
            Engine::Hive => values = names.iter().map(|name| sql::name(self.engine, name)).collect(),
            _ => body += &format!(" ({})", list(0..names.len(), |at| format!("c{at}"))),
        }
        let (mut inner, mut hashed) = (vec!["'row' AS tag".to_owned()], vec!["tag".to_owned()]);
        let mut numbers = vec!["count(*)".to_owned(), self.sum("row_hash")];
        for (at, (value, method)) in values.iter().zip(methods).enumerate() {
            let hash = match method {
                Method::LeftOut => continue,
                Method::Hash(ty, ordered) => self.hash(value, ty, *ordered, 0),
                Method::Size if self.is_trino() || self.engine == Engine::Flink => self.size(value, "cardinality"),
                Method::Size => self.size(value, "size"),
                Method::Presence => self.unless_null(value, "'1'"),
                Method::Float => {
                    let text = self.text(value);
                    let special =
                        format!("CASE WHEN {text} IN ('NaN', 'Infinity', '-Infinity') THEN {text} ELSE 'finite' END");
                    inner.push(format!("CASE WHEN {special} = 'finite' THEN CAST({value} AS DOUBLE) END AS f{at}"));
                    self.unless_null(value, &special)
                }
            };
            inner.push(format!("{hash} AS h{at}"));
            hashed.push(format!("h{at}"));
            numbers.push(self.sum(&format!("h{at}")));
            if *method == Method::Float {
                let weight = format!("(1 + CAST({} AS DOUBLE) / 1E4)", self.digits("row_hash", 4));
                numbers.extend([format!("sum(abs(f{at}))"), format!("sum(f{at})"), format!("sum(f{at} * {weight})")]);
            }
        }
        // Trino's functions take at most 127 arguments.
        let row =
            hashed.chunks(100).fold("''".to_owned(), |before, more| format!("concat({before}, {})", more.join(", ")));
        let hashes = format!(
            "SELECT hashes.*, {} AS row_hash FROM (SELECT {} FROM {body}) hashes",
            self.md5(&row),
            inner.join(", ")
        );
        format!("{with} SELECT {} FROM ({hashes}) summed", numbers.join(", ")).trim_start().to_owned()
    }

    fn text(&self, value: &str) -> String {
        format!("CAST({value} AS {})", if self.is_trino() { "VARCHAR" } else { "STRING" })
    }

    fn md5(&self, text: &str) -> String {
        if self.is_trino() { format!("lower(to_hex(md5(to_utf8({text}))))") } else { format!("md5({text})") }
    }

    fn unless_null(&self, value: &str, text: &str) -> String {
        format!("CASE WHEN {value} IS NULL THEN '{}' ELSE {} END", "7".repeat(32), self.md5(text))
    }

    fn size(&self, value: &str, function: &str) -> String {
        self.unless_null(value, &self.text(&format!("{function}({value})")))
    }

    /// Not every engine reads hexadecimal, so a hash's letters are dropped. Some 20 digits remain.
    fn digits(&self, hash: &str, count: usize) -> String {
        format!("substr(concat(regexp_replace({hash}, '[a-f]', ''), '0'), 1, {count})")
    }

    /// As text, since Flink's gateway sends a decimal as a double.
    fn sum(&self, hash: &str) -> String {
        self.text(&format!("sum(CAST({} AS DECIMAL(28, 0)))", self.digits(hash, 18)))
    }

    /// Text of a number or a time, without the zeros at the end of its fraction.
    fn trimmed(&self, text: &str) -> String {
        // Trino's has a point in any case, and its expressions cannot look behind so far.
        let zeros = if self.is_trino() { "[.]?0+$" } else { "[.]0*$|(?<=[.][0-9]{0,38})0+$" };
        format!("regexp_replace({text}, '{zeros}', '')")
    }

    fn hash(&self, value: &str, ty: &DataType, ordered: bool, depth: usize) -> String {
        let item = format!("x{depth}");
        let joined = |hashes: String, is_sorted: bool| match (is_sorted, self.is_trino()) {
            (false, _) => format!("array_join({hashes}, '')"),
            (true, true) => format!("array_join(array_sort({hashes}), '')"),
            (true, false) => format!("array_join(sort_array({hashes}), '')"),
        };
        let text = match ty {
            DataType::Boolean => format!("CASE WHEN {value} THEN '1' ELSE '0' END"),
            // Spark would write a small one with an exponent.
            DataType::Decimal(_, scale @ 7..) if self.engine == Engine::Spark => {
                self.trimmed(&format!("replace(format_number({value}, {scale}), ',', '')"))
            }
            DataType::Decimal(_, 1..) => self.trimmed(&self.text(value)),
            DataType::Timestamp(..) if self.engine == Engine::Trino => {
                self.trimmed(&self.text(&format!("CAST({value} AS TIMESTAMP(9))")))
            }
            DataType::Timestamp(..) if self.engine == Engine::Presto => {
                self.trimmed(&self.text(&format!("CAST({value} AS TIMESTAMP)")))
            }
            DataType::Time(_) if self.engine == Engine::Trino => {
                self.trimmed(&self.text(&format!("CAST({value} AS TIME(9))")))
            }
            DataType::Timestamp(..) | DataType::Time(_) => self.trimmed(&self.text(value)),
            // Engines disagree on whether a cast keeps the padding.
            DataType::Char(length) => format!("rpad({}, {length}, ' ')", self.text(value)),
            DataType::Binary => format!("{}({value})", if self.is_trino() { "to_hex" } else { "hex" }),
            DataType::Array(element) => joined(
                format!("transform({value}, {item} -> {})", self.hash(&item, element, ordered, depth + 1)),
                !ordered,
            ),
            DataType::Map(parts) => {
                let key = self.hash(&item, &parts[0], ordered, depth + 1);
                let entry = self.hash(&format!("element_at({value}, {item})"), &parts[1], ordered, depth + 1);
                joined(format!("transform(map_keys({value}), {item} -> concat({key}, {entry}))"), true)
            }
            DataType::Struct(fields) => {
                let field = |(name, ty): &(String, DataType)| {
                    self.hash(&format!("{value}.{}", sql::name(self.engine, name)), ty, ordered, depth)
                };
                format!("concat('', {})", list(fields, field))
            }
            _ => self.text(value),
        };
        self.unless_null(value, &text)
    }
}

/// A line for each measure that differs between two rows of [`Checksum::summing`]: its name, and its two values.
pub fn differences(
    [own, other]: [&Row; 2],
    names: &[String],
    methods: &[Method],
    tolerances: &[f64],
) -> Vec<Vec<String>> {
    let line = |name: String, at: usize| vec![name, own[at].to_text(), other[at].to_text()];
    let mut lines: Vec<_> = (own[0] != other[0]).then(|| line("rows".into(), 0)).into_iter().collect();
    let mut at = 2;
    for ((name, method), tolerance) in
        names.iter().zip(methods).zip(tolerances).filter(|((_, method), _)| **method != Method::LeftOut)
    {
        lines.extend((own[at] != other[at]).then(|| line(format!("checksum of {name}"), at)));
        if let (Method::Float, Some(Value::Float(size))) = (method, own.get(at + 1)) {
            // The error of a sum grows with the sizes of its terms, however they cancel.
            let differs = |at: usize| match (&own[at], &other[at]) {
                (Value::Float(a), Value::Float(b)) => a != b && (a.0 - b.0).abs() > 2.0 * tolerance * size.0.max(1e-3),
                (a, b) => a != b,
            };
            // The weights are the same only if the rows' hashes are.
            let sums = ["sum of abs", "sum of", "sum by row of"]
                .into_iter()
                .zip(at + 1..at + if own[1] == other[1] { 4 } else { 3 });
            lines
                .extend(sums.filter(|&(_, at)| differs(at)).map(|(measure, at)| line(format!("{measure} {name}"), at)));
        }
        at += if *method == Method::Float { 4 } else { 1 };
    }
    if lines.is_empty() && own[1] != other[1] {
        lines.push(line("checksum of whole rows".into(), 1));
    }
    lines
}
