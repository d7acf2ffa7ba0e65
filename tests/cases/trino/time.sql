-- Dates, timestamps and intervals.

-- each: SELECT id, {} FROM moments
year(t)
extract(YEAR_OF_WEEK FROM d)
extract(DOW FROM t)
week(d)
doy(t)
quarter(d)
hour(t)
second(t)
millisecond(t)
hour(d)
last_day_of_month(t)
date_trunc('week', d)
date_trunc('quarter', t)
date_trunc('day', d)
date_trunc('hour', t)
date_trunc('millisecond', t)
date_add('day', n, d)
date_add('week', n, d)
date_add('month', n, d)
date_add('quarter', -1, t)
date_add('year', small, t)
date_add('day', n, t)
date_add('hour', n, t)
date_add('second', 90, t)
date_add('millisecond', n, t)
date_diff('day', d, d2)
date_diff('week', d, d2)
date_diff('month', d, d2)
date_diff('year', d2, d)
date_diff('day', t, t2)
date_diff('second', t, t2)
date_diff('millisecond', t, t2)
date_diff('hour', d, t2)
date_diff('month', t, t2)
date_diff('quarter', t2, t)
d + INTERVAL '1' MONTH
d - INTERVAL '48' HOUR
d + n * INTERVAL '1' DAY
t + INTERVAL '1-2' YEAR TO MONTH
t - INTERVAL '1 02:03:04.5' DAY TO SECOND
INTERVAL '90' MINUTE + t
t + n * INTERVAL '15' MINUTE
day(d2 - d)
hour(t2 - t)
to_milliseconds(t2 - t)
t2 - t > INTERVAL '1' HOUR
to_unixtime(t)
to_unixtime(d)
from_unixtime(secs)
from_unixtime(dbl)
CAST(from_unixtime(frac) AS TIMESTAMP)
CAST(t AS VARCHAR)
CAST(t AS TIMESTAMP(3))
CAST(CAST(t AS TIMESTAMP(0)) AS VARCHAR)
CAST(CAST(d AS TIMESTAMP) AS VARCHAR)
CAST(TIMESTAMP '2024-01-01 10:00:00.50' AS VARCHAR)
date(t)
to_iso8601(t)
to_iso8601(d)
t > TIMESTAMP '2024-01-31'
d < t

-- each: SELECT id, {} FROM moments
TRY_CAST(txt AS DATE)
TRY_CAST(odd AS DATE)
TRY_CAST(txt AS TIMESTAMP)
TRY_CAST(iso AS TIMESTAMP(6))
CAST(iso AS TIMESTAMP)
date(substr(iso, 1, 10))
from_iso8601_date(substr(iso, 1, 7))
date_format(t, '%Y-%m-%d %H:%i:%s.%f')
date_format(d, '%a %b %e %y, %W %M %j')
date_format(t, '%x-W%v %r %k%%')
format_datetime(t, 'yyyy-MM-dd''T''HH:mm:ss.SSS')
format_datetime(d, 'xxxx-ww-e EEE')
date_parse(substr(iso, 1, 10), '%Y-%m-%d')
try(date_parse(txt, '%Y-%m-%d'))
try(date_parse(txt, '%Y-%m-%d %H:%i:%s'))
try(date_parse(txt, '%Y-%m-%d %H:%i:%s.%f'))
try(date_parse(compact, '%Y%m%d'))
try(date_parse(odd, '%y-%m-%d'))
try(date_parse(named, '%d %b %Y %h:%i %p'))
try(CAST(parse_datetime(txt, 'yyyy-MM-dd''T''HH:mm:ss') AS TIMESTAMP))
to_unixtime(parse_datetime(substr(iso, 1, 10) || ' 10 +0530', 'yyyy-MM-dd HH Z'))
CAST(parse_datetime(substr(iso, 1, 10) || ' 10 +0530', 'yyyy-MM-dd HH Z') AS TIMESTAMP)
to_unixtime(from_iso8601_timestamp(substr(iso, 1, 10) || 'T23:20:30-08:00'))
date(from_iso8601_timestamp(substr(iso, 1, 10) || 'T23:20:30-08:00'))

-- each: SELECT id, {} FROM moments WHERE id NOT IN (6, 14, 16)
t AT TIME ZONE 'Asia/Tokyo'
hour(t AT TIME ZONE 'America/New_York')
date(t AT TIME ZONE '+05:30')
hour(at_timezone(t, tz))
CAST(with_timezone(t, 'America/New_York') AT TIME ZONE 'UTC' AS TIMESTAMP(6))
to_unixtime(with_timezone(t, 'Europe/Berlin'))
date_trunc('day', t AT TIME ZONE 'America/Los_Angeles')
CAST(t AT TIME ZONE 'Asia/Kolkata' AS VARCHAR)
date_format(from_unixtime(secs, 'Asia/Shanghai'), '%Y-%m-%d %H')
hour(t AT TIME ZONE 'America/New_York' + INTERVAL '1' DAY)
timezone_hour(t AT TIME ZONE 'America/New_York')
t >= TIMESTAMP '2024-03-10 03:00:00 America/New_York'
date_diff('hour', from_unixtime(secs), t)

-- case: a zone passes through a CTE
WITH l AS (SELECT id, t AT TIME ZONE 'America/New_York' AS local_time FROM moments WHERE id <> 6)
SELECT id, hour(local_time) AS h, date(local_time) AS day, to_unixtime(local_time) AS s FROM l
