-- Query blocks, joins, views and names.
-- case ordered: offset and fetch
SELECT id FROM staff ORDER BY pay DESC, id OFFSET 1 ROWS FETCH NEXT 3 ROWS ONLY
-- case: a star over a chain of using
SELECT * FROM (SELECT id, team_id FROM staff) a JOIN (SELECT title, team_id FROM teams) b USING (team_id) JOIN (SELECT pay, id FROM staff) c USING (id)
-- case: each side's key after using
SELECT s.team_id AS mine, t.team_id AS theirs FROM staff s FULL JOIN teams t USING (team_id)
-- case: a natural join
SELECT * FROM (SELECT id, team_id FROM staff) s NATURAL JOIN teams
-- case: keys beside sets of expressions
SELECT team_id, UPPER(full_name) AS who, COUNT(*) AS n FROM staff GROUP BY team_id, ROLLUP (UPPER(full_name))
-- case: a table with a list of names
SELECT b FROM teams AS q (a, b, c, d, e)
-- case: in as a value
SELECT id, boss_id IN (SELECT lead_id FROM teams) AS a FROM staff
-- case: a join hint
SELECT /*+ BROADCAST(t) */ s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.team_id
-- case: a view with a comment inside, read twice
SET 'parallelism.default' = '1';
CREATE TEMPORARY VIEW totals (team, total) AS
SELECT team_id, SUM(pay) -- NULL pay counts for nothing
FROM staff GROUP BY team_id;
SELECT a.team, b.team AS richer FROM totals a JOIN totals b ON a.total < b.total

-- case: a lateral aggregate has no row where nothing matches
SELECT t.team_id, x.n FROM teams t, LATERAL (SELECT COUNT(*) AS n FROM staff s WHERE s.team_id = t.team_id) x

-- case: several values in one arm
SELECT id, CASE team_id WHEN 10, 20 THEN 1 WHEN 30 THEN 2 ELSE 0 END AS arm FROM staff
