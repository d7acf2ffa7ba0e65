-- Spark 4's functions of dates and timestamps, and its forms that give NULL in ANSI mode.

-- each: SELECT id, {} FROM moments
dayname(d)
monthname(t)
try_to_date(txt)
try_to_date(compact, 'yyyyMMdd')
try_to_timestamp(txt, 'yyyy-MM-dd')
try_make_timestamp(2024, n, 15, small, 0, 30.5)
try_cast(txt AS DATE)
CAST(iso AS TIMESTAMP)
to_date(substr(iso, 1, 10), 'yyyy-MM-dd')
