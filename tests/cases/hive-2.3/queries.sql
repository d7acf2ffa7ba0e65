-- Query blocks, set operations, ordering, scripts and names.
-- case: an integer key is a constant
SELECT count(*) AS n FROM staff GROUP BY 1
-- case: an integer key beside a column
SELECT count(*) AS n, team_id FROM staff GROUP BY team_id, 1
-- case ordered: a limit with an offset
SELECT id, pay FROM staff ORDER BY pay DESC, id LIMIT 2, 3
-- case: an alias in having
SELECT team_id, count(*) AS n FROM staff GROUP BY team_id HAVING n > 1
-- case: a rollup of an expression
SELECT upper(full_name) AS who, team_id, count(*) AS n FROM staff GROUP BY upper(full_name), team_id WITH ROLLUP
-- case: a rollup of no rows
SELECT team_id, count(*) AS n FROM staff WHERE id > 100 GROUP BY team_id WITH ROLLUP
-- case: listed grouping sets
SELECT team_id, year(hired) AS y, count(*) AS n FROM staff GROUP BY team_id, year(hired) GROUPING SETS (team_id, (team_id, year(hired)), ())
-- case: from first
FROM staff s SELECT s.team_id, max(s.pay) AS top WHERE s.id > 1 GROUP BY s.team_id
-- case: rows that are spread and sorted
SELECT id, team_id FROM (SELECT id, team_id FROM staff CLUSTER BY team_id) t DISTRIBUTE BY team_id SORT BY id DESC
-- case: a semi join with a hint
SELECT /*+ MAPJOIN(t) */ s.id FROM staff s LEFT SEMI JOIN teams t ON s.team_id = t.team_id AND t.budget > 1
-- case: made-up names
SELECT `_c1` FROM (SELECT team_id, count(*) FROM staff GROUP BY team_id) t
-- case: settings and variables
SET hive.exec.parallel=true;
SET mapreduce.job.reduces=1;
SET spark.sql.ansi.enabled=true;
SET hivevar:floor=5000;
SELECT id, CAST(full_name AS DOUBLE) AS n FROM staff WHERE pay > ${floor}
-- case: temporary tables that read each other
CREATE TEMPORARY TABLE paid AS WITH p AS (SELECT id, team_id FROM staff WHERE pay > 0) SELECT * FROM p;
CREATE TEMPORARY TABLE sizes AS SELECT team_id, count(*) AS n FROM paid GROUP BY team_id;
WITH p AS (SELECT team_id FROM sizes WHERE n > 2) SELECT paid.id FROM paid JOIN p ON p.team_id = paid.team_id
