//! Which of Hive's settings change rows.

use ir::SettingEffect;

use crate::settings::Assignment;
use crate::{Dialect, Feature, Legacy, Settings, Version};

pub const TIME_ZONE: &str = "hive.local.time.zone";

/// Settings that change rows and are honoured only at their default, given here.
const FIXED: &[(&str, &str)] = &[
    ("hive.compat", "0.12"),
    ("hive.datetime.formatter", "DATETIME"),
    ("hive.datetime.formatter.resolver.style", "SMART"),
    ("hive.exec.orc.skip.corrupt.data", "false"),
    ("hive.int.timestamp.conversion.in.seconds", "false"),
    ("hive.lazysimple.extended_boolean_literal", "false"),
    ("hive.masking.algo", "sha256"),
    ("hive.test.mode", "false"),
];

/// What follows `hive.` in the settings that only change how a query runs, what is forbidden, or how files are written.
const TUNING: &str = "acid. auto. cbo. cli. compactor. compute. conf.validation \
    convert.join. cube. default.fileformat enforce. error.on.empty.partition exec. execution. explain. fetch. \
    fileformat.check groupby. hadoop.supports.splittable hashtable. ignore.mapjoin.hint input. insert. \
    intermediate. jobname. join. limit. llap. load. lock. log. map.aggr mapjoin. mapper. mapred. \
    materializedview. merge. metastore. msck. multi.insert. multigroupby. mv.files. new.job.grouping.set. optimize. orc. \
    output.file. ppd. prewarm. query.name query.results.cache. query.timeout. remove.orderby.in.subquery \
    resultset. security. server2. skewjoin. smbjoin. spark. stats. strict. support.concurrency supports.subdirectories \
    support.sql11.reserved.keywords tez. transpose. txn. user.install. vectorized. warehouse.";

/// Families that belong to Hadoop and to the engines that run Hive's jobs. Any other key is a variable of the user's.
pub const RUNTIME: &str = "spark. mapred. mapreduce. tez. yarn. dfs. fs. io. ipc. parquet. orc. avro. hbase.";

pub fn default_settings(_: Version) -> Settings {
    Settings { group_by_ordinal: false, ..Settings::default() }
}

pub(super) fn set(dialect: &mut Dialect, setting: Assignment<'_>) -> Result<SettingEffect, String> {
    let (major, settings) = (dialect.version.0, &mut dialect.settings);
    match setting.key.strip_prefix("hive.") {
        Some("groupby.position.alias") => settings.group_by_ordinal = setting.flag(false)?,
        Some("orderby.position.alias") => settings.order_by_ordinal = setting.flag(true)?,
        Some("groupby.orderby.position.alias") => {
            settings.legacy.set(Legacy::PositionsEverywhere, setting.flag(false)?)
        }
        Some("cbo.enable") => {
            settings.flipped.set(Feature::SplitsMeans, major == 3 && !setting.flag(true)?);
            return Ok(SettingEffect::Tuning);
        }
        Some("variable.substitute") => settings.substitute_variables = setting.flag(true)?,
        Some("support.quoted.identifiers") => {
            let choice = setting.choice(&["column", "none", "standard"], 0)?;
            settings.flipped.set(Feature::RegexColumns, choice == 1);
            settings.flipped.set(Feature::DoubleQuotedNames, choice == 2 && major >= 4);
        }
        Some("default.nulls.last") if major < 4 => {}
        Some("default.nulls.last") => {
            let first = !setting.flag(true)?;
            settings.flipped.set(Feature::NullsLastAscending, first);
            settings.flipped.set(Feature::NullsFirstDescending, first);
        }
        Some("local.time.zone") if major < 3 => {}
        Some("local.time.zone") => {
            let value = setting.value.filter(|zone| !zone.eq_ignore_ascii_case("local"));
            return Ok(Assignment { value, ..setting }.set_time_zone(settings));
        }
        Some(key) => return setting.otherwise(FIXED, Assignment { key, ..setting }.is_among(TUNING)),
        None if setting.is_among(RUNTIME) => return Ok(SettingEffect::Tuning),
        None => return Ok(SettingEffect::Variable),
    }
    Ok(SettingEffect::Semantics)
}
