-- Query blocks, set operations, ordering and names.
-- case ordered: nulls sort last both ways
SELECT id, pay FROM staff ORDER BY team_id DESC, pay, id
-- case ordered: offset before limit by a hidden key
SELECT id FROM staff ORDER BY pay DESC, id OFFSET 2 LIMIT 3
-- case ordered: offset alone after distinct
SELECT DISTINCT team_id FROM staff ORDER BY team_id OFFSET 1 ROW
-- case: fetch with ties
SELECT id FROM staff ORDER BY pay DESC FETCH FIRST 2 ROWS WITH TIES
-- case ordered: order by an aggregate that is not selected
SELECT team_id FROM staff GROUP BY 1 ORDER BY sum(pay) DESC, 1
-- case ordered: order by an unnamed aggregate
SELECT team_id, count(*) FROM staff GROUP BY team_id ORDER BY 2 DESC, 1
-- case ordered: an alias hides a column in order by
SELECT -id AS id, pay FROM staff s ORDER BY id + s.team_id, s.id
-- case: having reads a column that an alias hides
SELECT team_id + 1 AS team_id, sum(pay) AS pay FROM staff GROUP BY team_id HAVING team_id > 10 AND max(pay) > 0
-- case: having without keys
SELECT count(*) AS n FROM staff HAVING max(id) > 3
-- case: distinct over groups
SELECT DISTINCT count(*) AS n FROM staff GROUP BY full_name
-- case: the total of no rows
SELECT team_id, grouping(team_id) AS g, count(*) AS n, sum(pay) AS total FROM staff WHERE id > 100 GROUP BY ROLLUP (team_id)
-- case ordered: a sorted cube
SELECT team_id AS t, full_name AS f, count(*) AS n FROM staff GROUP BY CUBE (team_id, full_name) ORDER BY grouping(team_id, full_name), 1, 2
-- case --assume non-empty-rollups: a filter over a rollup
SELECT * FROM (SELECT team_id, count(*) AS n FROM staff GROUP BY ROLLUP (team_id)) WHERE team_id IS NULL
-- case --assume non-empty-rollups: a rollup of a key that a filter fixes
SELECT team_id, count(*) AS n FROM staff WHERE team_id = 10 GROUP BY ROLLUP (team_id)
-- case: repeated grouping sets
SELECT team_id, count(*) AS n FROM staff GROUP BY GROUPING SETS ((team_id), (team_id), (team_id, boss_id))
-- case: keys in parentheses
SELECT team_id, full_name, count(*) AS n FROM staff GROUP BY (team_id, full_name)
-- case: intersect binds tighter than union
SELECT id FROM staff WHERE id > 5 UNION SELECT lead_id FROM teams INTERSECT SELECT 3
-- case: a chain of differences
SELECT team_id FROM staff EXCEPT ALL SELECT team_id FROM teams EXCEPT SELECT 99 UNION ALL SELECT 1
-- case ordered: an intersection of groups that is sorted and cut
SELECT team_id, count(*) FROM staff GROUP BY 1 INTERSECT ALL SELECT team_id, count(*) FROM teams GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
-- case: branches with repeated columns
SELECT id, pay FROM staff UNION ALL SELECT team_id, team_id FROM teams
-- case: values with computed items
SELECT * FROM (VALUES (1, upper('a')), (2, IF(rand() < 2, 'b')), (NULL, NULL)) AS t (n, s)
-- case: a cte with a list of names over a union
WITH t (a, b) AS (SELECT id, full_name FROM staff UNION SELECT team_id, title FROM teams) SELECT b, a FROM t WHERE a > 5
-- case: a subquery of a star with a list of names
SELECT b, e FROM (SELECT * FROM teams) AS q (a, b, c, d, e)
-- case: ctes of one name in two subqueries
SELECT * FROM (WITH t AS (SELECT 1 AS x) SELECT x FROM t) a, (WITH t AS (SELECT 2 AS y) SELECT y FROM t) b
-- case: a cte named like a table that an earlier one reads
WITH a AS (SELECT title FROM teams), teams AS (SELECT 'x' AS title) SELECT title FROM a UNION ALL SELECT teams.title FROM teams
-- case: unnamed columns under a star
SELECT * FROM (SELECT team_id, count(*), max(pay) FROM staff GROUP BY 1) q LEFT JOIN (SELECT 10 AS k) ON k = team_id
-- case: quoted and reserved names
SELECT "date", "Order Id", _x, "user"."end" FROM (SELECT hired AS date, id AS "Order Id", 1 AS _x, pay AS "end" FROM staff) user
-- case: a sample of everything
SELECT s.id FROM staff s TABLESAMPLE BERNOULLI (100)
-- case: a named window
SELECT id, sum(pay) OVER w AS running FROM staff WINDOW w AS (PARTITION BY team_id ORDER BY id)
-- case: a recursive cte
WITH RECURSIVE t (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 3) SELECT n FROM t
