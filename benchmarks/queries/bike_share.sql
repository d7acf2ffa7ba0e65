-- Model-written queries over benchmarks/schema.sql, from one line to a page.

-- case: lookup
SELECT handle, email FROM riders WHERE rider_id = 42

-- case: count by key
SELECT outcome, count(*) AS n FROM trips WHERE day_key = '2024-06-01' GROUP BY outcome ORDER BY n DESC

-- case: busiest routes
SELECT a.label AS origin, b.label AS destination, count(*) AS trips, avg(t.meters) / 1000 AS km
FROM trips t
JOIN stations a ON a.station_id = t.from_station
JOIN stations b ON b.station_id = t.to_station
WHERE t.outcome <> 'lost' AND a.city = b.city
GROUP BY a.label, b.label
HAVING count(*) >= 10
ORDER BY trips DESC, origin, destination
LIMIT 50

-- case: revenue rollup
select s.city, s.district, c.yr, c.mon,
       sum(t.fare) fares, sum(nvl(t.tip, 0)) tips,
       round(sum(t.fare) / count(distinct t.rider_id), 2) per_rider,
       grouping(s.district) + grouping(c.mon) level
from trips t, stations s, calendar c
where t.from_station = s.station_id and t.day_key = c.day_key
  and c.yr between 2022 and 2024 and not c.is_holiday
group by rollup (s.city, s.district, c.yr, c.mon)
order by level desc, s.city, fares desc
limit 100

-- case: riders above their city's mean
WITH spend AS (
  SELECT r.rider_id, r.home_city, sum(t.fare + coalesce(t.tip, 0)) AS total
  FROM riders r JOIN trips t ON t.rider_id = r.rider_id
  WHERE t.day_key >= '2024-01-01'
  GROUP BY r.rider_id, r.home_city
)
SELECT r.handle, s.total
FROM spend s JOIN riders r ON r.rider_id = s.rider_id
WHERE s.total > (SELECT avg(total) * 1.5 FROM spend peers WHERE peers.home_city = s.home_city)
  AND NOT EXISTS (SELECT 1 FROM trips x WHERE x.rider_id = s.rider_id AND x.outcome = 'lost')
ORDER BY s.total DESC

-- case: idle time of bikes
-- A bike is idle from the end of one trip to the start of its next.
WITH ordered AS (
  SELECT bike_id, to_station, ended_at,
         lead(started_at) OVER (PARTITION BY bike_id ORDER BY started_at) AS next_start
  FROM trips
  WHERE outcome = 'returned'
), idle AS (
  SELECT bike_id, to_station, (unix_timestamp(next_start) - unix_timestamp(ended_at)) / 3600 AS hours
  FROM ordered
  WHERE next_start IS NOT NULL
)
SELECT s.label, count(*) AS stays, round(avg(hours), 1) AS mean_hours, count_if(hours > 24) AS over_a_day
FROM idle i LEFT JOIN stations s ON s.station_id = i.to_station
GROUP BY 1

-- case: perks and languages
SELECT lower(perk) AS perk, nvl(profile['language'], 'en') AS language,
       count(*) AS riders, min(joined_on) AS first_joined, sum(if(is_member, 1, 0)) AS members
FROM riders LATERAL VIEW explode(perks) p AS perk
WHERE email RLIKE '@(example|test)\\.org$' OR size(perks) > 2
GROUP BY lower(perk), language

-- case: repair backlog
SELECT date_format(reported_on, 'yyyy-MM') AS month,
       CASE WHEN fixed_on IS NULL THEN 'open'
            WHEN datediff(fixed_on, reported_on) <= 2 THEN 'quick'
            WHEN datediff(fixed_on, reported_on) <= 14 THEN 'slow'
            ELSE 'stale' END AS speed,
       upper(trim(part)) AS part,
       count(*) AS repairs,
       cast(sum(cost) AS decimal(12, 2)) AS cost,
       concat_ws('/', min(substr(notes, 1, 20)), max(regexp_extract(notes, 'ticket (\\d+)', 1))) AS sample
FROM repairs
WHERE reported_on >= date_sub('2024-12-31', 365)
GROUP BY 1, 2, 3

-- case: year over year
WITH yearly AS (
  SELECT s.station_id, s.label, c.yr, 'departures' AS kind, count(*) AS n, sum(t.fare) AS fares
  FROM trips t, stations s, calendar c
  WHERE t.from_station = s.station_id AND t.day_key = c.day_key
  GROUP BY s.station_id, s.label, c.yr
  UNION ALL
  SELECT s.station_id, s.label, c.yr, 'arrivals' AS kind, count(*) AS n, sum(t.fare) AS fares
  FROM trips t, stations s, calendar c
  WHERE t.to_station = s.station_id AND t.day_key = c.day_key
  GROUP BY s.station_id, s.label, c.yr
)
SELECT dep_now.label, dep_now.n AS departures, arr_now.n AS arrivals,
       dep_now.fares - dep_before.fares AS fare_change,
       rank() OVER (ORDER BY dep_now.n - dep_before.n DESC) AS growth_rank
FROM yearly dep_now, yearly dep_before, yearly arr_now, yearly arr_before
WHERE dep_now.station_id = dep_before.station_id
  AND dep_now.station_id = arr_now.station_id
  AND dep_now.station_id = arr_before.station_id
  AND dep_now.kind = 'departures' AND dep_before.kind = 'departures'
  AND arr_now.kind = 'arrivals' AND arr_before.kind = 'arrivals'
  AND dep_now.yr = 2024 AND dep_before.yr = 2023 AND arr_now.yr = 2024 AND arr_before.yr = 2023
  AND CASE WHEN dep_before.n > 0 THEN dep_now.n / dep_before.n END
      > CASE WHEN arr_before.n > 0 THEN arr_now.n / arr_before.n END
ORDER BY growth_rank, dep_now.label
LIMIT 100

-- case: lapsed members
SELECT r.rider_id, concat('Hello ', r.handle, '!') AS greeting, 2024 - r.birth_year AS age
FROM riders r
LEFT SEMI JOIN trips old ON old.rider_id = r.rider_id AND old.day_key < '2024-01-01'
LEFT ANTI JOIN trips recent ON recent.rider_id = r.rider_id AND recent.day_key >= '2024-06-01'
WHERE r.is_member AND r.home_city IN ('Oslo', 'Lima', 'Pune', 'Kobe')
