-- each: SELECT id, {} FROM staff
pay::int + 1
-id::string::int
id << 2 + 1
-id >> 1
-id >>> 28
'it''s'
IDENTIFIER('staff.id')
full_name COLLATE UTF8_BINARY

-- case: a star without some columns
SELECT t.* EXCEPT (budget, code), s.id FROM IDENTIFIER('teams') t JOIN staff s ON s.id = t.lead_id

-- case ordered: pipes that aggregate, sort and cut
FROM staff
|> WHERE pay > 0
|> EXTEND pay * 12 AS yearly
|> AGGREGATE sum(yearly) AS total, count(*) AS n GROUP BY team_id
|> WHERE n > 1
|> ORDER BY total DESC
|> LIMIT 3

-- case: pipes keep qualifiers
FROM staff s
|> JOIN teams t ON s.team_id = t.team_id
|> EXTEND id + 1 AS next
|> SET title = upper(title), next = next * 2
|> DROP skills, badges, home, trips
|> WHERE t.team_id > 10
|> SELECT s.id, t.team_id, title, next

-- case: a pipe filters before an outer join
FROM teams |> WHERE budget > 0 |> RIGHT JOIN staff ON teams.team_id = staff.team_id |> SELECT id, title

-- case: pipes after a query
(SELECT id FROM staff ORDER BY id LIMIT 4) |> WHERE id > 1 |> UNION ALL (SELECT 9) |> AS t |> AGGREGATE max(t.id) AS top, min(id) AS low

-- case: variables
DECLARE OR REPLACE VARIABLE least_id INT DEFAULT 1;
SET VAR least_id = least_id + 2.5;
SELECT id, session.least_id AS shown FROM staff WHERE id > least_id

-- case: a function in SQL
CREATE OR REPLACE TEMPORARY FUNCTION scaled(x INT, factor INT DEFAULT 10) RETURNS BIGINT RETURN x * factor;
SELECT scaled(id + 1) AS a, scaled(id, team_id) AS b FROM staff

-- case: an inner CTE wins
WITH t AS (SELECT 1 AS n), u AS (WITH t AS (SELECT 2 AS n) SELECT * FROM t) SELECT * FROM u

-- case: names in double quotes
SET spark.sql.ansi.doubleQuotedIdentifiers=true;
SELECT "id" FROM staff
