//! Arrays, maps and structs on Flink.

use ir::Op::Collection;
use ir::op::CollectionOp::*;

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] =
    &[recipe(Collection(Array), "ARRAY[$0*]"), recipe(Collection(Struct), "CAST(ROW($0*) AS $T)")];
