//! How Flink writes the operations that none of its functions is.

use ir::Op::{self, Number, Own};
use ir::Type;
use ir::op::HashFunction::{Murmur3, XxHash64};
use ir::op::NumberOp::*;
use ir::op::RealFunction::{self, *};

use crate::spelling::{Spelling, recipe, refusal};

const fn real(function: RealFunction) -> Op {
    Number(Real(function))
}

const SEEDED: &str = "Flink draws other numbers from the same seed";

pub const RECIPES: &[Spelling] = &[
    recipe(Own("spark.positive"), "+$0"),
    recipe(real(HalfPower), "SQRT($0)"),
    recipe(real(NaturalLog), "LN($0)"),
    recipe(real(BinaryLog), "LOG2($0)"),
    recipe(real(CommonLog), "LOG10($0)"),
    recipe(Number(RealLog), "LOG($0, $1)"),
    recipe(real(Sqrt), "SQRT($0)"),
    // The power alone misses whole roots: it gives 3.9999999999999996 for 64.
    recipe(
        real(Cbrt),
        "SIGN($0) * CASE WHEN POWER(FLOOR(POWER(ABS($0), 1E0 / 3) + 0.5), 3) = ABS($0)
         THEN FLOOR(POWER(ABS($0), 1E0 / 3) + 0.5) ELSE POWER(ABS($0), 1E0 / 3) END",
    ),
    recipe(real(Exp), "EXP($0)"),
    // Unlike `EXP(x) - 1`, this keeps its digits near zero.
    recipe(real(ExpMinusOne), "TANH($0 / 2) * (EXP($0) + 1)"),
    recipe(real(Sin), "SIN($0)"),
    recipe(real(Cos), "COS($0)"),
    recipe(real(Tan), "TAN($0)"),
    recipe(real(Cot), "COT($0)"),
    recipe(real(Sec), "POWER(COS($0), -1)"),
    recipe(real(Csc), "POWER(SIN($0), -1)"),
    recipe(real(Asin), "ASIN($0)"),
    recipe(real(Acos), "ACOS($0)"),
    recipe(real(Atan), "ATAN($0)"),
    recipe(real(Sinh), "SINH($0)"),
    recipe(real(Cosh), "COSH($0)"),
    recipe(real(Tanh), "TANH($0)"),
    recipe(
        real(Asinh),
        "CASE WHEN ABS($0) > 1E150 THEN SIGN($0) * (LN(ABS($0)) + LN(2)) ELSE LN($0 + SQRT($0 * $0 + 1)) END",
    ),
    recipe(real(Acosh), "CASE WHEN ABS($0) > 1E7 THEN LN($0) + LN(2) ELSE LN($0 + SQRT($0 * $0 - 1)) END"),
    recipe(real(Atanh), "CASE WHEN ABS($0) < 1E-4 THEN $0 + POWER($0, 3) / 3 ELSE LN((1 + $0) / (1 - $0)) / 2 END"),
    recipe(real(Degrees), "DEGREES($0)"),
    recipe(real(Radians), "RADIANS($0)"),
    recipe(Number(LnOnePlus), "CASE WHEN $0 > -1 THEN LN(1E0 + $0) END").when(|call| call.args[0].ty != Type::Double),
    // The quotient undoes the rounding of `1 + x`.
    recipe(Number(LnOnePlus), "CASE WHEN 1 + $0 = 1 THEN $0 WHEN $0 > -1.0 THEN LN(1 + $0) * ($0 / (1 + $0 - 1)) END"),
    recipe(Number(Power), "POWER($0, $1)"),
    recipe(Number(Hypot), "SQRT(POWER($0, 2) + POWER($1, 2))")
        .when(|call| call.args.iter().all(|arg| !matches!(arg.ty, Type::Double | Type::Unknown))),
    recipe(
        Number(Hypot),
        "CASE WHEN ABS($0) < 1E150 AND ABS($1) < 1E150 THEN SQRT(POWER($0, 2) + POWER($1, 2))
         ELSE SQRT(POWER($0 / 1E160, 2) + POWER($1 / 1E160, 2)) * 1E160 END",
    ),
    recipe(Number(Pi), "PI()"),
    recipe(Number(E), "E()"),
    recipe(
        Number(Factorial),
        "CASE WHEN $0 BETWEEN 0 AND 20 THEN ARRAY[1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800,
         479001600, 6227020800, 87178291200, 1307674368000, 20922789888000, 355687428096000, 6402373705728000,
         121645100408832000, 2432902008176640000][$0 + 1] END",
    ),
    // The planner takes `x <> x` to be false.
    recipe(Number(IsNan), "COALESCE(CAST($0 AS STRING) = 'NaN', FALSE)"),
    recipe(Number(IfNan), "CASE WHEN CAST($0 AS STRING) = 'NaN' THEN $1 ELSE $0 END"),
    recipe(Number(Random), "RAND()").arity(0),
    refusal(Number(Random), SEEDED),
    recipe(Number(RandomNormal), "SQRT(-2 * LN(1 - RAND())) * COS(2 * PI() * RAND())").arity(0),
    refusal(Number(RandomNormal), SEEDED),
    recipe(Number(BitCount), "CHAR_LENGTH(REPLACE(BIN($0), '0', ''))"),
    recipe(Number(BitAt), "CAST(SUBSTR(LPAD(BIN($0), 64, '0'), 64 - $1, 1) AS TINYINT)"),
    recipe(Number(ToHex), "HEX($0)"),
    recipe(Number(ToBinary), "BIN($0)"),
    refusal(Number(Hash(Murmur3)), "Flink has no Murmur3 hash, and its HASH_CODE gives other numbers"),
    refusal(Number(Hash(XxHash64)), "Flink has no xxHash, and its HASH_CODE gives other numbers"),
    refusal(Own("spark.width_bucket"), "Flink cannot divide one interval by another"),
];
