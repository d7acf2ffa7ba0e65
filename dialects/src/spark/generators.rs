//! Spark's functions that yield rows.

use ir::op::JsonOp;
use ir::{Code, ExprRef, Generator, GeneratorOp, Result, Type};

use crate::GeneratorCall;
use crate::Generators;
use crate::function::Call;

impl Generators for super::Spark {
    fn generator_names(&self) -> &'static [&'static str] {
        NAMES
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        read(call)
    }
}

pub const NAMES: &[&str] =
    &["explode", "explode_outer", "posexplode", "posexplode_outer", "inline", "inline_outer", "stack", "json_tuple"];

/// The function that is this generator, with `OUTER` built into its name if asked for and possible.
pub fn generator_name(op: GeneratorOp, outer: bool) -> &'static str {
    let outer = usize::from(outer);
    match op {
        GeneratorOp::Explode { position } => NAMES[2 * usize::from(position) + outer],
        GeneratorOp::Inline => NAMES[4 + outer],
        _ => "stack",
    }
}

pub fn read(call: Call<'_>) -> Result<GeneratorCall<'_>> {
    let name = call.name.text.to_ascii_lowercase();
    let base = name.trim_end_matches("_outer");
    let wrong = |expected: &str| call.invalid(format!("`{name}` takes {expected}"));
    let (op, args, columns) = match (base, call.args) {
        ("explode" | "posexplode", [input]) => {
            let position = base == "posexplode";
            let mut columns = if position { vec![("pos", Type::Int)] } else { Vec::new() };
            match input.ty {
                Type::Array(element) => columns.push(("col", *element)),
                Type::Map(key, value) => columns.extend([("key", *key), ("value", *value)]),
                Type::Unknown => columns.push(("col", Type::Unknown)),
                _ => return Err(wrong("an array or a map")),
            }
            (GeneratorOp::Explode { position }, call.args, columns)
        }
        ("inline", [input]) => match input.ty {
            Type::Array(Type::Struct(fields)) => {
                (GeneratorOp::Inline, call.args, fields.iter().map(|field| (field.name.text, field.ty)).collect())
            }
            ty if ty.has_unknown() => {
                let error =
                    Code::NeedsSchema.at(call.span, "the columns of `inline` depend on the type of its argument");
                return Err(error.help("pass the tables' DDL with `--schema`"));
            }
            _ => return Err(wrong("an array of structs")),
        },
        ("stack", [rows, values @ ..]) if !values.is_empty() => {
            let rows = rows.integer().and_then(|rows| u16::try_from(rows).ok()).filter(|&rows| rows > 0);
            return stack(call, rows.ok_or_else(|| wrong("a positive constant number of rows first"))?.into(), values);
        }
        ("json_tuple", [json, keys @ ..]) if !keys.is_empty() => {
            let text = |arg| call.coerce(arg, Type::String);
            let json = super::json::document(&call, text(json));
            let member = |&key| call.arena.call(JsonOp::Member, &[json, text(key)], Type::String);
            let columns = (0..keys.len()).map(|n| (call.arena.format(format_args!("c{n}")), Type::String));
            (GeneratorOp::Tuple, call.arena.collect(keys.iter().map(member)), columns.collect())
        }
        ("stack" | "json_tuple", _) => return Err(wrong("at least two arguments")),
        _ => return Err(wrong("one argument")),
    };
    Ok(GeneratorCall { generator: Generator { op, args, outer: base != name, span: call.span }, columns })
}

/// Values that do not fill the last rows are followed by NULLs.
fn stack<'a>(call: Call<'a>, rows: usize, values: &'a [ExprRef<'a>]) -> Result<GeneratorCall<'a>> {
    let width = values.len().div_ceil(rows);
    let mut columns = Vec::with_capacity(width);
    for column in 0..width {
        let ty = call.common_type(values.iter().skip(column).step_by(width).map(|value| value.ty));
        let ty = ty.ok_or_else(|| call.invalid(format!("the values of column {column} of `stack` differ in type")))?;
        columns.push((call.arena.format(format_args!("col{column}")), ty));
    }
    let args = call.arena.collect((0..rows * width).map(|position| {
        let value = values.get(position).copied().unwrap_or_else(|| call.arena.null(Type::Null));
        call.coerce(value, columns[position % width].1)
    }));
    let op = GeneratorOp::Stack { rows: rows as u32 };
    Ok(GeneratorCall { generator: Generator { op, args, outer: false, span: call.span }, columns })
}
