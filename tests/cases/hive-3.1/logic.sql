-- Logic, comparisons and the handling of NULL.

-- each: SELECT id, {} FROM staff
team_id IS DISTINCT FROM 10
boss_id IS NOT DISTINCT FROM team_id
nullif(team_id, 10)
nullif(boss_id, 1)
nullif(team_id, 10.0)
nullif(pay, 5200)
nullif(full_name, 'Ada')
team_id BETWEEN boss_id AND 15
team_id = ' 10'
team_id = 'ten'
team_id IN ('10', '20')
team_id IN ('10.0', 20)
pay = '5200.000000000000001'
(pay > 1000) IS TRUE
(pay > 1000) IS NOT FALSE
coalesce(pay, 'none')

-- each: SELECT id, {} FROM numbers
txt IN (12, 42)

-- each: SELECT g, {} FROM readings GROUP BY g
avg(amt)
avg(DISTINCT amt)

-- case: a mean that the optimizer leaves alone
SELECT g, avg(amt) AS mean FROM readings LATERAL VIEW explode(array(1)) t AS x GROUP BY g
