//! The bits that tell a row's grouping set.

use dialects::Engine;
use dialects::recipe::{Precedence, TokenKind};
use ir::{ExprIndex, ExprRef, Result, Type};

use crate::lower::Lowering;
use crate::sql::Sql;

/// Whether these are the block's keys, in the order in which they first appear.
pub fn are_all_keys<'a>(cx: &Lowering<'a>, args: &[ExprRef<'a>]) -> bool {
    let mut index = ExprIndex::default();
    let keys: Vec<_> = cx.block().iter().flat_map(|block| block.keys()).filter(|key| index.insert(key)).collect();
    keys.len() == args.len() && keys.iter().zip(args).all(|(key, arg)| key.same_as(arg))
}

/// `GroupingId` from the bit of each key, which the target holds as `held`.
pub fn bit_by_bit<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, held: Type<'a>) -> Result<Sql<'a>> {
    if cx.block().is_some_and(|block| !block.has_grouping_sets()) {
        return as_wide(cx, cx.integer(0), call.ty);
    }
    let keys = cx.keys(call.args)?;
    let of = |key: Sql<'a>| match cx.dialect.engine == Engine::Hive && !cx.since(dialects::hive::HIVE_3) {
        // Hive 2 knows the name only in lower case.
        true => {
            Ok(cx.builder().token(TokenKind::Exact, "grouping").token(TokenKind::Tight, "(").child(&key).close().atom())
        }
        false => sql!(cx, "grouping($0)", key),
    };
    let bit = |(key, place): (&Sql<'a>, usize)| match place {
        0 => of(*key),
        _ => sql!(cx, "$0 * $1", of(*key)?, cx.integer(1 << place.min(62))),
    };
    let bits = cx.arena.try_collect(keys.iter().zip((0..keys.len()).rev()).map(bit))?;
    let held = if keys.len() > 1 && held != Type::BigInt { Type::Int } else { held };
    as_wide(cx, cx.chain("+", Precedence::Sum, bits).typed(held), call.ty)
}

/// An integer in a type that is at least as wide as `ty`.
pub fn as_wide<'a>(cx: &Lowering<'a>, bits: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
    if bits.ty.integer_bits() < ty.integer_bits() { cx.plain_cast(bits, ty) } else { Ok(bits) }
}
