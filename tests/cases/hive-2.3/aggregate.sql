-- Aggregates and window functions.

-- each: SELECT g, {} FROM readings GROUP BY g
count(1)
count(DISTINCT i, s)
sum(tiny)
sum(flt)
sum(amt)
sum(num_s)
avg(i)
avg(amt)
avg(wide)
avg(num_s)
min(s)
max(named_struct('k', k, 'id', id)).id
min(named_struct('k', k, 'id', id)).id
min(rec)
stddev(k)
variance(dbl)
stddev_samp(dbl)
var_samp(k)
covar_samp(dbl, k)
corr(dbl, id)
regr_slope(dbl, id)
regr_r2(tiny, id)
regr_count(dbl, k)
regr_avgy(amt, k)
percentile(k, 0.3)
percentile(k, array(0.5, 0.9))
sort_array(collect_list(k))
size(collect_set(s))

-- case: grouping bits
SELECT g, flag, grouping__id AS id, grouping(flag) AS f, count(*) AS n FROM readings GROUP BY g, flag WITH CUBE

-- each: SELECT id, {} FROM readings WINDOW w AS (PARTITION BY g ORDER BY id)
row_number() OVER w
lag(i, 1, -1) OVER w
lead(amt, 2, 0) OVER w
first_value(i) OVER w
last_value(i, true) OVER w
avg(num_s) OVER w
stddev_samp(k) OVER w
collect_list(k) OVER w
count(DISTINCT k) OVER (PARTITION BY g)
sum(DISTINCT k) OVER (PARTITION BY g)
rank() OVER (PARTITION BY g)

-- each: SELECT id, {} FROM readings
sum(id) OVER (ORDER BY k RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING)
sum(id) OVER (ORDER BY d RANGE BETWEEN 7 PRECEDING AND CURRENT ROW)

-- each --strict: SELECT g, {} FROM readings GROUP BY g
max(odd)
