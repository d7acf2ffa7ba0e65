//! Hive's functions about its own session, storage and libraries.

use ir::Type::{Array, BigInt, Binary, Boolean, Double, Float, Int, Own, SmallInt, String, Unknown};

use super::{HIVE_3, HIVE_4};
use crate::common::other::{CURRENT_DATABASE, xpath};
use crate::function::Param::Any;
use crate::function::{BINARY, DOUBLE, Function, INT, STRING, Tables};
use crate::function::{Returns, function};
use crate::own::ALWAYS;
use crate::own::reasons::*;
use crate::own_rows;
use ir::OnError::Raise;

pub const FUNCTIONS: Tables = &[
    OF_SESSION,
    OF_SESSION_3,
    OF_SESSION_4,
    OF_TASKS,
    OF_JAVA,
    OF_FILES,
    CIPHERS,
    UNIONS,
    BITMAPS,
    NGRAMS,
    SKETCHES,
    SKETCHES_4,
    GEOMETRIES,
    PLANNER,
    PLANNER_3,
    PLANNER_4,
    SHARED,
];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const OF_SESSION: &[Function] = own_rows! { "hive", ALWAYS, SESSION;
    fn ["current_user" "logged_in_user" "version"] () -> String;
};

const OF_SESSION_3: &[Function] = own_rows! { "hive", (HIVE_3, ALWAYS.1), SESSION;
    fn ["current_authorizer"] () -> String;
    fn ["current_groups"] () -> Array(&String);
    fn ["restrict_information_schema"] () -> Boolean;
};

const OF_SESSION_4: &[Function] = own_rows! { "hive", (HIVE_4, ALWAYS.1), SESSION;
    fn ["buildversion" "current_catalog"] () -> String;
};

const OF_TASKS: &[Function] = own_rows! { "hive", (HIVE_4, ALWAYS.1), TASKS;
    fn ["surrogate_key"] (; INT, INT) -> BigInt;
};

const OF_JAVA: &[Function] = own_rows! { "hive", ALWAYS, JAVA;
    fn ["java_method" "reflect"] (STRING, STRING; Any ..) -> String;
    fn ["reflect2"] (Any, STRING; Any ..) -> Unknown;
};

const OF_FILES: &[Function] = own_rows! { "hive", ALWAYS, "it reads a file on the cluster; join a table of the file's lines instead";
    fn ["in_file"] (STRING, STRING) -> Boolean;
};

const CIPHERS: &[Function] = own_rows! { "hive", ALWAYS, CIPHER;
    fn ["aes_decrypt" "aes_encrypt"] (Any, Any) -> Binary;
};

const UNIONS: &[Function] = own_rows! { "hive", ALWAYS, "only Hive has a union type";
    fn ["create_union"] (INT, Any ..) -> Own("UNIONTYPE");
    fn ["extract_union"] (Any; INT) -> Unknown;
};

const BITMAPS: &[Function] = own_rows! { "hive", ALWAYS, BITMAP;
    aggregate ["ewah_bitmap"] (Any) -> Array(&BigInt);
    fn ["ewah_bitmap_and" "ewah_bitmap_or"] (Any, Any) -> Array(&BigInt);
    fn ["ewah_bitmap_empty"] (Any) -> Boolean;
};

const NGRAMS: &[Function] = own_rows! { "hive", ALWAYS, "it estimates frequencies by a method of Hive's own";
    aggregate ["context_ngrams" "ngrams"] (Any, Any, INT; INT) -> Unknown;
};

const SKETCHES: &[Function] = own_rows! { "hive", ALWAYS, SKETCH;
    aggregate ["bloom_filter" "compute_stats"] (Any ..) -> Unknown;
    fn ["in_bloom_filter"] (Any, BINARY) -> Boolean;
};

const SKETCHES_4: &[Function] = own_rows! { "hive", (HIVE_4, ALWAYS.1), SKETCH;
    aggregate ["compute_bit_vector_fm" "compute_bit_vector_hll" "ds_cpc_sketch" "ds_cpc_union"
        "ds_freq_sketch" "ds_freq_union" "ds_hll_sketch" "ds_hll_union" "ds_kll_sketch"
        "ds_kll_union" "ds_quantile_doubles_sketch" "ds_quantile_doubles_union"
        "ds_quantile_strings_sketch" "ds_quantile_strings_union" "ds_theta_intersect"
        "ds_theta_sketch" "ds_theta_union" "ds_tuple_arrayofdouble_sketch"
        "ds_tuple_arrayofdouble_union" "ds_tuple_doublesummary_sketch"
        "ds_tuple_doublesummary_union"] (Any ..) -> Binary;
    fn ["ds_cpc_union_f" "ds_hll_union_f" "ds_theta_exclude" "ds_theta_intersect_f"
        "ds_theta_union_f"] (BINARY, BINARY; Any, Any) -> Binary;
    fn ["ds_tuple_arrayofdouble_quantiles_sketch"] (BINARY; INT, INT) -> Binary;
    fn ["ds_cpc_estimate" "ds_hll_estimate" "ds_theta_estimate" "ds_tuple_arrayofdouble_estimate"] (BINARY; Any) -> Double;
    fn ["ds_kll_rank" "ds_quantile_doubles_quantile" "ds_tuple_doublesummary_percentile"] (BINARY, Any) -> Double;
    fn ["ds_kll_quantile"] (BINARY, DOUBLE) -> Float;
    fn ["ds_kll_n" "ds_quantile_doubles_n" "ds_quantile_strings_n" "ndv_compute_bit_vector"] (BINARY) -> BigInt;
    fn ["ds_quantile_doubles_k" "ds_quantile_strings_k" "ds_tuple_arrayofdouble_n_retained"] (BINARY) -> Int;
    fn ["ds_cpc_stringify" "ds_hll_stringify" "ds_kll_stringify" "ds_quantile_doubles_stringify"
        "ds_quantile_strings_quantile" "ds_quantile_strings_stringify"] (BINARY; Any) -> String;
    fn ["ds_cpc_estimate_bounds" "ds_hll_estimate_bounds" "ds_kll_cdf" "ds_kll_pmf"
        "ds_quantile_doubles_cdf" "ds_quantile_doubles_pmf" "ds_quantile_doubles_quantiles"
        "ds_quantile_strings_cdf" "ds_quantile_strings_pmf"
        "ds_tuple_arrayofdouble_estimate_bounds" "ds_tuple_arrayofdouble_means"
        "ds_tuple_arrayofdouble_ttest" "ds_tuple_arrayofdouble_variances"
        "ds_tuple_doublesummary_estimate"] (BINARY; Any ..) -> Array(&Double);
    fn ["ds_freq_frequent_items" "ds_kll_quantiles" "ds_quantile_strings_quantiles"
        "ds_tuple_arrayofdouble_values"] (BINARY; Any ..) -> Unknown;
};

const GEOMETRIES: &[Function] = own_rows! { "hive", (HIVE_4, ALWAYS.1), GEOMETRY;
    aggregate ["st_aggr_convexhull" "st_aggr_union"] (BINARY) -> Binary;
    fn ["st_boundary" "st_centroid" "st_endpoint" "st_envelope" "st_exteriorring" "st_startpoint"] (BINARY) -> Binary;
    fn ["st_buffer" "st_difference" "st_geometryn" "st_interiorringn" "st_intersection"
        "st_pointn" "st_setsrid" "st_symmetricdiff"] (BINARY, Any) -> Binary;
    fn ["st_binenvelope" "st_convexhull" "st_geomcollection" "st_geomfromgeojson"
        "st_geomfromjson" "st_geomfromshape" "st_geomfromtext" "st_geomfromwkb" "st_linefromwkb"
        "st_linestring" "st_mlinefromwkb" "st_mpointfromwkb" "st_mpolyfromwkb"
        "st_multilinestring" "st_multipoint" "st_multipolygon" "st_point" "st_pointfromwkb"
        "st_pointz" "st_polyfromwkb" "st_polygon" "st_union"] (Any ..) -> Binary;
    fn ["st_asbinary" "st_asshape"] (BINARY) -> Binary;
    fn ["st_asgeojson" "st_asjson" "st_astext" "st_geometrytype"] (BINARY) -> String;
    fn ["st_area" "st_geodesiclengthwgs84" "st_length" "st_m" "st_maxm" "st_maxx" "st_maxy"
        "st_maxz" "st_minm" "st_minx" "st_miny" "st_minz" "st_x" "st_y" "st_z"] (BINARY) -> Double;
    fn ["st_distance"] (BINARY, BINARY) -> Double;
    fn ["st_bin"] (DOUBLE, Any) -> BigInt;
    fn ["st_coorddim" "st_dimension" "st_numgeometries" "st_numinteriorring" "st_numpoints"
        "st_srid"] (BINARY) -> Int;
    fn ["st_is3d" "st_isclosed" "st_isempty" "st_ismeasured" "st_isring" "st_issimple"] (BINARY) -> Boolean;
    fn ["st_contains" "st_crosses" "st_disjoint" "st_envintersects" "st_equals" "st_intersects"
        "st_overlaps" "st_touches" "st_within"] (Any, Any) -> Boolean;
    fn ["st_relate"] (BINARY, BINARY, STRING) -> Boolean;
};

const PLANNER: &[Function] = own_rows! { "hive", ALWAYS, INTERNAL;
    fn ["cardinality_violation" "get_splits" "internal_interval" "matchpath" "noop"
        "noopstreaming" "noopwithmap" "noopwithmapstreaming" "replicate_rows" "sq_count_check"
        "windowingtablefunction"] (; Any ..) -> Unknown;
    aggregate ["$sum0"] (Any) -> Unknown;
};

const PLANNER_3: &[Function] = own_rows! { "hive", (HIVE_3, ALWAYS.1), INTERNAL;
    fn ["assert_true_oom" "enforce_constraint" "likeall" "likeany" "udftoboolean" "udftobyte"
        "udftodouble" "udftofloat" "udftointeger" "udftolong" "udftoshort" "udftostring"] (Any ..) -> Unknown;
};

const PLANNER_4: &[Function] = own_rows! { "hive", (HIVE_4, ALWAYS.1), INTERNAL;
    fn ["bucket_number" "cast_format" "deserialize" "exception_in_vertex_udaf"
        "exception_in_vertex_udf" "get_llap_splits" "get_sql_schema" "is_not_distinct_from"
        "split_map_privs" "toarray" "tomap" "tostruct" "tumbling_window"
        "validate_acid_sort_order"] (; Any ..) -> Unknown;
};

/// Where Spark gives NULL for a NULL or empty document, these fail.
const SHARED: &[Function] = &[
    function("current_database", CURRENT_DATABASE, &[], Returns::Is(String)).never_null(),
    function("current_schema", CURRENT_DATABASE, &[], Returns::Is(String)).never_null().since(HIVE_4),
    xpath("xpath_boolean", Boolean).on_error(Raise),
    xpath("xpath_double,xpath_number", Double).on_error(Raise),
    xpath("xpath_float", Float).on_error(Raise),
    xpath("xpath_int", Int).on_error(Raise),
    xpath("xpath_long", BigInt).on_error(Raise),
    xpath("xpath_short", SmallInt).on_error(Raise),
    xpath("xpath_string", String),
    crate::own!("hive", "xpath", &[STRING, STRING], Returns::Is(Array(&String)), XPATH),
];
