SELECT id, xxhash64(full_name) AS bucket FROM staff;
SELECT aggregate(skills, '', (all_so_far, skill) -> concat(skill, all_so_far)) FROM staff;
SELECT rand() AS r, r + r AS twice FROM staff;
SELECT amount / quantity FROM undeclared;
SET spark.sql.caseSensitive = true;
INSERT INTO teams SELECT * FROM teams;
CREATE TEMPORARY FUNCTION shout AS 'com.example.Shout';
SELECT shout(title) FROM teams;
SELECT id FROM (SELECT id FROM staff ORDER BY pay) LIMIT 1;
