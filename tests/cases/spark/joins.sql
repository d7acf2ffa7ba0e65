-- Joins and subqueries.

-- case: full join with a residual condition
SELECT s.id, t.title FROM staff s FULL OUTER JOIN teams t ON s.team_id = t.team_id AND s.pay > 1000

-- case: right join on an inequality
SELECT s.id, t.title FROM staff s RIGHT JOIN teams t ON s.team_id < t.team_id

-- case: left join without a condition
SELECT s.id, t.title FROM staff s LEFT JOIN (SELECT title FROM teams WHERE team_id > 50) t

-- case: cross join with a condition
SELECT s.id, t.title FROM staff s CROSS JOIN teams t ON s.team_id = t.team_id

-- case: comma before an outer join
SELECT a.id, b.id AS other, t.title FROM staff a, staff b RIGHT JOIN teams t ON t.lead_id = a.id AND b.boss_id = a.id

-- case: join of text to a number
SELECT s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.code

-- case: null-safe full join
SELECT s.id, t.title FROM staff s FULL JOIN teams t ON s.team_id <=> t.team_id

-- case: joins in parentheses
SELECT t.title, s.id, b.full_name FROM teams t LEFT JOIN (staff s JOIN staff b ON s.boss_id = b.id) ON t.team_id = s.team_id

-- case: using in every clause
SELECT team_id, count(*) AS n FROM staff JOIN teams USING (team_id) WHERE team_id > 0 GROUP BY team_id HAVING team_id < 50 ORDER BY team_id

-- case: star over a right using join
SELECT * FROM (SELECT id, team_id FROM staff) s RIGHT JOIN teams USING (team_id)

-- case: star over a full using join of two types
SELECT * FROM (SELECT id, boss_id AS k FROM staff) s FULL JOIN (SELECT team_id div 10 AS extra, CAST(lead_id AS INT) AS K FROM teams) t USING (k)

-- case: chain of using joins
SELECT * FROM (SELECT id, team_id FROM staff) a FULL JOIN (SELECT title, team_id FROM teams) b USING (team_id)
FULL JOIN (SELECT team_id, max(pay) AS top FROM staff GROUP BY team_id) c USING (team_id)

-- case: using between subqueries without aliases
SELECT team_id, id, title FROM (SELECT id, team_id FROM staff) LEFT JOIN (SELECT title, team_id FROM teams) USING (team_id)

-- case: natural join
SELECT * FROM (SELECT id, team_id FROM staff) s NATURAL LEFT JOIN teams

-- case: semi join with using
SELECT * FROM (SELECT id, team_id FROM staff) s LEFT SEMI JOIN teams USING (team_id)

-- case: semi join before other joins
SELECT full_name, title FROM staff s LEFT SEMI JOIN (SELECT boss_id AS b FROM staff) ON id = b JOIN teams t ON t.team_id = s.team_id WHERE pay > 0 OR title = 'data'

-- case: anti join before a right join
SELECT s.id, t.title FROM staff s LEFT ANTI JOIN teams l ON l.lead_id = s.id RIGHT JOIN teams t ON t.team_id = s.team_id

-- case: anti join on an inequality
SELECT a.id FROM staff a ANTI JOIN staff b ON a.pay < b.pay

-- case: semi join with a condition on the left only
SELECT s.id FROM staff s LEFT SEMI JOIN teams t ON s.pay > 4000

-- case: anti join with a mixed condition
SELECT s.id FROM staff s LEFT ANTI JOIN teams t ON s.team_id = t.team_id AND s.pay > 4000 OR t.lead_id = s.id

-- case: semi join in parentheses
SELECT t.title, s.id FROM teams t LEFT JOIN (staff s LEFT SEMI JOIN staff r ON r.boss_id = s.id) ON s.team_id = t.team_id

-- case: null-safe semi join
SELECT s.id FROM staff s LEFT SEMI JOIN teams t ON s.team_id <=> t.team_id

-- case: semi join that reads two tables
SELECT s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.team_id LEFT SEMI JOIN staff r ON r.boss_id = s.id AND r.team_id = t.team_id

-- case: not in with nulls on both sides
SELECT id, team_id NOT IN (SELECT team_id FROM teams) AS a, team_id IN (SELECT team_id FROM teams WHERE team_id IS NOT NULL) AS b FROM staff

-- case: in over two columns
SELECT id FROM staff WHERE (team_id, id) IN (SELECT team_id, lead_id FROM teams)

-- case: not in over two columns
SELECT id FROM staff WHERE (team_id, id) NOT IN (SELECT team_id, lead_id FROM teams)

-- case: in of a number among text
SELECT id FROM staff WHERE team_id IN (SELECT code FROM teams)

-- case: correlated not in
SELECT id FROM staff s WHERE id NOT IN (SELECT lead_id FROM teams t WHERE t.team_id = s.team_id)

-- case: in under or
SELECT id FROM staff WHERE pay < 0 OR id IN (SELECT lead_id FROM teams) OR team_id NOT IN (SELECT team_id FROM teams WHERE budget > 1)

-- case: exists in a case
SELECT id, CASE WHEN EXISTS (SELECT 1 FROM staff r WHERE r.boss_id = s.id) THEN 'boss' ELSE 'solo' END AS kind FROM staff s

-- case: exists with an inequality under or
SELECT id FROM staff s WHERE id = 4 OR EXISTS (SELECT 1 FROM staff r WHERE r.team_id = s.team_id AND r.pay > s.pay)

-- case: exists over an aggregate
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM teams t WHERE t.team_id = s.team_id GROUP BY t.team_id HAVING count(*) > 1)

-- case: nested correlation
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM teams t WHERE t.team_id = s.team_id AND EXISTS (SELECT 1 FROM staff l WHERE l.id = t.lead_id AND l.pay > 6000))

-- case: several correlated scalars
SELECT title, (SELECT max(pay) FROM staff s WHERE s.team_id = t.team_id) AS top, (SELECT count(*) FROM staff s WHERE s.boss_id = t.lead_id) AS reports FROM teams t

-- case: correlated count compared with zero
SELECT title FROM teams t WHERE (SELECT count(*) FROM staff s WHERE s.team_id = t.team_id) = 0

-- case: correlated scalar with a default
SELECT title, (SELECT coalesce(sum(pay), 0) FROM staff s WHERE s.team_id = t.team_id) AS total FROM teams t

-- case: correlated scalar on an inequality
SELECT id, (SELECT count(*) FROM staff r WHERE r.pay > s.pay) AS above FROM staff s

-- case: correlated scalar over a join
SELECT s.id, t.title, (SELECT min(r.pay) FROM staff r WHERE r.team_id = t.team_id AND r.boss_id = s.id) AS low FROM staff s JOIN teams t ON s.team_id = t.team_id

-- case: correlated scalar in an aggregate
SELECT s.team_id, sum((SELECT count(*) FROM staff r WHERE r.boss_id = s.id)) AS reports FROM staff s GROUP BY s.team_id

-- case: scalar of no rows
SELECT id, (SELECT title FROM teams WHERE team_id = 77) AS nothing, (SELECT 5 FROM teams WHERE team_id = 77) AS five FROM staff

-- case: scalar in having
SELECT team_id, sum(pay) AS total FROM staff GROUP BY team_id HAVING sum(pay) > (SELECT avg(pay) FROM staff)

-- case: correlated exists in having
SELECT team_id FROM staff s GROUP BY team_id HAVING EXISTS (SELECT 1 FROM teams t WHERE t.team_id = s.team_id)

-- case: subquery in a join condition
SELECT s.id, t.title FROM staff s LEFT JOIN teams t ON s.team_id = t.team_id AND t.lead_id IN (SELECT id FROM staff WHERE pay > 6000)

-- case: scalar in a join condition
SELECT s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.team_id AND s.pay > (SELECT avg(pay) FROM staff)

-- case: in with a limit
SELECT id FROM staff WHERE id IN (SELECT lead_id FROM teams ORDER BY lead_id DESC LIMIT 2)

-- case: lateral without aggregation
SELECT s.id, x.title, x.gap FROM staff s, LATERAL (SELECT title, s.id - lead_id AS gap FROM teams t WHERE t.team_id = s.team_id) x

-- case: left lateral
SELECT s.id, x.title FROM staff s LEFT JOIN LATERAL (SELECT title FROM teams t WHERE t.team_id = s.team_id) x ON x.title <> 'core'

-- case: lateral of only values
SELECT id, twice, more FROM staff, LATERAL (SELECT pay * 2 AS twice), LATERAL (SELECT twice + id AS more)

-- case: lateral aggregate keeps unmatched rows
SELECT t.title, x.* FROM teams t JOIN LATERAL (SELECT count(*) AS n, max(pay) AS top, count(pay) + 1 AS more, coalesce(min(id), -1) AS low FROM staff s WHERE s.team_id = t.team_id) x

-- case: lateral aggregate with a condition
SELECT t.title, n FROM teams t JOIN LATERAL (SELECT count(*) AS n FROM staff s WHERE s.team_id = t.team_id) x ON n < 3

-- case: lateral with grouping
SELECT t.title, x.full_name, x.n FROM teams t, LATERAL (SELECT full_name, count(*) AS n FROM staff s WHERE s.team_id = t.team_id GROUP BY full_name) x

-- case: join hints
SELECT /*+ BROADCAST(t), MERGE(b), REPARTITION(3) */ s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.team_id LEFT JOIN staff b ON b.id = s.boss_id

-- case: hint for a table that is not joined here
SELECT /*+ BROADCAST(teams) */ id FROM staff WHERE team_id IN (SELECT team_id FROM teams)

-- case: hints on a cte and a subquery
WITH c AS (SELECT * FROM teams) SELECT /*+ BROADCAST(c), SHUFFLE_HASH(q) */ q.id, c.title FROM (SELECT id, team_id FROM staff) q FULL JOIN c ON q.team_id = c.team_id

-- case: correlation through a default
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM teams t WHERE t.team_id = coalesce(s.team_id, 30))

-- case: correlation through a field
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM staff r WHERE r.home.town = s.home.town AND r.id <> s.id)

-- case: correlation through a function and a date
SELECT id FROM staff s WHERE NOT EXISTS (SELECT 1 FROM staff r WHERE upper(r.full_name) = upper(s.full_name) AND (r.hired > s.hired OR s.hired IS NULL))

-- case: null-safe correlated count
SELECT id, (SELECT count(*) FROM teams t WHERE t.team_id <=> s.team_id) AS n FROM staff s

-- case: correlated in as a value
SELECT id, id IN (SELECT lead_id FROM teams t WHERE t.team_id = s.team_id) AS a, NOT (id = 2 OR boss_id IN (SELECT lead_id FROM teams)) AS b,
       if(boss_id NOT IN (SELECT lead_id FROM teams WHERE lead_id > 2), 1, 0) AS c
FROM staff s

-- case: lateral that selects a null outer value
SELECT s.id, x.v FROM staff s, LATERAL (SELECT s.pay + t.team_id AS v FROM teams t WHERE t.lead_id = s.id) x

-- case: subquery on the left side of a join condition
SELECT s.id, t.title FROM staff s FULL JOIN teams t ON s.team_id = t.team_id AND s.pay > (SELECT min(pay) + 1000 FROM staff)

-- case: two correlated conditions on different tables
SELECT s.id, t.title FROM staff s, teams t
WHERE s.team_id = t.team_id AND s.pay >= (SELECT max(pay) FROM staff r WHERE r.team_id = t.team_id) AND EXISTS (SELECT 1 FROM staff r WHERE r.boss_id = s.id)

-- case: correlated exists and scalar side by side
SELECT id, EXISTS (SELECT 1 FROM teams t WHERE t.lead_id = s.id) AS leads, (SELECT max(title) FROM teams t WHERE t.team_id = s.team_id) AS team FROM staff s WHERE pay > 0

-- case: correlated scalar beside a window
SELECT id, row_number() OVER (ORDER BY id) AS rn, (SELECT sum(pay) FROM staff r WHERE r.boss_id = s.id) AS below FROM staff s

-- case: correlated scalar over a subquery and a cte
WITH c AS (SELECT team_id, pay FROM staff WHERE pay > 0)
SELECT q.who, (SELECT sum(pay) FROM c WHERE c.team_id = q.team) AS total FROM (SELECT full_name AS who, team_id + 0 AS team FROM staff) q

-- case: subquery beside a lateral view
SELECT id, skill FROM staff s LATERAL VIEW explode(skills) k AS skill WHERE EXISTS (SELECT 1 FROM teams t WHERE t.team_id = s.team_id) AND skill IN (SELECT title FROM teams UNION SELECT 'go' AS g)

-- case: semi join on an exploded value
SELECT id, n FROM (SELECT id, explode(array(team_id, 30)) AS n FROM staff) e LEFT SEMI JOIN teams t ON t.team_id = e.n

-- case: correlated exists over a union
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM (SELECT lead_id AS k FROM teams UNION ALL SELECT boss_id FROM staff) u WHERE u.k = s.id)

-- case: anti join on an exploded value with an inequality
SELECT id, skill FROM (SELECT id, pay, explode(skills) AS skill FROM staff) e LEFT ANTI JOIN teams t ON t.title > e.skill AND t.lead_id = e.id

-- case: correlated scalars beside a lateral view
SELECT *, (SELECT count(*) FROM teams t WHERE t.team_id = s.team_id AND s.id > 1) AS n, (SELECT nullif(count(*), 1) + 1 FROM teams t WHERE t.team_id < s.team_id) AS m
FROM (SELECT id, team_id, skills FROM staff) s LATERAL VIEW explode(skills) k AS skill

-- case: correlated not in over a view that explodes
CREATE TEMP VIEW e AS SELECT id, team_id, explode(skills) AS skill FROM staff;
SELECT id, skill FROM e WHERE skill NOT IN (SELECT skill FROM e other WHERE other.team_id = e.team_id AND other.id > e.id)

-- case: a view with a correlated scalar, then exploded
CREATE TEMP VIEW c AS SELECT id, skills, (SELECT max(title) FROM teams t WHERE t.team_id = s.team_id) AS title FROM staff s;
SELECT id, title, explode(skills) AS skill FROM c

-- case: uncorrelated subqueries beside a lateral view
SELECT id, skill, skill IN (SELECT full_name FROM staff) AS named, (SELECT max(id) FROM staff) AS top
FROM staff LATERAL VIEW OUTER explode(skills) k AS skill WHERE skill NOT IN (SELECT title FROM teams) OR id = 3

-- case: correlation inside a derived table
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM (SELECT * FROM teams t WHERE t.team_id = s.team_id) x WHERE budget > 10)

-- case: null-safe correlation after an outer join
SELECT t.title, s.id FROM teams t LEFT JOIN staff s ON s.id = t.lead_id WHERE NOT EXISTS (SELECT 1 FROM staff r WHERE r.boss_id <=> s.boss_id AND r.id <> coalesce(s.id, 0))

-- case: a list of tables in an order that makes a product
SELECT * FROM (SELECT id, boss_id FROM staff) s,
              teams t,
              (SELECT id AS boss, team_id AS team FROM staff) b
WHERE s.boss_id = b.boss AND b.team = t.team_id

-- case: in under a boolean case
SELECT id FROM staff WHERE CASE WHEN team_id IN (SELECT team_id FROM teams) THEN id > 2 ELSE id = 4 END

-- case: NOT over NOT IN and IN as a value
SELECT id, NOT (id = 2 AND boss_id NOT IN (SELECT lead_id FROM teams)) AS a, NOT (id = 2 OR boss_id NOT IN (SELECT lead_id FROM teams WHERE lead_id > 2)) AS b,
       NOT (id > 2 AND boss_id IN (SELECT lead_id FROM teams WHERE lead_id > 2)) AS c, (boss_id IN (SELECT lead_id FROM teams)) IS NOT FALSE AS d
FROM staff

-- case: a lateral aggregate with HAVING
SELECT t.team_id, x.n FROM teams t, LATERAL (SELECT count(*) AS n FROM staff s WHERE s.team_id = t.team_id HAVING count(*) < 2) x

-- case: an outer lateral aggregate with HAVING
SELECT t.team_id, x.n FROM teams t
LEFT JOIN LATERAL (SELECT count(*) AS n FROM staff s WHERE s.team_id = t.team_id HAVING count(*) < 2) x ON true

-- case: typed literals in a join's condition
SELECT a.id, b.id AS other FROM moments a LEFT JOIN moments b
ON a.id = b.id AND b.d > DATE '2020-01-01' AND b.t > TIMESTAMP '2000-01-01 00:00:00.5' AND b.d + INTERVAL 1 MONTH > DATE '2020-02-01'

-- case: an unqualified key before IN, over a join
SELECT id, title FROM staff a, teams b WHERE a.team_id = b.team_id AND id IN (SELECT boss_id FROM staff)

-- case ordered: sorted by a name that a star has twice
SELECT * FROM (SELECT id, pay FROM staff) a, (SELECT 8 - id AS id FROM staff) b WHERE a.id = 8 - b.id ORDER BY a.id LIMIT 3

-- case: an anti join on a constant key
SELECT id FROM staff s LEFT JOIN (SELECT team_id FROM teams WHERE team_id = 10) t ON t.team_id = s.team_id WHERE t.team_id IS NULL

-- case: a lateral view over groups, with a condition on both of its sides
SELECT k, v FROM (SELECT k, collect_list(id) AS ids FROM nests GROUP BY k) g LATERAL VIEW explode(ids) t AS v WHERE v > k
