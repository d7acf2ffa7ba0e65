-- Joins and subqueries.
-- case: a star over using
SELECT * FROM (SELECT id, team_id FROM staff) s FULL JOIN teams USING (team_id)
-- case: one side's star after using
SELECT t.*, team_id FROM staff s JOIN teams t USING (team_id)
-- case: using on keys of two widths
SELECT k * 2 AS twice, id FROM (SELECT id, boss_id AS k FROM staff) s JOIN (SELECT id AS k FROM staff) b USING (k)
-- case: a comma binds more loosely than a join
SELECT a.id, b.id AS other, t.title FROM (SELECT id FROM staff WHERE id < 3) a, staff b RIGHT JOIN teams t ON t.lead_id = b.id
-- case: in and not in as values
SELECT id, boss_id IN (SELECT lead_id FROM teams) AS a, team_id NOT IN (SELECT team_id FROM teams WHERE team_id < 25) AS b FROM staff
-- case: in over no rows
SELECT id, team_id IN (SELECT team_id FROM teams WHERE team_id > 77) AS a FROM staff
-- case: whether in is unknown
SELECT id FROM staff WHERE (boss_id IN (SELECT lead_id FROM teams)) IS NULL
-- case: not in with a null subject
SELECT id FROM staff WHERE team_id NOT IN (SELECT team_id FROM teams WHERE team_id = 10)
-- case: correlated in as a value
SELECT id, boss_id IN (SELECT lead_id FROM teams t WHERE t.team_id = s.team_id) AS a FROM staff s
-- case: a lookup without an aggregate
SELECT id, (SELECT title FROM teams t WHERE t.lead_id = s.id AND budget > 1) AS title FROM staff s
-- case: the latest row of each
SELECT title, (SELECT full_name FROM staff s WHERE s.team_id = t.team_id ORDER BY hired DESC, id LIMIT 1) AS newest FROM teams t
-- case: the top two of each
SELECT t.title, x.id FROM teams t LEFT JOIN LATERAL (SELECT id FROM staff s WHERE s.team_id = t.team_id ORDER BY pay DESC, id LIMIT 2) x ON TRUE
-- case: exists with a limit
SELECT id FROM staff s WHERE EXISTS (SELECT 1 FROM teams t WHERE t.lead_id = s.id LIMIT 1)
-- case: exists over a total
SELECT id FROM staff s WHERE EXISTS (SELECT count(*) FROM teams t WHERE t.lead_id = s.id)
-- case: uncorrelated exists
SELECT id, EXISTS (SELECT 1 FROM teams WHERE budget > 1000) AS rich FROM staff WHERE EXISTS (SELECT DISTINCT title FROM teams)
-- case: a correlated scalar for each group
SELECT team_id, count(*) AS n, (SELECT max(title) FROM teams t WHERE t.team_id = s.team_id) AS title FROM staff s GROUP BY team_id
-- case: an outer value beside an aggregate
SELECT id, (SELECT max(r.id) + s.id FROM staff r WHERE r.boss_id = s.id) AS n FROM staff s
-- case ordered: order by a correlated scalar
SELECT id FROM staff s ORDER BY (SELECT max(title) FROM teams t WHERE t.team_id = s.team_id), id
-- case: scalars without a table
SELECT (SELECT count(*) FROM staff) AS a, (SELECT title FROM teams ORDER BY budget DESC LIMIT 1) AS b
-- case: a share of a scalar after grouping
SELECT team_id, count(*) * 100 / (SELECT count(*) FROM staff) AS share FROM staff GROUP BY team_id HAVING count(*) < (SELECT count(*) FROM teams) - 2
-- case: all and any
SELECT id FROM staff WHERE id > ALL (SELECT lead_id FROM teams WHERE lead_id > 0) OR id < ANY (SELECT lead_id FROM teams WHERE team_id = 20)
-- case: a lateral subquery of values
SELECT id, twice FROM staff CROSS JOIN LATERAL (SELECT id * 2 AS twice)

-- case: a lateral aggregate over a range of keys
SELECT t.team_id, x.n FROM teams t, LATERAL (SELECT count(*) AS n FROM staff s WHERE s.team_id > t.team_id) x
