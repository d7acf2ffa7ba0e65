//! Trino's functions about its own session, storage and libraries.

use ir::Type::{Array, BigInt, Binary, Boolean, Double, Int, Map, Own, SmallInt, String, TinyInt, Unknown};

use super::TRINO;
use crate::common::other::CURRENT_DATABASE;
use crate::function::Param::Any;
use crate::function::{BIGINT, BOOLEAN, DOUBLE, Function, INT, STRING, Tables};
use crate::function::{Returns, function};
use crate::own::ALWAYS;
use crate::own::reasons::*;
use crate::own_rows;

pub const FUNCTIONS: Tables = &[
    OF_SESSION,
    OF_TRINO_SESSION,
    COLORS,
    SKETCHES,
    PRESTO_SKETCHES,
    DISTRIBUTIONS,
    LEARNING,
    NOISY,
    NETWORKS,
    ENUMS,
    SPARSE_VECTORS,
    DATA_SIZES,
    GEOMETRIES,
    SHARED,
];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const OF_SESSION: &[Function] = own_rows! { "trino", ALWAYS, SESSION;
    fn ["current_user"] () -> String;
};

const OF_TRINO_SESSION: &[Function] = own_rows! { "trino", (TRINO, ALWAYS.1), SESSION;
    fn ["current_catalog" "current_path" "version"] () -> String;
    fn ["current_groups"] () -> Array(&String);
};

const COLORS: &[Function] = own_rows! { "trino", ALWAYS, "it draws for a terminal, with colours that only Trino and Presto have";
    fn ["bar"] (DOUBLE, BIGINT; Any, Any) -> String;
    fn ["color"] (Any; Any, Any, Any, Any) -> Own("COLOR");
    fn ["rgb"] (BIGINT, BIGINT, BIGINT) -> Own("COLOR");
    fn ["render"] (Any; Any) -> String;
};

const SKETCHES: &[Function] = own_rows! { "trino", ALWAYS, SKETCH;
    aggregate ["approx_set"] (Any; DOUBLE) -> Own("HYPERLOGLOG");
    fn ["empty_approx_set"] (; DOUBLE) -> Own("HYPERLOGLOG");
    aggregate ["merge"] (Any) -> Unknown;
    aggregate ["make_set_digest" "merge_set_digest"] (Any) -> Own("SETDIGEST");
    fn ["hash_counts"] (Any) -> Map(&BigInt, &SmallInt);
    fn ["intersection_cardinality"] (Any, Any) -> BigInt;
    fn ["jaccard_index" "quantile_at_value"] (Any, Any) -> Double;
    aggregate ["qdigest_agg"] (Any; BIGINT, DOUBLE) -> Own("QDIGEST");
    aggregate ["tdigest_agg"] (Any; Any, DOUBLE) -> Own("TDIGEST");
    fn ["value_at_quantile" "values_at_quantiles"] (Any, Any) -> Unknown;
};

const PRESTO_SKETCHES: &[Function] = own_rows! { "trino", PRESTO, SKETCH;
    aggregate ["khyperloglog_agg"] (Any, Any) -> Own("KHYPERLOGLOG");
    fn ["merge_hll" "merge_khll"] (Any) -> Unknown;
    fn ["reidentification_potential"] (Any, BIGINT) -> Double;
    fn ["scale_qdigest"] (Any, DOUBLE) -> Own("QDIGEST");
    fn ["uniqueness_distribution"] (Any; BIGINT) -> Map(&BigInt, &Double);
};

const DISTRIBUTIONS: &[Function] = own_rows! { "trino", PRESTO, "only Presto has this distribution, and SQL cannot iterate to compute it";
    fn ["binomial_cdf" "cauchy_cdf" "f_cdf" "gamma_cdf" "laplace_cdf" "weibull_cdf"
        "inverse_cauchy_cdf" "inverse_f_cdf" "inverse_gamma_cdf" "inverse_laplace_cdf"
        "inverse_weibull_cdf"] (DOUBLE, DOUBLE, DOUBLE) -> Double;
    fn ["chi_squared_cdf" "inverse_chi_squared_cdf" "poisson_cdf"] (DOUBLE, DOUBLE) -> Double;
    fn ["inverse_binomial_cdf"] (INT, DOUBLE, DOUBLE) -> Int;
    fn ["inverse_poisson_cdf"] (DOUBLE, DOUBLE) -> Int;
};

const LEARNING: &[Function] = own_rows! { "trino", PRESTO, "it sorts its input into buckets by a method of Presto's own";
    aggregate ["classification_fall_out" "classification_miss_rate" "classification_precision"
        "classification_recall" "classification_thresholds"] (BIGINT, BOOLEAN, DOUBLE; DOUBLE) -> Array(&Double);
    aggregate ["differential_entropy"] (BIGINT, DOUBLE; DOUBLE, STRING, DOUBLE, DOUBLE) -> Double;
    fn ["key_sampling_percent"] (STRING) -> Double;
};

const NOISY: &[Function] = own_rows! { "trino", PRESTO, "only Presto adds this random noise";
    aggregate ["noisy_avg_gaussian" "noisy_sum_gaussian"] (Any, DOUBLE; Any, Any, BIGINT) -> Double;
    aggregate ["noisy_count_gaussian" "noisy_count_if_gaussian"] (Any, DOUBLE; BIGINT) -> BigInt;
};

const NETWORKS: &[Function] = own_rows! { "trino", PRESTO, "only Presto has a type for IP prefixes";
    fn ["ip_prefix"] (Any, BIGINT) -> Own("IPPREFIX");
    fn ["ip_subnet_max" "ip_subnet_min"] (Any) -> Own("IPADDRESS");
    fn ["ip_subnet_range"] (Any) -> Array(&Own("IPADDRESS"));
    fn ["is_subnet_of"] (Any, Any) -> Boolean;
};

const SPARSE_VECTORS: &[Function] = own_rows! { "trino", ALWAYS, "only Trino and Presto read a map as a sparse vector";
    fn ["cosine_similarity"] (Any, Any) -> Double;
};

const DATA_SIZES: &[Function] = own_rows! { "trino", ALWAYS, "only Trino and Presto read sizes such as `2.3MB`";
    fn ["parse_data_size" "parse_presto_data_size"] (STRING) -> ir::Type::Decimal(38, 0);
};

const ENUMS: &[Function] = own_rows! { "trino", PRESTO, "only Presto has enum types";
    fn ["enum_key"] (Any) -> String;
};

const GEOMETRIES: &[Function] = own_rows! { "trino", ALWAYS, GEOMETRY;
    aggregate ["convex_hull_agg" "geometry_union_agg"] (Any) -> Own("GEOMETRY");
    aggregate ["spatial_partitioning"] (Any) -> String;
    fn ["spatial_partitions"] (Any, Any; DOUBLE) -> Array(&Int);
    fn ["bing_tile" "bing_tile_at" "bing_tile_parent"] (Any; Any, INT) -> Own("BINGTILE");
    fn ["bing_tile_children" "bing_tiles_around" "geometry_to_bing_tiles"
        "geometry_to_dissolved_bing_tiles"] (Any; Any, INT, DOUBLE) -> Array(&Own("BINGTILE"));
    fn ["bing_tile_coordinates"] (Any) -> Unknown;
    fn ["bing_tile_zoom_level" "st_coorddim" "st_dimension"] (Any) -> TinyInt;
    fn ["bing_tile_quadkey" "geometry_as_geojson" "geometry_invalid_reason" "st_astext"
        "st_geometrytype"] (Any) -> String;
    fn ["bing_tile_polygon" "geometry_from_geojson" "geometry_union" "st_boundary" "st_centroid"
        "st_convexhull" "st_endpoint" "st_envelope" "st_exteriorring" "st_geometryfromtext"
        "st_geomfrombinary" "st_linefromtext" "st_linestring" "st_multipoint" "st_polygon"
        "st_startpoint" "to_geometry" "to_spherical_geography"] (Any) -> Own("GEOMETRY");
    fn ["expand_envelope" "line_interpolate_point" "simplify_geometry" "st_buffer" "st_difference"
        "st_geometryn" "st_interiorringn" "st_intersection" "st_point" "st_pointn"
        "st_symdifference" "st_union"] (Any, Any) -> Own("GEOMETRY");
    fn ["flatten_geometry_collections" "geometry_nearest_points" "st_envelopeaspts"
        "st_geometries" "st_interiorrings" "st_points"] (Any; Any) -> Array(&Own("GEOMETRY"));
    fn ["st_area" "st_length" "st_x" "st_xmax" "st_xmin" "st_y" "st_ymax" "st_ymin"] (Any) -> Double;
    fn ["line_locate_point" "st_distance"] (Any, Any) -> Double;
    fn ["great_circle_distance"] (DOUBLE, DOUBLE, DOUBLE, DOUBLE) -> Double;
    fn ["st_asbinary"] (Any) -> Binary;
    fn ["st_numgeometries"] (Any) -> Int;
    fn ["st_numinteriorring" "st_numpoints"] (Any) -> BigInt;
    fn ["st_isclosed" "st_isempty" "st_isring" "st_issimple" "st_isvalid"] (Any) -> Boolean;
    fn ["st_contains" "st_crosses" "st_disjoint" "st_equals" "st_intersects" "st_overlaps"
        "st_touches" "st_within"] (Any, Any) -> Boolean;
    fn ["st_relate"] (Any, Any, STRING) -> Boolean;
};

const SHARED: &[Function] =
    &[function("current_schema", CURRENT_DATABASE, &[], Returns::Is(String)).written("CURRENT_SCHEMA").since(TRINO)];

const PRESTO: crate::own::Versions = (ALWAYS.0, TRINO);
