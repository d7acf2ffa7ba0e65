-- Logic, comparisons and the handling of NULL.

-- each: SELECT id, {} FROM staff
team_id IN (10, 20)
team_id IN (10, NULL)
team_id NOT IN (10, NULL)
team_id NOT IN (10, boss_id)
team_id IN ('10', 20)
NULL IN (1, 2)
1 IN (id, boss_id)
pay IN (5200, 700.0, 9100.5)
full_name IN ('Ada', 'Bo ', 'C')
full_name NOT IN ('Ada ', 'Bo', 'Edward')
hired IN ('2019-07-15', '2024-02-29')
hired IN (DATE '2019-07-15', DATE '2024-02-29')
team_id IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 21, 22, 23)
team_id NOT IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 21, 22, NULL)
(pay > 1000) IN (TRUE, NULL)
team_id BETWEEN 10 AND 20
team_id NOT BETWEEN boss_id AND 15.5
team_id BETWEEN '5' AND 20.5
team_id BETWEEN NULL AND 15
full_name BETWEEN 'B' AND 'Cy'
hired BETWEEN '2019-07-15' AND '2022-01-31'
team_id <=> NULL
NULL <=> NULL
team_id <=> boss_id * 10
NOT team_id <=> 10
team_id IS DISTINCT FROM 10
full_name IS NOT DISTINCT FROM 'Ada'
team_id = NULL
team_id == 10
team_id != 10
team_id !> 10
team_id = 10 = TRUE
team_id = 10 IS NULL
(pay > 1000) = 1
(pay > 1000) = id
(pay > 1000) = 'true'
(pay > 1000) > (id > 2)
(pay > 1000) IS TRUE
(pay > 1000) IS NOT FALSE
(pay > 1000) IS UNKNOWN
NULL IS NULL
NOT NULL
NULL AND id > 3
pay > 1000 OR NULL
NOT (pay > 1000 AND team_id = 10) OR id = 1
! (pay > 1000)
isnull(home)
isnotnull(skills)
coalesce(NULL, NULL)
coalesce(NULL, team_id)
coalesce(team_id, boss_id, 0)
coalesce(team_id, pay)
coalesce(pay, 0)
coalesce(pay, 0.123)
coalesce(pay, 1e0)
coalesce(team_id, 'none')
coalesce(full_name, home.town, '')
coalesce('a', full_name)
coalesce(hired, '1970-01-01')
coalesce(skills, array('x'))
nvl(team_id, 2.5)
ifnull(full_name, 'unknown')
nvl2(team_id, pay, id)
nvl2(full_name, 'named', NULL)
nullif(team_id, 10)
nullif(team_id, 10.0)
nullif(team_id, '10')
nullif(pay, 5200)
nullif(full_name, 'Ada')
nullif('Ada', full_name)
nullif(team_id, NULL)
nullif(NULL, 1)
if(pay > 1000, 'a', 'bcd')
if(pay > 1000, full_name, 'x')
if(pay > 1000, 1, 0)
if(pay > 1000, id, NULL)
if(pay > 1000, NULL, NULL)
if(pay > 1000, pay, 0)
if(pay > 1000, id, 0.5)
if(pay > 1000, hired, NULL)
if(pay > 1000, skills, NULL)
if(NULL, 1, 2)
CASE team_id WHEN 10 THEN 'ten' WHEN 20 THEN 'twenty' END
CASE team_id WHEN '10' THEN 1 WHEN 20.0 THEN 2.25 ELSE boss_id END
CASE team_id WHEN NULL THEN 1 ELSE 0 END
CASE full_name WHEN 'Ada' THEN 1 WHEN 'Bo ' THEN 2 WHEN 'Cy' THEN 3 END
CASE pay > 1000 WHEN TRUE THEN 'high' ELSE 'low' END
CASE WHEN pay > 6000 THEN NULL WHEN pay > 1000 THEN hired END
CASE WHEN pay > 6000 THEN 'x' WHEN pay > 1000 THEN id ELSE pay END
CASE WHEN pay > 6000 THEN NULL END
CASE WHEN pay > 6000 THEN TRUE WHEN pay > 1000 THEN NULL ELSE FALSE END
CASE WHEN pay > 6000 THEN home END
decode(team_id, 10, 'ten', NULL, 'none', 'other')
typeof(pay)
typeof(pay * id)
typeof(array(id, pay))
assert_true(id > 0)
if(id > 0, id, raise_error('not positive'))
equal_null(team_id, 10)
string(id)
double(pay)
