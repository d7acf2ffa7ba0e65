//! Hive's functions that yield rows.

use ir::Result;

use crate::function::Call;
use crate::{GeneratorCall, Generators};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Generators for super::Hive {
    fn generator_names(&self) -> &'static [&'static str] {
        crate::spark::Spark.generator_names()
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>> {
        crate::spark::Spark.generator(call)
    }
}
