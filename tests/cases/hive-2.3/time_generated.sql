-- Written by tests/engines/generate.py.

-- each: SELECT id, {} FROM samples WHERE id <= 12
date1 + INTERVAL '1' MONTH
int1 + int2
datetext1 + datetext2
date1 + INTERVAL '36' HOUR
time1 + INTERVAL '1' MONTH
+datetext1
+int1
int1 + 2
numeral1 + numeral1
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
numeral1 + 2
int1 + bigint2
int1 + double2
int1 + decimal2
int1 + tinyint1
int1 + float1
int1 + numeral1
+(int1)
date1 - INTERVAL '1' MONTH
int1 - int2
datetext1 - datetext2
time1 - time2
date1 - date2
date1 - INTERVAL '36' HOUR
time1 - INTERVAL '1' MONTH
date1 - time2
-datetext1
-int1
int1 - 2
numeral1 - numeral1
float1 - float1
tinyint1 - tinyint1
decimal1 - decimal2
double1 - double2
bigint1 - bigint2
int1 - 0.5
bigint1 - 2
double1 - 2
decimal1 - 2
tinyint1 - 2
float1 - 2
numeral1 - 2
int1 - bigint2
int1 - double2
int1 - decimal2
int1 - tinyint1
int1 - float1
int1 - numeral1
-bigint1
-double1
-decimal1
-tinyint1
-float1
-numeral1
add_months('MONTH', 2)
add_months(datetext1, 2)
add_months(date1, 2)
add_months(time1, 2)
add_months(datetext1, -1)
add_months(datetext1, int2)
date_add(datetext1, 2)
date_add(date1, 2)
date_add(time1, 2)
date_add(datetext1, -1)
date_add(datetext1, int2)
date_format('%s', 'yyyy-MM-dd HH:mm')
date_format(datetext1, 'yyyy-MM-dd HH:mm')
date_format(date1, 'yyyy-MM-dd HH:mm')
date_format(time1, 'yyyy-MM-dd HH:mm')
date_format(datetext1, 'EEE, d MMM yy')
date_format(datetext1, '%Y-%m-%d')
date_format(datetext1, '%d/%b/%y %H:%i:%s')
date_sub(datetext1, 2)
date_sub(date1, 2)
date_sub(time1, 2)
date_sub(datetext1, -1)
date_sub(datetext1, int2)
datediff(datetext1, datetext2)
datediff(date1, datetext2)
datediff(time1, datetext2)
datediff(datetext1, date2)
datediff(datetext1, time2)
day(date1)
day(time1)
day(datetext1)
day(int1)
dayofmonth(date1)
dayofmonth(time1)
dayofmonth(datetext1)
dayofmonth(int1)
dayofweek(datetext1)
dayofweek(date1)
dayofweek(time1)
floor_day(time1)
floor_hour(time1)
floor_minute(time1)
floor_month(time1)
floor_quarter(time1)
floor_second(time1)
floor_week(time1)
floor_year(time1)
from_unixtime(int1)
from_unixtime(bigint1)
from_unixtime(int1, 'yyyy-MM-dd')
from_unixtime(int1, 'yyyy-MM-dd HH:mm:ss')
from_utc_timestamp(date1, 'Asia/Kolkata')
from_utc_timestamp(time1, 'Asia/Kolkata')
from_utc_timestamp(datetext1, 'Asia/Kolkata')
from_utc_timestamp(int1, 'Asia/Kolkata')
from_utc_timestamp(date1, 'America/New_York')
from_utc_timestamp(date1, text2)
hour(date1)
hour(time1)
hour(datetext1)
hour(int1)
last_day(datetext1)
last_day(date1)
last_day(time1)
minute(date1)
minute(time1)
minute(datetext1)
minute(int1)
month(date1)
month(time1)
month(datetext1)
month(int1)
months_between(datetext1, datetext2)
months_between(date1, datetext2)
months_between(time1, datetext2)
months_between(datetext1, date2)
months_between(datetext1, time2)
negative(int1)
negative(bigint1)
negative(double1)
negative(decimal1)
negative(tinyint1)
negative(float1)
negative(numeral1)
next_day(datetext1, 'Mon')
next_day(date1, 'Mon')
next_day(time1, 'Mon')
next_day(datetext1, 'SU')
next_day(datetext1, text2)
positive(int1)
quarter(datetext1)
quarter(date1)
quarter(time1)
second(date1)
second(time1)
second(datetext1)
second(int1)
to_date(datetext1)
to_date(date1)
to_date(time1)
to_unix_timestamp(datetext1)
to_unix_timestamp(date1)
to_unix_timestamp(time1)
to_unix_timestamp(datetext1, 'yyyy-MM-dd')
to_unix_timestamp(datetext1, 'yyyy-MM-dd HH:mm:ss')
to_utc_timestamp(date1, 'Asia/Kolkata')
to_utc_timestamp(time1, 'Asia/Kolkata')
to_utc_timestamp(datetext1, 'Asia/Kolkata')
to_utc_timestamp(int1, 'Asia/Kolkata')
to_utc_timestamp(date1, 'America/New_York')
to_utc_timestamp(date1, text2)
trunc(int1)
trunc(datetext1, 'MONTH')
trunc(date1, 'MONTH')
trunc(time1, 'MONTH')
trunc(datetext1, 'YEAR')
trunc(datetext1, 'QUARTER')
trunc(datetext1, 'WEEK')
trunc(datetext1, 'DAY')
trunc(datetext1, 'HOUR')
trunc(datetext1, 'SECOND')
unix_timestamp(datetext1)
unix_timestamp(date1)
unix_timestamp(time1)
unix_timestamp(datetext1, 'yyyy-MM-dd')
unix_timestamp(datetext1, 'yyyy-MM-dd HH:mm:ss')
weekofyear(datetext1)
weekofyear(date1)
weekofyear(time1)
year(date1)
year(time1)
year(datetext1)
year(int1)

-- each: SELECT id, {} FROM samples WHERE id = 1
5 + ' 12 '
+'2024-1-5'
+20
DATE '1960-04-30' - INTERVAL '36' HOUR
NULL - 2
TIMESTAMP '2024-12-30 00:00:01' - TIMESTAMP '2025-01-05 23:00:00'
add_months('2024-03-10T08:30:00', 2)
add_months(TIMESTAMP '2023-02-28 06:07:08.123456', 2)
add_months(TIMESTAMP '2000-12-31 12:00:00', 2)
date_add('1969-12-31 23:59:59', -1)
date_add('2024-02-29 13:45:10', 3)
date_add('2024-02-29 13:45:10', 2)
date_format('2024-02-29 13:45:10', 'EEE, d MMM yy')
date_format('', 'EEE, d MMM yy')
date_format(DATE '2021-01-03', 'yyyy-MM-dd HH:mm')
date_sub('2021-01-03', -1)
date_sub(TIMESTAMP '1970-01-01 00:00:00', 2)
datediff(DATE '2000-12-31', '')
datediff('2024-1-5', TIMESTAMP '1959-12-31 00:00:00')
datediff(TIMESTAMP '2024-07-01 01:02:03', '2024-03-09')
day(TIMESTAMP '2021-01-03 12:00:00.12')
day(DATE '2000-12-31')
day(20)
dayofmonth((-13))
dayofmonth(DATE '2000-12-31')
dayofmonth('2024-03-10T08:30:00')
dayofweek('2024-1-5')
dayofweek('2023-02-30')
dayofweek(DATE '2024-03-10')
floor_day(TIMESTAMP '1969-12-31 23:59:59.5')
floor_day(TIMESTAMP '2000-12-31 12:00:00')
floor_day(TIMESTAMP '1970-01-01 00:00:00')
floor_hour(NULL)
floor_hour(TIMESTAMP '2024-07-01 01:02:03')
floor_hour(TIMESTAMP '2021-01-03 12:00:00.12')
floor_minute(TIMESTAMP '2024-07-01 01:02:03')
floor_minute(TIMESTAMP '2023-02-28 06:07:08.123456')
floor_minute(TIMESTAMP '2021-01-03 12:00:00.12')
floor_month(TIMESTAMP '1970-01-01 00:00:00')
floor_month(TIMESTAMP '2000-12-31 12:00:00')
floor_month(TIMESTAMP '1960-04-30 18:30:00.25')
floor_quarter(TIMESTAMP '1969-12-31 23:59:59.5')
floor_quarter(TIMESTAMP '1960-04-30 18:30:00.25')
floor_quarter(TIMESTAMP '2024-12-30 00:00:01')
floor_second(NULL)
floor_second(TIMESTAMP '1969-12-31 23:59:59.5')
floor_second(TIMESTAMP '2024-07-01 01:02:03')
floor_week(TIMESTAMP '2000-12-31 12:00:00')
floor_week(TIMESTAMP '2021-01-03 12:00:00.12')
floor_week(TIMESTAMP '1970-01-01 00:00:00')
floor_year(TIMESTAMP '2021-01-03 12:00:00.12')
floor_year(TIMESTAMP '1970-01-01 00:00:00')
floor_year(TIMESTAMP '2000-12-31 12:00:00')
from_unixtime((-7), 'yyyy-MM-dd HH:mm:ss')
from_unixtime(0, 'yyyy-MM-dd')
from_unixtime((-13), 'yyyy-MM-dd')
from_utc_timestamp((-7), 'Asia/Kolkata')
from_utc_timestamp('2023-02-30', 'Asia/Kolkata')
from_utc_timestamp(NULL, 'Asia/Kolkata')
hour(TIMESTAMP '1970-01-01 00:00:00')
hour('')
hour(TIMESTAMP '2000-12-31 12:00:00')
last_day(NULL)
last_day(DATE '1960-04-30')
last_day(TIMESTAMP '1969-12-31 23:59:59.5')
minute((-1))
minute('2024-1-5')
minute((-7))
month(TIMESTAMP '2024-12-30 00:00:01')
month(3)
month(DATE '2024-12-30')
months_between(DATE '2023-02-28', '1970-01-01')
months_between(TIMESTAMP '2024-12-30 00:00:01', '2023-01-01')
negative('1e3')
negative((-1700000001))
negative((-12.345))
next_day('2024-02-29 13:45:10', ' ')
next_day('2024-03-10T08:30:00', 'Mon')
next_day(DATE '2000-12-31', 'Mon')
+0
quarter(TIMESTAMP '1960-04-30 18:30:00.25')
quarter('not a date')
quarter('2024-1-5')
second(TIMESTAMP '2023-02-28 06:07:08.123456')
second('1969-12-31 23:59:59')
second(DATE '1970-01-01')
to_date(DATE '2023-02-28')
to_date(DATE '2021-01-03')
to_date('2024-03-10T08:30:00')
to_unix_timestamp('not a date', 'yyyy-MM-dd HH:mm:ss')
to_unix_timestamp('2023-02-30', 'yyyy-MM-dd HH:mm:ss')
to_unix_timestamp(TIMESTAMP '2024-12-30 00:00:01')
to_utc_timestamp(0, 'Asia/Kolkata')
to_utc_timestamp(DATE '1969-12-31', 'Asia/Kolkata')
to_utc_timestamp(NULL, 'America/New_York')
trunc('not a date', 'DAY')
trunc('', 'WEEK')
unix_timestamp('1969-12-31 23:59:59', 'yyyy-MM-dd HH:mm:ss')
unix_timestamp('2024-03-10T08:30:00', 'yyyy-MM-dd')
unix_timestamp('')
weekofyear(TIMESTAMP '1969-12-31 23:59:59.5')
weekofyear('not a date')
weekofyear(DATE '1970-01-01')
year('2024-03-10T08:30:00')
year(5)
year(NULL)
