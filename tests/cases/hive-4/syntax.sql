-- each: SELECT id, {} FROM staff
id + team_id IS NULL
rank() OVER (ORDER BY team_id)
rank() OVER (ORDER BY team_id DESC)

-- case ordered: NULL is the largest value
SELECT id, team_id, pay FROM staff ORDER BY team_id, pay DESC, id

-- case: QUALIFY
SELECT id, team_id FROM staff QUALIFY row_number() OVER (PARTITION BY team_id ORDER BY pay DESC, id) = 1

-- case: VALUES
SELECT col1 + col2 AS n FROM (VALUES (1, 2), (3, 4)) t

-- case: a comparison with all rows
SELECT id FROM staff WHERE pay > ALL (SELECT pay FROM staff WHERE team_id = 20)

-- case: a filter that is a number
SELECT id FROM staff WHERE team_id - 10
