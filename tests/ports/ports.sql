-- Each script with a port that is right and one that makes a common mistake. docs/testing.md has the format.

-- port spark trino: integer division
SELECT trip_id, minutes / 60 AS hours FROM trips
-- right
SELECT trip_id, CAST(minutes AS DOUBLE) / 60 AS hours FROM trips
-- wrong
SELECT trip_id, CAST(minutes / 60 AS DOUBLE) AS hours FROM trips

-- port spark trino: index base
SELECT trip_id, legs[1] AS second_leg FROM trips
-- right
SELECT trip_id, element_at(legs, 2) AS second_leg FROM trips
-- wrong
SELECT trip_id, element_at(legs, 1) AS second_leg FROM trips

-- port spark trino: NULL order
SELECT trip_id FROM trips WHERE status = 'paid' ORDER BY fare
-- right
SELECT trip_id FROM trips WHERE status = 'paid' ORDER BY fare NULLS FIRST
-- wrong
SELECT trip_id FROM trips WHERE status = 'paid' ORDER BY fare

-- port spark trino: pattern letters
SELECT trip_id, date_format(started, 'yyyy-MM-dd HH:mm') AS minute FROM trips
-- right
SELECT trip_id, date_format(started, '%Y-%m-%d %H:%i') AS minute FROM trips
-- wrong
SELECT trip_id, date_format(started, '%Y-%m-%d %H:%m') AS minute FROM trips

-- port spark trino: the year of the week
SELECT rider_id, year(joined) AS cohort FROM riders
-- right
SELECT rider_id, year(joined) AS cohort FROM riders
-- wrong
SELECT rider_id, year_of_week(joined) AS cohort FROM riders

-- port spark trino: the first day of the week
SELECT rider_id, dayofweek(joined) AS weekday FROM riders
-- right
SELECT rider_id, day_of_week(joined) % 7 + 1 AS weekday FROM riders
-- wrong
SELECT rider_id, day_of_week(joined) + 1 AS weekday FROM riders

-- port spark trino: a cast that rounds
SELECT trip_id, CAST(fare AS INT) AS whole FROM trips
-- right
SELECT trip_id, CAST(truncate(fare) AS INTEGER) AS whole FROM trips
-- wrong
SELECT trip_id, CAST(fare AS INTEGER) AS whole FROM trips

-- port spark trino: NULL in greatest
SELECT trip_id, greatest(minutes, stops) AS most FROM trips
-- right
SELECT trip_id, coalesce(greatest(minutes, stops), minutes, stops) AS most FROM trips
-- wrong
SELECT trip_id, greatest(minutes, stops) AS most FROM trips

-- port spark trino: a zero divisor
SELECT trip_id, minutes % stops AS rest FROM trips
-- right
SELECT trip_id, minutes % nullif(stops, 0) AS rest FROM trips
-- wrong
SELECT trip_id, minutes % stops AS rest FROM trips

-- port spark trino: an outer lateral view
SELECT trip_id, leg FROM trips LATERAL VIEW OUTER explode(legs) l AS leg
-- right
SELECT trip_id, leg FROM trips LEFT JOIN UNNEST(legs) AS l (leg) ON TRUE
-- wrong
SELECT trip_id, leg FROM trips CROSS JOIN UNNEST(legs) AS l (leg)

-- port spark trino: an anti join as NOT IN
SELECT name FROM riders r LEFT ANTI JOIN trips t ON r.rider_id = t.rider_id
-- right
SELECT name FROM riders r WHERE NOT EXISTS (SELECT 1 FROM trips t WHERE r.rider_id = t.rider_id)
-- wrong
SELECT name FROM riders WHERE rider_id NOT IN (SELECT rider_id FROM trips)

-- port spark trino: the end of a range
SELECT r.city, count(*) AS trips FROM trips t JOIN riders r ON r.rider_id = t.rider_id
WHERE t.dt BETWEEN '2025-03-01' AND '2025-03-31' AND t.status IN ('paid', 'refunded') AND r.city LIKE 'San%'
GROUP BY r.city
-- right
SELECT r.city, count(*) AS trips FROM trips t JOIN riders r ON r.rider_id = t.rider_id
WHERE t.dt >= '2025-03-01' AND t.dt <= '2025-03-31' AND t.status IN ('paid', 'refunded') AND r.city LIKE 'San%'
GROUP BY r.city
-- wrong
SELECT r.city, count(*) AS trips FROM trips t JOIN riders r ON r.rider_id = t.rider_id
WHERE t.dt >= '2025-03-01' AND t.dt < '2025-03-31' AND t.status IN ('paid', 'refunded') AND r.city LIKE 'San%'
GROUP BY r.city

-- port spark trino: the scale of an average
SELECT rider_id, avg(fare) AS fare FROM paid_trips GROUP BY rider_id
-- right
SELECT rider_id, avg(CAST(fare AS DECIMAL(12, 6))) AS fare FROM paid_trips GROUP BY rider_id
-- wrong
SELECT rider_id, avg(fare) AS fare FROM paid_trips GROUP BY rider_id

-- port spark trino: NULL order in a window
SELECT rider_id, trip_id FROM (
  SELECT rider_id, trip_id, row_number() OVER (PARTITION BY rider_id ORDER BY started) AS n FROM trips
) t WHERE n = 1
-- right
SELECT rider_id, trip_id FROM (
  SELECT rider_id, trip_id, row_number() OVER (PARTITION BY rider_id ORDER BY started NULLS FIRST) AS n FROM trips
) t WHERE n = 1
-- wrong
SELECT rider_id, trip_id FROM (
  SELECT rider_id, trip_id, row_number() OVER (PARTITION BY rider_id ORDER BY started) AS n FROM trips
) t WHERE n = 1

-- port spark trino: the default group of a regular expression
SELECT trip_id, regexp_extract(route, 'line-([0-9]+)') AS line FROM trips
-- right
SELECT trip_id, if(route IS NOT NULL, coalesce(regexp_extract(route, 'line-([0-9]+)', 1), '')) AS line FROM trips
-- wrong
SELECT trip_id, if(route IS NOT NULL, coalesce(regexp_extract(route, 'line-([0-9]+)'), '')) AS line FROM trips

-- port spark trino: a column's name
SELECT rider_id, uuid() AS batch, collect_set(status) AS statuses, count(*) AS n FROM trips GROUP BY rider_id
-- right
SELECT rider_id, CAST(uuid() AS VARCHAR) AS batch, filter(array_agg(DISTINCT status), s -> s IS NOT NULL) AS statuses, count(*) AS n
FROM trips GROUP BY rider_id
-- wrong
SELECT rider_id, CAST(uuid() AS VARCHAR) AS batch, filter(array_agg(DISTINCT status), s -> s IS NOT NULL) AS statuses, count(*)
FROM trips GROUP BY rider_id

-- port spark flink: an average of integers
SELECT status, avg(minutes) AS minutes FROM trips GROUP BY status
-- right
SELECT status, avg(CAST(minutes AS DOUBLE)) AS minutes FROM trips GROUP BY status
-- wrong
SELECT status, CAST(avg(minutes) AS DOUBLE) AS minutes FROM trips GROUP BY status

-- port spark flink: the size of NULL
SELECT trip_id, size(legs) AS n FROM trips
-- right
SELECT trip_id, coalesce(cardinality(legs), -1) AS n FROM trips
-- wrong
SELECT trip_id, cardinality(legs) AS n FROM trips

-- port spark flink: an append as an overwrite
INSERT INTO daily PARTITION (dt = '2025-03-01') SELECT rider_id, sum(fare) FROM trips GROUP BY rider_id
-- right
INSERT INTO daily PARTITION (dt = '2025-03-01') SELECT rider_id, sum(fare) FROM trips GROUP BY rider_id
-- wrong
INSERT OVERWRITE daily PARTITION (dt = '2025-03-01') SELECT rider_id, sum(fare) FROM trips GROUP BY rider_id

-- port hive spark: a static overwrite in place of a dynamic one
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE daily PARTITION (dt) SELECT rider_id, sum(fare), dt FROM trips GROUP BY rider_id, dt
-- right
SET spark.sql.sources.partitionOverwriteMode=dynamic;
INSERT OVERWRITE TABLE daily PARTITION (dt) SELECT rider_id, sum(fare), dt FROM trips GROUP BY rider_id, dt
-- wrong
INSERT OVERWRITE TABLE daily PARTITION (dt) SELECT rider_id, sum(fare), dt FROM trips GROUP BY rider_id, dt

-- port hive spark: the end of a month
SELECT rider_id, add_months(joined, 1) AS due FROM riders
-- right
SELECT rider_id, string(if(joined = last_day(joined), last_day(add_months(joined, 1)), add_months(joined, 1))) AS due FROM riders
-- wrong
SELECT rider_id, string(add_months(joined, 1)) AS due FROM riders

-- port spark hive: the sign of a remainder
SELECT trip_id, pmod(minutes, 7) AS slot FROM trips
-- right
SELECT trip_id, pmod(minutes, 7) AS slot FROM trips
-- wrong
SELECT trip_id, minutes % 7 AS slot FROM trips

-- port spark hive: UNION without ALL
SELECT city AS word FROM riders UNION ALL SELECT status FROM trips
-- right
SELECT city AS word FROM riders UNION ALL SELECT status AS word FROM trips
-- wrong
SELECT city AS word FROM riders UNION SELECT status AS word FROM trips

-- port trino spark: a separator as a regular expression
CREATE TABLE hosts (id INTEGER, host VARCHAR);
SELECT id, split(host, '.') AS labels FROM hosts
-- right
CREATE TABLE hosts (id INT, host STRING) USING parquet LOCATION 's3://lake/hosts';
SELECT id, split(host, '[.]') AS labels FROM hosts
-- wrong
CREATE TABLE hosts (id INT, host STRING) USING parquet LOCATION 's3://lake/hosts';
SELECT id, split(host, '.') AS labels FROM hosts
