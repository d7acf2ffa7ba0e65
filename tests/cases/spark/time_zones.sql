-- Sessions in other time zones. Timestamps are compared as text, which shows the session's wall clock.

-- each --set spark.sql.session.timeZone=America/New_York: SET spark.sql.session.timeZone=America/New_York; SELECT id, {} FROM moments
string(t + INTERVAL 2 HOURS)
string(t + INTERVAL 1 DAY)
string(t - INTERVAL 36 HOURS)
string(t + n * INTERVAL 1 HOUR)
string(t + make_interval(0, 0, 0, 0, 30))
string(wall + INTERVAL 2 HOURS)
string(d + INTERVAL 5 HOURS)
string(timestampadd(MINUTE, 200, t))
timestampdiff(MINUTE, t, t2)
bigint(t2 - t)
months_between(t2, t)
bigint(t)
unix_timestamp(t)
unix_timestamp(d)
unix_millis(t)
unix_timestamp(compact, 'yyyyMMdd')
string(timestamp(secs))
string(timestamp(frac))
from_unixtime(secs)
from_unixtime(secs, 'yyyy Q HH')
string(timestamp(txt))
string(timestamp(odd))
string(TIMESTAMP '2024-07-01 00:00:00Z')
date_format(t, 'HH:mm XXX z')
string(try_to_timestamp(txt, "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX"))
string(date_trunc('day', t))
string(from_utc_timestamp(t, 'Europe/Berlin'))
string(from_utc_timestamp(t, '+03:00'))
string(to_utc_timestamp(t, 'Europe/Berlin'))
string(to_utc_timestamp(t, tz))
string(make_timestamp(2024, 7, id, 1, 2, 3, 'Asia/Tokyo'))
string(convert_timezone('Asia/Tokyo', wall))
current_timezone()

-- each --set spark.sql.session.timeZone=+05:30: SET spark.sql.session.timeZone=+05:30; SELECT id, {} FROM moments
string(t + INTERVAL 2 HOURS)
unix_timestamp(t)
string(from_utc_timestamp(t, 'Europe/Berlin'))

-- each: SET spark.sql.session.timeZone=UTC; SELECT id, {} FROM moments
t + n * INTERVAL 1 HOUR
from_utc_timestamp(t, 'Europe/Berlin')
from_utc_timestamp(t, '+03:00')
to_utc_timestamp(t, 'America/New_York')
to_utc_timestamp(t, tz)

-- case: a stored timestamp after a change of zone is refused
SET TIME ZONE 'America/New_York';
SELECT id, string(t) AS t FROM moments

-- case: so is a star over one
SET TIME ZONE 'America/New_York';
SELECT * FROM moments

-- case: other columns, and timestamps made in the new zone, translate
SET TIME ZONE 'America/New_York';
CREATE TEMPORARY VIEW made AS SELECT id, d, timestamp(secs) AS at FROM moments;
SELECT id, d, string(at) AS at FROM made
