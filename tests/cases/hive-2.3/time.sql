-- Dates, timestamps and intervals. Text is read in a way of each function's own.

-- each: SELECT id, {} FROM moments
year(t)
weekofyear(d)
extract(dayofweek FROM d)
hour(t)
hour(d)
to_date(t)
date_add(t, n)
date_sub(d, small)
datediff(t, d2)
datediff(d, '2024-01-01')
add_months(d, n)
add_months('2024-02-29', n)
add_months(trunc(d, 'MM'), -1)
months_between(t, d2)
last_day(t)
next_day(d, 'fri')
trunc(d, 'Q')
trunc(d, 'mm')
floor(t TO HOUR)
floor_week(t)
d + INTERVAL '1' DAY
d - INTERVAL '1' MONTH
t + INTERVAL '1-2' YEAR TO MONTH
t - INTERVAL '36' HOUR
t + INTERVAL (n) DAY
t - INTERVAL (n) MINUTE
day(t2 - t)
hour(t2 - t)
unix_timestamp(t)
unix_timestamp(d)
from_unixtime(secs)
from_unixtime(secs, 'yyyyMMdd u')
date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS')
date_format(d, 'YYYY-ww W F EEEE')
CAST(t AS STRING)
CAST(secs AS TIMESTAMP)
CAST(frac AS TIMESTAMP)
from_utc_timestamp(t, 'GMT+8')
from_utc_timestamp(t, '+05:30')

-- each: SELECT id, {} FROM moments WHERE id NOT IN (6, 16)
from_utc_timestamp(t, 'America/New_York')
from_utc_timestamp(t, tz)
to_utc_timestamp(t, 'America/New_York')
CAST(t AS BIGINT)

-- each: SELECT id, {} FROM moments
to_date(txt)
date_add(txt, 1)
year(odd)
datediff(txt, d)
last_day(txt)
hour(txt)
minute(odd)
CAST(txt AS DATE)
CAST(txt AS TIMESTAMP)
CAST(odd AS TIMESTAMP)
date_format(txt, 'yyyy-MM-dd HH')
months_between(iso, d)
txt > d
unix_timestamp(txt)
unix_timestamp(txt, 'yyyy-MM-dd')
unix_timestamp(compact, 'yyyyMMdd')
unix_timestamp(iso, 'yyyyMMdd')
unix_timestamp(named, 'dd MMM yyyy hh:mm a')
unix_timestamp(substr(compact, 3), 'yyMMdd')
unix_timestamp(concat(iso, ' +0530'), 'yyyy-MM-dd HH:mm:ss Z')

-- each --assume iso-date-strings: SELECT id, {} FROM moments
date_add(iso, 1)
date_format(iso, 'yyyy-MM')
unix_timestamp(iso, 'yyyy-MM-dd')
CAST(iso AS TIMESTAMP)
