//! Trino's `UNNEST`.

use ir::{Result, Type};

use crate::function::Call;
use crate::{GeneratorCall, Generators, UNNEST};

impl Generators for super::Trino {
    fn generator_names(&self) -> &'static [&'static str] {
        UNNEST
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        GeneratorCall::unnest(call, Type::BigInt, |position| call.arena.format(format_args!("_col{position}")))
    }
}
