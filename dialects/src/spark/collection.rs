//! Spark's functions of arrays, maps and structs.

use ir::op::CollectionOp;
use ir::{ExprRef, Field, Name, Op, Result, Type};

use crate::function::Param::{Any, Common};
use crate::function::*;

pub const FUNCTIONS: &[Function] = &[
    function("array", Op::Collection(CollectionOp::Array), &[Common], Returns::With(array_type))
        .requires(0)
        .repeats()
        .never_null(),
    function("named_struct", Op::Collection(CollectionOp::Struct), &[Any], Returns::Is(Type::Unknown))
        .requires(0)
        .repeats()
        .never_null()
        .read(named_struct)
        .unread(|arena, call| match call.ty {
            Type::Struct(fields) => {
                fields.iter().zip(call.args).flat_map(|(f, &arg)| [arena.string(f.name.text), arg]).collect()
            }
            _ => Vec::new(),
        }),
];

fn array_type<'a>(call: &Call<'a>) -> Type<'a> {
    Type::Array(call.arena.alloc(call.common_type(call.args.iter().map(|arg| arg.ty)).unwrap_or(Type::Unknown)))
}

fn named_struct(call: Call<'_>) -> Result<ExprRef<'_>> {
    let (pairs, []) = call.args.as_chunks::<2>() else { return Err(call.mismatch()) };
    let fields = call.arena.try_collect(pairs.iter().map(|[name, value]| {
        let name = name.string().ok_or_else(|| call.invalid("a field's name must be a string constant"))?;
        Ok(Field { name: Name::new(name), ty: value.ty })
    }))?;
    let values: Vec<_> = pairs.iter().map(|&[_, value]| value).collect();
    Ok(call.with_args(&values).finish_as(CollectionOp::Struct, Type::Struct(fields)))
}
