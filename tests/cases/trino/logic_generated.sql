-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
ints1 < ints2
ints1 <= ints2
ints1 > ints2
ints1 >= ints2
ints1 BETWEEN ints2 AND ints1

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
flag1 BETWEEN flag2 AND flag1
time1 BETWEEN time2 AND time1
date1 BETWEEN date2 AND date1
bigint1 BETWEEN bigint2 AND bigint1
decimal1 BETWEEN decimal2 AND decimal1
double1 BETWEEN double2 AND double1
text1 BETWEEN text2 AND text1
int1 BETWEEN int2 AND int1
int1 BETWEEN 0.5 AND 0.5
double1 BETWEEN 2 AND 2
decimal1 BETWEEN 2 AND 2
bigint1 BETWEEN 2 AND 2
int1 BETWEEN 0.5 AND 2
int1 BETWEEN int2 AND 2
int1 BETWEEN double2 AND 2
int1 BETWEEN decimal2 AND 2
int1 BETWEEN bigint2 AND 2
int1 BETWEEN 2 AND 0.5
int1 BETWEEN 2 AND int1
int1 BETWEEN 2 AND double1
int1 BETWEEN 2 AND decimal1
int1 BETWEEN 2 AND bigint1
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
if(flag1, double2, 2)
if(flag1, decimal2, 2)
if(flag1, bigint2, 2)
if(flag1, 2, 0.5)
if(flag1, 2, int1)
if(flag1, 2, double1)
if(flag1, 2, decimal1)
if(flag1, 2, bigint1)
if(flag1, 2)
if(flag1, 0.5)
if(flag1, int2)
if(flag1, text2)
if(flag1, double2)
if(flag1, decimal2)
if(flag1, bigint2)
if(flag1, date2)
if(flag1, time2)
if(flag1, flag2)
if(flag1, ints2)
if(flag1, map2)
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

-- each: SELECT id, {} FROM samples WHERE id = 1
NOT TRUE
NOT NULL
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
coalesce((-13), 2)
coalesce(20, 2)
if(FALSE, 2, (1.0E0))
if(TRUE, '😀', 'a😀b😀')
if(TRUE, (-2.0E0))
NULL IS DISTINCT FROM 7
5 IS DISTINCT FROM 0.5
FALSE IS DISTINCT FROM NULL
(-2.5) IS NOT DISTINCT FROM 2
(-7) IS NOT DISTINCT FROM (0.5E0)
(-2.5) IS NOT DISTINCT FROM (-0.5)
(-13) IS NOT NULL
255 IS NOT NULL
ARRAY[1, 2, 3] IS NOT NULL
(-2.5) IS NULL
TIMESTAMP '1970-01-01 00:00:00' IS NULL
DATE '1960-04-30' IS NULL
