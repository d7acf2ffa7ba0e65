-- What this version reads as a date or a timestamp.

-- each: SELECT id, {} FROM moments
to_date(txt)
date_add(txt, 1)
year(txt)
hour(txt)
hour(d)
CAST(txt AS DATE)
CAST(txt AS TIMESTAMP)
date_format(txt, 'yyyy-MM-dd HH')
date_format(t, 'u S')
unix_timestamp(t)
unix_timestamp(txt)
unix_timestamp(compact, 'yyyyMMdd')
add_months(t, n, 'yyyy-MM-dd HH')
months_between(t, t2, false)
t + INTERVAL '36' HOUR

-- each: SELECT id, {} FROM moments WHERE id < 4
unix_timestamp(d)
