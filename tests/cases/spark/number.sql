-- each: SELECT id, {} FROM numbers
-- Literals
1Y
300S
5L
1.5F
1.5D
2BD
1.50
.5
100.
1e3
1.5E-7
-2147483648
-9223372036854775808
9223372036854775808
12345678901234567890.5
0.12345678901234567890123456789

-- each: SELECT id, {} FROM numbers
-- Integers
si - 1
m * 2L
m + 3000000000
+m
- -n
m * (n + 1)
CAST(m AS BIGINT) * n
m + NULL
NULL * NULL
-NULL
m / n
m / 2
1 / n
7 / 2
m / 0
big / m
ti / si
m / n / 2
m / (n / 2)
m / NULLIF(n, 0)
COALESCE(m, 0) / COALESCE(n, 0)
m / NULL
m / -4
m DIV n
m DIV 2
m DIV -1
ti DIV ti
(m DIV 2) * 4
amt DIV 2
amt DIV rate
whole DIV 7
wide DIV amt
m DIV 0.3
7 DIV 0
div(m, 3)
m % n
m % 3
m % -3
big % n
m % big
m % ti
(big % 1000) * 1000000000
(m % ti) * (m % ti)
m % 0
mod(m, 7)
17 % n
pmod(m, n)
pmod(m, 7)
pmod(m, -7)
pmod(big, 16)
pmod(ti, ti)
pmod(ti, 100Y)
pmod(m, 2000000000)
pmod(m, 0)
pmod(-7, 3)
pmod(abs(ti + 0), 3)

-- each --strict: SELECT id, {} FROM numbers
-- Wrapping
m * m
big + big
ti * ti
-big
abs(m)

-- each: SELECT id, {} FROM numbers
-- Decimals
amt + 1
amt - rate
amt * 2
amt * 1.07
amt * 0.05 + 0.25
amt * m
amt * big
amt * ti
amt + big
amt * 1
amt + 0.00000
m * 1.0
-amt
wide * wide
whole * whole
whole + big
rate * rate * 100
amt / 3
amt / 100
amt / 0.3
amt / 2.5
amt / n
amt / big
amt / ti
amt / rate
1 / amt
m / amt
big / amt
1 / 3.0
amt / 0
wide / 7
whole / wide
whole / 3
m * 100.0 / n
100.0 * big / m
1.0 * m / 3
amt * 100 / amt
rate / (amt * 2)
amt / (amt + 1)
amt / 3 * 3
amt / 7 / 7
(amt + 1) / (n + 0.5)
amt / n * 100
1 / (1 + rate)
amt / abs(amt)
1 / floor(amt)
1 / round(amt, 3)
1 / COALESCE(amt, 1)
amt / (big % 7)
amt % 2
amt % 0.4
amt % n
m % amt
big % rate
whole % 7
whole % big
m % whole
wide % amt
pmod(amt, 3)
pmod(amt, rate)
pmod(whole, 10)
pmod(m, 2.5)
COALESCE(whole, 0) * COALESCE(whole, 0)

-- each: SELECT id, {} FROM numbers
-- Floats and text
dbl + 1
dbl * 1.5
dbl * amt
dbl - big
fl + fl
fl * 2
fl * 1.5
fl + dbl
dbl + fl
fl * 2D
fl * 1.1F
fl + m
fl * amt
-odd
odd * 0
odd - odd
m * 1e0
amt * 2D
dbl / odd
dbl / 2
dbl / n
m / dbl
fl / fl
fl / 3
amt / dbl
dbl / amt
dbl / 0
dbl % 2
odd % 1
dbl % 0.5
fl % 4
dbl % odd
pmod(dbl, 2)
pmod(odd, 8)
CAST(m AS DOUBLE) % 7
CAST(m AS STRING) % n
txt + 1
txt * amt
txt / 2
m / txt
-txt
txt - txt
txt % 2
'3' + m
'1.5' * '2'
'x' + 1

-- each: SELECT id, {} FROM numbers
-- Checked arithmetic
try_add(m, n)
try_add(m, 1)
try_add(big, big)
try_add(ti, ti)
try_subtract(m, 5)
try_subtract(big, m)
try_multiply(m, m)
try_multiply(big, n)
try_multiply(si, si)
try_add(amt, 1)
try_multiply(wide, wide)
try_add(dbl, 1)
try_add(2147483647, 1)
try_add(COALESCE(m, 0), 1)
try_divide(m, n)
try_divide(amt, n)
try_divide(dbl, 0)
try_add(txt, 1)

-- each: SELECT id, {} FROM numbers
-- Bits
~m
~ti
~big
m & 1
m & 4
m & 255
m & 10
12 & m
m & -8
m & 0
ti & 3Y
big & 65535
big & 4294967295
big & 9223372036854775807
m & 2147483647
m | 1
m | 6
m ^ 5
big ^ -1
12 & 10
12 | 3
m & n
m | n
m ^ n
ti & si
big & m
big ^ big
shiftleft(m, 3)
shiftleft(m, 31)
shiftleft(m, 33)
shiftleft(big, 40)
shiftleft(m, n)
shiftleft(1, n)
shiftleft(big, n)
shiftleft(ti, 4)
shiftright(m, 2)
shiftright(m, 31)
shiftright(m, 0)
shiftright(big, 8)
shiftright(big, 63)
shiftright(m, n)
shiftright(big, n)
shiftrightunsigned(m, 1)
shiftrightunsigned(big, 4)
shiftrightunsigned(m, n)
shiftrightunsigned(big, n)
bit_count(m)
bit_count(big)
bit_count(ti)
bit_count(flag)
bit_get(m, 0)
bit_get(m, 31)
getbit(big, 40)
bit_get(big, abs(n) % 64)

-- each: SELECT id, {} FROM numbers
-- Comparisons
m = big
m < amt
m = 17.4
m > 16.5 AND m < 17.5
ti = 257
amt = 12.345
amt > rate
wide = whole
wide > 1
big = dbl
amt = dbl
fl = m
fl = 1.1
fl = 1.1D
fl > 1.1
fl = dbl
fl < dbl
dbl = 2.675
dbl >= 2.675
m IN (1.5, 17)
amt IN (1, 2.5, 12.3451)
ti IN (7, 263)
fl IN (1.1, 0.5)
big IN (1, 3000000000)
sqrt(m) > 2
m / n > 0.5
m / n >= 0
odd = double('NaN')

-- each: SELECT id, {} FROM numbers
-- Common types
COALESCE(amt, 0)
COALESCE(amt, big)
COALESCE(wide, whole)
COALESCE(fl, dbl)
COALESCE(fl, amt)
COALESCE(m, 0.5)
COALESCE(dbl, 0)
IF(flag, fl, dbl)
IF(flag, m, amt)
CASE WHEN flag THEN ti ELSE big END
CASE WHEN flag THEN 1 ELSE 0.25 END
array(fl, dbl)
array(amt, 1)

-- case: union_of_float_and_double
SELECT id, fl AS x FROM numbers UNION ALL SELECT id, dbl FROM numbers

-- case: derived_decimal_as_divisor
WITH t AS (SELECT id, amt * 2 AS twice, amt / 3 AS third FROM numbers)
SELECT id, 1 / twice AS a, twice / third AS b, third * twice AS c FROM t

-- case --strict: filter_keeps_nan
SELECT id FROM numbers WHERE odd > 2 AND dbl >= 0

-- each --strict: SELECT id, {} FROM numbers
-- Stored NaN and infinities
odd IN (0, 1)
odd NOT IN (1, 3.5)
odd > 1
odd >= 1
odd < 1
1 < odd
odd > 1e3
odd > 0
odd >= 0
odd < 0
odd <= 0
odd = 0
odd <> 0
NOT odd < 1
odd < 0 OR odd > 5
odd >= 0 AND odd < 5
odd BETWEEN 0 AND 5
odd NOT BETWEEN 1 AND 5
odd > m
odd <= m
odd < n
odd >= amt
odd > dbl
odd <= dbl
dbl < odd
odd = dbl
odd = odd
odd <> -odd
odd >= -odd
odd <=> abs(odd)
odd < double('inf')

-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4)
-- Remainders of floats within the range of BIGINT
dbl % 3
dbl % 1.5
dbl % n
dbl % -10
pmod(dbl, 7)
fl % 3

-- each: SELECT id, {} FROM numbers
-- NaN, infinities and -0.0 that the query makes
sqrt(m) <= 3
sqrt(m) BETWEEN 1 AND 5
NOT sqrt(m) < 3
sqrt(m) = sqrt(n)
sqrt(m) > sqrt(n)
sqrt(m) IN (0, 5)
exp(m) > sqrt(n)
m / -4 >= 0.0
m / -4 < 0.0
m / -4 IN (0, 1)
m / -4 BETWEEN 0 AND 1
m / -4 = 0
round(sqrt(m), 2)
round(exp(m), 2)
CAST(pow(m, 0.5) AS DECIMAL(10,2))
least(sqrt(m), n)
ln(sqrt(m))
amt = '12.345'
m = '17'
m > '16.5'
dbl >= '2.5'
fl * 2 > 1
amt / NULLIF(amt, 0)

-- case: nan_through_a_subquery
WITH roots AS (SELECT id, sqrt(m) AS root FROM numbers)
SELECT id, round(root, 1) AS rounded FROM roots WHERE root > 2

-- case: remainder_as_grouping_key
SELECT big % 4 AS bucket, big % 4 = 0 AS is_first, sum(amt) / count(*) AS mean, 1 / count(m) AS share
FROM numbers GROUP BY big % 4

-- case: shares_of_a_total
SELECT flag, sum(amt) / sum(n) AS a, sum(amt) / sum(sum(amt)) OVER () AS b, 100.0 * sum(amt) / 7 AS c, sum(amt) * 1.5 AS d
FROM numbers WHERE id NOT IN (3, 4) GROUP BY flag

-- case: ansi_mode
SET spark.sql.ansi.enabled = true;
SELECT id, m / n AS a, m % n AS b, amt / n AS c, m DIV n AS d, CAST(amt AS INT) AS e, CAST(rate AS STRING) AS f, fl + n AS g
FROM numbers WHERE id IN (1, 2, 8, 9, 10)

-- case: decimals_without_precision_loss
SET spark.sql.decimalOperations.allowPrecisionLoss = false;
SELECT id, amt * rate AS a, amt / 3 AS b, amt + whole AS c FROM numbers

-- each --strict: SELECT id, {} FROM (SELECT id, COALESCE(m, 1) AS m, COALESCE(amt, 1) AS amt, COALESCE(dbl, 1) AS dbl FROM numbers)
-- Operands that Flink types as NOT NULL
m / (m - 1)
amt / amt
amt % m
m DIV m
pmod(m, m - 1)
ln(m)
log(m, amt)
greatest(m, amt)
CAST(dbl AS DECIMAL(5,1))
CAST(m AS DECIMAL(5,1))
CAST(amt * 100 AS DECIMAL(5,1))
CAST(m / 3 AS DECIMAL(5,1))
CAST(CAST(m AS STRING) AS TINYINT)
TRY_CAST(m AS TINYINT)
floor(dbl, 1)
factorial(m)
width_bucket(dbl, 0, 10, 5)

-- each: SELECT id, {} FROM numbers WHERE id = 1
-- Constants that the planner folds
1 / 0
5 % 0
2 / 3.0
1.0 / 3
7 DIV 2
1 / (2 - 2)
3 % (1 - 1)
1 / int(0.4)
7 DIV int('x')
1 / ln(2)
1 / ln(1)
1.5 / length('ab')
1 / sqrt(2 * pi())
m * (60 / (24 * 7))
1 / (1 / 3)
1.5 / 70000000000
7 / 2L
1 / (3)
1.0 / CAST(3 AS DECIMAL(5,1))
7 / '2x'
sec(1)
ln(-1)
round(1 / 3, 2)
bround(0.125, 2)
floor(1.99, 1)
5.5 % 2
5.5D % 2
factorial(-1)
shiftright(-5L, 63)
CAST(1e30 AS DECIMAL(5,1))
double('NaN') = double('NaN')
sqrt(-1) > 0

-- each: SELECT id, {} FROM (SELECT *, whole * whole AS square FROM numbers)
-- An overflow is NULL
wide * wide IS NULL
wide * wide IS NOT NULL
(whole * whole + 1) IS NULL
abs(whole * whole) IS NULL
(whole * whole > 0) IS NULL
COALESCE(whole, 0) * COALESCE(whole, 0) IS NULL
square IS NULL
square + 1D IS NULL
nvl2(square, 1, 0)
COALESCE(square, 0)
square <=> NULL
square <=> wide * wide
square IS DISTINCT FROM whole

-- each: SELECT id, {} FROM (SELECT *, m / -4 AS x FROM numbers)
-- A -0.0 that the query makes, in tests that the planner merges
x = 0 OR x = 1
0 = x OR x = 1.5
x <> 0 AND x <> 1
x >= 0 AND x < 5.5
x > -1.5 AND 0 > x
x > 0 AND x < 5.5
x > -1.5 AND x <= 0
x BETWEEN 0 AND 1.5
x NOT BETWEEN 0 AND 1.5
x BETWEEN -1.5 AND 0
x = 0 OR x IS NULL
x IN (1, 2) OR x = 0
x NOT IN (0, 1)
x >= amt
amt > x
x = amt
x <=> amt
x <=> 0
x <=> dbl
x BETWEEN amt AND 5
CASE x WHEN 0 THEN 1 WHEN 1 THEN 1 ELSE 2 END
CAST(-0E0 AS STRING)
x = -0E0
dbl IN (-0E0, 1)

-- case: negative_zero_across_blocks
SELECT id FROM (SELECT id, x AS y FROM (SELECT id, m / -4 AS x FROM numbers) WHERE x <> 1) WHERE y <> 0

-- case: negative_zero_in_one_test
SELECT id FROM (SELECT id, dbl, m / -4 AS x FROM numbers) WHERE x >= 0 AND dbl < 1.5

-- each --strict: SELECT id, {} FROM numbers
-- Stored -0.0
odd = 0 OR odd = 1
odd >= 0 AND odd < 5.5
odd BETWEEN 0 AND 1.5
odd >= rate * 0

-- each --strict: SELECT id, {} FROM (SELECT *, ntile(3) OVER (ORDER BY id) AS tile, rank() OVER (ORDER BY id) AS place, date_add(DATE '2024-01-01', n * 40) AS day FROM numbers)
-- Integers that Flink holds as BIGINT
concat(tile, place)
tile + place >= 4
abs(place - tile)
place * 1000000000
place + m
place * m
big + place
place % 3
pmod(-place, 3)
place DIV 2
amt / place
fl * place
log2(place + 1)
CAST(place * 100 AS TINYINT)
TRY_CAST(place * 100 AS TINYINT)
CAST(place AS DECIMAL(2,1))
CAST(place AS BOOLEAN)
year(day) * 100 + month(day)
year(day) * 10000000
CAST(year(day) AS STRING)
dayofweek(day) IN (1, 7)
shiftleft(year(day) * 100, 20)

-- case: held_integers_as_grouping_keys
SELECT year(day) * 100 + month(day) AS ym, concat(year(day) * 100 + month(day), '-', CAST(flag AS INT) / 2) AS label,
  sum(CAST(flag AS INT)) AS flagged, avg(CAST(m > 0 AS INT)) AS share, sum(month(day)) AS months
FROM (SELECT *, date_add(DATE '2024-01-01', n) AS day FROM numbers)
GROUP BY year(day) * 100 + month(day), CAST(flag AS INT)

-- each --strict: SELECT id, {} FROM numbers
-- Operators that wrap round at the extremes
m + n
ti + ti
ti * si
ti + 1Y
big + m
big * big
-m
-ti
m - -1
m - (n - 1)
2147483647 + 1
m * 100 / n
(m + n) / 2
big DIV n
pmod(m, big)

-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4)
-- Results that give up fraction digits
amt * amt * amt * amt
wide + wide
wide + 1
wide * 2
wide * 0.5
wide * big
wide - whole
rate * rate * big
wide / rate
