SELECT ful_name FROM staff;
SELECT uppr(full_name) FROM staff;
SELECT s.home.twon FROM staff s;
SELECT x.id FROM staff s;
SELECT team_id FROM staff, teams;
SELECT id, count(*) FROM staff;
SELECT id FROM staff WHERE max(id) > 1;
SELECT upper(skills) FROM staff;
SELECT id FROM staff UNION SELECT skills FROM staff;
SELECT id FROM staff ORDER BY 2;
SELECT row_number() FROM staff;
SELECT 1 + explode(skills) FROM staff;
SELECT id FROM staff WHERE;
SELEC 1;
SELECT id FROM staff
SELECT 2;
SELECT “quoted”;
SELECT CAST(id AS INTEGR) FROM staff;
SELECT 'never closed
