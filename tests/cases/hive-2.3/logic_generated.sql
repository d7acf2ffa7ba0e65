-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 12
NOT flag1
int1 <> 2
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
time1 <> 2
flag1 <> 2
int1 <> text2
int1 <> double2
int1 <> decimal2
int1 <> bigint2
int1 <> time2
int1 <> flag2
int1 < 2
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
time1 < 2
flag1 < 2
int1 < text2
int1 < double2
int1 < decimal2
int1 < bigint2
int1 < time2
int1 < flag2
int1 <= 2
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
time1 <= 2
flag1 <= 2
int1 <= text2
int1 <= double2
int1 <= decimal2
int1 <= bigint2
int1 <= time2
int1 <= flag2
int1 <=> 2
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
time1 <=> 2
flag1 <=> 2
int1 <=> text2
int1 <=> double2
int1 <=> decimal2
int1 <=> bigint2
int1 <=> time2
int1 <=> flag2
int1 = 2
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
time1 = 2
flag1 = 2
int1 = text2
int1 = double2
int1 = decimal2
int1 = bigint2
int1 = time2
int1 = flag2
int1 > 2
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
time1 > 2
flag1 > 2
int1 > text2
int1 > double2
int1 > decimal2
int1 > bigint2
int1 > time2
int1 > flag2
int1 >= 2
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
time1 >= 2
flag1 >= 2
int1 >= text2
int1 >= double2
int1 >= decimal2
int1 >= bigint2
int1 >= time2
int1 >= flag2
int1 BETWEEN 2 AND 2
flag1 BETWEEN flag2 AND flag1
time1 BETWEEN time2 AND time1
date1 BETWEEN date2 AND date1
bigint1 BETWEEN bigint2 AND bigint1
decimal1 BETWEEN decimal2 AND decimal1
double1 BETWEEN double2 AND double1
text1 BETWEEN text2 AND text1
int1 BETWEEN int2 AND int1
int1 BETWEEN 0.5 AND 0.5
text1 BETWEEN 2 AND 2
double1 BETWEEN 2 AND 2
decimal1 BETWEEN 2 AND 2
bigint1 BETWEEN 2 AND 2
time1 BETWEEN 2 AND 2
flag1 BETWEEN 2 AND 2
int1 BETWEEN 0.5 AND 2
int1 BETWEEN int2 AND 2
int1 BETWEEN text2 AND 2
int1 BETWEEN double2 AND 2
int1 BETWEEN decimal2 AND 2
int1 BETWEEN bigint2 AND 2
int1 BETWEEN time2 AND 2
int1 BETWEEN flag2 AND 2
int1 BETWEEN 2 AND 0.5
int1 BETWEEN 2 AND int1
int1 BETWEEN 2 AND text1
int1 BETWEEN 2 AND double1
int1 BETWEEN 2 AND decimal1
int1 BETWEEN 2 AND bigint1
int1 BETWEEN 2 AND time1
int1 BETWEEN 2 AND flag1
coalesce(int1)
coalesce(text1)
coalesce(double1)
coalesce(decimal1)
coalesce(bigint1)
coalesce(date1)
coalesce(time1)
coalesce(flag1)
coalesce(ints1)
coalesce(map1)
coalesce(int1, 2)
coalesce(map1, map2)
coalesce(ints1, ints2)
coalesce(flag1, flag2)
coalesce(time1, time2)
coalesce(date1, date2)
coalesce(bigint1, bigint2)
coalesce(decimal1, decimal2)
coalesce(double1, double2)
coalesce(text1, text2)
coalesce(int1, int2)
coalesce(int1, 0.5)
coalesce(int1, text2)
coalesce(int1, double2)
coalesce(int1, decimal2)
coalesce(int1, bigint2)
if(flag1, 2, 2)
if(flag1, map2, map1)
if(flag1, ints2, ints1)
if(flag1, flag2, flag1)
if(flag1, time2, time1)
if(flag1, date2, date1)
if(flag1, bigint2, bigint1)
if(flag1, decimal2, decimal1)
if(flag1, double2, double1)
if(flag1, text2, text1)
if(flag1, int2, int1)
if(flag1, 0.5, 0.5)
if(flag1, 0.5, 2)
if(flag1, int2, 2)
if(flag1, text2, 2)
if(flag1, double2, 2)
if(flag1, decimal2, 2)
if(flag1, bigint2, 2)
if(flag1, 2, 0.5)
if(flag1, 2, int1)
if(flag1, 2, text1)
if(flag1, 2, double1)
if(flag1, 2, decimal1)
if(flag1, 2, bigint1)
int1 IN (2)
map1 IN (map2)
ints1 IN (ints2)
flag1 IN (flag2)
time1 IN (time2)
date1 IN (date2)
bigint1 IN (bigint2)
decimal1 IN (decimal2)
double1 IN (double2)
text1 IN (text2)
int1 IN (int2)
int1 IN (0.5)
text1 IN (2)
double1 IN (2)
decimal1 IN (2)
bigint1 IN (2)
int1 IN (text2)
int1 IN (double2)
int1 IN (decimal2)
int1 IN (bigint2)
int1 IN (2, 2)
map1 IN (map2, map1)
ints1 IN (ints2, ints1)
flag1 IN (flag2, flag1)
time1 IN (time2, time1)
date1 IN (date2, date1)
bigint1 IN (bigint2, bigint1)
decimal1 IN (decimal2, decimal1)
double1 IN (double2, double1)
text1 IN (text2, text1)
int1 IN (int2, int1)
int1 IN (0.5, 0.5)
int1 IN (2, 0.5)
int1 IN (2, int1)
int1 IN (2, text1)
int1 IN (2, double1)
int1 IN (2, decimal1)
int1 IN (2, bigint1)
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

-- each: SELECT id, {} FROM samples WHERE id = 1
NOT TRUE
NOT FALSE
0 <> ''
5 <> 0
255 <> 2
TRUE < NULL
'' < 2
NULL < DATE '2020-01-01'
5 <= 0
1 <= NULL
255 <= 2
99.995 <=> 2
(1.005E0) <=> 2
(-0.5E0) <=> (-2.0E0)
(-13) = 0.5
(-13) = TRUE
(-13) = '\\'
TIMESTAMP '1969-12-31 23:59:59.5' > TIMESTAMP '1970-01-01 00:00:00'
NULL > TIMESTAMP '2020-01-01 00:00:00'
'' > 2
TIMESTAMP '2024-12-30 00:00:01' >= 2
(1234567.891E0) >= 2
(-1) >= (-2)
20 BETWEEN 2 AND 99.995
5 BETWEEN 0 AND 5
5 BETWEEN 2 AND TIMESTAMP '2023-02-28 06:07:08.123456'
coalesce(5, 'ú')
coalesce(TIMESTAMP '2000-12-31 12:00:00', TIMESTAMP '1999-01-01 12:00:00')
coalesce(255)
if(FALSE, 2, (1.0E0))
if(TRUE, '😀', 'a😀b😀')
if(TRUE, ' ', '  ab a ')
1 IN (2, 2)
3 IN (2, 'ab')
(-13) IN (2, 255)
(-13) IS NOT NULL
255 IS NOT NULL
TIMESTAMP '2024-12-30 00:00:01' IS NOT NULL
(-2.5) IS NULL
TIMESTAMP '1970-01-01 00:00:00' IS NULL
DATE '1960-04-30' IS NULL
isnotnull(array(1, 2, 3))
isnotnull((-1700000001))
isnotnull(TIMESTAMP '1969-12-31 23:59:59.5')
isnull(DATE '2000-12-31')
isnull((1e-05))
isnull((0.0E0))
nvl(array((-1), 0, (-1)), array(0))
nvl(1500, 0)
nvl(3, 0.5)
