//! Spark's functions about its own session, storage and libraries.

use ir::Type::{Array, BigInt, Binary, Boolean, Double, Float, Int, Own, SmallInt, String, Unknown};

use super::{SPARK_3_0, SPARK_3_1, SPARK_3_2, SPARK_3_3, SPARK_3_5, SPARK_4_0, SPARK_4_1};
use crate::common::other::{CURRENT_DATABASE, xpath};
use crate::function::Param::Any;
use crate::function::{BIGINT, BINARY, BOOLEAN, Function, INT, STRING, Tables};
use crate::function::{Returns, function};
use crate::own::ALWAYS;
use crate::own::reasons::*;
use crate::own_rows;

pub const FUNCTIONS: Tables = &[
    OF_TASKS,
    OF_JAVA,
    OF_JAVA_4,
    OF_VERSION,
    OF_CATALOG,
    OF_USER,
    OF_USER_4,
    CIPHERS,
    BITMAPS,
    BITMAPS_4,
    SKETCHES,
    SKETCHES_4,
    FORMATS,
    GEOMETRIES,
    LISTINGS,
    LISTINGS_4,
    SHARED,
    TIME_WINDOWS,
];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const OF_TASKS: &[Function] = own_rows! { "spark", ALWAYS, TASKS;
    fn ["input_file_block_length" "input_file_block_start" "monotonically_increasing_id"] () -> BigInt;
    fn ["input_file_name"] () -> String;
    fn ["spark_partition_id"] () -> Int;
};

const OF_JAVA: &[Function] = own_rows! { "spark", ALWAYS, JAVA;
    fn ["java_method" "reflect"] (STRING, STRING; Any ..) -> String;
};

const OF_JAVA_4: &[Function] = own_rows! { "spark", (SPARK_4_0, ALWAYS.1), JAVA;
    fn ["try_reflect"] (STRING, STRING; Any ..) -> String;
};

const OF_VERSION: &[Function] = own_rows! { "spark", (SPARK_3_0, ALWAYS.1), SESSION;
    fn ["version"] () -> String;
};

const OF_CATALOG: &[Function] = own_rows! { "spark", (SPARK_3_1, ALWAYS.1), SESSION;
    fn ["current_catalog"] () -> String;
};

const OF_USER: &[Function] = own_rows! { "spark", (SPARK_3_2, ALWAYS.1), SESSION;
    fn ["current_user" "user"] () -> String;
};

const OF_USER_4: &[Function] = own_rows! { "spark", (SPARK_4_0, ALWAYS.1), SESSION;
    fn ["session_user"] () -> String;
};

const CIPHERS: &[Function] = own_rows! { "spark", (SPARK_3_3, ALWAYS.1), CIPHER;
    fn ["aes_decrypt" "try_aes_decrypt"] (BINARY, BINARY; STRING, STRING, BINARY) -> Binary;
    fn ["aes_encrypt"] (BINARY, BINARY; STRING, STRING, BINARY, BINARY) -> Binary;
};

const BITMAPS: &[Function] = own_rows! { "spark", (SPARK_3_5, ALWAYS.1), BITMAP;
    fn ["bitmap_bit_position" "bitmap_bucket_number"] (BIGINT) -> BigInt;
    fn ["bitmap_count"] (BINARY) -> BigInt;
};

const BITMAPS_4: &[Function] = own_rows! { "spark", (SPARK_4_1, ALWAYS.1), BITMAP;
    aggregate ["bitmap_and_agg"] (BINARY) -> Binary;
};

const SKETCHES: &[Function] = own_rows! { "spark", (SPARK_3_5, ALWAYS.1), SKETCH;
    fn ["hll_sketch_estimate"] (BINARY) -> BigInt;
    fn ["hll_union"] (BINARY, BINARY; BOOLEAN) -> Binary;
};

const SKETCHES_4: &[Function] = own_rows! { "spark", (SPARK_4_1, ALWAYS.1), SKETCH;
    aggregate ["approx_top_k"] (Any; INT, INT) -> Unknown;
    aggregate ["approx_top_k_accumulate" "approx_top_k_combine"] (Any; INT) -> Unknown;
    fn ["approx_top_k_estimate"] (Any; INT) -> Unknown;
    aggregate ["kll_merge_agg_bigint" "kll_merge_agg_double" "kll_merge_agg_float" "theta_union_agg"] (BINARY; INT) -> Binary;
    aggregate ["kll_sketch_agg_bigint" "kll_sketch_agg_double" "kll_sketch_agg_float" "theta_sketch_agg"] (Any; INT) -> Binary;
    aggregate ["theta_intersection_agg"] (BINARY) -> Binary;
    fn ["kll_sketch_get_n_bigint" "kll_sketch_get_n_double" "kll_sketch_get_n_float"] (BINARY) -> BigInt;
    fn ["theta_sketch_estimate"] (BINARY) -> BigInt;
    fn ["kll_sketch_get_quantile_bigint" "kll_sketch_get_quantile_double"
        "kll_sketch_get_quantile_float" "kll_sketch_get_rank_bigint" "kll_sketch_get_rank_double"
        "kll_sketch_get_rank_float"] (BINARY, Any) -> Unknown;
    fn ["kll_sketch_merge_bigint" "kll_sketch_merge_double" "kll_sketch_merge_float"
        "theta_difference" "theta_intersection"] (BINARY, BINARY) -> Binary;
    fn ["theta_union"] (BINARY, BINARY; INT) -> Binary;
    fn ["kll_sketch_to_string_bigint" "kll_sketch_to_string_double" "kll_sketch_to_string_float"] (BINARY) -> String;
};

const FORMATS: &[Function] = own_rows! { "spark", (SPARK_4_0, ALWAYS.1), "only Spark 4 reads and writes Avro, Protobuf and XML values in SQL";
    fn ["from_avro" "from_xml"] (Any, STRING; Any) -> Unknown;
    fn ["from_protobuf"] (BINARY, STRING; Any, Any) -> Unknown;
    fn ["schema_of_avro" "schema_of_xml"] (STRING; Any) -> String;
    fn ["to_avro" "to_protobuf"] (Any; STRING, Any, Any) -> Binary;
    fn ["to_xml"] (Any; Any) -> String;
};

const GEOMETRIES: &[Function] = own_rows! { "spark", (SPARK_4_1, ALWAYS.1), GEOMETRY;
    fn ["st_asbinary"] (Any) -> Binary;
    fn ["st_geogfromwkb" "st_geomfromwkb"] (BINARY) -> Own("GEOMETRY");
    fn ["st_setsrid"] (Any, INT) -> Own("GEOMETRY");
    fn ["st_srid"] (Any) -> Int;
};

const LISTINGS: &[Function] = own_rows! { "spark", (SPARK_3_5, ALWAYS.1), SESSION;
    fn ["sql_keywords"] () -> Unknown;
};

const LISTINGS_4: &[Function] = own_rows! { "spark", (SPARK_4_0, ALWAYS.1), SESSION;
    fn ["collations" "python_worker_logs"] () -> Unknown;
};

const SHARED: &[Function] = &[
    function("current_database", CURRENT_DATABASE, &[], Returns::Is(String))
        .never_null()
        .because("the target's default database has another name"),
    function("current_schema", CURRENT_DATABASE, &[], Returns::Is(String)).never_null().since(super::SPARK_3_4),
    xpath("xpath", Array(&String)),
    xpath("xpath_boolean", Boolean),
    xpath("xpath_double,xpath_number", Double),
    xpath("xpath_float", Float),
    xpath("xpath_int", Int),
    xpath("xpath_long", BigInt),
    xpath("xpath_short", SmallInt),
    xpath("xpath_string", String),
];

const TIME_WINDOWS: &[Function] =
    &[function("window,session_window,window_time", ir::Op::Own("spark.window"), &[Any], Returns::Is(Unknown))
        .repeats()
        .read(|call| Err(call.refuse("time windows are not supported")))];
