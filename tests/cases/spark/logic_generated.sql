-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 12
NOT flag1
int1 >= 2
ints1 >= ints2
flag1 >= flag2
time1 >= time2
date1 >= date2
bigint1 >= bigint2
decimal1 >= decimal2
double1 >= double2
text1 >= text2
int1 >= int2
int1 >= 0.5
text1 >= 2
double1 >= 2
decimal1 >= 2
bigint1 >= 2
int1 >= text2
int1 >= double2
int1 >= decimal2
int1 >= bigint2
int1 <> 2
ints1 <> ints2
flag1 <> flag2
time1 <> time2
date1 <> date2
bigint1 <> bigint2
decimal1 <> decimal2
double1 <> double2
text1 <> text2
int1 <> int2
int1 <> 0.5
text1 <> 2
double1 <> 2
decimal1 <> 2
bigint1 <> 2
flag1 <> 2
int1 <> text2
int1 <> double2
int1 <> decimal2
int1 <> bigint2
int1 <> flag2
int1 <= 2
ints1 <= ints2
flag1 <= flag2
time1 <= time2
date1 <= date2
bigint1 <= bigint2
decimal1 <= decimal2
double1 <= double2
text1 <= text2
int1 <= int2
int1 <= 0.5
text1 <= 2
double1 <= 2
decimal1 <= 2
bigint1 <= 2
int1 <= text2
int1 <= double2
int1 <= decimal2
int1 <= bigint2
int1 < 2
ints1 < ints2
flag1 < flag2
time1 < time2
date1 < date2
bigint1 < bigint2
decimal1 < decimal2
double1 < double2
text1 < text2
int1 < int2
int1 < 0.5
text1 < 2
double1 < 2
decimal1 < 2
bigint1 < 2
int1 < text2
int1 < double2
int1 < decimal2
int1 < bigint2
int1 <=> 2
ints1 <=> ints2
flag1 <=> flag2
time1 <=> time2
date1 <=> date2
bigint1 <=> bigint2
decimal1 <=> decimal2
double1 <=> double2
text1 <=> text2
int1 <=> int2
int1 <=> 0.5
text1 <=> 2
double1 <=> 2
decimal1 <=> 2
bigint1 <=> 2
flag1 <=> 2
int1 <=> text2
int1 <=> double2
int1 <=> decimal2
int1 <=> bigint2
int1 <=> flag2
int1 = 2
ints1 = ints2
flag1 = flag2
time1 = time2
date1 = date2
bigint1 = bigint2
decimal1 = decimal2
double1 = double2
text1 = text2
int1 = int2
int1 = 0.5
text1 = 2
double1 = 2
decimal1 = 2
bigint1 = 2
flag1 = 2
int1 = text2
int1 = double2
int1 = decimal2
int1 = bigint2
int1 = flag2
int1 > 2
ints1 > ints2
flag1 > flag2
time1 > time2
date1 > date2
bigint1 > bigint2
decimal1 > decimal2
double1 > double2
text1 > text2
int1 > int2
int1 > 0.5
text1 > 2
double1 > 2
decimal1 > 2
bigint1 > 2
int1 > text2
int1 > double2
int1 > decimal2
int1 > bigint2
and(flag1, TRUE)
and(flag1, FALSE)
and(flag1, flag2)
int1 BETWEEN 2 AND 2
flag1 BETWEEN flag2 AND flag1
date1 BETWEEN date2 AND date1
decimal1 BETWEEN decimal2 AND decimal1
text1 BETWEEN text2 AND text1
int1 BETWEEN 0.5 AND 0.5
double1 BETWEEN 2 AND 2
bigint1 BETWEEN 2 AND 2
int1 BETWEEN int2 AND 2
int1 BETWEEN double2 AND 2
int1 BETWEEN bigint2 AND 2
int1 BETWEEN 2 AND int1
int1 BETWEEN 2 AND double1
int1 BETWEEN 2 AND bigint1
coalesce(int1)
coalesce(double1)
coalesce(bigint1)
coalesce(time1)
coalesce(ints1)
coalesce(int1, 2)
coalesce(ints1, ints2)
coalesce(time1, time2)
coalesce(bigint1, bigint2)
coalesce(double1, double2)
coalesce(int1, int2)
coalesce(int1, text2)
coalesce(int1, decimal2)
equal_null(int1, 2)
equal_null(ints1, ints2)
equal_null(flag1, flag2)
equal_null(time1, time2)
equal_null(date1, date2)
equal_null(bigint1, bigint2)
equal_null(decimal1, decimal2)
equal_null(double1, double2)
equal_null(text1, text2)
equal_null(int1, int2)
equal_null(int1, 0.5)
equal_null(text1, 2)
equal_null(double1, 2)
equal_null(decimal1, 2)
equal_null(bigint1, 2)
equal_null(flag1, 2)
equal_null(int1, text2)
equal_null(int1, double2)
equal_null(int1, decimal2)
equal_null(int1, bigint2)
equal_null(int1, flag2)
if(flag1, 2, 2)
if(flag1, ints2, ints1)
if(flag1, time2, time1)
if(flag1, bigint2, bigint1)
if(flag1, double2, double1)
if(flag1, int2, int1)
if(flag1, 0.5, 2)
if(flag1, text2, 2)
if(flag1, decimal2, 2)
if(flag1, 2, 0.5)
if(flag1, 2, text1)
if(flag1, 2, decimal1)
ifnull(int1, 2)
ifnull(map1, map2)
ifnull(ints1, ints2)
ifnull(flag1, flag2)
ifnull(time1, time2)
ifnull(date1, date2)
ifnull(bigint1, bigint2)
ifnull(decimal1, decimal2)
ifnull(double1, double2)
ifnull(text1, text2)
ifnull(int1, int2)
ifnull(int1, 0.5)
ifnull(text1, 2)
ifnull(double1, 2)
ifnull(decimal1, 2)
ifnull(bigint1, 2)
ifnull(int1, text2)
ifnull(int1, double2)
ifnull(int1, decimal2)
ifnull(int1, bigint2)
int1 IN (2)
ints1 IN (ints2)
time1 IN (time2)
bigint1 IN (bigint2)
double1 IN (double2)
int1 IN (int2)
text1 IN (2)
decimal1 IN (2)
int1 IN (text2)
int1 IN (decimal2)
int1 IN (2, 2)
ints1 IN (ints2, ints1)
time1 IN (time2, time1)
bigint1 IN (bigint2, bigint1)
double1 IN (double2, double1)
int1 IN (int2, int1)
int1 IN (2, 0.5)
int1 IN (2, text1)
int1 IN (2, decimal1)
int1 IS DISTINCT FROM 2
ints1 IS DISTINCT FROM ints2
flag1 IS DISTINCT FROM flag2
time1 IS DISTINCT FROM time2
date1 IS DISTINCT FROM date2
bigint1 IS DISTINCT FROM bigint2
decimal1 IS DISTINCT FROM decimal2
double1 IS DISTINCT FROM double2
text1 IS DISTINCT FROM text2
int1 IS DISTINCT FROM int2
int1 IS DISTINCT FROM 0.5
text1 IS DISTINCT FROM 2
double1 IS DISTINCT FROM 2
decimal1 IS DISTINCT FROM 2
bigint1 IS DISTINCT FROM 2
flag1 IS DISTINCT FROM 2
int1 IS DISTINCT FROM text2
int1 IS DISTINCT FROM double2
int1 IS DISTINCT FROM decimal2
int1 IS DISTINCT FROM bigint2
int1 IS DISTINCT FROM flag2
int1 IS FALSE
text1 IS FALSE
double1 IS FALSE
decimal1 IS FALSE
bigint1 IS FALSE
flag1 IS FALSE
int1 IS NOT FALSE
text1 IS NOT FALSE
double1 IS NOT FALSE
decimal1 IS NOT FALSE
bigint1 IS NOT FALSE
flag1 IS NOT FALSE
int1 IS NOT NULL
text1 IS NOT NULL
double1 IS NOT NULL
decimal1 IS NOT NULL
bigint1 IS NOT NULL
date1 IS NOT NULL
time1 IS NOT NULL
flag1 IS NOT NULL
ints1 IS NOT NULL
map1 IS NOT NULL
int1 IS NOT TRUE
text1 IS NOT TRUE
double1 IS NOT TRUE
decimal1 IS NOT TRUE
bigint1 IS NOT TRUE
flag1 IS NOT TRUE
int1 IS NULL
text1 IS NULL
double1 IS NULL
decimal1 IS NULL
bigint1 IS NULL
date1 IS NULL
time1 IS NULL
flag1 IS NULL
ints1 IS NULL
map1 IS NULL
int1 IS TRUE
text1 IS TRUE
double1 IS TRUE
decimal1 IS TRUE
bigint1 IS TRUE
flag1 IS TRUE
isnotnull(int1)
isnotnull(text1)
isnotnull(double1)
isnotnull(decimal1)
isnotnull(bigint1)
isnotnull(date1)
isnotnull(time1)
isnotnull(flag1)
isnotnull(ints1)
isnotnull(map1)
isnull(int1)
isnull(text1)
isnull(double1)
isnull(decimal1)
isnull(bigint1)
isnull(date1)
isnull(time1)
isnull(flag1)
isnull(ints1)
isnull(map1)
nullif(int1, 2)
nullif(ints1, ints2)
nullif(flag1, flag2)
nullif(time1, time2)
nullif(date1, date2)
nullif(bigint1, bigint2)
nullif(decimal1, decimal2)
nullif(double1, double2)
nullif(text1, text2)
nullif(int1, int2)
nullif(int1, 0.5)
nullif(text1, 2)
nullif(double1, 2)
nullif(decimal1, 2)
nullif(bigint1, 2)
nullif(flag1, 2)
nullif(int1, text2)
nullif(int1, double2)
nullif(int1, decimal2)
nullif(int1, bigint2)
nullif(int1, flag2)
nvl(int1, 2)
nvl(map1, map2)
nvl(ints1, ints2)
nvl(flag1, flag2)
nvl(time1, time2)
nvl(date1, date2)
nvl(bigint1, bigint2)
nvl(decimal1, decimal2)
nvl(double1, double2)
nvl(text1, text2)
nvl(int1, int2)
nvl(int1, 0.5)
nvl(text1, 2)
nvl(double1, 2)
nvl(decimal1, 2)
nvl(bigint1, 2)
nvl(int1, text2)
nvl(int1, double2)
nvl(int1, decimal2)
nvl(int1, bigint2)
nvl2(int1, 2, 2)
nvl2(ints1, ints2, ints1)
nvl2(time1, time2, time1)
nvl2(bigint1, bigint2, bigint1)
nvl2(double1, double2, double1)
nvl2(int1, int2, int1)
nvl2(text1, 2, 2)
nvl2(decimal1, 2, 2)
nvl2(date1, 2, 2)
nvl2(flag1, 2, 2)
nvl2(map1, 2, 2)
nvl2(int1, int2, 2)
nvl2(int1, double2, 2)
nvl2(int1, bigint2, 2)
nvl2(int1, 2, int1)
nvl2(int1, 2, double1)
nvl2(int1, 2, bigint1)
or(flag1, TRUE)
or(flag1, FALSE)
or(flag1, flag2)

-- each: SELECT id, {} FROM samples WHERE id = 1
NOT TRUE
NOT NULL
NOT FALSE
(1234567.891E0) >= 2
(-1) >= (-2)
(-2.5) >= (-0.5)
0 <> ''
5 <> 0
255 <> 2
5 <= 0
1 <= NULL
255 <= 2
TRUE < NULL
'' < 2
NULL < DATE '2020-01-01'
99.995 <=> 2
(1.005E0) <=> 2
(-0.5E0) <=> (-2.0E0)
(-13) = 0.5
(-13) = TRUE
(-13) = '\\'
TIMESTAMP '1969-12-31 23:59:59.5' > TIMESTAMP '1970-01-01 00:00:00'
NULL > TIMESTAMP '2020-01-01 00:00:00'
'' > 2
and(FALSE, FALSE)
and(NULL, TRUE)
and(NULL, NULL)
5 BETWEEN 2 AND (1234567.891E0)
5 BETWEEN 2 AND 2
NULL BETWEEN 7 AND NULL
coalesce(5, 'ú')
coalesce(TIMESTAMP '2000-12-31 12:00:00', TIMESTAMP '1999-01-01 12:00:00')
coalesce(255)
equal_null((-1), 0.5)
equal_null(NULL, DATE '2020-01-01')
equal_null((0.0E0), 2)
if(TRUE, 0.07, 2)
if(FALSE, 2, 'ab')
if(NULL, 0, 2)
ifnull((1.005E0), (1.0E0))
ifnull(DATE '1970-01-01', DATE '1970-01-01')
ifnull(99.995, 2)
1 IN (2, 2)
3 IN (2, 'ab')
20 IN (2, 99.995)
NULL IS DISTINCT FROM 7
5 IS DISTINCT FROM 0.5
FALSE IS DISTINCT FROM NULL
(1234567.891E0) IS FALSE
NULL IS FALSE
'ABC,' IS FALSE
1500 IS NOT FALSE
NULL IS NOT FALSE
(1234567.891E0) IS NOT FALSE
(-13) IS NOT NULL
255 IS NOT NULL
TIMESTAMP '2024-12-30 00:00:01' IS NOT NULL
'ab' IS NOT TRUE
'ABC,' IS NOT TRUE
'ñandú Straße 東京' IS NOT TRUE
(-2.5) IS NULL
TIMESTAMP '1970-01-01 00:00:00' IS NULL
DATE '1960-04-30' IS NULL
(-7) IS TRUE
(-1) IS TRUE
0.001 IS TRUE
isnotnull(array(1, 2, 3))
isnotnull((-1700000001))
isnotnull(TIMESTAMP '1969-12-31 23:59:59.5')
isnull(DATE '2000-12-31')
isnull((1e-05))
isnull((0.0E0))
nullif((-2.5), (-0.5))
nullif(NULL, (1.5E0))
nullif(99.995, 12.5)
nvl(array((-1), 0, (-1)), array(0))
nvl(1500, 0)
nvl(3, 0.5)
nvl2((-0.5E0), (-2.0E0), (-0.5E0))
nvl2('aaa', 2, 2)
nvl2((-1), (-3), (-1))
or(FALSE, FALSE)
or(NULL, NULL)
or(FALSE, NULL)
