SET known = 10;
SELECT id, '${env}:x' AS tag, ${known} AS ten
FROM ${db}.staff_${suffix} s
WHERE day = '{{ ds }}' AND team_id IN (${teams}) AND nvl(s.pay, 0) > {{ params.floor }}
LIMIT ${rows};
SELECT id FROM staff WHERE full_name = "${who}";
