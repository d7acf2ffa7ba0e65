-- Query blocks, set operations, ordering, views and names.

-- case: union of many types
SELECT id AS a, pay AS b, hired AS c, NULL AS d FROM staff UNION ALL SELECT lead_id, team_id, code, budget FROM teams

-- case: union keeps the larger scale
SELECT sum(pay) AS v FROM staff UNION ALL SELECT 0.12345 UNION ALL SELECT 7

-- case: union converts step by step
SELECT id AS v FROM staff UNION ALL SELECT budget FROM teams UNION ALL SELECT title FROM teams

-- case: union of stars that differ in type
SELECT * FROM (SELECT id, full_name FROM staff) a UNION SELECT * FROM (SELECT budget, team_id FROM teams) b

-- case: distinct branch that is converted
SELECT DISTINCT team_id AS v FROM staff UNION ALL (SELECT title FROM teams ORDER BY title LIMIT 2)

-- case: intersect and except of different widths
SELECT id FROM staff INTERSECT SELECT lead_id FROM teams EXCEPT SELECT 4

-- case: intersect all and except all with nulls
SELECT team_id FROM staff INTERSECT ALL SELECT team_id FROM teams UNION ALL (SELECT team_id FROM staff EXCEPT ALL SELECT team_id FROM teams)

-- case: union of literals of different lengths
SELECT 'a' AS v, 1 AS n UNION SELECT 'bcd', 2.5 UNION SELECT 'a ', 1 UNION SELECT '', NULL

-- case ordered: union sorted by an expression
SELECT id AS v FROM staff UNION SELECT team_id FROM teams ORDER BY -v NULLS LAST LIMIT 6

-- case: union of nested values
SELECT skills AS a, home AS h FROM staff UNION ALL SELECT array('x'), named_struct('town', 'y', 'floor_no', 1) UNION ALL SELECT NULL, NULL

-- case: values as a query
VALUES (1, 'a', 1.5), (2, 'bcd', 10), (NULL, NULL, NULL)

-- case: values of one column with expressions
SELECT x + 1 AS y FROM VALUES 1 + 1, 5, (7) AS t(x)

-- case: values with default names and nested types
SELECT col1, col2[0] AS head FROM (VALUES (1, array(1, 2)), (2, array(3)))

-- case: values in a cte
WITH v(k, d) AS (VALUES ('x', DATE '2024-01-01'), ('yy', NULL)) SELECT * FROM v WHERE k <> 'z'

-- case: select without from
SELECT 1 AS a, NULL AS b, count(*) AS n WHERE 1 = 1

-- case: range
SELECT id, id * 2 AS twice FROM range(4)

-- case: range with a step
SELECT r.n FROM range(2000, -5, -401) AS r(n)

-- case: empty range
SELECT count(*) AS n FROM range(5, 5)

-- case: long range
SELECT count(*) AS n, sum(id) AS total, max(id) AS top FROM range(12345)

-- case: table statement
TABLE teams

-- case: from first
FROM staff SELECT team_id, count(*) AS n WHERE pay > 0 GROUP BY team_id

-- case: lateral aliases
SELECT pay * 2 AS twice, twice + id AS more, id AS team_id, team_id AS column_wins FROM staff

-- case: lateral aliases of aggregates and windows
SELECT team_id, sum(pay) AS total, total + 1 AS more, rank() OVER (ORDER BY sum(pay)) AS r, r * 2 AS r2 FROM staff GROUP BY team_id

-- case: group by an alias inside an expression
SELECT id % 2 AS odd, count(*) AS n FROM staff GROUP BY odd, odd + 1

-- case: group by constants
SELECT 'all' AS label, 5 AS five, count(*) AS n FROM staff GROUP BY 1, five

-- case: group by a constant over no rows
SELECT 'all' AS label, count(*) AS n FROM staff WHERE id > 100 GROUP BY label

-- case: group by all with only aggregates
SELECT 'x' AS k, count(*) AS n FROM staff WHERE id > 100 GROUP BY ALL

-- case: group by a field
SELECT home.town, count(*) AS n FROM staff GROUP BY home.town

-- case: group by a struct and read its field
SELECT home.floor_no AS f, count(*) AS n FROM staff GROUP BY home

-- case: group by a key spelled two ways
SELECT nvl(s.team_id, 0) AS k, substring(full_name, 1, 1) AS c, count(*) AS n FROM staff s GROUP BY coalesce(team_id, 0), substr(s.full_name, 1, 1)

-- case: group by a key that is converted
SELECT id % 3 + 0.5 AS a, (id % 3) / 2 AS b, concat('k', id % 3) AS c, count(*) AS n FROM staff GROUP BY id % 3

-- case: having prefers the grouping key
SELECT team_id + 1 AS team_id, count(*) AS n FROM staff GROUP BY team_id HAVING team_id > 10

-- case: having prefers the grouping expression
SELECT team_id + 1 AS team_id, count(*) AS n FROM staff GROUP BY team_id + 1 HAVING team_id + 1 > 11

-- case: having reads an alias that hides a column
SELECT team_id, sum(pay) AS pay FROM staff GROUP BY team_id HAVING pay > 9000 AND max(pay) > 9000

-- case: having without group by
SELECT count(*) AS n FROM staff HAVING max(id) > 3

-- case: rollup beside plain keys
SELECT team_id, full_name, boss_id, count(*) AS n FROM staff GROUP BY team_id, ROLLUP (full_name, boss_id)

-- case: cube of a pair and a key
SELECT team_id, full_name, boss_id, grouping_id() AS g, count(*) AS n FROM staff GROUP BY CUBE ((team_id, full_name), boss_id)

-- case: grouping sets of one empty set
SELECT count(*) AS n FROM staff GROUP BY GROUPING SETS (())

-- case: rollup of a key that is never null
SELECT coalesce(team_id, 0) AS k, 'x' AS c, nvl(coalesce(team_id, 0), -1) AS again, coalesce(team_id, 0) IS NULL AS total, count(*) AS n FROM staff GROUP BY coalesce(team_id, 0) WITH ROLLUP

-- case: rollup by ordinals with a filter
SELECT team_id, full_name, sum(pay) AS total FROM staff GROUP BY ROLLUP (1, 2) HAVING full_name IS NULL

-- case: rollup of a constant
SELECT 'x' AS c, count(*) AS n FROM staff GROUP BY ROLLUP (c)

-- case: rollup of a key that is also aggregated
SELECT team_id, sum(team_id) AS total, count(DISTINCT team_id) AS n FROM staff GROUP BY team_id WITH ROLLUP

-- case: grouping id follows the listed keys
SELECT team_id, full_name, grouping__id AS g FROM staff GROUP BY full_name, team_id GROUPING SETS ((team_id), (full_name, team_id))

-- case ordered: order by a column that is not selected
SELECT full_name FROM staff ORDER BY pay DESC, id

-- case ordered: order by an expression over an alias
SELECT id, -pay AS pay FROM staff ORDER BY pay + 1 DESC NULLS FIRST, id

-- case ordered: order by an aggregate of a hidden column
SELECT team_id, sum(pay) AS pay FROM staff GROUP BY team_id ORDER BY max(staff.pay), 1

-- case ordered: order by an input that an alias hides
SELECT -id AS id FROM staff s ORDER BY s.id

-- case ordered: order by after distinct
SELECT DISTINCT team_id, full_name FROM staff ORDER BY coalesce(team_id, 15) DESC, full_name

-- case ordered: order by a constant
SELECT id FROM staff ORDER BY 'x', 1 + 1, pay DESC, id

-- case ordered: order by repeated names
SELECT s.team_id, t.team_id, s.id, s.id FROM staff s JOIN teams t ON s.id = t.lead_id ORDER BY 2 DESC, id

-- case ordered: order by a field and a boolean
SELECT id FROM staff ORDER BY pay > 4000, home.town DESC, id

-- case ordered: order by all descending
SELECT full_name, id FROM staff ORDER BY ALL DESC

-- case ordered: offset without limit
SELECT id FROM staff ORDER BY id OFFSET 5

-- case ordered: computed limit
SELECT id FROM staff ORDER BY id DESC LIMIT 1 + 2 OFFSET 1

-- case: limit zero and limit all
(SELECT id FROM staff LIMIT 0) UNION ALL (SELECT id FROM staff ORDER BY id LIMIT ALL)

-- case ordered: limit over a sorted subquery
SELECT id FROM (SELECT id, pay FROM staff ORDER BY pay DESC, id) WHERE id > 1 LIMIT 3

-- case ordered: order of a sorted cte
WITH ranked AS (SELECT id, pay AS p FROM staff ORDER BY pay, id DESC) SELECT * FROM ranked

-- case: sort by under a limit
SELECT id FROM staff SORT BY id DESC LIMIT 2

-- case: sample of rows
SELECT count(*) AS n FROM staff TABLESAMPLE (3 ROWS) s

-- case: sample of everything
SELECT s.id FROM staff TABLESAMPLE (100 PERCENT) s

-- case: names in other letter case
SELECT S.ID, Full_Name, s.HOME.Town FROM STAFF s WHERE TEAM_ID = 10

-- case: reserved and odd names
SELECT `value`, `user`.`a b`, `x``y`, `1st` FROM (SELECT id AS value, pay AS `a b`, 1 AS `x``y`, 2 AS 1st FROM staff) user

-- case: names that differ only in case
SELECT * FROM (SELECT id AS a, pay AS A FROM staff)

-- case: star over repeated names
SELECT * FROM (SELECT * FROM (SELECT id, team_id FROM staff) s JOIN teams t ON s.team_id = t.team_id) q

-- case: a column selected twice
SELECT id FROM (SELECT id, * FROM staff) q

-- case: made-up names
SELECT `max(pay)`, `(team_id + 1)` FROM (SELECT team_id + 1, max(pay) FROM staff GROUP BY team_id)

-- case: star of a struct
SELECT id, home.* FROM staff

-- case: column aliases on a table
SELECT b, q.e FROM teams AS q (a, b, c, d, e)

-- case: ctes that hide each other and a table
WITH teams AS (SELECT team_id FROM teams WHERE team_id < 25), b AS (WITH inner_one AS (SELECT max(team_id) AS m FROM teams) SELECT m FROM inner_one)
SELECT * FROM b, (WITH c AS (SELECT 1 AS one) SELECT * FROM c) x

-- case: cte in a subquery and a union
SELECT id FROM staff WHERE id IN (WITH l AS (SELECT lead_id FROM teams) SELECT * FROM l) UNION ALL (WITH z AS (SELECT 0 AS id) SELECT id FROM z)

-- case: views on views
CREATE TEMPORARY VIEW totals (team, total, n) AS SELECT team_id, sum(pay), count(*) FROM staff GROUP BY team_id;
CREATE OR REPLACE TEMP VIEW Shares AS SELECT team, total / n AS mean, NULL AS nothing, 'it\'s\t' AS note FROM Totals;
SELECT TEAM, mean * 3 AS m, nothing, note FROM shares

-- case: a view that is replaced and dropped
CREATE OR REPLACE TEMP VIEW v AS SELECT id FROM staff;
CREATE OR REPLACE TEMP VIEW V AS SELECT title AS id FROM teams ORDER BY title LIMIT 2;
CREATE TEMP VIEW w AS SELECT 1 AS one;
DROP VIEW w;
DROP VIEW IF EXISTS never;
SELECT * FROM v

-- case: a view of lateral views, windows and rollups
CREATE TEMP VIEW v AS
SELECT skill, team_id, count(*) AS n, rank() OVER (PARTITION BY skill ORDER BY count(*) DESC) AS r
FROM staff LATERAL VIEW OUTER explode(skills) k AS skill WHERE id IN (SELECT id FROM staff) GROUP BY skill, team_id WITH ROLLUP;
SELECT * FROM v

-- case: a view of values and unions
CREATE TEMP VIEW v AS SELECT * FROM VALUES (1, 'a'), (2, 'bb') t(k, s) UNION ALL SELECT 2.5, NULL;
SELECT k / 3 AS third, s FROM v

-- case: variables and settings
SET spark.sql.shuffle.partitions = 3;
SET hivevar:floor=5000;
SET who=Ada;
SET again=${who};
CACHE TABLE staff;
SELECT id FROM staff WHERE pay > ${hivevar:floor} AND full_name = '${again}'

-- case: comments everywhere
SELECT /* a /* nested */ comment */ id, -- it's a line
       pay /* before the comma */, full_name
FROM staff -- last

-- case ordered: order by a struct
SELECT id FROM staff ORDER BY home DESC, id

-- case ordered: order by an array
SELECT id, skills FROM staff ORDER BY skills, id

-- case: group by an array
SELECT slice(skills, 1, 1) AS head, count(*) AS n FROM staff GROUP BY 1

-- case: distinct arrays and structs
SELECT DISTINCT home, array(team_id, NULL) AS a FROM staff

-- case: union of arrays and structs
SELECT skills, home FROM staff UNION SELECT skills, home FROM staff

-- case: join on a struct and an array
SELECT a.id, b.id AS other FROM staff a JOIN staff b ON a.home = b.home JOIN staff c ON c.skills = a.skills

-- case: a row among the rows of a subquery
SELECT id FROM staff WHERE home IN (SELECT home FROM staff WHERE id > 3)

-- case ordered: limit over a sorted view
CREATE TEMP VIEW v AS SELECT id, pay FROM staff ORDER BY pay DESC, id;
SELECT id FROM v WHERE id > 1 LIMIT 3

-- case: a view of every kind of expression
CREATE TEMP VIEW v AS
SELECT id, hired + INTERVAL 1 MONTH AS due, trunc(hired, 'MM') AS mon, datediff(hired, '2020-01-01') AS days, skills[0] AS skill, home.town,
       named_struct('a', id, 'b', full_name) AS pair, map('k', id) AS m, CAST(full_name AS INT) AS n, trim(BOTH 'A' FROM full_name) AS t, array() AS none,
       CAST(hired AS TIMESTAMP) + INTERVAL 2 HOURS AS ts, full_name LIKE 'A\\_%' AS l, pay / 7 AS q, id % 2 = 0 AS even, 'é世' AS u, size(badges) AS b,
       lag(pay) OVER w AS prev, team_id <=> boss_id AS same, date_format(hired, 'yyyy-MM') AS ym, split(full_name, 'd') AS parts
FROM staff WINDOW w AS (ORDER BY id);
SELECT * FROM v

-- case: a view of aggregates, joins and positions
CREATE TEMP VIEW v AS
WITH s AS (SELECT team_id, n, trip.town FROM staff LATERAL VIEW explode(trips) t AS trip LATERAL VIEW explode(array(1, 2)) u AS n)
SELECT team_id, count_if(n > 1) AS c, sort_array(collect_set(town)) AS towns, max_by(title, budget) IS NULL AS b FROM s JOIN teams USING (team_id) GROUP BY 1 ORDER BY 2 LIMIT 5;
SELECT * FROM v

-- case: a cte that is read twice under another name
WITH a AS (SELECT team_id, sum(pay) AS total FROM staff GROUP BY team_id)
SELECT x.team_id, x.total / y.total AS ratio FROM a x JOIN a y ON x.team_id <= y.team_id

-- case: constants through an outer join
SELECT s.id, t.one, t.label, coalesce(t.one, 0) + 1 AS two, t.label IS NULL AS missing FROM staff s LEFT JOIN (SELECT DISTINCT team_id, 1 AS one, 'x' AS label FROM teams) t ON s.team_id = t.team_id

-- case: filters that are never or always true
SELECT count(*) AS n, max(id) AS top FROM staff WHERE 1 = 0 UNION ALL SELECT count(*), 1 FROM staff WHERE id = NULL UNION ALL SELECT count(*), 2 FROM staff WHERE true

-- case: aggregate of an empty limit
SELECT count(*) AS n FROM (SELECT * FROM staff LIMIT 0)

-- case: groups over two stacked windows
WITH numbered AS (SELECT id, team_id, row_number() OVER (PARTITION BY team_id ORDER BY id) AS n FROM staff),
     counted AS (SELECT *, max(n) OVER (PARTITION BY team_id) AS size FROM numbered)
SELECT team_id, max(size) AS size FROM counted GROUP BY team_id

-- case: aggregates that each need a window
SELECT team_id, mode(team_id) AS m, count(DISTINCT team_id) AS n FROM staff GROUP BY team_id

-- case: a top few whose key is not selected
WITH top AS (SELECT id FROM staff ORDER BY pay DESC, id LIMIT 3) SELECT * FROM top

-- case: grouping of a key that Flink holds in a wider type
SELECT month(hired) AS m, grouping(month(hired)) AS g, grouping_id() AS id, count(*) AS n FROM staff GROUP BY ROLLUP (month(hired))

-- case: the field of an exploded struct keeps its name
SELECT id, town FROM (SELECT id, trip.town FROM staff LATERAL VIEW explode(trips) t AS trip) WHERE town > 'A'
