-- Casts that changed after Hive 2.

-- each: SELECT id, {} FROM numbers
CAST(amt AS STRING)
CAST(rate AS STRING)
CAST(flag AS STRING)
CAST(amt AS INT)
CAST(wide AS INT)
CAST(dbl AS TINYINT)

-- each --strict: SELECT id, {} FROM numerals
CAST(txt AS TINYINT)
CAST(txt AS BIGINT)
CAST(txt AS DOUBLE)
CAST(txt AS DECIMAL(5,2))
CAST(txt AS BOOLEAN)
