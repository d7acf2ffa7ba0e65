//! Flink's functions about its own session, storage and libraries.

use ir::Type::{Array, BigInt, Binary, Int, Own, String, Unknown};

use super::FLINK_2;
use crate::function::Param::Any;
use crate::function::{Function, Returns, STRING, Tables, function};
use crate::own::ALWAYS;
use crate::own::reasons::*;
use crate::own_rows;

pub const FUNCTIONS: Tables =
    &[OF_SESSION, OF_STREAMS, BITMAPS, OBJECTS, OF_TABLES, PLANNER, TABLE_API, ADDRESSES, TIME_WINDOWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const OF_SESSION: &[Function] = own_rows! { "flink", ALWAYS, SESSION;
    fn ["current_database"] () -> String;
};

const OF_STREAMS: &[Function] = own_rows! { "flink", ALWAYS, "it reads the progress of a running stream, which a batch does not have";
    fn ["current_watermark"] (Any) -> Unknown;
    fn ["source_watermark"] () -> Unknown;
};

const BITMAPS: &[Function] = own_rows! { "flink", (FLINK_2, ALWAYS.1), BITMAP;
    fn ["bitmap_and" "bitmap_andnot" "bitmap_or" "bitmap_xor"] (Any, Any) -> Own("BITMAP");
    fn ["bitmap_build" "bitmap_from_bytes"] (Any) -> Own("BITMAP");
    fn ["bitmap_cardinality"] (Any) -> BigInt;
    fn ["bitmap_to_array"] (Any) -> Array(&Int);
    fn ["bitmap_to_bytes"] (Any) -> Binary;
    fn ["bitmap_to_string"] (Any) -> String;
    aggregate ["bitmap_and_agg" "bitmap_build_agg" "bitmap_or_agg" "bitmap_xor_agg"] (Any) -> Own("BITMAP");
    aggregate ["bitmap_and_cardinality_agg" "bitmap_build_cardinality_agg" "bitmap_or_cardinality_agg"
        "bitmap_xor_cardinality_agg"] (Any) -> BigInt;
};

const OBJECTS: &[Function] = own_rows! { "flink", (FLINK_2, ALWAYS.1), "only Flink has structured types that stand for Java classes";
    fn ["object_of"] (STRING; Any ..) -> Unknown;
    fn ["object_update"] (Any, STRING, Any ..) -> Unknown;
};

const OF_TABLES: &[Function] = own_rows! { "flink", (FLINK_2, ALWAYS.1), "it is a table function over a model or a changelog, which only Flink has";
    fn ["from_changelog" "ml_predict" "to_changelog"] (Any ..) -> Unknown;
};

const PLANNER: &[Function] = own_rows! { "flink", ALWAYS, INTERNAL;
    fn ["agg_decimal_minus" "agg_decimal_plus" "hive_agg_decimal_plus"] (Any, Any) -> Unknown;
};

const TABLE_API: &[Function] = own_rows! { "flink", ALWAYS, "it is a name from Flink's Table API; write the SQL function or operator";
    fn ["assignment" "at" "charlength" "converttz" "currentdatabase" "currentdate" "currentrowtimestamp"
        "currenttime" "currenttimestamp" "dateformat" "default" "divide" "equals" "flatten" "frombase64" "fromunixtime" "get"
        "greaterthan" "greaterthanorequal" "ifthenelse" "is_json" "isfalse" "isnotfalse" "isnotnull" "isnottrue"
        "isnull" "istrue" "json_arrayagg_absent_on_null" "json_arrayagg_null_on_null"
        "json_objectagg_absent_on_null" "json_objectagg_null_on_null" "lessthan" "lessthanorequal" "lowercase"
        "minus" "minusprefix" "notbetween" "notequals" "parseurl" "plus" "randinteger" "rangeto" "regexpextract"
        "regexpreplace" "reinterpretcast" "rowtime" "similar" "splitindex" "start" "stddevpop" "stddevsamp"
        "streamrecordtimestamp" "strtomap" "sum0" "temporaloverlaps" "times" "tobase64" "todate" "totimestamp"
        "totimestampltz" "unixtimestamp" "uppercase" "varpop" "varsamp" "withcolumns" "withoutcolumns"] (; Any ..) -> Unknown;
};

const ADDRESSES: &[Function] = own_rows! { "flink", (FLINK_2, ALWAYS.1), "only Flink converts IPv4 addresses, short forms included";
    fn ["inet_aton"] (STRING) -> BigInt;
    fn ["inet_ntoa"] (Any) -> String;
};

const TIME_WINDOWS: &[Function] = &[function(
    "tumble,tumble_start,tumble_end,tumble_rowtime,tumble_proctime,hop,hop_start,hop_end,hop_rowtime,hop_proctime,\
     session,session_start,session_end,session_rowtime,session_proctime",
    ir::Op::Own("flink.window"),
    &[Any],
    Returns::Is(Unknown),
)
.repeats()
.read(|call| Err(call.refuse("time windows are not supported")))];
