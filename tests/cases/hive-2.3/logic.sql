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
team_id <=> boss_id * 10
team_id == 10
team_id != 10
team_id = '10'
team_id = '10.0'
team_id = ' 10'
team_id = 'ten'
team_id > '15.5'
team_id IN ('10', '20')
team_id IN ('10.0', 20)
team_id BETWEEN '5' AND 20.5
team_id BETWEEN NULL AND 15
pay = '5200.00'
(pay > 1000) = 1
coalesce(team_id, 'none')
coalesce(pay, 'none')
nvl(team_id, 2.5)
isnull(team_id)
isnotnull(skills)
assert_true(id > 0)
CASE WHEN pay > 6000 THEN 'x' ELSE id END

-- each: SELECT id, {} FROM numbers
txt = 12
txt > 1.5
txt IN (12, 42)
txt BETWEEN 5 AND 50
txt = amt
big = '9007199254740992'
fl = 1.1
fl = 1.1D
coalesce(fl, amt)
coalesce(fl, big)

-- each --strict: SELECT id, {} FROM numbers
odd = odd + dbl * 0
odd > 1

-- case: between_in_a_filter
SELECT id FROM staff WHERE team_id BETWEEN boss_id AND 15 OR id BETWEEN 1 AND boss_id
