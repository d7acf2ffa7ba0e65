-- UNNEST.

-- case: rows that are NULL are skipped
SELECT id, code, qty FROM nests CROSS JOIN UNNEST(parts) AS p (code, qty)

-- case: rows that are NULL in a left join
SELECT id, code, qty FROM nests LEFT JOIN UNNEST(parts) AS p (code, qty) ON TRUE

-- case: ordinality
SELECT id, w, nth FROM nests, UNNEST(words) WITH ORDINALITY AS t (w, nth)

-- case: a condition on an inner join
SELECT id, z FROM nests JOIN UNNEST(nums) AS t (z) ON z > 1

-- case: a condition on a left join
SELECT id, z FROM nests LEFT JOIN UNNEST(nums) AS t (z) ON z > 1
