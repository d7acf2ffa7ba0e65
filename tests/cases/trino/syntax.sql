-- each: SELECT id, {} FROM staff
'a' || 'b' = 'ab'
-id * 2 + 0x1F - 1_000 + 0b11
NOT team_id IS DISTINCT FROM boss_id
U&'\00e9 \+01F600 it''s \\'
U&'#00e9' UESCAPE '#'
CAST(id AS DOUBLE PRECISION)
"full_name"
staff.home.town
id IN (SELECT boss_id FROM staff)
id NOT IN (SELECT boss_id FROM staff)
id = ANY (SELECT lead_id FROM teams)
id <> ALL (SELECT lead_id FROM teams WHERE lead_id IS NOT NULL)
id > ALL (SELECT lead_id FROM teams)
id > ANY (SELECT lead_id FROM teams)
boss_id <= ALL (SELECT lead_id FROM teams WHERE title = 'none')
boss_id < SOME (SELECT lead_id FROM teams WHERE title = 'none')
boss_id = ALL (SELECT lead_id FROM teams WHERE team_id = 20)
boss_id <> ANY (SELECT max(lead_id) FROM teams GROUP BY team_id)
rank() OVER (ORDER BY team_id)
rank() OVER (ORDER BY team_id DESC)
count(*) OVER (ORDER BY team_id GROUPS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)

-- case ordered: NULL sorts last both ways
SELECT id, team_id, pay FROM staff ORDER BY team_id, pay DESC, id

-- case ordered: offset before limit
SELECT id FROM staff ORDER BY pay, id OFFSET 2 ROWS LIMIT 3

-- case ordered: fetch one row
SELECT id FROM staff ORDER BY id DESC FETCH FIRST ROW ONLY

-- case: ties on a column that is not selected
SELECT id FROM staff ORDER BY pay DESC FETCH FIRST 2 ROWS WITH TIES

-- case: ties after an offset and an aggregate
SELECT count(*) AS n FROM staff GROUP BY team_id ORDER BY 1 DESC OFFSET 1 FETCH NEXT 2 ROWS WITH TIES

-- case: ties of distinct rows
SELECT DISTINCT team_id, pay FROM staff ORDER BY team_id FETCH FIRST 1 ROW WITH TIES

-- case: ties of a union
SELECT team_id FROM staff UNION ALL SELECT team_id FROM teams ORDER BY team_id FETCH FIRST 1 ROW WITH TIES

-- case: ties on a window function
SELECT id, count(*) OVER (PARTITION BY team_id) AS n FROM staff ORDER BY n DESC FETCH FIRST 1 ROW WITH TIES

-- case: a filter with ALL
SELECT id FROM staff WHERE pay > ALL (SELECT pay FROM staff WHERE team_id = 20) OR id >= ANY (SELECT lead_id + 5 FROM teams)

-- case: a comma binds more loosely than a right join
SELECT a.id, s.id AS member, t.title FROM (SELECT id FROM staff WHERE id < 3) a, staff s RIGHT JOIN teams t ON s.team_id = t.team_id

-- case: a name after a comma is not ambiguous in a later join
SELECT s.id, t.title FROM staff s, (SELECT 1 AS one) x JOIN teams t ON team_id = one * 10

-- case: a join inside a join
SELECT t.title, s.id, b.id AS boss FROM teams t LEFT JOIN staff s JOIN staff b ON s.boss_id = b.id ON s.team_id = t.team_id

-- case: a qualified star leaves out the keys of USING
SELECT t.*, id FROM staff s JOIN teams t USING (team_id)

-- case: INTERSECT binds first
SELECT 1 AS n UNION ALL SELECT 2 INTERSECT SELECT 2

-- case: HAVING reads the column and not the alias
SELECT -team_id AS team_id, count(*) AS n FROM teams GROUP BY team_id HAVING team_id > 15

-- case: an alias does not hide a column from the next item
SELECT id + 1 AS id, id * 2 AS twice FROM staff

-- case: keys in parentheses
SELECT team_id, lead_id, count(*) AS n FROM teams GROUP BY (team_id, lead_id)

-- case: no keys
SELECT count(*) AS n FROM teams WHERE title = 'none' GROUP BY ()

-- case: distinct grouping sets
SELECT team_id, lead_id, count(*) AS n FROM teams GROUP BY DISTINCT ROLLUP (team_id, lead_id), ROLLUP (team_id)

-- case: a window extends another
SELECT id, sum(id) OVER (sorted ROWS 1 PRECEDING) AS pair, count(*) OVER team AS n
FROM staff WINDOW team AS (PARTITION BY team_id), sorted AS (team ORDER BY id)

-- case: rows of VALUES
SELECT * FROM (VALUES (1, 'a'), ROW(2, NULL)) AS t (n, s)

-- case: the fields of a row
SELECT id, s.home.* AS (place, storey) FROM staff s

-- case: an inner CTE hides an outer one
WITH t AS (SELECT 1 AS n), u AS (WITH t AS (SELECT n + 1 AS n FROM t) SELECT t.n FROM t) SELECT u.n, t.n AS first FROM u, t

-- case: a recursive CTE
SET SESSION max_recursion_depth = 4;
WITH RECURSIVE chain (id, depth) AS (
  SELECT id, 0 FROM staff WHERE boss_id IS NULL
  UNION ALL
  SELECT s.id, c.depth + 1 FROM staff s JOIN chain c ON s.boss_id = c.id
)
SELECT id, depth FROM chain

-- case: RECURSIVE without recursion
WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT 2) SELECT n FROM t

-- case: an inline function
WITH FUNCTION twice(x bigint) RETURNS bigint RETURN x * 2
SELECT twice(id + 1) AS n FROM staff

-- case: a session property that changes no rows
SET SESSION join_distribution_type = 'BROADCAST';
SELECT id /*+ only a comment */ FROM staff

-- case: a sequence as a table
SELECT sequential_number FROM TABLE(sequence(start => 5, stop => 1, step => -2))
