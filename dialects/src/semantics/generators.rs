//! The functions of a source dialect that yield rows.

use ir::{Arena, Column, Generator, GeneratorOp, Name, Result, Type};

use crate::common::collection::element;
use crate::function::Call;

/// A generator, with the default name and the type of each column that it yields.
pub struct GeneratorCall<'a> {
    pub generator: Generator<'a>,
    pub columns: Vec<(&'a str, Type<'a>)>,
}

/// The names by which the parser passes `UNNEST` on.
pub const UNNEST: &[&str] = &["unnest", "unnest with ordinality"];

impl<'a> GeneratorCall<'a> {
    /// `UNNEST` of the call's arguments. A column that is no field goes by `name`, given its position.
    pub fn unnest(call: Call<'a>, ordinal: Type<'a>, name: impl Fn(usize) -> &'a str) -> Result<Self> {
        let mut columns = Vec::new();
        for arg in call.args {
            match arg.ty {
                Type::Array(Type::Struct(fields)) => {
                    columns.extend(fields.iter().map(|field| (field.name.text, field.ty)))
                }
                Type::Map(&key, &value) => {
                    columns.extend([(name(columns.len()), key), (name(columns.len() + 1), value)])
                }
                Type::Array(_) | Type::Unknown => columns.push((name(columns.len()), element(arg.ty))),
                _ => return Err(call.invalid("`UNNEST` takes arrays and maps")),
            }
        }
        if columns.is_empty() {
            return Err(call.invalid("`UNNEST` takes arrays and maps"));
        }
        let ordinality = !call.is_named(UNNEST[0]);
        columns.extend(ordinality.then(|| (name(columns.len()), ordinal)));
        let op = GeneratorOp::Unnest { ordinality };
        Ok(GeneratorCall { generator: Generator { op, args: call.args, outer: false, span: call.span }, columns })
    }

    /// The columns under their default names, where the author lists `names` of them. `outer` is the join's.
    pub fn into_columns(mut self, arena: &'a Arena, names: usize, outer: bool) -> Vec<Column<'a>> {
        let Generator { op, args, .. } = self.generator;
        let is_explode = matches!(op, GeneratorOp::Explode { .. });
        // Without a schema, one more name than an array needs shows that the input is a map.
        if is_explode && args[0].ty == Type::Unknown && names == self.columns.len() + 1 {
            self.columns.push(("value", Type::Unknown));
        }
        // An `UNNEST` of an unknown type has as many columns as names, with the number last.
        if matches!(op, GeneratorOp::Unnest { .. })
            && args.iter().any(|arg| element(arg.ty) == Type::Unknown && !matches!(arg.ty, Type::Map(..)))
        {
            let known = self.columns.iter().position(|&(_, ty)| ty == Type::Unknown).unwrap_or(0);
            let more = names.saturating_sub(self.columns.len());
            self.columns.splice(known..known, std::iter::repeat_n(("col", Type::Unknown), more));
        }
        let last = self.columns.len() - 1;
        let is_position = |index: usize| match op {
            GeneratorOp::Explode { position } => position && index == 0,
            GeneratorOp::Unnest { ordinality } => ordinality && index == last,
            _ => false,
        };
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
