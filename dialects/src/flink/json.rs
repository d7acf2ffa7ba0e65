//! JSON text and URLs on Flink.

use ir::Op::{Json, Own};
use ir::op::JsonOp::*;

use super::FLINK_2;
use crate::spelling::{Spelling, recipe, refusal};

const OPTIONS: &str = "Flink's JSON functions take no options";
const CSV: &str = "Flink reads and writes CSV only as the format of a table";
const SCHEMA: &str = "Flink cannot infer a schema from text";

// SCAFFOLD: Spark's rows stand in until this engine's own are written.
pub const FUNCTIONS: crate::function::Tables = crate::spark::json::FUNCTIONS;
pub const SPELLINGS: crate::spelling::SpellingTables = &[RECIPES];

const RECIPES: &[Spelling] = &[
    recipe(Json(UrlEncode), "URL_ENCODE($0)").since(FLINK_2),
    recipe(Json(UrlDecode), "URL_DECODE($0)").since(FLINK_2),
    refusal(Own("spark.from_json"), OPTIONS),
    refusal(Own("spark.to_json"), OPTIONS),
    refusal(Own("spark.from_csv"), CSV),
    refusal(Own("spark.to_csv"), CSV),
    refusal(Own("spark.schema_of_json"), SCHEMA),
    refusal(Own("spark.schema_of_csv"), SCHEMA),
];
