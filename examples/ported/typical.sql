SELECT city, CAST(avg(minutes) AS INT) AS typical_minutes FROM rides GROUP BY city;
