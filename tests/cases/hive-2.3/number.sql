-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4)
-- Integers and decimals
m + n
m * n
ti + 1
big - m
-m
+m
positive(txt)
negative(amt)
m / n
m / 2
7 / 2
m / 0
m DIV 2
big DIV 1000
m DIV if(n = 0, NULL, n)
m % n
mod(big, 7)
m % 3.5
m + NULL
amt + NULL
pmod(m, n)
pmod(m, 7)
pmod(m, -7)
pmod(big, 16)
pmod(dbl, 2)
pmod(amt, 3)
pmod(ti, 100Y)
abs(m)
abs(ti)
abs(fl)
abs(amt)
amt + 1
amt - rate
amt * 2
amt * 1.50
amt * m
amt * big
amt * rate
amt / 3
amt / 3.0
amt / n
amt / big
amt / 0.30
amt / (1 + 1)
amt / CAST(3.0 AS DECIMAL(10, 2))
1 / 3.00
m * 1.0 / n
100.00 * m / n
m / 100.0
1 / 3.0 * amt
amt / rate
m / amt
big / amt
whole / n
amt % 3
amt % rate
wide + 1
wide * 2
wide * wide
wide / 3
wide / wide
whole * whole
m / dbl
fl * m
fl + amt
fl / n
dbl % n
txt + 1
txt * amt
txt / 2
-txt
round(m, -1)
round(big, -2)
bround(m, -1)
trunc(m, -1)
trunc(dbl, 2)
trunc(dbl)
trunc(amt, 1)
trunc(amt)

-- each: SELECT id, {} FROM numbers
-- Functions
sign(m)
sign(amt)
sign(dbl)
sign(pow(m, 0.5))
sqrt(m)
sqrt(dbl)
sqrt(txt)
cbrt(m)
exp(-n)
ln(m)
log(dbl)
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
degrees(n)
radians(m)
pi() * e()
factorial(n)
rand() < 1
greatest(m, n)
least(m, n, 0)
greatest(m, amt)
least(dbl, m)
greatest(txt, '1')
greatest(m, txt)
greatest(m, NULL)
greatest(pow(m, 0.5), 2)
floor(dbl)
ceil(dbl)
ceiling(fl)
floor(m)
floor(big)
floor(amt)
ceil(wide)
floor(txt)
round(dbl)
round(dbl, 2)
round(dbl, -1)
round(fl, 1)
round(txt, 1)
round(amt)
round(amt, 1)
round(amt, 5)
round(amt, -1)
round(m, 2)
round(rate, 2) / 3
bround(dbl)
bround(dbl, 2)
bround(amt, 2)
m & 255
m | n
big ^ 5
~m
n * 2 ^ 1
(n + 1) ^ 1
shiftleft(m, 3)
shiftleft(ti, n)
shiftright(big, 4)
shiftrightunsigned(m, 1)
hex(m)
hex(big)
bin(m)
conv(m, 10, 16)
conv(hex(big), 16, 10)
conv(if(txt = '', NULL, txt), 10, 2)
conv(if(txt = '', NULL, txt), 16, -10)
conv(abs(n), 10, 36)
hash(m)
hash(big)
hash(ti, flag)
hash(txt)
hash(m, txt, big)
hash(m, n, m, n, m, n, m, n, m)
hash(concat(txt, 'é😀'))
hash(DATE '2020-01-01')
hash(named_struct('a', m, 'b', n))
hash(NULL)
hash(dbl)
pmod(hash(big), 10)
abs(hash(txt)) % 100

-- each: SELECT flag, {} FROM numbers WHERE id NOT IN (3, 4) GROUP BY flag
-- Aggregates as operands
sum(m) / count(*)
sum(amt) / count(*)
sum(amt) / sum(rate)
100.0 * count(n) / count(*)
sum(amt) * 0.075
round(100.0 * sum(amt) / max(amt), 2)
round(avg(dbl), 2)
