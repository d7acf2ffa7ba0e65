//! Sample calls of a function: one for each type of argument that it takes, over the columns of a table `samples`.
//! The engine tests have a table of that name and those columns, full of edge values.

use dialects::function::{Function, Param};
use ir::catalog::Table;
use ir::op::AggregateOp::{ContinuousPercentile, DiscretePercentile};
use ir::op::TimeOp;
use ir::{Field, Name, Op, Type};

/// Columns of one type, as first and as later arguments.
type Pair = [&'static str; 2];

const INT: Pair = ["int1", "int2"];
const BIGINT: Pair = ["bigint1", "bigint2"];
const TINYINT: Pair = ["tinyint1", "tinyint1"];
const DOUBLE: Pair = ["double1", "double2"];
const FLOAT: Pair = ["float1", "float1"];
const DECIMAL: Pair = ["decimal1", "decimal2"];
const BOOLEAN: Pair = ["flag1", "flag2"];
const TEXT: Pair = ["text1", "text2"];
const NUMERAL: Pair = ["numeral1", "numeral1"];
const DATE_TEXT: Pair = ["datetext1", "datetext2"];
const BINARY: Pair = ["bytes1", "bytes1"];
const DATE: Pair = ["date1", "date2"];
const TIMESTAMP: Pair = ["time1", "time2"];
const INTS: Pair = ["ints1", "ints2"];
const TEXTS: Pair = ["texts1", "texts1"];
const ARRAYS: Pair = ["arrays1", "arrays1"];
const STRUCTS: Pair = ["structs1", "structs1"];
const MAP: Pair = ["map1", "map2"];
const JSON: Pair = ["json1", "json1"];
const URL: Pair = ["url1", "url1"];

const UNITS: &[&str] = &["'MONTH'", "'YEAR'", "'QUARTER'", "'WEEK'", "'DAY'", "'HOUR'", "'SECOND'"];
const ZONES: &[&str] = &["'Asia/Kolkata'", "'America/New_York'"];

/// The constants that functions take as text: by parts of their names, and by position. The first entry that fits counts.
const CONSTANTS: &[(&[&str], usize, &[&str])] = &[
    (&["regexp_replace"], 2, &["'-'", "'<$1>'"]),
    (&["regex", "rlike", "split"], 1, &["'(a)(b?)'", "'([0-9]+)'", "','", "'[ .]'"]),
    (&["like", "similar"], 1, &["'a%'", "'_b%c'"]),
    (&["like", "similar"], 2, &["'!'"]),
    (&["encode", "decode"], 1, &["'UTF-8'", "'UTF-16BE'", "'ISO-8859-1'"]),
    (&["convert_timezone"], 0, ZONES),
    (&["utc", "zone", "_tz"], 1, ZONES),
    (&["_tz"], 2, ZONES),
    (&["parse_url"], 1, &["'QUERY'", "'HOST'", "'PATH'", "'REF'"]),
    (&["url"], 1, &["'k'"]),
    (&["url"], 2, &["'k'"]),
    (&["from_json", "from_csv"], 1, &["'a INT, b STRING'"]),
    (&["json"], 1, &["'$.a'", "'$.b'", "'$.c'", "'$.c[1]'"]),
    (&["next_day"], 1, &["'Mon'", "'SU'"]),
    (&["date_trunc", "part", "extract", "diff", "add"], 0, UNITS),
    (&["trunc", " to"], 1, UNITS),
    (
        &["date_format", "date_parse"],
        1,
        &["'yyyy-MM-dd HH:mm'", "'EEE, d MMM yy'", "'%Y-%m-%d'", "'%d/%b/%y %H:%i:%s'"],
    ),
    (&["date", "time"], 1, &["'yyyy-MM-dd'", "'yyyy-MM-dd HH:mm:ss'"]),
    (&["format_string", "printf", "format"], 0, &["'%s'", "'%5d'", "'%,.2f'"]),
];

/// Calls that no choice of arguments spells: of functions with a syntax of their own, or with operands of no column's type.
const WRITTEN: &[(&str, &[&str])] = &[
    ("ntile", &["ntile(3) OVER (ORDER BY id)"]),
    ("floor to", &["FLOOR(time1 TO DAY)", "FLOOR(time1 TO MONTH)"]),
    ("ceil to", &["CEIL(time1 TO DAY)", "CEIL(time1 TO MONTH)"]),
    ("interval", &["time1 + INTERVAL (int1) DAY"]),
    ("is json", &["json1 IS JSON", "json1 IS JSON OBJECT"]),
    ("json", &["JSON_OBJECT('a' VALUE JSON(json1))"]),
    ("json_arrayagg", &["JSON_ARRAYAGG(int1)", "JSON_ARRAYAGG(text1)"]),
    ("json_objectagg", &["JSON_OBJECTAGG(KEY text1 VALUE int1)"]),
    ("json_format", &["json_format(json_extract(json1, '$.a'))", "json_format(CAST(ints1 AS JSON))"]),
    ("format json", &["json_object('a': json1 FORMAT JSON)"]),
    ("to_milliseconds", &["to_milliseconds(time2 - time1)"]),
];

pub fn written_calls(name: &str) -> impl Iterator<Item = String> {
    WRITTEN.iter().filter(move |(own, _)| *own == name).flat_map(|(_, calls)| calls.iter().map(|&call| call.to_owned()))
}

const LAMBDAS: &[&str] = &[
    "x -> x",
    "x -> x IS NULL",
    "(x, y) -> y",
    "(x, y) -> x",
    "(x, y) -> y IS NULL",
    "(x, y, z) -> z",
    "x -> upper(x[1])",
];

/// How many combinations of arguments are tried for a first call that the source takes.
const MAX_TRIES: usize = 600;

pub fn table() -> Table {
    let fields = [("a", Type::Int), ("b", Type::String)].map(|(name, ty)| Field { name: Name::new(name), ty });
    let record = Type::Struct(&fields);
    let types = [
        (INT, Type::Int),
        (BIGINT, Type::BigInt),
        (TINYINT, Type::TinyInt),
        (DOUBLE, Type::Double),
        (FLOAT, Type::Float),
        ([DECIMAL[0]; 2], Type::Decimal(10, 3)),
        ([DECIMAL[1]; 2], Type::Decimal(6, 2)),
        (BOOLEAN, Type::Boolean),
        (BINARY, Type::Binary),
        (DATE, Type::Date),
        (TIMESTAMP, Type::TIMESTAMP),
        (INTS, Type::Array(&Type::Int)),
        (TEXTS, Type::Array(&Type::String)),
        (ARRAYS, Type::Array(&Type::Array(&Type::Int))),
        (STRUCTS, Type::Array(&record)),
        (MAP, Type::Map(&Type::String, &Type::Int)),
    ];
    let texts = [TEXT, NUMERAL, DATE_TEXT, JSON, URL].map(|pair| (pair, Type::String));
    let pairs = types.into_iter().chain(texts).chain([(["id"; 2], Type::Int)]);
    let mut columns: Vec<_> = pairs.flat_map(|(pair, ty)| pair.map(|name| (Name::new(name), ty, true))).collect();
    columns.dedup();
    Table::new(vec!["default".to_owned(), "samples".to_owned()], false, columns)
}

const BEFORE: &str = "SELECT ";
const AFTER: &str = " AS c FROM samples";

pub fn query(call: &str) -> String {
    format!("{BEFORE}{call}{AFTER}")
}

/// What stands for the call in a translated [`query`], or else the whole query.
pub fn call_in(sql: &str) -> &str {
    sql.strip_prefix(BEFORE).and_then(|rest| rest.strip_suffix(AFTER)).unwrap_or(sql)
}

/// The calls that pass the test, of those that differ from a first one in one argument or in all of a kind.
pub fn calls(row: &Function, name: &str, is_valid: &dyn Fn(&str) -> bool) -> Vec<String> {
    let text = |args: &[&str]| match row.op {
        _ if name == "||" => args.join(" || "),
        Op::Aggregate(ContinuousPercentile | DiscretePercentile) => {
            row.call_text(name, args) + " WITHIN GROUP (ORDER BY int1)"
        }
        Op::Aggregate(op) if op.needs_window() => row.call_text(name, args) + " OVER (ORDER BY id)",
        _ => row.call_text(name, args),
    };
    let mut found = Vec::new();
    for arity in row.arities() {
        let pools: Vec<_> = (0..arity).map(|position| arguments(row, name, position)).collect();
        // Counted from the end, where the columns are, the same choice in like pools is of one type.
        let alike =
            |choice: usize| pools.iter().map(|pool| pool[pool.len().saturating_sub(choice + 1)]).collect::<Vec<_>>();
        let longest = pools.iter().map(Vec::len).max().unwrap_or(1);
        let mut candidates = product(&pools).take(MAX_TRIES).chain((0..longest).map(alike));
        let Some(first) = candidates.find(|args| is_valid(&text(args))) else { continue };
        if super::family(row.op) == "own" {
            return vec![text(&first)];
        }
        found.push(text(&first));
        // A longer form shows what its last argument does, and leaves the others to the shorter one.
        let is_first_form = found.len() == 1;
        let varied = (0..arity).filter(|&position| is_first_form || position + 1 == arity).flat_map(|position| {
            let first = &first;
            pools[position].iter().map(move |arg| [&first[..position], &[*arg], &first[position + 1..]].concat())
        });
        let is_open = |position| matches!(row.param(position), Param::Any | Param::Common | Param::Numeric);
        let together = (0..longest).filter(|_| (0..arity).filter(|&position| is_open(position)).count() > 1).map(alike);
        found.extend(together.chain(varied).map(|args| text(&args)).filter(|call| is_valid(call)));
    }
    found
}

/// Every choice of one from each pool.
fn product<'p>(pools: &'p [Vec<&'static str>]) -> impl Iterator<Item = Vec<&'static str>> + 'p {
    let count = pools.iter().fold(1usize, |count, pool| count.saturating_mul(pool.len()));
    (0..count).map(|mut rest| {
        let choose = |pool: &Vec<&'static str>| {
            let chosen = pool[rest % pool.len()];
            rest /= pool.len();
            chosen
        };
        pools.iter().map(choose).collect()
    })
}

/// What may stand at a position: never nothing.
fn arguments(row: &Function, name: &str, position: usize) -> Vec<&'static str> {
    let is_first = position == 0;
    let text = match row.op {
        Op::Json(_) if name.contains("url") => URL,
        Op::Json(_) => JSON,
        Op::Time(_) => DATE_TEXT,
        Op::Number(_) => NUMERAL,
        _ => TEXT,
    };
    let of_type = |ty: &Type<'_>| match ty {
        Type::Boolean => vec![BOOLEAN],
        Type::String if is_first && text == TEXT => vec![TEXT, INT, DOUBLE, DECIMAL, BOOLEAN, DATE, TIMESTAMP],
        Type::String => vec![text],
        Type::Binary => vec![BINARY, TEXT],
        Type::Date => vec![DATE, TIMESTAMP, DATE_TEXT],
        ty if ty.is_timestamp() => vec![TIMESTAMP, DATE, DATE_TEXT],
        ty if ty.is_integer() && is_first => vec![INT, BIGINT],
        ty if ty.is_integer() => vec![INT],
        ty if ty.is_numeric() && is_first => vec![DOUBLE, INT, DECIMAL, NUMERAL],
        ty if ty.is_numeric() => vec![DOUBLE],
        Type::Array(_) => vec![TEXTS, INTS],
        _ => vec![MAP],
    };
    let param = row.param(position);
    let columns = match param {
        Param::Lambda => return LAMBDAS.to_vec(),
        Param::Is(ty) => of_type(&ty),
        Param::OneOf(types) => types.iter().flat_map(of_type).collect(),
        Param::Numeric => vec![INT, BIGINT, DOUBLE, DECIMAL, TINYINT, FLOAT, NUMERAL],
        Param::Integral => vec![INT, BIGINT, TINYINT],
        Param::Array => vec![INTS, TEXTS, ARRAYS, STRUCTS],
        Param::Map => vec![MAP],
        _ if matches!(row.op, Op::Time(_)) => vec![DATE, TIMESTAMP, DATE_TEXT, INT],
        _ => vec![INT, text, DOUBLE, DECIMAL, BIGINT, DATE, TIMESTAMP, BOOLEAN, INTS, MAP],
    };
    let takes = |pair: Pair| columns.contains(&pair);
    let is_text = matches!(param, Param::Is(Type::String) | Param::Any) || (takes(TEXT) && takes(BINARY));
    let fits = |(parts, at, constants): &&(&[&str], usize, &[&str])| {
        let is_of_text = matches!(row.op, Op::Text(_) | Op::Json(_)) || name.contains("regex") || name.contains("json");
        *at == position && parts.iter().any(|part| name.contains(part)) && !(*constants == UNITS && is_of_text)
    };
    if let Some((_, _, constants)) = CONSTANTS.iter().find(fits).filter(|_| is_text) {
        // Where any type will do, the name may have misled.
        let others = if matches!(param, Param::Any) { &columns[..] } else { &[TEXT] };
        let others = if *constants == UNITS && matches!(param, Param::Is(_)) { &[] } else { others };
        return constants.iter().copied().chain(others.iter().map(|pair| pair[position % 2])).collect();
    }
    let constants: &[&str] = match param {
        _ if is_first && matches!(row.op, Op::Time(TimeOp::MakeDate | TimeOp::MakeTimestamp)) => {
            return vec!["2024", "1969"];
        }
        Param::Any if matches!(row.op, Op::Time(_)) && !is_first => &["INTERVAL '1' MONTH", "INTERVAL '36' HOUR", "2"],
        _ if is_first => &[],
        Param::Is(Type::Boolean) => &["TRUE", "FALSE"],
        Param::Is(Type::Double) => &["0.5"],
        _ if takes(INT) && takes(DOUBLE) => &["2", "0.5"],
        _ if takes(INT) => &["2", "-1"],
        _ if is_text => &["'a'"],
        _ => &[],
    };
    constants.iter().copied().chain(columns.iter().map(|pair| pair[position % 2])).collect()
}

/// Calls of a function that yields rows, each with a query that may hold it.
pub fn generator_calls(name: &str) -> impl Iterator<Item = (String, String)> {
    let (name, suffix) = name.split_once(' ').unwrap_or((name, ""));
    ["ints1", "structs1", "map1", "2, int1, int2", "json1, 'a'", "url1, 'HOST'"].into_iter().flat_map(move |args| {
        let call = format!("{name}({args}) {}", suffix.to_uppercase()).trim_end().to_owned();
        [format!("LATERAL VIEW {call} g"), format!("CROSS JOIN {call}")]
            .map(|join| (call.clone(), format!("SELECT id FROM samples {join}")))
    })
}
