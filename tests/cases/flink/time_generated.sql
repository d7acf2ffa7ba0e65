-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
to_timestamp_ltz(int1, int2)
to_timestamp_ltz(datetext1)

-- each: SELECT id, {} FROM samples WHERE id <= 12
int1 * INTERVAL '1' MONTH
int1 * int2
int1 * INTERVAL '36' HOUR
int1 * 2
float1 * float1
tinyint1 * tinyint1
decimal1 * decimal2
double1 * double2
bigint1 * bigint2
int1 * 0.5
bigint1 * 2
double1 * 2
decimal1 * 2
tinyint1 * 2
float1 * 2
int1 * bigint2
int1 * double2
int1 * decimal2
int1 * tinyint1
int1 * float1
date1 + INTERVAL '1' MONTH
int1 + int2
date1 + INTERVAL '36' HOUR
time1 + INTERVAL '1' MONTH
+int1
int1 + 2
float1 + float1
tinyint1 + tinyint1
decimal1 + decimal2
double1 + double2
bigint1 + bigint2
int1 + 0.5
bigint1 + 2
double1 + 2
decimal1 + 2
tinyint1 + 2
float1 + 2
int1 + bigint2
int1 + double2
int1 + decimal2
int1 + tinyint1
int1 + float1
+(int1)
date1 - INTERVAL '1' MONTH
date1 - INTERVAL '36' HOUR
-int1
float1 - float1
decimal1 - decimal2
bigint1 - bigint2
bigint1 - 2
decimal1 - 2
float1 - 2
int1 - double2
int1 - tinyint1
-bigint1
-decimal1
-float1
abs(int1)
abs(bigint1)
abs(double1)
abs(decimal1)
abs(tinyint1)
abs(float1)
convert_tz(datetext1, 'Asia/Kolkata', 'Asia/Kolkata')
convert_tz(datetext1, 'America/New_York', 'Asia/Kolkata')
convert_tz(datetext1, text2, 'Asia/Kolkata')
convert_tz(datetext1, 'Asia/Kolkata', 'America/New_York')
convert_tz(datetext1, 'Asia/Kolkata', text1)
date_format('%s', 'yyyy-MM-dd HH:mm')
date_format(time1, 'yyyy-MM-dd HH:mm')
date_format(datetext1, 'yyyy-MM-dd HH:mm')
date_format(time1, 'EEE, d MMM yy')
date_format(time1, '%Y-%m-%d')
dayofmonth(date1)
dayofmonth(time1)
dayofweek(date1)
dayofweek(time1)
dayofyear(date1)
dayofyear(time1)
from_unixtime(int1)
from_unixtime(bigint1)
from_unixtime(int1, 'yyyy-MM-dd')
from_unixtime(int1, 'yyyy-MM-dd HH:mm:ss')
hour(date1)
hour(time1)
minute(date1)
minute(time1)
month(date1)
month(time1)
quarter(date1)
quarter(time1)
second(date1)
second(time1)
to_date(text1)
to_date(datetext1)
to_date(datetext1, 'yyyy-MM-dd')
to_date(datetext1, 'yyyy-MM-dd HH:mm:ss')
to_timestamp(text1)
to_timestamp(datetext1)
to_timestamp(datetext1, 'yyyy-MM-dd')
to_timestamp(datetext1, 'yyyy-MM-dd HH:mm:ss')
to_timestamp(datetext1, text2)
to_timestamp_ltz(int1)
to_timestamp_ltz(int1, 2)
to_timestamp_ltz(bigint1, 2)
to_timestamp_ltz(double1, 2)
to_timestamp_ltz(decimal1, 2)
to_timestamp_ltz(tinyint1, 2)
to_timestamp_ltz(float1, 2)
to_timestamp_ltz(bigint1)
to_timestamp_ltz(double1)
to_timestamp_ltz(decimal1)
to_timestamp_ltz(tinyint1)
to_timestamp_ltz(float1)
to_timestamp_ltz(datetext1, 'yyyy-MM-dd')
to_timestamp_ltz(datetext1, 'yyyy-MM-dd HH:mm:ss')
to_timestamp_ltz(datetext1, text2)
to_timestamp_ltz(datetext1, 'yyyy-MM-dd', datetext1)
unix_timestamp(text1)
unix_timestamp(datetext1)
unix_timestamp(datetext1, 'yyyy-MM-dd')
unix_timestamp(datetext1, 'yyyy-MM-dd HH:mm:ss')
week(date1)
week(time1)
year(date1)
year(time1)

-- each: SELECT id, {} FROM samples WHERE id = 1
(-1) * INTERVAL '1' MONTH
0 * INTERVAL '36' HOUR
(-12.345) * 0.07
+20
DATE '1960-04-30' + INTERVAL '1' MONTH
DATE '1969-12-31' + INTERVAL '1' MONTH
DATE '1960-04-30' - INTERVAL '36' HOUR
abs((1.005E0))
abs((-0.5E0))
abs((-12.345))
convert_tz('2024-1-5', 'Asia/Kolkata', 'aaa')
date_format(TIMESTAMP '1969-12-31 23:59:59.5', 'EEE, d MMM yy')
date_format(TIMESTAMP '2024-07-01 01:02:03', 'EEE, d MMM yy')
dayofmonth(DATE '2000-12-31')
dayofmonth(DATE '2023-02-28')
dayofmonth(TIMESTAMP '1960-04-30 18:30:00.25')
dayofweek(DATE '2024-03-10')
dayofweek(DATE '1969-12-31')
dayofweek(TIMESTAMP '1969-12-31 23:59:59.5')
dayofyear(DATE '1960-04-30')
dayofyear(TIMESTAMP '2021-01-03 12:00:00.12')
from_unixtime((-7), 'yyyy-MM-dd HH:mm:ss')
from_unixtime(0, 'yyyy-MM-dd')
from_unixtime((-13), 'yyyy-MM-dd')
hour(TIMESTAMP '1970-01-01 00:00:00')
hour(TIMESTAMP '2000-12-31 12:00:00')
hour(DATE '2023-02-28')
minute(TIMESTAMP '1969-12-31 23:59:59.5')
minute(DATE '2000-12-31')
minute(DATE '2023-02-28')
month(TIMESTAMP '2024-12-30 00:00:01')
month(DATE '2024-12-30')
month(TIMESTAMP '1960-04-30 18:30:00.25')
quarter(TIMESTAMP '1960-04-30 18:30:00.25')
quarter(DATE '2023-02-28')
quarter(DATE '2021-01-03')
second(TIMESTAMP '2023-02-28 06:07:08.123456')
second(DATE '1970-01-01')
second(TIMESTAMP '1970-01-01 00:00:00')
to_date('2024-1-5', 'yyyy-MM-dd')
to_date('a😀b😀')
to_date('ABC,')
to_timestamp('ABC,')
to_timestamp('2021-01-03')
to_timestamp('', 'yyyy-MM-dd')
to_timestamp_ltz('not a date', 'yyyy-MM-dd')
to_timestamp_ltz((-2.5))
unix_timestamp('1969-12-31 23:59:59', 'yyyy-MM-dd HH:mm:ss')
unix_timestamp('2024-03-10T08:30:00', 'yyyy-MM-dd')
unix_timestamp('')
week(DATE '2024-03-10')
week(DATE '1969-12-31')
week(TIMESTAMP '1969-12-31 23:59:59.5')
year(DATE '1960-04-30')
year(TIMESTAMP '1960-04-30 18:30:00.25')
