-- Aggregates.

-- each: SELECT g, {} FROM readings GROUP BY g
count(*)
count(rec)
count_if(flag)
count(*) FILTER (WHERE flag)
sum(tiny)
sum(amt)
sum(dbl) FILTER (WHERE id > 1)
sum(amt) / count(*)
avg(i)
avg(amt)
avg(fine)
avg(CAST(k AS decimal(5, 0)))
avg(amt) * 2
min(s)
max(d)
max(flt)
bool_and(flag)
bool_or(i > 5)
bitwise_or_agg(tiny)
bitwise_and_agg(k)
max_by(s, id)
min_by(amt, t)
max_by(s, id) FILTER (WHERE flag)
stddev(k)
stddev_pop(dbl)
variance(amt)
covar_samp(dbl, k)
corr(dbl, id)
regr_slope(dbl, id)
round(geometric_mean(k), 8)

-- each: SELECT g, {} FROM readings GROUP BY g
count(DISTINCT i)
count(DISTINCT (i, s))
sum(DISTINCT k)
count(DISTINCT s) FILTER (WHERE flag)

-- each: SELECT g, {} FROM readings GROUP BY g
round(skewness(dbl), 8)
round(kurtosis(dbl), 8)

-- each: SELECT g, {} FROM readings GROUP BY g
array_agg(s ORDER BY id)
array_agg(i ORDER BY k DESC, id)
array_agg(id ORDER BY t DESC, id DESC)
array_agg(id ORDER BY amt NULLS FIRST, id DESC)
array_agg(DISTINCT k ORDER BY k)
array_agg(k ORDER BY k DESC) FILTER (WHERE k IS NOT NULL)
array_agg(id ORDER BY id) FILTER (WHERE flag)
cardinality(array_agg(i))
listagg(s, ',') WITHIN GROUP (ORDER BY id DESC)
listagg(DISTINCT num_s, '|') WITHIN GROUP (ORDER BY num_s)
listagg(g) WITHIN GROUP (ORDER BY id)
max(k, 2)
min(amt, 2)
max_by(s, id, 2)

-- case: an order of two texts in opposite directions
SELECT g, array_agg(id ORDER BY num_s, g DESC, id) AS ids FROM readings GROUP BY g

-- each: SELECT g, {} FROM readings GROUP BY g
map_agg(id, s)
map_agg(k, id ORDER BY id)
histogram(k)
map_keys(multimap_agg(g, k))
cardinality(map_union(dict))

-- each: SELECT 1, {} FROM readings WHERE id < 0
sum(i)
avg(amt)
array_agg(i)
array_agg(id ORDER BY id)
listagg(s, ',') WITHIN GROUP (ORDER BY id)
max_by(s, id)
arbitrary(s)
max(k, 2)

-- case: any value of a dependent column
SELECT id, arbitrary(s) AS s, any_value(amt) AS amt FROM readings GROUP BY id

-- case: grouping bits in any order
SELECT g, flag, grouping(g) AS a, grouping(g, flag) AS b, grouping(flag, g) AS c, count(*) AS n
FROM readings
GROUP BY CUBE (g, flag)

-- each --strict: SELECT g, {} FROM readings GROUP BY g
max(odd)
min(odd)
max_by(odd, odd)
corr(odd, id)
