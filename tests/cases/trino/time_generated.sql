-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
date(datetext1)
date_format(time1, text2)
date_parse(datetext1, '%Y-%m-%d')
from_iso8601_date(datetext1)
from_iso8601_timestamp(datetext1)
from_unixtime(double1, int2, 2)
parse_datetime(datetext1, 'yyyy-MM-dd')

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
time1 - time2
date1 - time2
int1 - 2
tinyint1 - tinyint1
double1 - double2
int1 - 0.5
double1 - 2
tinyint1 - 2
int1 - bigint2
int1 - decimal2
int1 - float1
-double1
-tinyint1
time1 AT TIME ZONE 'Asia/Kolkata'
time1 AT TIME ZONE 'America/New_York'
at_timezone(time1, 'Asia/Kolkata')
at_timezone(date1, 'Asia/Kolkata')
at_timezone(time1, 'America/New_York')
date(date1)
date(time1)
date_add('MONTH', 2, date1)
date_add('YEAR', 2, date1)
date_add('QUARTER', 2, date1)
date_add('WEEK', 2, date1)
date_add('DAY', 2, date1)
date_add('MONTH', -1, date1)
date_add('MONTH', int2, date1)
date_add('MONTH', 2, time1)
date_diff('MONTH', date2, date1)
date_diff('YEAR', date2, date1)
date_diff('QUARTER', date2, date1)
date_diff('WEEK', date2, date1)
date_diff('DAY', date2, date1)
date_diff('MONTH', time2, date1)
date_diff('MONTH', date2, time1)
date_format(date1, 'yyyy-MM-dd HH:mm')
date_format(time1, 'yyyy-MM-dd HH:mm')
date_format(time1, 'EEE, d MMM yy')
date_format(time1, '%Y-%m-%d')
date_format(time1, '%d/%b/%y %H:%i:%s')
date_trunc('MONTH', date2)
date_trunc('YEAR', date2)
date_trunc('QUARTER', date2)
date_trunc('WEEK', date2)
date_trunc('DAY', date2)
date_trunc('MONTH', time2)
day(date1)
day(time1)
day_of_month(date1)
day_of_month(time1)
day_of_week(date1)
day_of_week(time1)
day_of_year(date1)
day_of_year(time1)
dow(date1)
dow(time1)
doy(date1)
doy(time1)
format_datetime(date1, 'yyyy-MM-dd')
format_datetime(time1, 'yyyy-MM-dd')
format_datetime(time1, 'yyyy-MM-dd HH:mm:ss')
from_unixtime(double1)
from_unixtime(int1)
from_unixtime(decimal1)
from_unixtime(double1, 2, 2)
from_unixtime(int1, 2, 2)
from_unixtime(decimal1, 2, 2)
from_unixtime(double1, -1, 2)
from_unixtime(double1, 2, -1)
from_unixtime(double1, 2, int1)
hour(date1)
hour(time1)
last_day_of_month(date1)
last_day_of_month(time1)
millisecond(date1)
millisecond(time1)
minute(date1)
minute(time1)
month(date1)
month(time1)
quarter(date1)
quarter(time1)
second(date1)
second(time1)
timezone_hour(time1)
timezone_hour(date1)
timezone_minute(time1)
timezone_minute(date1)
to_iso8601(date1)
to_iso8601(time1)
to_unixtime(time1)
to_unixtime(date1)
week(date1)
week(time1)
week_of_year(date1)
week_of_year(time1)
with_timezone(time1, 'Asia/Kolkata')
with_timezone(date1, 'Asia/Kolkata')
with_timezone(time1, 'America/New_York')
year(date1)
year(time1)
year_of_week(date1)
year_of_week(time1)
yow(date1)
yow(time1)

-- each: SELECT id, {} FROM samples WHERE id = 1
(-1) * INTERVAL '1' MONTH
0 * INTERVAL '36' HOUR
(-12.345) * 0.07
+20
DATE '1960-04-30' + INTERVAL '1' MONTH
DATE '1969-12-31' + INTERVAL '1' MONTH
NULL - 2
TIMESTAMP '2024-12-30 00:00:01' - TIMESTAMP '2025-01-05 23:00:00'
NULL - (1.5E0)
TIMESTAMP '2024-12-30 00:00:01' AT TIME ZONE 'Asia/Kolkata'
TIMESTAMP '1969-12-31 23:59:59.5' AT TIME ZONE 'America/New_York'
TIMESTAMP '2023-02-28 06:07:08.123456' AT TIME ZONE 'Asia/Kolkata'
at_timezone(NULL, 'America/New_York')
at_timezone(TIMESTAMP '2023-02-28 06:07:08.123456', 'America/New_York')
at_timezone(DATE '2023-02-28', 'Asia/Kolkata')
date(NULL)
date(TIMESTAMP '2000-12-31 12:00:00')
date(DATE '1960-04-30')
date_add('MONTH', -1, DATE '2024-03-10')
date_add('DAY', 2, DATE '1970-01-01')
date_diff('MONTH', DATE '1970-01-31', TIMESTAMP '1969-12-31 23:59:59.5')
date_diff('MONTH', TIMESTAMP '2023-01-31 06:07:08', DATE '2023-02-28')
date_diff('MONTH', DATE '2023-01-31', DATE '2023-02-28')
date_format(TIMESTAMP '1969-12-31 23:59:59.5', 'EEE, d MMM yy')
date_format(TIMESTAMP '2024-07-01 01:02:03', 'EEE, d MMM yy')
date_format(DATE '2021-01-03', 'yyyy-MM-dd HH:mm')
date_parse('2024-1-5', '%Y-%m-%d')
date_trunc('YEAR', DATE '2023-01-31')
date_trunc('MONTH', DATE '1970-01-31')
date_trunc('QUARTER', DATE '2023-01-31')
day(TIMESTAMP '2021-01-03 12:00:00.12')
day(DATE '2000-12-31')
day(NULL)
day_of_month(DATE '2024-03-10')
day_of_month(TIMESTAMP '1960-04-30 18:30:00.25')
day_of_month(DATE '1969-12-31')
day_of_week(DATE '2024-03-10')
day_of_week(TIMESTAMP '2024-12-30 00:00:01')
day_of_week(DATE '1969-12-31')
day_of_year(TIMESTAMP '2024-12-30 00:00:01')
day_of_year(DATE '1960-04-30')
day_of_year(TIMESTAMP '1970-01-01 00:00:00')
dow(DATE '1970-01-01')
dow(TIMESTAMP '2021-01-03 12:00:00.12')
dow(TIMESTAMP '2024-12-30 00:00:01')
doy(NULL)
doy(DATE '1970-01-01')
doy(TIMESTAMP '1969-12-31 23:59:59.5')
format_datetime(TIMESTAMP '2000-12-31 12:00:00', 'yyyy-MM-dd HH:mm:ss')
format_datetime(TIMESTAMP '2023-02-28 06:07:08.123456', 'yyyy-MM-dd HH:mm:ss')
format_datetime(DATE '1970-01-01', 'yyyy-MM-dd')
from_iso8601_date('2024-1-5')
from_iso8601_timestamp('2024-03-10T08:30:00')
from_unixtime(NULL, 2, -1)
from_unixtime(NULL, -1, 2)
from_unixtime((0.0E0), 2, 2)
hour(TIMESTAMP '1970-01-01 00:00:00')
hour(TIMESTAMP '2000-12-31 12:00:00')
hour(DATE '2023-02-28')
last_day_of_month(DATE '2024-12-30')
last_day_of_month(TIMESTAMP '2000-12-31 12:00:00')
last_day_of_month(TIMESTAMP '1970-01-01 00:00:00')
millisecond(DATE '1960-04-30')
millisecond(TIMESTAMP '1969-12-31 23:59:59.5')
millisecond(TIMESTAMP '2024-07-01 01:02:03')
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
timezone_hour(TIMESTAMP '1969-12-31 23:59:59.5')
timezone_hour(TIMESTAMP '2023-02-28 06:07:08.123456')
timezone_hour(DATE '2000-12-31')
timezone_minute(TIMESTAMP '2021-01-03 12:00:00.12')
timezone_minute(DATE '1969-12-31')
timezone_minute(NULL)
to_iso8601(DATE '2000-12-31')
to_iso8601(TIMESTAMP '1969-12-31 23:59:59.5')
to_iso8601(DATE '2021-01-03')
to_unixtime(DATE '2021-01-03')
to_unixtime(DATE '2023-02-28')
to_unixtime(DATE '2000-12-31')
week(DATE '2024-03-10')
week(DATE '1969-12-31')
week(TIMESTAMP '1969-12-31 23:59:59.5')
week_of_year(DATE '1969-12-31')
week_of_year(DATE '2024-03-10')
week_of_year(TIMESTAMP '2024-12-30 00:00:01')
with_timezone(DATE '2021-01-03', 'Asia/Kolkata')
with_timezone(TIMESTAMP '1969-12-31 23:59:59.5', 'America/New_York')
with_timezone(NULL, 'America/New_York')
year(NULL)
year(DATE '1960-04-30')
year(TIMESTAMP '1960-04-30 18:30:00.25')
year_of_week(DATE '2024-12-30')
year_of_week(NULL)
year_of_week(TIMESTAMP '2021-01-03 12:00:00.12')
yow(DATE '2024-03-10')
yow(TIMESTAMP '1960-04-30 18:30:00.25')
yow(NULL)
