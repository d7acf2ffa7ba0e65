//! The functions of a source dialect that yield rows.

use ir::{Arena, Column, Generator, GeneratorOp, Name, Result, Type};

use crate::function::Call;

/// A generator, with the default name and the type of each column that it yields.
pub struct GeneratorCall<'a> {
    pub generator: Generator<'a>,
    pub columns: Vec<(&'a str, Type<'a>)>,
}

impl<'a> GeneratorCall<'a> {
    /// The columns under their default names, where the author lists `names` of them. `outer` is the join's.
    pub fn into_columns(mut self, arena: &'a Arena, names: usize, outer: bool) -> Vec<Column<'a>> {
        let Generator { op, args, .. } = self.generator;
        // Without a schema, one more name than an array needs shows that the input is a map.
        if args[0].ty == Type::Unknown && names == self.columns.len() + 1 {
            self.columns.push(("value", Type::Unknown));
        }
        let is_position = |index: usize| index == 0 && op == GeneratorOp::Explode { position: true };
        let outer = outer || self.generator.outer;
        let column = |(index, (name, ty))| arena.column(Name::new(name), ty, outer || !is_position(index));
        self.columns.into_iter().enumerate().map(column).collect()
    }
}

pub trait Generators {
    /// Such as `explode`.
    fn generator_names(&self) -> &'static [&'static str];

    fn is_generator(&self, name: Name<'_>) -> bool {
        self.generator_names().iter().any(|known| known.eq_ignore_ascii_case(name.text))
    }

    fn generator<'a>(&self, call: Call<'a>) -> Result<GeneratorCall<'a>>;
}
