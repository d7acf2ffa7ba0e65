//! Which of Trino's session properties change rows.

use ir::SettingEffect;

use crate::settings::Assignment;
use crate::{Dialect, Settings, Version};

/// What `SET TIME ZONE` sets.
pub const TIME_ZONE: &str = "time_zone_id";

const RECURSION_DEPTH: u32 = 10;
/// A recursive CTE is written out step by step.
const MOST_STEPS: u32 = 32;

/// Properties that change rows and are honoured only at their default, given here.
const FIXED: &[(&str, &str)] = &[
    ("legacy_map_subscript", "false"),
    ("legacy_row_field_ordinal_access", "false"),
    ("legacy_unnest", "false"),
    ("omit_datetime_type_precision", "false"),
    ("parse_decimal_literals_as_double", "false"),
    ("ignore_absent_partitions", "false"),
    ("timestamp_precision", "MILLISECONDS"),
];

/// How the properties start that only change how a query runs or how files are written.
const TUNING: &str = "adaptive_ aggregation_operator_ bucket_execution_ collect_ colocated_join compression_codec \
    concurrent_lifespans_ cost_ dictionary_aggregation distinct_aggregations_ distributed_ dynamic_filtering_ \
    enable_ exchange_ execution_policy fault_tolerant_ filter_and_project_ force_local_scheduling grouped_execution \
    hash_partition_count ignore_stats_ initial_splits_ insert_existing_partitions_behavior iterative_optimizer_ \
    join_ mark_distinct_ max_ merge_project_ min_ offset_clause_enabled optimize_ orc_bloom_ orc_max_ orc_optimized_ parquet_max_ \
    parquet_optimized_ parquet_writer_ partial_aggregation_ predicate_pushdown_ prefer_ projection_pushdown_ push_ \
    query_ redistribute_writes required_workers_ resource_overcommit retry_ scale_writers skip_redundant_sort \
    sorted_writing_ spatial_ spill_ split_ statistics_ target_max_file_size task_ topn_ unwrap_casts use_ writer_";

pub fn default_settings(_: Version) -> Settings {
    Settings { recursion_depth: Some(RECURSION_DEPTH), ..Settings::default() }
}

pub(super) fn set(dialect: &mut Dialect, setting: Assignment<'_>) -> Result<SettingEffect, String> {
    // A catalog's property comes after the catalog's name.
    let key = setting.key.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let setting = Assignment { key: &key, ..setting };
    match setting.key {
        TIME_ZONE => Ok(setting.set_time_zone(&mut dialect.settings)),
        "max_recursion_depth" => {
            let depth = setting.value.map_or(Ok(RECURSION_DEPTH), str::parse);
            let depth = depth.map_err(|_| format!("`{key}` must be a whole number"))?;
            dialect.settings.recursion_depth = (depth <= MOST_STEPS).then_some(depth);
            Ok(SettingEffect::Semantics)
        }
        _ => setting.otherwise(FIXED, setting.is_among(TUNING)),
    }
}
