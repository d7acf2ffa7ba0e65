-- Aggregates and window functions.

-- each: SELECT g, {} FROM readings GROUP BY g
COUNT(i)
SUM(tiny)
SUM(k)
SUM(amt)
SUM(dbl) FILTER (WHERE flag)
AVG(i)
AVG(big)
AVG(amt)
AVG(wide)
MAX(s)
STDDEV(k)
VAR_POP(k)
STDDEV_SAMP(dbl)
STDDEV_POP(CAST(k AS DECIMAL(5, 1)))
PERCENTILE(k, 0.3)
CARDINALITY(ARRAY_AGG(i))
CARDINALITY(ARRAY_AGG(i IGNORE NULLS))
LISTAGG(g)
LISTAGG(g, '-') FILTER (WHERE flag)

-- case: grouping bits
SELECT g, flag, GROUPING(g) AS a, GROUPING_ID(g, flag) AS b, COUNT(*) AS n FROM readings GROUP BY ROLLUP (g, flag)

-- each: SELECT id, {} FROM readings WINDOW w AS (PARTITION BY g ORDER BY id)
ROW_NUMBER() OVER w
NTILE(2) OVER w
LAG(i) OVER w
LAG(i, 1, -9) OVER w
LAG(dbl, 1, 0) OVER w
LEAD(s, 1, 'end') OVER w
LAG(flag, 1, TRUE) OVER w
LAG(d, 1, DATE '2000-01-01') OVER w
LAG(i, 1, k) OVER w
FIRST_VALUE(i) OVER w
LAST_VALUE(s) OVER w
AVG(k) OVER w
SUM(k) OVER w
LISTAGG(s, '>') OVER w

-- case: an average of tiny integers, which wraps round beside some other aggregates
SELECT g, AVG(tiny) AS c0 FROM readings GROUP BY g
