-- Presto's timestamps are instants of milliseconds.

-- each: SELECT id, {} FROM moments WHERE id <> 6
from_unixtime(secs)
CAST(from_unixtime(secs) AS VARCHAR)
to_iso8601(from_unixtime(secs))
CAST(from_unixtime(secs) AT TIME ZONE 'Asia/Tokyo' AS TIMESTAMP)
hour(from_unixtime(secs) AT TIME ZONE 'Asia/Tokyo')
TRY_CAST(txt AS TIMESTAMP)
date_add('month', n, d)
date_diff('month', d, d2)
