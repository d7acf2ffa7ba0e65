-- Pay by team.
SET spark.sql.shuffle.partitions = 8;

WITH paid AS (
    SELECT /*+ BROADCAST(t), COALESCE(1) */
           nvl(t.title, "none") AS team,   -- staff without a team too
           s.pay / 12 value,
           s.id / t.lead_id AS ratio
    FROM staff s
    LEFT OUTER JOIN teams t ON t.team_id = s.team_id
    LEFT ANTI JOIN teams closed
           ON closed.team_id = s.team_id AND closed.budget < 0   /* wound up */
    WHERE s.full_name != 'Bo'
      AND s.hired >= '2016-01-01'
)
SELECT team, sum(value) AS monthly, max(ratio) top
FROM paid
GROUP BY 1
HAVING monthly > 0
ORDER BY monthly DESC NULLS LAST
LIMIT 10;

select id
     , skill
     , (id+1)/(team_id-1) as share
     , if(pay > 1000,
          'high',
          'low') band
  from staff
  lateral view outer explode(skills) k as skill
 where `id` not in (3,4)
distribute by id;

select team_id, explode(array(min(id), max(id))) as edge
from staff
group by team_id
-- the end
