-- each: SELECT id, {} FROM staff
TRUE = team_id IS NULL
id BETWEEN 0 AND 2 = TRUE
id ^ 3 * 2
id | 2 & 6
! id = 2
'it''s' "so"
hired + 1 DAY
hired + INTERVAL (id) DAY

-- case ordered: NULL is the smallest value
SELECT id, team_id, pay FROM staff ORDER BY team_id, pay DESC, id LIMIT 1, 5

-- case: a number in GROUP BY is a constant
SELECT 7 AS seven, count(*) AS n FROM teams GROUP BY 2

-- case: a setting makes it a position
SET hive.groupby.position.alias=true;
SELECT team_id, count(*) AS n FROM teams GROUP BY 1

-- case: made-up column names
SELECT `_c0` + 1 AS n, id FROM (SELECT team_id * 2, CAST(id AS STRING) FROM staff) t

-- case: FROM comes first
FROM (FROM staff SELECT team_id, pay WHERE pay > 0) s SELECT team_id, max(pay) AS top GROUP BY team_id HAVING top > 6000

-- case: a window overrides the order of another
SELECT id, sum(id) OVER (w ROWS 1 PRECEDING) AS pair, sum(id) OVER (w ORDER BY id DESC) AS rest
FROM staff WINDOW w AS (PARTITION BY team_id ORDER BY id)

-- case: all columns but some
SET hive.support.quoted.identifiers=none;
SELECT `(code|budget|t)?+.+` FROM teams

-- case: columns by a pattern
SET hive.support.quoted.identifiers=none;
SELECT t.`.*_id` FROM teams t

-- case ordered: keys in parentheses
SELECT id, team_id, count(*) OVER (PARTITION BY (team_id, pay)) AS n FROM staff ORDER BY team_id DESC, id

-- case: a listed key that is in no grouping set
SELECT team_id, lead_id, grouping__id AS gid, count(*) AS n FROM teams GROUP BY team_id, lead_id GROUPING SETS (team_id, ())

-- case: CASE compares text and numbers as text
SELECT title, CASE code WHEN 20 THEN 'twenty' WHEN 10 THEN 'ten' END AS said FROM teams
