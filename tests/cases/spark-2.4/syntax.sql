-- case: an outer CTE wins in a definition
WITH t AS (SELECT 1 AS n), u AS (WITH t AS (SELECT 2 AS n) SELECT t.n FROM t) SELECT * FROM u

-- case: an outer CTE wins in a scalar subquery
WITH t AS (SELECT 1 AS n) SELECT (WITH t AS (SELECT 2 AS n) SELECT * FROM t) AS n

-- case: three levels of CTEs
WITH t AS (SELECT 1 AS n),
u AS (WITH t AS (SELECT 2 AS n), v AS (WITH t AS (SELECT 3 AS n) SELECT * FROM t) SELECT * FROM v)
SELECT * FROM u

-- case: only FROM
FROM teams
