-- Rides with each extra, by city.
SELECT nvl(city, "unknown") AS city, extra,
       count(*) AS count,
       avg(minutes) AS minutes,
       sum(fare) / sum(minutes) AS per_minute
FROM rides
LATERAL VIEW explode(extras) e AS extra
WHERE started_on >= '2024-05-01'
GROUP BY 1, 2;
