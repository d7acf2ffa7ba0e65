//! Logic, comparison and the handling of NULL on Hive.

use ir::Op::Logic;
use ir::Type;
use ir::op::LogicOp::*;

use crate::Version;
use crate::function::Param::{Any, Common};
use crate::function::{Function, Returns, Tables, function};
use crate::logic::*;
use crate::spelling::SpellingTables;

const HIVE_3: Version = Version(3, 0);

pub const FUNCTIONS: Tables = &[CONNECTIVES, STANDARD, ROWS];
pub const SPELLINGS: SpellingTables = &[];

const ROWS: &[Function] = &[
    comparison("<=>", NotDistinct, "$0 <=> $1").never_null(),
    DISTINCT.since(HIVE_3),
    NOT_DISTINCT.since(HIVE_3),
    IS_TRUE.since(HIVE_3),
    IS_FALSE.since(HIVE_3),
    IS_NOT_TRUE.since(HIVE_3),
    IS_NOT_FALSE.since(HIVE_3),
    IF,
    function("isnull", Logic(IsNull), &[Any], Returns::Is(Type::Boolean)).never_null(),
    function("isnotnull", Logic(IsNotNull), &[Any], Returns::Is(Type::Boolean)).never_null(),
    function("nvl", Logic(Coalesce), &[Common, Common], Returns::Arg(0)).read(coalesce),
];
