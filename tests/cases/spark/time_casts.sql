-- Casts to and from dates and timestamps, and comparisons that need one.

-- each: SELECT id, {} FROM moments
CAST(txt AS DATE)
CAST(odd AS DATE)
CAST(compact AS DATE)
try_cast(txt AS DATE)
CAST(txt AS TIMESTAMP)
CAST(odd AS TIMESTAMP)
CAST(iso AS TIMESTAMP)
CAST(txt AS TIMESTAMP_NTZ)
CAST(odd AS TIMESTAMP_NTZ)
CAST(txt AS TIMESTAMP) IS NULL
CAST(CAST(txt AS TIMESTAMP) AS DATE)
CAST(CAST(txt AS TIMESTAMP) AS BIGINT)
CAST(CAST(txt AS DATE) AS STRING)
CAST(concat(d, ' 06:00') AS TIMESTAMP)
CAST(CAST(d AS STRING) AS TIMESTAMP)
CAST(CAST(t AS STRING) AS DATE)
CAST(t AS DATE)
CAST(wall AS DATE)
CAST(d AS TIMESTAMP)
CAST(d AS TIMESTAMP_NTZ)
CAST(t AS TIMESTAMP_NTZ)
CAST(wall AS TIMESTAMP)
CAST(d AS STRING)
CAST(t AS STRING)
CAST(wall AS STRING)
CAST(CAST(d AS TIMESTAMP) AS STRING)
CAST(date_trunc('hour', t) AS STRING)
CAST(t AS BIGINT)
CAST(t AS INT)
CAST(t AS SMALLINT)
CAST(t AS DOUBLE)
CAST(t AS FLOAT)
CAST(t AS DECIMAL(20,6))
CAST(t AS DECIMAL(12,1))
CAST(t AS BOOLEAN)
CAST(d AS INT)
CAST(d AS BOOLEAN)
CAST(secs AS TIMESTAMP)
CAST(n AS TIMESTAMP)
CAST(small AS TIMESTAMP)
CAST(frac AS TIMESTAMP)
CAST(dbl AS TIMESTAMP)
CAST(secs / 1000 AS TIMESTAMP)
CAST(n > 0 AS TIMESTAMP)
date(txt)
timestamp(secs)
CAST('2024-02-29' AS DATE)
CAST('2024-2-9 noon' AS DATE)
CAST('2023-02-29' AS DATE)
CAST('2024' AS DATE)
CAST('2024-02-29' AS TIMESTAMP)
CAST('1960-02-29T01:02:03.0456789' AS TIMESTAMP)
CAST('2024-02-29 7:08' AS TIMESTAMP)
CAST('2024-02-29 07:08:09Z' AS TIMESTAMP)
CAST('2024-02-29T07:08:09.5+05:30' AS TIMESTAMP)
CAST('2024-02-29 07:08:09 Asia/Tokyo' AS TIMESTAMP)
CAST('2024-02-29 25:00:00' AS TIMESTAMP)
CAST(NULL AS DATE)
CAST(NULL AS TIMESTAMP)
CAST(86400 AS TIMESTAMP)
CAST(-1.5 AS TIMESTAMP)
CAST(TIMESTAMP '1960-01-01 10:00:00.5' AS DATE)
CAST(TIMESTAMP '1960-01-01 10:00:00.5' AS BIGINT)
CAST(TIMESTAMP '2024-01-01 10:00:00.50' AS STRING)
CAST(DATE '1960-01-01' AS TIMESTAMP)
DATE '2024-1-5'
TIMESTAMP '2024-01-05'
TIMESTAMP '2024-01-05T01:02:03.000004'
TIMESTAMP '2024-01-05 01:02:03+02:00'
TIMESTAMP_NTZ '2024-01-05 01:02:03'
d < t
d = t
t = wall
d <=> t
t BETWEEN d AND d2
d IN (t, t2)
d = '2024-1-31'
d > '2024-01-31 10:00:00'
d < 'never'
t >= '2024-02-29'
t BETWEEN '2024-01-01' AND '2024-01-31 23:59:59'
d = txt
t = txt
d IN ('2024-01-31', '2024-2-29')
iso = to_date(t)
to_date(wall) <> to_date(t)
make_date(year(d), month(d), day(d)) = date(iso)
try_to_timestamp(substr(iso, 1, 10), 'yyyy-MM-dd') = date_trunc('day', t)
to_date(date_format(d, 'dd MMM yyyy'), 'dd MMM yyyy') = to_date(string(d), 'yyyy-MM-dd')
unix_timestamp(date_format(t, 'yyyyMMddHHmmss'), 'yyyyMMddHHmmss') = bigint(t)
timestamp(iso) = timestamp_micros(unix_micros(t))
datediff(iso, d2) = datediff(t, d2)
year(t) * 1000 = year(iso) * 1000
coalesce(d, t)
coalesce(d, txt)
greatest(d, t2)
IF(n > 0, d, t)

-- each --assume iso-date-strings: SELECT id, {} FROM moments
CAST(iso AS DATE)
CAST(iso AS TIMESTAMP)
date_format(iso, 'yyyy-MM')
hour(iso)
datediff(iso, d)

-- each --assume after-1970: SELECT id, {} FROM moments WHERE t >= TIMESTAMP '1970-01-01 00:00:00'
CAST(t AS DATE)
year(t)
hour(t)
second(t)
date_trunc('month', t)
date_trunc('week', t)
unix_timestamp(t)

-- each: SET spark.sql.ansi.enabled=true; SELECT id, {} FROM moments
CAST(iso AS DATE)
CAST(iso AS TIMESTAMP)
try_cast(txt AS DATE)
try_cast(txt AS TIMESTAMP)
