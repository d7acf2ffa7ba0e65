SELECT id, team_id BETWEEN boss_id AND 15 AS inside FROM staff WHERE NOT full_name <=> 'x';
SELECT id, CASE pay > 1000 WHEN TRUE THEN 'high' ELSE 'low' END AS band FROM staff;
SELECT id, skill FROM staff LATERAL VIEW OUTER explode(skills) s AS skill;
SELECT id, n FROM staff LATERAL VIEW explode(array(1, 4)) t AS n WHERE n < id;
SELECT id, (SELECT count(b.pay) FROM staff b WHERE b.team_id = a.team_id) AS paid FROM staff a;
SELECT id, sum(id) OVER (ORDER BY team_id RANGE BETWEEN 10 PRECEDING AND 1 FOLLOWING) AS total FROM staff;
