//! Arrays, maps and structs on Flink.

use ir::Op::{Collection, Own};
use ir::op::CollectionOp::*;

use crate::spelling::{Spelling, recipe, refusal};

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::collection::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const RECIPES: &[Spelling] = &[
    recipe(Collection(Size { null_is_minus_one: true }), "COALESCE(CARDINALITY($0), -1)")
        .when(|call| call.args[0].nullable),
    recipe(Collection(Size { null_is_minus_one: true }), "CARDINALITY($0)"),
    recipe(Collection(Size { null_is_minus_one: false }), "CARDINALITY($0)"),
    recipe(Collection(Min), "ARRAY_MIN($0)"),
    recipe(Collection(Max), "ARRAY_MAX($0)"),
    recipe(Collection(Sort { nulls_are_smallest: true }), "ARRAY_SORT($0*)"),
    recipe(Collection(Sort { nulls_are_smallest: false }), "ARRAY_SORT($0, TRUE, FALSE)"),
    recipe(Collection(Reverse), "ARRAY_REVERSE($0)"),
    recipe(Collection(Concat), "ARRAY_CONCAT($0*)"),
    recipe(Collection(Compact), "ARRAY_REMOVE($0, NULL)"),
    recipe(Collection(Distinct), "ARRAY_DISTINCT($0)"),
    recipe(Collection(Join), "ARRAY_JOIN($0*)"),
    recipe(Collection(Keys), "MAP_KEYS($0)"),
    recipe(Collection(Values), "MAP_VALUES($0)"),
    recipe(Collection(Entries), "MAP_ENTRIES($0)"),
    refusal(Collection(Sequence), "Flink cannot generate an array, so only a short constant one can be written out"),
    refusal(Collection(Zip), "Flink cannot build structs from the elements of arrays"),
    refusal(Collection(ZipWith), "Flink SQL has no lambdas, and cannot pair the elements of two arrays"),
    refusal(Collection(MapZipWith), "Flink SQL has no lambdas, and cannot pair the values of two maps"),
    refusal(Own("spark.shuffle"), "Flink cannot put an array in a random order"),
];
