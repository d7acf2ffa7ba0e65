-- Intervals: added to dates and timestamps, and as values.

-- each: SELECT id, {} FROM moments
d + INTERVAL 1 DAY
d - INTERVAL 100 DAYS
d + INTERVAL 2 WEEKS
INTERVAL '1' MONTH + d
d - INTERVAL 1 YEAR
d + INTERVAL '1-2' YEAR TO MONTH
d + INTERVAL 1 YEAR 2 MONTHS
d + INTERVAL 24 HOURS
d + INTERVAL '1 day 2 hours'
d + INTERVAL 1 MONTH - INTERVAL 1 DAY
t + INTERVAL 1 DAY
t + INTERVAL 36 HOURS
t - INTERVAL 120 MINUTES
t + INTERVAL -5 SECONDS
t + INTERVAL 1.5 SECONDS
t + INTERVAL 250 MILLISECONDS
t - INTERVAL 1 MICROSECOND
t + INTERVAL '1 02:03:04.5' DAY TO SECOND
t - INTERVAL '-1:30' HOUR TO MINUTE
t + INTERVAL 13 MONTHS
wall + INTERVAL 2 HOURS
wall - INTERVAL 1 YEAR
iso + INTERVAL 1 DAY
'2024-01-31' - INTERVAL 1 HOUR
DATE '2024-03-11' - INTERVAL 10 DAYS
t + n * INTERVAL 1 HOUR
t - INTERVAL 15 MINUTES * small
t + INTERVAL 1 SECOND * frac
t + INTERVAL 1 HOUR * 1.5
t + INTERVAL 1 HOUR / 7
d + n * INTERVAL 1 DAY
d + INTERVAL 1 MONTH * n
t - INTERVAL 1 YEAR * small
t + -(n * INTERVAL 1 DAY)
t + (INTERVAL 1 DAY + INTERVAL 2 HOURS)
t + IF(n > 0, INTERVAL 1 DAY, INTERVAL 2 DAYS)
t + make_interval(1, n, 1, small)
t - make_interval(0, 0, 0, 0, n, 30, 0)
d + make_interval(0, n)
d - make_interval(0, 1, 0, n)
t + make_dt_interval(n, 1, small, 1.5)
d + make_dt_interval(n)
d + make_ym_interval(1, n)
t + CAST(n AS INTERVAL MINUTE)
d + CAST(n AS INTERVAL DAY)
d + CAST(small AS INTERVAL YEAR)
t + CAST('2 days' AS INTERVAL)
t + (d - d2)
t + (t2 - t)
d2 - d
d - DATE '2024-01-01'
d2 - d > INTERVAL 3 DAYS
t2 - t > INTERVAL 1 HOUR
t2 - t <= INTERVAL 1 DAY
t2 - t BETWEEN INTERVAL 0 SECONDS AND INTERVAL 1 DAY
t2 - t
CAST(d2 - d AS INT)
CAST(t2 - t AS BIGINT)
CAST(t2 - d AS BIGINT)
CAST(t2 - t AS DECIMAL(20,3))
CAST(abs(t2 - t) AS BIGINT)
CAST(d2 - d AS STRING)
CAST(INTERVAL 14 MONTHS AS INT)
extract(DAY FROM d2 - d)
extract(DAY FROM t2 - t)
extract(HOUR FROM t2 - t)
extract(MINUTE FROM t2 - t)
extract(SECOND FROM t2 - t)
extract(YEAR FROM make_ym_interval(0, n))
date_part('month', make_ym_interval(0, n))
(d2 - d) DIV INTERVAL 7 DAYS
INTERVAL 3 HOURS
INTERVAL 200 DAYS
INTERVAL 11 MONTHS
n * INTERVAL 90 SECONDS
make_dt_interval(0, n)
make_interval(0, n)

-- case: an interval that passes through a subquery
SELECT id, d + gap AS back, gap > INTERVAL 10 DAYS AS far, CAST(gap AS INT) AS n FROM (SELECT id, d, d2 - d AS gap FROM moments)

-- each --assume millisecond-timestamps: SELECT id, {} FROM (SELECT id, date_trunc('millisecond', t) AS a, date_trunc('millisecond', t2) AS b FROM moments)
b - a
timestampdiff(HOUR, a, b)
timestampdiff(WEEK, a, b)
timestampdiff(SECOND, a, b)
timestampdiff(MONTH, a, b)

-- each: SELECT id, {} FROM (SELECT id, t, n * INTERVAL 3725.25 SECONDS AS gap, make_ym_interval(0, n) AS months FROM moments)
t + gap
t - months
gap > INTERVAL 1 HOUR
CAST(gap AS DECIMAL(12,3))
extract(MINUTE FROM gap)
CAST(months AS INT)

-- each: SELECT id % 3 AS part, {} FROM moments WHERE id <> 16 GROUP BY id % 3
max(d2 - d)
sum(d2 - d)
min(n * INTERVAL -1 HOUR)
CAST(avg(d2 - d) AS BIGINT)
CAST(avg(t2 - t) AS DECIMAL(20,6))
CAST(max(t2 - t) AS BIGINT)
CAST(max(t) - min(t) AS BIGINT)
sum(t2 - t) FILTER (WHERE n > 0) > INTERVAL 30 DAYS
