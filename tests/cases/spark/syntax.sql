-- case: under the legacy policy an inner CTE still wins in FROM
SET spark.sql.legacy.ctePrecedencePolicy=LEGACY;
WITH t AS (SELECT 1 AS n) SELECT * FROM (WITH t AS (SELECT 2 AS n) SELECT * FROM t)

-- case: set operations from left to right
SET spark.sql.legacy.setopsPrecedence.enabled=true;
SELECT 1 AS n UNION ALL SELECT 2 INTERSECT SELECT 2

-- case: case-sensitive names
SET spark.sql.caseSensitive=true;
SELECT a, A AS b FROM (SELECT id AS a, team_id AS A FROM staff)

-- case: columns by a pattern
SET spark.sql.parser.quotedRegexColumnNames=true;
SELECT `(budget|code)?+.+` FROM teams

-- case: a map's key names its column
SELECT gold FROM (SELECT badges.gold FROM staff)
