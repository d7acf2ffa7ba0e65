-- Logic, comparisons and the handling of NULL.

-- each: SELECT id, {} FROM staff
team_id IN (10, 20)
team_id NOT IN (10, boss_id)
pay IN (5200, 700.0, 9100.5)
full_name IN ('Ada', 'Bo ', 'C')
team_id BETWEEN 10 AND 20
team_id BETWEEN boss_id AND 15
team_id NOT BETWEEN boss_id AND 15.5
team_id <> 10
pay > 1000.5
pay = boss_id
NOT (pay > 1000 AND team_id = 10) OR id = 1
coalesce(team_id, boss_id, 0)
coalesce(team_id, pay)
coalesce(pay, 0.123)
coalesce(pay, 1e0)
coalesce(full_name, '')
if(pay > 1000, 'a', 'bcd')
if(pay > 1000, pay, 0)
if(pay > 1000, id, 0.5)
CASE team_id WHEN 10 THEN 'ten' WHEN 20 THEN 'twenty' END
CASE team_id WHEN 10 THEN 1 WHEN 20 THEN 2.25 ELSE boss_id END
CASE WHEN pay > 6000 THEN NULL WHEN pay > 1000 THEN hired END
CASE WHEN pay > 6000 THEN TRUE WHEN pay > 1000 THEN NULL ELSE FALSE END
team_id IS DISTINCT FROM 10
boss_id IS NOT DISTINCT FROM team_id
nullif(team_id, 10)
nullif(boss_id, 1)
nullif(team_id, 10.0)
nullif(pay, 5200)
nullif(full_name, 'Ada')
team_id IN (10.2, 20)
team_id > '15'
CAST(pay AS STRING) > 5200.4
(pay > 1000) = 'true'
(pay > 1000) IS TRUE
(pay > 1000) IS NOT FALSE
(pay > 1000) IS UNKNOWN
ifnull(team_id, 0.5)
ifnull(full_name, 'unknown')

-- each --strict: SELECT id, {} FROM numbers
odd = odd + dbl * 0
odd <> odd + dbl * 0
odd > 1
odd >= dbl
odd < 1
1 < odd
dbl <= odd
odd BETWEEN 0 AND 5
dbl BETWEEN 0 AND odd
odd IN (odd + dbl * 0, 1)
odd > 1.5
odd IS DISTINCT FROM odd + dbl * 0

-- each: SELECT id, {} FROM numbers
fl = 1.1
fl = 1.1E0
coalesce(fl, amt)
coalesce(fl, big)
amt IN (12.3451, 2.5)
m IN (17.4E0, 25)
m IN (17.4)
