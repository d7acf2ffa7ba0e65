-- Casts and comparisons in ANSI mode.

-- each: SELECT id, {} FROM numbers WHERE id NOT IN (3, 4, 16)
CAST(dbl AS BIGINT)
CAST(dbl AS STRING)
CAST(rate AS BIGINT)
CAST(rate AS STRING)
CAST(wide AS BIGINT)
CAST(wide AS STRING)
TRY_CAST(big AS INT)
TRY_CAST(dbl AS TINYINT)
coalesce(fl, m)
fl = m
coalesce(wide, whole)
nullifzero(n)
zeroifnull(amt)

-- each: SELECT id, {} FROM numerals WHERE id IN (1, 4, 5, 7, 8, 9, 10, 32)
CAST(txt AS BIGINT)
CAST(txt AS DECIMAL(12,2))
txt = 12
txt > 1.5
txt IN (12, 7)
coalesce(txt, 0)
CASE WHEN id > 5 THEN txt ELSE 1.5 END

-- each --strict: SELECT id, {} FROM numerals
TRY_CAST(txt AS INT)
TRY_CAST(txt AS DECIMAL(5,2))
