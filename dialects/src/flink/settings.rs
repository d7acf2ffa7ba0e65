//! Which of Flink's options change rows.

use ir::SettingEffect;

use crate::settings::Assignment;
use crate::{Dialect, Settings, Version};

pub const TIME_ZONE: &str = "table.local-time-zone";

/// Options that change rows and are honoured only at their default, given here.
const FIXED: &[(&str, &str)] = &[
    ("table.exec.legacy-cast-behaviour", "DISABLED"),
    ("table.exec.sort.default-limit", "-1"),
    ("table.legacy-nested-row-nullability", "false"),
    ("table.sql-dialect", "default"),
];

/// How the options start that only change how a batch job runs.
const TUNING: &str = "blob. classloader. client. cluster. env. execution. fs. heartbeat. high-availability io. \
    jobmanager. kubernetes. metrics. parallelism. pekko. pipeline. python. rest. restart-strategy s3. security. slot. \
    sql-client. sql-gateway. state. table.dml-sync table.dynamic-table-options. table.display. table.exec.async- \
    table.exec.deduplicate. table.exec.disabled-operators table.exec.local-hash-agg. table.exec.mini-batch. \
    table.exec.operator-fusion- table.exec.rank. table.exec.resource. table.exec.simplify-operator-name- \
    table.exec.sink. table.exec.sort. table.exec.source. table.exec.spill-compression. table.exec.state. table.exec.uid. \
    table.exec.window-agg. table.generated-code. table.optimizer. table.plan. table.resources. taskmanager. web. yarn.";

pub fn default_settings(_: Version) -> Settings {
    Settings { group_by_ordinal: false, ..Settings::default() }
}

pub(super) fn set(dialect: &mut Dialect, setting: Assignment<'_>) -> Result<SettingEffect, String> {
    match setting.key {
        TIME_ZONE => {
            let value = setting.value.filter(|&zone| zone != "default");
            Ok(Assignment { value, ..setting }.set_time_zone(&mut dialect.settings))
        }
        "execution.runtime-mode" if setting.value.is_some_and(|mode| !mode.eq_ignore_ascii_case("batch")) => {
            Err("only batch mode is translated".to_owned())
        }
        _ => setting.otherwise(FIXED, setting.is_among(TUNING)),
    }
}
