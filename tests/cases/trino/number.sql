-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4) AND COALESCE(n, 1) <> 0
-- Integers and decimals
m + n
m * n
ti + 1
si * 2
big - m
-m
+m
m / n
m / 2
big / 1000
ti / TINYINT '2'
m / n * n
7 / 2
m % n
mod(big, 7)
m % 3.5
m + NULL
amt + 1
amt - rate
amt * 2
amt * 1.50
amt * m
amt * big
amt * rate
amt / 3
amt / n
amt / 0.3
amt / 100.0
1 / 3.00
m * 1.0 / n
100.00 * m / n
100.0 * m / 7 / 3
amt / NULLIF(rate, 0)
m / NULLIF(amt, 0)
big / NULLIF(amt, 0)
whole / n
whole / 7.0
amt % 3
amt % NULLIF(rate, 0)
CAST(m AS DECIMAL(38, 10)) / n
CAST(amt AS DECIMAL(18, 4)) / CAST(n AS DECIMAL(18, 4))
CAST(amt AS DECIMAL(38, 2)) / NULLIF(big, 0)
CAST(amt AS DECIMAL(38, 6)) * 0.075
CAST(amt AS DECIMAL(38, 18)) + 1
wide + wide
wide / 3

-- each: SELECT id, {} FROM numbers
-- Floats
dbl / n
dbl / 2
m / dbl
CAST(m AS DOUBLE) / n
m * 1e0 / 3
fl / n
fl * m
fl + amt
fl * dbl
dbl % n
dbl % 2
amt / dbl
1e0 / 0
m / 0e0
-dbl
abs(dbl)
abs(amt)
sign(m)
sign(amt)
sign(dbl)
sign(fl)
nan()
-infinity()
is_nan(sqrt(m))
is_finite(dbl / n)
is_infinite(dbl / n)
sqrt(m)
sqrt(abs(dbl))
cbrt(m)
exp(-n)
ln(m)
ln(dbl)
ln(abs(amt) + 1)
log2(m)
log10(amt)
log(2, m)
log(n, m)
log(0.5, dbl)
power(m, 2)
pow(dbl, 0.5)
sin(m)
cos(amt)
tan(n)
asin(dbl)
acos(rate)
atan(dbl)
atan2(m, n)
sinh(n)
cosh(n)
tanh(dbl)
degrees(n)
radians(m)
pi() * e()
greatest(m, n)
least(m, n, 0)
greatest(m, amt)
least(dbl, m)
greatest(dbl, 0)
greatest(txt, '1')
greatest(m)
greatest(sqrt(m), 2)
least(sqrt(m), 2)
greatest(m, NULL)
floor(dbl)
ceil(dbl)
ceiling(fl)
floor(m)
floor(amt)
ceil(wide)
round(dbl)
round(dbl, 2)
round(dbl, -1)
round(dbl, 0)
round(fl, 1)
round(amt)
round(amt, 1)
round(amt, 5)
round(amt, -1)
round(m, 2)
round(rate, 2) / 3
truncate(dbl)
truncate(amt)
truncate(amt, 1)
truncate(amt, -1)
try(si / n)
try(m * m)
try(m + 2147483640)
try(big * 2)
try(amt / n)
try(m % n)
try(-m)
try(abs(big))
try(dbl / n)
bitwise_and(m, 255)
bitwise_or(m, n)
bitwise_xor(big, 5)
bitwise_not(m)
bitwise_and(m, 4) > 0
bitwise_left_shift(m, 3)
bitwise_left_shift(m, n)
bitwise_left_shift(ti, 2)
bitwise_right_shift(m, 4)
bitwise_right_shift(big, n)
bitwise_right_shift(ti, 1)
bitwise_right_shift_arithmetic(m, n)
bitwise_right_shift_arithmetic(big, 70)
bit_count(big, 64)
bit_count(m, 32)
to_base(m, 2)
to_base(big, 16)
to_base(m, 36)
from_base(to_base(m, 16), 16)
from_base('-ff', 16)
from_base('+101', 2)
try(from_base(txt, 16))
try(from_base(txt, 10))
width_bucket(dbl, 0, 10, 5)
width_bucket(m, 0, 100, 10)
width_bucket(m, 20, 0, 4)
width_bucket(dbl, ARRAY[0, 1, 2.5])
wilson_interval_lower(abs(n), 100, 1.96)
wilson_interval_upper(abs(n), 100, 1.96)
random() < 1
random(5) BETWEEN 0 AND 4
random(3, 4)

-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4)
-- Digits that would overflow at the extremes
round(m, -1)
round(big, -2)
round(amt, n)
truncate(amt, n)
round(dbl, n)
abs(m)

-- each: SELECT flag, {} FROM numbers WHERE id NOT IN (3, 4) GROUP BY flag
-- Aggregates as operands
sum(m) / count(*)
sum(amt) / count(*)
sum(amt) / sum(rate)
100.0 * count(n) / count(*)
sum(amt) * 0.075
round(100.0 * sum(amt) / max(amt), 2)
sum(amt) * max(rate)
coalesce(sum(amt), 0) / 3
round(avg(dbl), 2)
