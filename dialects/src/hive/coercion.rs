//! Hive's types and conversions.

use ir::{CastError, Type};

use crate::function::Param;
use crate::{Context, Conversions, Dialect, Settings};

// SCAFFOLD: Spark's rules stand in until this engine's own are written.
impl Conversions for super::Hive {
    fn parameter_type<'a>(&self, dialect: &Dialect, param: Param, argument: Type<'a>) -> Option<Type<'a>> {
        crate::spark::Spark.parameter_type(dialect, param, argument)
    }

    fn common_type<'a>(&self, cx: Context<'a, '_>, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        crate::spark::Spark.common_type(cx, a, b)
    }

    fn can_cast(&self, from: Type<'_>, to: Type<'_>) -> bool {
        crate::spark::Spark.can_cast(from, to)
    }

    fn cast_error(&self, settings: &Settings) -> CastError {
        crate::spark::Spark.cast_error(settings)
    }

    fn type_named(&self, dialect: &Dialect, name: &str, parameters: &[u32]) -> Option<Type<'static>> {
        crate::spark::Spark.type_named(dialect, name, parameters)
    }
}
