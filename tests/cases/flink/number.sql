-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4) AND COALESCE(n, 1) <> 0
-- Integers and decimals
m + n
m * n
ti + 1
big - m
-m
+m
m / n
m / 2
big / 1000
7 / 2
m % n
MOD(big, 7)
big % n
ti % 3000000000
whole % 7
m % 3.5
ABS(m)
amt + 1
amt - rate
amt * 2
amt * 0.5
amt * m
amt * big
amt * rate
amt / 3
amt / n
amt / 0.3
amt / 100.0
1 / 3.00
m * 1.0 / n
100.00 * m / 7
amt / NULLIF(rate, 0)
amt / NULLIF(big, 0)
big / NULLIF(amt, 0)
whole / n
amt % 3
wide + 1
wide * 2
wide * wide
wide / 3
whole * whole
ROUND(m, -1)
TRUNCATE(m, -1)
ROUND(dbl, 2)
ROUND(dbl)
ROUND(fl, 1)
TRUNCATE(dbl, 2)
TRUNCATE(dbl)

-- each: SELECT id, {} FROM numbers
-- Functions
dbl / n
dbl / 2
m / dbl
CAST(m AS DOUBLE) / n
fl / n
fl * m
fl + amt
dbl * fl
SIGN(m)
SIGN(dbl)
SIGN(COALESCE(amt, 0))
SQRT(m)
EXP(-n)
LN(m)
LOG(dbl)
LOG2(m)
LOG10(amt)
LOG(2, m)
LOG(n, m)
POWER(m, 2)
POWER(dbl, 0.5)
SIN(m)
COS(amt)
TAN(n)
COT(n)
ASIN(dbl)
ACOS(rate)
ATAN(dbl)
ATAN2(m, n)
SINH(n)
COSH(n)
TANH(dbl)
DEGREES(n)
RADIANS(m)
PI * E()
RAND() < 1
RAND_INTEGER(5) < 5
GREATEST(m, n)
LEAST(m, n, 0)
LEAST(dbl, m)
GREATEST(txt, '1')
GREATEST(SQRT(m), 2)
LEAST(SQRT(m), 2)
FLOOR(dbl)
CEIL(dbl)
CEILING(fl)
FLOOR(m)
FLOOR(amt)
CEIL(rate)
ROUND(amt)
ROUND(amt, 1)
ROUND(amt, 5)
ROUND(amt, -1)
TRUNCATE(amt, 1)
TRUNCATE(amt)
HEX(m)
HEX(big)
BIN(m)
HASH_CODE(m)
HASH_CODE(big)
HASH_CODE(flag)
HASH_CODE(txt)
HASH_CODE(txt || 'polygenelubricants é😀')
HASH_CODE('polygenelubricants')
HASH_CODE(dbl)

-- each: SELECT flag, {} FROM numbers WHERE id NOT IN (3, 4) GROUP BY flag
-- Aggregates as operands
SUM(m) / COUNT(*)
SUM(amt) / COUNT(*)
SUM(amt) / SUM(rate)
100.0 * COUNT(n) / COUNT(*)
SUM(amt) * 0.075
ROUND(100.0 * SUM(amt) / MAX(amt), 2)
