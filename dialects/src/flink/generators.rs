//! Flink's `UNNEST`.

use ir::op::CollectionOp::{Array, Compact};
use ir::{Result, Type};

use super::FLINK_2;
use crate::common::collection::Make;
use crate::function::Call;
use crate::{GeneratorCall, Generators, UNNEST};

impl Generators for super::Flink {
    fn generator_names(&self) -> &'static [&'static str] {
        UNNEST
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        let &[input] = call.args else { return Err(call.invalid("`UNNEST` takes one array or map")) };
        let is_numbered = !call.is_named(UNNEST[0]);
        if is_numbered && !call.since(FLINK_2) {
            return Err(call.invalid("`WITH ORDINALITY` came with Flink 2"));
        }
        // It skips a row that is NULL, or fails on it if it numbers them.
        let is_full = input.is(Array) && input.args.iter().all(|item| !item.nullable);
        let skips = matches!(input.ty, Type::Array(Type::Struct(_))) && !is_numbered && !is_full;
        let call = if skips { call.with_args(&[Make(call.arena).same(Compact, &[input])]) } else { call };
        let is_map = matches!(input.ty, Type::Map(..));
        GeneratorCall::unnest(call, Type::Int, |position| match position {
            0 | 1 if is_map => ["KEY", "VALUE"][position],
            0 => "EXPR$0",
            _ => "ORDINALITY",
        })
    }
}
