-- case: variables and settings are apart
SET hivevar:least=2;
SET least=5;
SELECT id, '${hivevar:least}' AS shown FROM staff WHERE id BETWEEN ${least} AND ${hiveconf:least}

-- case: tuning is dropped
SET hive.exec.dynamic.partition.mode=nonstrict;
SET mapreduce.job.queuename=default;
SELECT id FROM staff

-- case: a macro converts its arguments
CREATE TEMPORARY MACRO half_text(x STRING) concat(x, '/2');
CREATE TEMPORARY MACRO either(a INT, b INT) a > 5 OR b IS NULL;
SELECT id, half_text(id + 1) AS label FROM staff WHERE either(id - 1, team_id) AND id > 4

-- case: a macro keeps the definition that it was made with
CREATE TEMPORARY MACRO next_one(x INT) x + 1;
CREATE TEMPORARY MACRO next_doubled(x INT) next_one(x) * 2;
DROP TEMPORARY MACRO next_one;
SELECT next_doubled(id) AS n FROM staff

-- case: a temporary table
DROP TABLE IF EXISTS syntax_team_pay;
CREATE TEMPORARY TABLE syntax_team_pay STORED AS ORC AS SELECT team_id, count(*) AS n FROM staff GROUP BY team_id;
SELECT t.title, p.n FROM teams t JOIN syntax_team_pay p ON t.team_id = p.team_id
