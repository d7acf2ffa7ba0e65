-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 12
NOT flag1
int1 <> 2
map1 <> map2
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
double1 <> 2
decimal1 <> 2
bigint1 <> 2
int1 <> double2
int1 <> decimal2
int1 <> bigint2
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
double1 < 2
decimal1 < 2
bigint1 < 2
int1 < double2
int1 < decimal2
int1 < bigint2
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
double1 <= 2
decimal1 <= 2
bigint1 <= 2
int1 <= double2
int1 <= decimal2
int1 <= bigint2
int1 = 2
map1 = map2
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
double1 = 2
decimal1 = 2
bigint1 = 2
int1 = double2
int1 = decimal2
int1 = bigint2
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
double1 > 2
decimal1 > 2
bigint1 > 2
int1 > double2
int1 > decimal2
int1 > bigint2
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
double1 >= 2
decimal1 >= 2
bigint1 >= 2
int1 >= double2
int1 >= decimal2
int1 >= bigint2
int1 BETWEEN 2 AND 2
time1 BETWEEN time2 AND time1
bigint1 BETWEEN bigint2 AND bigint1
double1 BETWEEN double2 AND double1
int1 BETWEEN int2 AND int1
decimal1 BETWEEN 2 AND 2
int1 BETWEEN 0.5 AND 2
int1 BETWEEN decimal2 AND 2
int1 BETWEEN 2 AND 0.5
int1 BETWEEN 2 AND decimal1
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
coalesce(int1, double2)
coalesce(int1, bigint2)
if(flag1, 2, 2)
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
if(flag1, double2, 2)
if(flag1, decimal2, 2)
if(flag1, bigint2, 2)
if(flag1, 2, 0.5)
if(flag1, 2, int1)
if(flag1, 2, double1)
if(flag1, 2, decimal1)
if(flag1, 2, bigint1)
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
ifnull(double1, 2)
ifnull(decimal1, 2)
ifnull(bigint1, 2)
ifnull(int1, double2)
ifnull(int1, decimal2)
ifnull(int1, bigint2)
int1 IS DISTINCT FROM 2
map1 IS DISTINCT FROM map2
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
double1 IS DISTINCT FROM 2
decimal1 IS DISTINCT FROM 2
bigint1 IS DISTINCT FROM 2
int1 IS DISTINCT FROM double2
int1 IS DISTINCT FROM decimal2
int1 IS DISTINCT FROM bigint2
flag1 IS FALSE
int1 IS NOT DISTINCT FROM 2
map1 IS NOT DISTINCT FROM map2
ints1 IS NOT DISTINCT FROM ints2
flag1 IS NOT DISTINCT FROM flag2
time1 IS NOT DISTINCT FROM time2
date1 IS NOT DISTINCT FROM date2
bigint1 IS NOT DISTINCT FROM bigint2
decimal1 IS NOT DISTINCT FROM decimal2
double1 IS NOT DISTINCT FROM double2
text1 IS NOT DISTINCT FROM text2
int1 IS NOT DISTINCT FROM int2
int1 IS NOT DISTINCT FROM 0.5
double1 IS NOT DISTINCT FROM 2
decimal1 IS NOT DISTINCT FROM 2
bigint1 IS NOT DISTINCT FROM 2
int1 IS NOT DISTINCT FROM double2
int1 IS NOT DISTINCT FROM decimal2
int1 IS NOT DISTINCT FROM bigint2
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
flag1 IS TRUE
nullif(int1, 2)
nullif(map1, map2)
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
nullif(double1, 2)
nullif(decimal1, 2)
nullif(bigint1, 2)
nullif(int1, double2)
nullif(int1, decimal2)
nullif(int1, bigint2)

-- each: SELECT id, {} FROM samples WHERE id = 1
NOT TRUE
NOT FALSE
5 <> 0
255 <> 2
DATE '2024-03-10' <> DATE '2024-03-09'
TRUE < NULL
NULL < DATE '2020-01-01'
DATE '1970-01-01' < DATE '1970-01-01'
5 <= 0
1 <= NULL
255 <= 2
(-13) = 0.5
'  ab a ' = ' '
'' = ''
TIMESTAMP '1969-12-31 23:59:59.5' > TIMESTAMP '1970-01-01 00:00:00'
NULL > TIMESTAMP '2020-01-01 00:00:00'
99.995 > 12.5
(1234567.891E0) >= 2
(-1) >= (-2)
(-2.5) >= (-0.5)
20 BETWEEN 2 AND 99.995
5 BETWEEN 0 AND 5
20 BETWEEN 0.5 AND 2
coalesce(TIMESTAMP '2000-12-31 12:00:00', TIMESTAMP '1999-01-01 12:00:00')
coalesce(255)
coalesce((-13), 2)
if(FALSE, 2, (1.0E0))
if(TRUE, '😀', 'a😀b😀')
if(TRUE, ' ', '  ab a ')
ifnull((1.005E0), (1.0E0))
ifnull(DATE '1970-01-01', DATE '1970-01-01')
ifnull(99.995, 2)
NULL IS DISTINCT FROM 7
5 IS DISTINCT FROM 0.5
FALSE IS DISTINCT FROM NULL
FALSE IS FALSE
TRUE IS FALSE
(-2.5) IS NOT DISTINCT FROM 2
(-7) IS NOT DISTINCT FROM (0.5E0)
(-2.5) IS NOT DISTINCT FROM (-0.5)
FALSE IS NOT FALSE
TRUE IS NOT FALSE
(-13) IS NOT NULL
255 IS NOT NULL
ARRAY[1, 2, 3] IS NOT NULL
TRUE IS NOT TRUE
FALSE IS NOT TRUE
(-2.5) IS NULL
TIMESTAMP '1970-01-01 00:00:00' IS NULL
DATE '1960-04-30' IS NULL
TRUE IS TRUE
FALSE IS TRUE
nullif((-2.5), (-0.5))
nullif(99.995, 12.5)
