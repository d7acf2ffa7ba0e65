//! Which of Spark's settings change rows.

use ir::SettingEffect;

use crate::settings::Assignment;
use crate::{Dialect, Feature, Legacy, Settings, TimeParser, Version};

/// Each old behaviour, the version that ended it, its key under `spark.sql.legacy.`, and the values that turn it on
/// and off.
const LEGACIES: &[(Legacy, Version, &str, &[&str])] = &[
    (Legacy::OuterCteWins, Version(3, 0), "ctePrecedencePolicy", &["LEGACY", "CORRECTED", "EXCEPTION"]),
    (Legacy::ExponentsAreDecimals, Version(3, 0), "exponentLiteralAsDecimal.enabled", &["true", "false"]),
    (Legacy::EmptyCollectionsHoldText, Version(3, 0), "createEmptyCollectionUsingStringType", &["true", "false"]),
    (Legacy::TwoValuedExists, Version(3, 0), "followThreeValuedLogicInArrayExists", &["false", "true"]),
    (Legacy::TimesCompareAsText, Version(3, 0), "typeCoercion.datetimeToString.enabled", &["true", "false"]),
    (Legacy::LooseDayTimeText, Version(3, 0), "fromDayTimeString.enabled", &["true", "false"]),
    (Legacy::HashesMaps, Version(3, 0), "allowHashOnMapType", &["true", "false"]),
    (Legacy::NanStatistics, Version(3, 1), "statisticalAggregate", &["true", "false"]),
    (Legacy::IntGroupingId, Version(3, 1), "integerGroupingId", &["true", "false"]),
    (Legacy::BracketedText, Version(3, 1), "castComplexTypesToString.enabled", &["true", "false"]),
    (Legacy::CharIsString, Version(3, 1), "charVarcharAsString", &["true", "false"]),
    (Legacy::CalendarIntervals, Version(3, 2), "interval.enabled", &["true", "false"]),
    (Legacy::PadsBytesAsText, Version(3, 3), "lpadRpadAlwaysReturnString", &["true", "false"]),
    (Legacy::InsertsBeforeLast, Version(3, 5), "negativeIndexInArrayInsert", &["true", "false"]),
    (Legacy::AnyCharset, Version(4, 0), "javaCharsets", &["true", "false"]),
    (Legacy::ReplacesBadCharacters, Version(4, 0), "codingErrorAction", &["true", "false"]),
];

pub fn default_settings(version: Version) -> Settings {
    let mut settings = Settings::default();
    LEGACIES.iter().for_each(|&(legacy, ended, ..)| settings.legacy.set(legacy, version < ended));
    match version.0 {
        2 => Settings { time_parser: TimeParser::Legacy, last_map_key_wins: true, ..settings },
        3 => settings,
        _ => Settings { time_parser: TimeParser::Corrected, ansi: true, ..settings },
    }
}

/// The settings of the grammar: the key under `spark.sql.`, the version that brought it, and its default.
const GRAMMAR: &[(&str, Version, bool, Feature)] = &[
    ("caseSensitive", Version(2, 4), false, Feature::CaseSensitive),
    ("groupByAliases", Version(2, 4), true, Feature::AliasesInGroupBy),
    ("parser.quotedRegexColumnNames", Version(2, 4), false, Feature::RegexColumns),
    ("legacy.setopsPrecedence.enabled", Version(2, 4), false, Feature::IntersectFirst),
    ("legacy.parser.havingWithoutGroupByAsWhere", Version(2, 4), false, Feature::HavingFilters),
    ("ansi.doubleQuotedIdentifiers", Version(3, 4), false, Feature::DoubleQuotedNames),
    ("ansi.relationPrecedence", Version(3, 4), false, Feature::LooseCommas),
    ("lateralColumnAlias.enableImplicitResolution", Version(3, 4), true, Feature::AliasesInSelect),
    ("legacy.consecutiveStringLiterals.enabled", Version(4, 1), false, Feature::DoubledQuotes),
];

/// Settings that change rows and are honoured only at their default, given here.
const FIXED: &[(&str, &str)] = &[
    ("spark.sql.function.concatBinaryAsString", "false"),
    ("spark.sql.function.eltOutputAsString", "false"),
    ("spark.sql.jsonGenerator.ignoreNullFields", "true"),
    ("spark.sql.readSideCharPadding", "true"),
    ("spark.sql.timestampType", "TIMESTAMP_LTZ"),
    ("spark.sql.files.ignoreCorruptFiles", "false"),
    ("spark.sql.files.ignoreMissingFiles", "false"),
    ("spark.sql.legacy.allowNegativeScaleOfDecimal", "false"),
    ("spark.sql.legacy.disableMapKeyNormalization", "false"),
    ("spark.sql.legacy.groupingIdWithAppendedUserGroupBy", "false"),
    ("spark.sql.legacy.json.allowEmptyString.enabled", "false"),
    ("spark.sql.legacy.keepCommandOutputSchema", "false"),
    ("spark.sql.legacy.literal.pickMinimumPrecision", "true"),
    ("spark.sql.legacy.useCurrentConfigsForView", "false"),
];

/// What follows `spark.sql.` in the settings that only change how a query runs or how files are written.
const TUNING: &[&str] = &[
    "adaptive.",
    "analyzer.failAmbiguousSelfJoin",
    "analyzer.maxIterations",
    "ansi.enforceReservedKeywords",
    "autoBroadcastJoinThreshold",
    "broadcastTimeout",
    "bucketing.",
    "cbo.",
    "codegen.",
    "constraintPropagation.",
    "crossJoin.enabled",
    "datetime.java8API.enabled",
    "debug.",
    "exchange.reuse",
    "execution.",
    "files.max",
    "files.min",
    "files.openCostInBytes",
    "hive.convert",
    "hive.filesourcePartitionFileCacheSize",
    "hive.manageFilesourcePartitions",
    "hive.metastorePartitionPruning",
    "inMemoryColumnarStorage.",
    "join.",
    "legacy.allowNonEmptyLocationInCTAS",
    "legacy.createHiveTableByDefault",
    "legacy.allowAutoGeneratedAliasForView",
    "legacy.allowCreatingManagedTableUsingNonemptyLocation",
    "legacy.bangEqualsNot",
    "legacy.notReserveProperties",
    "legacy.setCommandRejectsSparkCoreConfs",
    "legacy.skipTypeValidationOnAlterPartition",
    "legacy.storeAnalyzedPlanForView",
    "legacy.v1IdentifierNoCatalog",
    "limit.",
    "maxPlanStringLength",
    "objectHashAggregate.",
    "optimizer.",
    "orc.compression.",
    "orc.enable",
    "orc.filterPushdown",
    "orc.impl",
    "parquet.compression.",
    "parquet.enable",
    "parquet.filterPushdown",
    "parquet.outputTimestampType",
    "parquet.writeLegacyFormat",
    "pivotMaxValues",
    "shuffle",
    "sort.",
    "sortMergeJoinExec.",
    "sources.bucketing.",
    "sources.commitProtocolClass",
    "sources.parallelPartitionDiscovery.",
    "sources.partitionOverwriteMode",
    "statistics.",
    "storeAssignmentPolicy",
    "subexpressionElimination.",
    "thriftserver.",
    "ui.",
    "windowExec.",
];

pub(super) fn set(dialect: &mut Dialect, setting: Assignment<'_>) -> Result<SettingEffect, String> {
    let (default, version, settings) = (dialect.default_settings(), dialect.version, &mut dialect.settings);
    let key = setting.key;
    let choice = |choices: &[&str], default: usize| setting.choice(choices, default);
    let flag = |default: bool| setting.flag(default);
    let own_key = key.strip_prefix("spark.sql.");
    if let Some(&(_, since, default, feature)) = GRAMMAR.iter().find(|(known, ..)| Some(*known) == own_key) {
        settings.flipped.set(feature, version >= since && flag(default)? != default);
        return Ok(SettingEffect::Semantics);
    }
    let legacy_key = key.strip_prefix("spark.sql.legacy.");
    if let Some(&(legacy, ended, _, values)) = LEGACIES.iter().find(|(_, _, known, _)| Some(*known) == legacy_key) {
        // An earlier version does not know the key, and takes it for a variable.
        if version >= ended {
            settings.legacy.set(legacy, choice(values, 1)? == 0);
        }
        return Ok(SettingEffect::Semantics);
    }
    match own_key {
        Some("ansi.enabled" | "mapKeyDedupPolicy" | "legacy.timeParserPolicy") if version.0 == 2 => {}
        Some("ansi.enabled") => settings.ansi = flag(default.ansi)?,
        Some("decimalOperations.allowPrecisionLoss") => {
            settings.decimal_precision_loss = flag(default.decimal_precision_loss)?;
        }
        Some("groupByOrdinal") => settings.group_by_ordinal = flag(default.group_by_ordinal)?,
        Some("orderByOrdinal") => settings.order_by_ordinal = flag(default.order_by_ordinal)?,
        Some("legacy.sizeOfNull") => settings.size_of_null_is_minus_one = flag(default.size_of_null_is_minus_one)?,
        Some("parser.escapedStringLiterals") => settings.raw_strings = flag(default.raw_strings)?,
        Some("variable.substitute") => settings.substitute_variables = flag(default.substitute_variables)?,
        Some("mapKeyDedupPolicy") => settings.last_map_key_wins = choice(&["EXCEPTION", "LAST_WIN"], 0)? == 1,
        Some("legacy.timeParserPolicy") => {
            let parsers = [TimeParser::Exception, TimeParser::Corrected, TimeParser::Legacy];
            settings.time_parser =
                parsers[choice(&["EXCEPTION", "CORRECTED", "LEGACY"], default.time_parser as usize)?];
        }
        Some("session.timeZone") => return Ok(setting.set_time_zone(settings)),
        Some(rest) => return setting.otherwise(FIXED, TUNING.iter().any(|family| rest.starts_with(family))),
        None if key.starts_with("hive.") || setting.is_among(crate::hive::settings::RUNTIME) => {
            return Ok(SettingEffect::Tuning);
        }
        None => return Ok(SettingEffect::Variable),
    }
    Ok(SettingEffect::Semantics)
}
