-- Casts where Presto differs from Trino.

-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4, 16)
CAST(fl AS VARCHAR)
CAST(fl AS BIGINT)
CAST(dbl AS VARCHAR)
CAST(dbl AS BIGINT)
CAST(rate AS VARCHAR)
CAST(rate AS BIGINT)
CAST(m AS VARCHAR(2))
CAST(txt AS VARCHAR(2))
TRY_CAST(dbl AS SMALLINT)
TRY_CAST(txt AS INTEGER)
TRY(m / n)
