-- each: SELECT id, {} FROM staff
id = team_id IS NULL
id BETWEEN SYMMETRIC 5 AND boss_id
id NOT BETWEEN ASYMMETRIC 2 AND 4
U&'\00e9' || 'it''s'
rank() OVER (ORDER BY team_id DESC)

-- case: names differ by case
SELECT a, A AS b FROM (SELECT id AS a, team_id AS A FROM staff) WHERE a > 2

-- case: made-up column names
SELECT EXPR$1 + 1 AS n FROM (SELECT id, CAST(id AS BIGINT) FROM staff)

-- case: repeated names get numbers
SELECT id, team_id0 FROM (SELECT * FROM staff s JOIN teams t ON s.id = t.lead_id)

-- case: a number in GROUP BY is a constant
SELECT 7 AS seven, count(*) AS n FROM teams GROUP BY 2

-- case ordered: offset and fetch
SELECT id FROM staff ORDER BY pay DESC, id OFFSET 2 ROWS FETCH NEXT 4 ROWS ONLY

-- case: QUALIFY by an alias
SELECT id, row_number() OVER (PARTITION BY team_id ORDER BY pay DESC, id) AS place FROM staff QUALIFY place <= 2

-- case: QUALIFY comes before DISTINCT
SELECT DISTINCT full_name FROM staff QUALIFY row_number() OVER (PARTITION BY team_id ORDER BY id) <> 2

-- case: an option that changes no rows
SET 'table.optimizer.join-reorder-enabled' = 'false';
SELECT /*+ BROADCAST(t) */ s.id, t.title FROM staff s JOIN teams t ON s.team_id = t.team_id
