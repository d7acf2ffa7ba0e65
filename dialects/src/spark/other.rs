//! Spark's functions about its own session, storage and libraries. They have no meaning on another engine.

use ir::{Op, Type};

use crate::function::Param::Any;
use crate::function::{Function, Returns, function};

macro_rules! untyped {
    ($($name:literal $returns:expr,)*) => {
        &[$(function($name, Op::Own(concat!("spark.", $name)), &[Any], Returns::Is($returns)).requires(0).repeats()),*]
    };
}

pub const FUNCTIONS: crate::function::Tables = &[ROWS, TIME_WINDOWS];
pub const SPELLINGS: crate::spelling::SpellingTables = &[];

const ROWS: &[Function] = untyped! {
    "aes_decrypt" Type::Binary,
    "aes_encrypt" Type::Binary,
    "try_aes_decrypt" Type::Binary,
    "bitmap_bit_position" Type::BigInt,
    "bitmap_bucket_number" Type::BigInt,
    "bitmap_count" Type::BigInt,
    "current_catalog" Type::String,
    "current_database" Type::String,
    "current_schema" Type::String,
    "current_user" Type::String,
    "user" Type::String,
    "hll_sketch_estimate" Type::BigInt,
    "hll_union" Type::Binary,
    "input_file_block_length" Type::BigInt,
    "input_file_block_start" Type::BigInt,
    "input_file_name" Type::String,
    "java_method" Type::String,
    "reflect" Type::String,
    "monotonically_increasing_id" Type::BigInt,
    "spark_partition_id" Type::Int,
    "version" Type::String,
    "xpath" Type::Array(&Type::String),
    "xpath_boolean" Type::Boolean,
    "xpath_double" Type::Double,
    "xpath_float" Type::Float,
    "xpath_int" Type::Int,
    "xpath_long" Type::BigInt,
    "xpath_number" Type::Double,
    "xpath_short" Type::SmallInt,
    "xpath_string" Type::String,
};

const TIME_WINDOWS: &[Function] =
    &[function("window,session_window,window_time", Op::Own("spark.window"), &[Any], Returns::Is(Type::Unknown))
        .repeats()
        .read(|call| Err(call.refuse("time windows are not supported")))];
