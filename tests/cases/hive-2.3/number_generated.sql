-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
int1 DIV int2

-- each: SELECT id, {} FROM samples WHERE id <= 14
int1 % 2
numeral1 % numeral1
float1 % float1
tinyint1 % tinyint1
decimal1 % decimal2
double1 % double2
bigint1 % bigint2
int1 % int2
int1 % 0.5
bigint1 % 2
double1 % 2
decimal1 % 2
tinyint1 % 2
float1 % 2
numeral1 % 2
int1 % bigint2
int1 % double2
int1 % decimal2
int1 % tinyint1
int1 % float1
int1 % numeral1
int1 & 2
bigint1 & bigint2
int1 & int2
bigint1 & 2
int1 & bigint2
int1 / 2
numeral1 / numeral1
float1 / float1
tinyint1 / tinyint1
decimal1 / decimal2
double1 / double2
bigint1 / bigint2
int1 / int2
int1 / 0.5
bigint1 / 2
double1 / 2
decimal1 / 2
tinyint1 / 2
float1 / 2
numeral1 / 2
int1 / bigint2
int1 / double2
int1 / decimal2
int1 / tinyint1
int1 / float1
int1 / numeral1
int1 ^ 2
bigint1 ^ bigint2
int1 ^ int2
bigint1 ^ 2
int1 ^ bigint2
acos(double1)
acos(int1)
acos(decimal1)
acos(numeral1)
asin(double1)
asin(int1)
asin(decimal1)
asin(numeral1)
atan(double1)
atan(int1)
atan(decimal1)
atan(numeral1)
bin(int1)
bin(bigint1)
bround(int1)
bround(bigint1)
bround(double1)
bround(decimal1)
bround(tinyint1)
bround(float1)
bround(numeral1)
cbrt(double1)
cbrt(int1)
cbrt(decimal1)
ceil(int1)
ceil(bigint1)
ceil(double1)
ceil(decimal1)
ceil(tinyint1)
ceil(float1)
ceil(numeral1)
ceiling(int1)
ceiling(bigint1)
ceiling(double1)
ceiling(decimal1)
ceiling(tinyint1)
ceiling(float1)
ceiling(numeral1)
conv(numeral1, 2, 2)
conv(numeral1, int2, 2)
conv(numeral1, 2, -1)
conv(numeral1, 2, int1)
cos(double1)
cos(int1)
cos(decimal1)
cos(numeral1)
degrees(double1)
degrees(int1)
degrees(decimal1)
degrees(numeral1)
int1 DIV 2
bigint1 DIV 2
int1 DIV -1
e()
exp(double1)
exp(int1)
exp(decimal1)
exp(numeral1)
factorial(int1)
factorial(tinyint1)
floor(int1)
floor(bigint1)
floor(double1)
floor(decimal1)
floor(tinyint1)
floor(float1)
floor(numeral1)
greatest(int1, 2)
greatest(flag1, flag2)
greatest(time1, time2)
greatest(date1, date2)
greatest(bigint1, bigint2)
greatest(decimal1, decimal2)
greatest(double1, double2)
greatest(numeral1, numeral1)
greatest(int1, int2)
greatest(int1, 0.5)
greatest(numeral1, 2)
greatest(double1, 2)
greatest(decimal1, 2)
greatest(bigint1, 2)
greatest(int1, numeral1)
greatest(int1, double2)
greatest(int1, decimal2)
greatest(int1, bigint2)
greatest(int1, 2, 2)
greatest(flag1, flag2, flag1)
greatest(time1, time2, time1)
greatest(date1, date2, date1)
greatest(bigint1, bigint2, bigint1)
greatest(decimal1, decimal2, decimal1)
greatest(double1, double2, double1)
greatest(numeral1, numeral1, numeral1)
greatest(int1, int2, int1)
greatest(int1, 0.5, 0.5)
greatest(int1, 2, 0.5)
greatest(int1, 2, int1)
greatest(int1, 2, numeral1)
greatest(int1, 2, double1)
greatest(int1, 2, decimal1)
greatest(int1, 2, bigint1)
hash()
hash(int1)
hash(numeral1)
hash(double1)
hash(decimal1)
hash(bigint1)
hash(date1)
hash(time1)
hash(flag1)
hash(ints1)
hash(map1)
hash(int1, 2)
hash(map1, map2)
hash(ints1, ints2)
hash(flag1, flag2)
hash(time1, time2)
hash(date1, date2)
hash(bigint1, bigint2)
hash(decimal1, decimal2)
hash(double1, double2)
hash(numeral1, numeral1)
hash(int1, int2)
hash(int1, 0.5)
hash(int1, numeral1)
hash(int1, double2)
hash(int1, decimal2)
hash(int1, bigint2)
hash(int1, date2)
hash(int1, time2)
hash(int1, flag2)
hash(int1, ints2)
hash(int1, map2)
hex(int1)
hex(bigint1)
hex(text1)
hex(bytes1)
least(int1, 2)
least(flag1, flag2)
least(time1, time2)
least(date1, date2)
least(bigint1, bigint2)
least(decimal1, decimal2)
least(double1, double2)
least(numeral1, numeral1)
least(int1, int2)
least(int1, 0.5)
least(numeral1, 2)
least(double1, 2)
least(decimal1, 2)
least(bigint1, 2)
least(int1, numeral1)
least(int1, double2)
least(int1, decimal2)
least(int1, bigint2)
least(int1, 2, 2)
least(flag1, flag2, flag1)
least(time1, time2, time1)
least(date1, date2, date1)
least(bigint1, bigint2, bigint1)
least(decimal1, decimal2, decimal1)
least(double1, double2, double1)
least(numeral1, numeral1, numeral1)
least(int1, int2, int1)
least(int1, 0.5, 0.5)
least(int1, 2, 0.5)
least(int1, 2, int1)
least(int1, 2, numeral1)
least(int1, 2, double1)
least(int1, 2, decimal1)
least(int1, 2, bigint1)
ln(double1)
ln(int1)
ln(decimal1)
ln(numeral1)
log(double1)
log(int1)
log(decimal1)
log(numeral1)
log(double1, 0.5)
log(int1, 0.5)
log(decimal1, 0.5)
log(numeral1, 0.5)
log(double1, double2)
log10(double1)
log10(int1)
log10(decimal1)
log10(numeral1)
log2(double1)
log2(int1)
log2(decimal1)
log2(numeral1)
mod(int1, 2)
mod(numeral1, numeral1)
mod(float1, float1)
mod(tinyint1, tinyint1)
mod(decimal1, decimal2)
mod(double1, double2)
mod(bigint1, bigint2)
mod(int1, int2)
mod(int1, 0.5)
mod(bigint1, 2)
mod(double1, 2)
mod(decimal1, 2)
mod(tinyint1, 2)
mod(float1, 2)
mod(numeral1, 2)
mod(int1, bigint2)
mod(int1, double2)
mod(int1, decimal2)
mod(int1, tinyint1)
mod(int1, float1)
mod(int1, numeral1)
pi()
pmod(int1, 2)
pmod(numeral1, numeral1)
pmod(float1, float1)
pmod(tinyint1, tinyint1)
pmod(decimal1, decimal2)
pmod(double1, double2)
pmod(bigint1, bigint2)
pmod(int1, int2)
pmod(int1, 0.5)
pmod(bigint1, 2)
pmod(double1, 2)
pmod(decimal1, 2)
pmod(tinyint1, 2)
pmod(float1, 2)
pmod(numeral1, 2)
pmod(int1, bigint2)
pmod(int1, double2)
pmod(int1, decimal2)
pmod(int1, tinyint1)
pmod(int1, float1)
pmod(int1, numeral1)
pow(double1, 0.5)
pow(int1, 0.5)
pow(decimal1, 0.5)
pow(numeral1, 0.5)
pow(double1, double2)
power(double1, 0.5)
power(int1, 0.5)
power(decimal1, 0.5)
power(numeral1, 0.5)
power(double1, double2)
radians(double1)
radians(int1)
radians(decimal1)
radians(numeral1)
round(int1)
round(bigint1)
round(double1)
round(decimal1)
round(tinyint1)
round(float1)
round(numeral1)
shiftleft(int1, 2)
shiftleft(bigint1, 2)
shiftleft(int1, int2)
shiftright(int1, 2)
shiftright(bigint1, 2)
shiftright(int1, int2)
shiftrightunsigned(int1, 2)
shiftrightunsigned(bigint1, 2)
shiftrightunsigned(int1, int2)
sign(int1)
sign(bigint1)
sign(double1)
sign(decimal1)
sign(tinyint1)
sign(float1)
sign(numeral1)
sin(double1)
sin(int1)
sin(decimal1)
sin(numeral1)
sqrt(double1)
sqrt(int1)
sqrt(decimal1)
sqrt(numeral1)
tan(double1)
tan(int1)
tan(decimal1)
tan(numeral1)
int1 | 2
bigint1 | bigint2
int1 | int2
bigint1 | 2
int1 | bigint2
~int1
~bigint1
~tinyint1

-- each: SELECT id, {} FROM samples WHERE id <= 12
int1 * 2
numeral1 * numeral1
float1 * float1
tinyint1 * tinyint1
decimal1 * decimal2
double1 * double2
bigint1 * bigint2
int1 * int2
int1 * 0.5
bigint1 * 2
double1 * 2
decimal1 * 2
tinyint1 * 2
float1 * 2
numeral1 * 2
int1 * bigint2
int1 * double2
int1 * decimal2
int1 * tinyint1
int1 * float1
int1 * numeral1
abs(int1)
abs(bigint1)
abs(double1)
abs(decimal1)
abs(tinyint1)
abs(float1)
abs(numeral1)
bround(int1, 2)
bround(int1, -1)
conv(numeral1, -1, 2)
round(int1, 2)
round(int1, -1)
shiftleft(int1, -1)
shiftright(int1, -1)
shiftrightunsigned(int1, -1)

-- each: SELECT id, {} FROM samples WHERE id = 1
'-3.7' % 2
1 % 1
(1.0E0) % 2
20 & 1
20 & 30
NULL & 2
(-12.345) * 0.07
(35.0E0) * (10.0E0)
NULL * 2
' 12 ' / 2
(0.0E0) / (0.0E0)
NULL / 2
1 ^ 64
255 ^ 2
4 ^ 2
abs((1.005E0))
abs((-0.5E0))
abs((-12.345))
acos('10')
acos((-7))
acos((-1))
asin(0.001)
asin((-0.5E0))
asin(1500)
atan((0.0E0))
atan((1e-05))
atan(NULL)
bin(1)
bin(0)
bin(NULL)
bround(4)
bround(5, -1)
bround(0, 2)
cbrt((-2.5E0))
cbrt((-0.005))
cbrt((1.0E0))
ceil('0')
ceil(255)
ceil(3000000000)
ceiling(NULL)
ceiling((0.0E0))
ceiling((1e-05))
conv('+5', 2, (-13))
conv('', 2, 0)
conv('abc', 2, 2)
cos('+5')
cos((35.0E0))
cos(' 12 ')
degrees((1234567.891E0))
degrees((35.0E0))
degrees('0')
5 DIV -1
(-13) DIV (-5)
(-7) DIV 3
exp((-1))
exp((-7))
exp('10')
factorial(20)
factorial(NULL)
factorial(1)
floor((-86400))
floor((-1700000001))
floor((-0.005))
greatest(5, 2, 0.5)
greatest(TIMESTAMP '2024-12-30 00:00:01', TIMESTAMP '2025-01-05 23:00:00', TIMESTAMP '2024-12-30 00:00:01')
greatest(1, 2, 1)
hash('0', '0')
hash(TIMESTAMP '2023-02-28 06:07:08.123456')
hash((-1), (-2.0E0))
hex(0)
hex((-13))
hex(1)
least(DATE '2024-03-10', DATE '2024-03-09', DATE '2024-03-10')
least(NULL, 0.5, 0.5)
least(4, NULL)
ln((-0.5E0))
ln('')
ln(1500)
log((1.005E0), (1.0E0))
log((35.0E0), 0.5)
log(3, 0.5)
log10('0')
log10('abc')
log10(99.995)
log2((-0.5E0))
log2('+5')
log2((1234567.891E0))
mod(3000000000, 0)
mod(NULL, 0.5)
mod(0.001, 1)
pmod(NULL, 0.5)
pmod(5, 0)
pmod((1e-05), 2)
pow(3, 0.5)
pow((-2.5E0), 0.5)
pow((-7), 0.5)
power(0.001, 0.5)
power(NULL, (1.5E0))
power((0.0E0), (0.0E0))
radians('-3.7')
radians((-0.5E0))
radians(3)
round(20)
round((-1700000001))
round('')
shiftleft((-1), -1)
shiftleft(NULL, 1)
shiftleft((-13), 2)
shiftright((-7), -1)
shiftright(NULL, 1)
shiftright((-1), 2)
shiftrightunsigned((-86400), 2)
shiftrightunsigned(3000000000, 2)
shiftrightunsigned(1, -1)
sign((1.0E0))
sign(1500)
sign(0.001)
sin('1e3')
sin('0')
sin(0.001)
sqrt(' 12 ')
sqrt((35.0E0))
sqrt('1e3')
tan('-3.7')
tan((1.0E0))
tan(NULL)
1 | 64
5 | 2
4 | NULL
~(-7)
~(-1700000001)
~3
