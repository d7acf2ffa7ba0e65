-- What Spark 3 changed about dates, timestamps and intervals.

-- each: SELECT id, {} FROM moments
add_months(d, n)
date_add(d, secs % 10)
date_sub(d, n / 2)
d + INTERVAL 1 MONTH
d + INTERVAL 30 HOURS
d - INTERVAL 7 DAYS
t + INTERVAL 1 MONTH 2 DAYS
t - INTERVAL 1 DAY
iso + INTERVAL 90 MINUTES
extract(SECOND FROM t)
date_trunc('hour', t)
date_trunc('week', t)
trunc(d, 'week')
datediff(d, '0001-01-01')
date_format(t, 'YYYY-ww u W F')
date_format(t, 'HH:mm:ss.SSS')
from_utc_timestamp(t, 'Europe/Munich')
to_utc_timestamp(t2, 'America/New_York')
CAST(txt AS DATE)
CAST(txt AS TIMESTAMP)
year(txt)
to_date(txt, 'yyyy-MM-dd')
to_date(compact, 'yyyyMMdd')
to_timestamp(txt, 'yyyy-MM-dd HH:mm:ss')
to_timestamp(iso, 'yyyy-MM-dd HH:mm:ss.SSS')
unix_timestamp(named, 'dd MMM yyyy hh:mm a')
unix_timestamp(iso, 'yyyy-MM-dd hh:mm:ss')
