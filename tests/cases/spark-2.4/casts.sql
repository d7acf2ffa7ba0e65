-- Casts and comparisons that changed after Spark 2.4.

-- each --strict: SELECT id, {} FROM numerals
CAST(txt AS TINYINT)
CAST(txt AS BIGINT)
CAST(txt AS FLOAT)
CAST(txt AS DOUBLE)
CAST(txt AS DECIMAL(5,2))
CAST(txt AS BOOLEAN)
txt = 12

-- each: SELECT id, {} FROM numbers
CAST(big AS TINYINT)
CAST(big AS BIGINT)
CAST(big AS DECIMAL(10,2))
CAST(big AS STRING)
CAST(dbl AS TINYINT)
CAST(dbl AS BIGINT)
CAST(dbl AS DECIMAL(10,2))
CAST(dbl AS STRING)
CAST(wide AS TINYINT)
CAST(wide AS BIGINT)
CAST(wide AS DECIMAL(10,2))
CAST(wide AS STRING)
CAST(CAST(m AS FLOAT) AS DOUBLE)
coalesce(fl, m)
coalesce(m, txt)
flag = n
1E2
1.5E-2

-- each: SELECT id, {} FROM moments WHERE id NOT IN (6, 15)
d = '2024-1-31'
d >= '2024-02'
d < iso
t > '2024-01-31'
t = iso
d = t
d < t
d BETWEEN '2024-01' AND '2024-03'
d IN ('2024-01-31', '2024-2-29')
