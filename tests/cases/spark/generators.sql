-- Generators, lateral views, PIVOT and UNPIVOT.

-- case: explode with a filter on the element
SELECT id, skill FROM staff LATERAL VIEW explode(skills) k AS skill WHERE skill <> 'go'

-- case: outer explode with a filter on the element
SELECT id, skill FROM staff LATERAL VIEW OUTER explode(skills) k AS skill WHERE skill IS NULL OR skill = 'rust'

-- case: outer explode filtered outside
SELECT * FROM (SELECT id, explode_outer(skills) AS skill FROM staff) WHERE coalesce(skill, 'none') <> 'go'

-- case: posexplode with default names
SELECT id, pos, col FROM staff LATERAL VIEW posexplode(skills) k WHERE pos > 0

-- case: outer posexplode under a star
SELECT * FROM (SELECT id, skills FROM staff) LATERAL VIEW OUTER posexplode(skills) k AS n, skill

-- case: explode of a map
SELECT id, explode(badges) FROM staff

-- case: outer explode of a map
SELECT id, b.key, b.value FROM staff LATERAL VIEW OUTER explode(badges) b

-- case: explode of structs keeps null elements
SELECT id, trip.town, trip IS NULL AS missing, trip FROM staff LATERAL VIEW explode(trips) t AS trip

-- case: outer explode of structs
SELECT id, t.trip.nights FROM staff LATERAL VIEW OUTER explode(trips) t AS trip

-- case: posexplode of structs
SELECT id, n, trip.town FROM staff LATERAL VIEW posexplode(trips) t AS n, trip

-- case: inline
SELECT id, inline(trips) FROM staff

-- case: outer inline with names
SELECT id, place, n FROM staff LATERAL VIEW inline_outer(trips) t AS place, n

-- case: two views with one alias
SELECT id, skill, badge FROM staff t LATERAL VIEW explode(skills) t AS skill LATERAL VIEW explode(badges) t AS badge, n

-- case: a view of a view
SELECT id, x FROM staff LATERAL VIEW explode(array(skills, array('z'))) a AS list LATERAL VIEW explode(list) b AS x

-- case: a view after a join
SELECT t.title, skill, count(*) AS n FROM staff s JOIN teams t ON s.team_id = t.team_id LATERAL VIEW explode(s.skills) k AS skill GROUP BY 1, 2

-- case: a view after a left join
SELECT t.title, skill FROM teams t LEFT JOIN staff s ON s.team_id = t.team_id LATERAL VIEW OUTER explode(skills) k AS skill

-- case: explode of constants
SELECT explode(array(3, 1, NULL)) AS n

-- case: outer explode of constants
SELECT id, n FROM staff LATERAL VIEW OUTER explode(array('a', 'bcd')) k AS n WHERE id < 3

-- case: explode as a table
SELECT * FROM explode(array('a', 'bc'))

-- case: lateral explode as a table
SELECT id, k.skill FROM staff, LATERAL explode(skills) AS k(skill)

-- case: explode after aggregation
SELECT team_id, count(*) AS n, explode(array(min(id), max(id))) AS edge FROM staff GROUP BY team_id

-- case ordered: explode beside a star, sorted
SELECT *, explode(array(team_id, 1)) AS v FROM teams WHERE team_id > 10 ORDER BY v DESC, title

-- case ordered: distinct explode with a limit
SELECT DISTINCT explode(skills) AS skill FROM staff ORDER BY skill LIMIT 3

-- case: explode beside a window
SELECT id, count(*) OVER () AS n, explode(skills) AS skill FROM staff

-- case: explode inside exists
SELECT title FROM teams t WHERE EXISTS (SELECT 1 FROM staff s LATERAL VIEW explode(skills) k AS skill WHERE skill = 'go' AND s.team_id = t.team_id)

-- case: stack with a short last row
SELECT id, stack(2, 'pay', pay, 'none') FROM staff

-- case: stack of one column
SELECT id, v FROM staff LATERAL VIEW stack(3, id, team_id, NULL) s AS v

-- case: stack of constants
SELECT stack(2, 1, 'a', 2, 'bcd') AS (n, s)

-- case: pivot with several aggregates
SELECT * FROM (SELECT team_id, full_name, pay FROM staff) PIVOT (sum(pay) AS total, count(pay) AS n FOR team_id IN (10, 20 AS data, NULL))

-- case: pivot of text keeps a count of zero
SELECT * FROM (SELECT team_id, full_name, id FROM staff) PIVOT (max(full_name) AS who, count(*) AS n FOR id IN (1, 3))

-- case: pivot on two keys without groups
SELECT * FROM (SELECT team_id, full_name, pay FROM staff) PIVOT (avg(pay) FOR (team_id, full_name) IN ((10, 'Ada') AS a, (20, 'Ed') AS e, (1, 'x') AS none))

-- case: pivot of an expression, read by name
SELECT full_name, `10` + 1 AS more FROM (SELECT team_id, full_name, pay FROM staff) PIVOT (coalesce(max(pay), 0) FOR team_id IN ('10', 20)) WHERE `20` IS NULL

-- case: unpivot with nulls and aliases
SELECT u.* FROM (SELECT id, team_id, boss_id FROM staff) UNPIVOT INCLUDE NULLS (v FOR kind IN (team_id AS team, boss_id)) u

-- case: unpivot of pairs
SELECT * FROM (SELECT id, team_id, full_name, boss_id, home.town FROM staff) UNPIVOT ((n, s) FOR kind IN ((team_id, full_name), (boss_id, town) AS other))

-- case: a filter on both sides of a lateral view
SELECT id, n FROM staff LATERAL VIEW explode(array(1, 4, 30)) t AS n WHERE n < id AND (n = 1 OR team_id > 10)

-- case: the same filter, over a CTE
WITH x AS (SELECT id, n FROM staff LATERAL VIEW explode(array(1, 4, 30)) t AS n) SELECT id, n FROM x WHERE n < id
