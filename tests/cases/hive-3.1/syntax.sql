-- case: set operations apply from left to right
SELECT 1 AS n UNION ALL SELECT 2 AS n INTERSECT SELECT 2 AS n

-- case: a repeated grouping set counts once
SELECT team_id, count(*) AS n FROM teams GROUP BY team_id GROUPING SETS (team_id, team_id, ())

-- case: no rows have a total
SELECT team_id, count(*) AS n FROM teams WHERE title = 'none' GROUP BY ROLLUP (team_id)

-- case: IN over a subquery can be NULL
SELECT id, id IN (SELECT boss_id FROM staff) AS leads FROM staff
