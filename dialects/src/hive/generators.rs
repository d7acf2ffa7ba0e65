//! Hive's functions that yield rows.

use ir::op::CollectionOp::{Repeat, Struct};
use ir::op::JsonOp;
use ir::{Generator, GeneratorOp, Result, Type};

use crate::common::collection::Make;
use crate::function::Call;
use crate::{GeneratorCall, Generators};

impl Generators for super::Hive {
    fn generator_names(&self) -> &'static [&'static str] {
        &["explode", "posexplode", "inline", "stack", "json_tuple", "parse_url_tuple", "replicate_rows"]
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        if call.is_named("parse_url_tuple") {
            return url_parts(call);
        }
        if call.is_named("replicate_rows") {
            return replicated(call);
        }
        let call = match call.args {
            // It takes no single quotes.
            [json, keys @ ..] if call.is_named("json_tuple") => {
                let json = call.arena.call(JsonOp::Standard, &[call.coerce(json, Type::String)], Type::String);
                call.with_args(&[&[json], keys].concat())
            }
            _ => call,
        };
        let mut read = crate::spark::generators::read(call)?;
        match (read.generator.op, &mut read.columns[..]) {
            (GeneratorOp::Explode { position: true }, [_, element]) => element.0 = "val",
            (GeneratorOp::Explode { position: true }, _) => return Err(call.invalid("`posexplode` takes an array")),
            _ => {}
        }
        Ok(read)
    }
}

fn url_parts(call: Call<'_>) -> Result<GeneratorCall<'_>> {
    let (arena, [url, parts @ ..]) = (call.arena, call.args) else { return Err(call.invalid("it takes a URL")) };
    if parts.is_empty() {
        return Err(call.invalid("`parse_url_tuple` takes at least two arguments"));
    }
    let args = arena.try_collect(parts.iter().map(|&part| {
        let name = part.string().ok_or_else(|| call.refuse("the name of a part is not a constant"))?;
        match name.strip_prefix("QUERY:") {
            Some(key) => call.part("parse_url", &[url, arena.string("QUERY"), arena.string(key)]),
            None => call.part("parse_url", &[url, arena.string(name)]),
        }
    }))?;
    let columns = (0..args.len()).map(|n| (arena.format(format_args!("c{n}")), Type::String)).collect();
    Ok(GeneratorCall { generator: Generator { op: GeneratorOp::Tuple, args, outer: false, span: call.span }, columns })
}

/// A row of all the arguments, as many times as the first says.
fn replicated(call: Call<'_>) -> Result<GeneratorCall<'_>> {
    let (arena, make) = (call.arena, Make(call.arena));
    if call.args.len() < 2 || !matches!(call.ty(0), Type::BigInt | Type::Unknown) {
        return Err(call.invalid("`replicate_rows` takes a bigint and the values"));
    }
    let ty = make.numbered("col", 0, call.args.iter().map(|arg| arg.ty));
    let row = make.never_null(Struct, call.args, ty);
    let rows = make.total(Repeat, &[row, make.resized(call.args[0], Type::Int)], make.array_of(ty));
    let generator = Generator { op: GeneratorOp::Inline, args: arena.slice(&[rows]), outer: false, span: call.span };
    Ok(GeneratorCall { generator, columns: ty.fields().iter().map(|field| (field.name.text, field.ty)).collect() })
}
