//! The functions of a source dialect that yield rows.

use ir::{Generator, Name, Result, Type};

use crate::function::Call;

/// A generator, with the default name and the type of each column that it yields.
pub struct GeneratorCall<'a> {
    pub generator: Generator<'a>,
    pub columns: Vec<(&'a str, Type<'a>)>,
}

pub trait Generators {
    /// Such as `explode`.
    fn generator_names(&self) -> &'static [&'static str];

    fn is_generator(&self, name: Name<'_>) -> bool {
        self.generator_names().iter().any(|known| known.eq_ignore_ascii_case(name.text))
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>>;
}
