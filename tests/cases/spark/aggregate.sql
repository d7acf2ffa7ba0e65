-- each: SELECT g, {} FROM readings GROUP BY g
count(*)
count(1)
count(i)
count(NULL)
count(rec)
count(i, s)
count(*) FILTER (WHERE flag)
count(i, s) FILTER (WHERE id > 2)
count_if(i > 0)
count_if(flag) FILTER (WHERE id > 2)
sum(i)
sum(tiny)
sum(big)
sum(dbl)
sum(flt)
sum(amt)
sum(wide)
sum(num_s)
sum(1)
sum(2147483647)
sum(1.5)
sum(NULL)
sum(CASE WHEN flag THEN 1 ELSE 0 END)
sum(i) FILTER (WHERE flag)
sum(i) * 2
sum(amt) / sum(fine)
sum(amt) / count(*)
sum(fine) * sum(fine)
try_sum(i)
try_sum(amt)
try_sum(big * 2)
avg(i)
avg(tiny)
avg(big)
avg(dbl)
avg(flt)
avg(amt)
avg(fine)
avg(CAST(k AS DECIMAL(5,0)))
avg(CAST(amt AS DECIMAL(20,1)))
avg(num_s)
avg(1)
avg(1.5)
mean(k)
avg(t)
sum(t)
try_avg(i)
avg(amt) FILTER (WHERE flag)
avg(amt) * 1.1
avg(amt) / avg(fine)
min(i)
max(big)
min(dbl)
max(amt)
min(s)
max(s)
min(flag)
max(d)
min(t)
max('a')
max(NULL)
max(i) FILTER (WHERE NOT flag)
bool_and(flag)
bool_or(flag)
every(i > 0)
any(i > 5)
some(flag)
bit_or(i)
bit_and(i)
bit_xor(i)
bit_or(tiny)
bit_and(tiny) FILTER (WHERE flag)
bit_xor(big)

-- each: SELECT g, {} FROM readings GROUP BY g
count(DISTINCT i)
count(DISTINCT s)
count(DISTINCT rec)
count(DISTINCT ints)
count(DISTINCT i, s)
count(DISTINCT i) FILTER (WHERE flag)
count(DISTINCT if(flag, s, NULL))
sum(DISTINCT i)
sum(DISTINCT amt)
avg(DISTINCT i)
avg(DISTINCT amt)
max(DISTINCT i)
stddev(DISTINCT k)
bit_xor(DISTINCT tiny)

-- each: SELECT g, {} FROM readings GROUP BY g
stddev(k)
stddev(dbl)
stddev_samp(amt)
stddev_pop(dbl)
stddev_pop(k)
std(flt)
variance(i)
var_samp(dbl)
var_samp(num_s)
var_pop(amt)
var_pop(fine)
var_pop(1)
round(stddev(far), 5)
stddev(dbl) FILTER (WHERE flag)
covar_pop(k, tiny)
covar_samp(k, amt)
covar_samp(dbl, flt)
round(covar_pop(far, id), 5)
corr(id, amt)
corr(dbl, id)
corr(dbl, id) FILTER (WHERE id > 1)
regr_count(dbl, k)
regr_avgx(dbl, k)
regr_avgy(amt, k)
regr_sxx(dbl, id)
regr_syy(dbl, id)
regr_sxy(dbl, id)
regr_slope(dbl, id)
regr_slope(tiny, k)
regr_intercept(dbl, id)
regr_r2(dbl, id)
regr_r2(tiny, id)
skewness(k)
skewness(dbl)
kurtosis(k)
kurtosis(dbl)

-- each: SELECT g, {} FROM readings GROUP BY g
percentile(i, 0.5)
percentile(dbl, 0.3)
percentile(amt, 0.9)
percentile(flt, 0.25)
percentile(k, 0)
percentile(k, 1)
percentile(num_s, 0.5)
percentile(k, array(0.25, 0.5, 1))
percentile(k, 0.5, id)
percentile(k, 0.5) FILTER (WHERE flag)
percentile(coalesce(k, 0), 0.75)
median(k)
median(amt)
percentile_cont(0.25) WITHIN GROUP (ORDER BY k)
percentile_cont(0.25) WITHIN GROUP (ORDER BY dbl DESC)
percentile_disc(0.25) WITHIN GROUP (ORDER BY amt)
percentile_disc(0.5) WITHIN GROUP (ORDER BY i DESC)
percentile_disc(0) WITHIN GROUP (ORDER BY i)
percentile_approx(i, 0.5)
percentile_approx(amt, 0.2, 10000)
percentile_approx(dbl, array(0, 0.5, 1))
approx_percentile(d, 0.5)
approx_count_distinct(k)
approx_count_distinct(s, 0.01)
approx_count_distinct(flag)

-- each: SELECT g, {} FROM readings GROUP BY g
sort_array(collect_list(i))
sort_array(collect_list(s))
sort_array(collect_list(amt))
sort_array(collect_list(t))
sort_array(array_agg(d))
sort_array(collect_list(coalesce(i, 0)))
sort_array(collect_list(DISTINCT i))
sort_array(collect_list(i) FILTER (WHERE flag))
collect_list(1) FILTER (WHERE id = 1)
collect_list(rec) FILTER (WHERE id = 2)
collect_list(named_struct('n', i, 'text', s)) FILTER (WHERE id = 2)
size(collect_list(named_struct('n', i, 'text', s)))
sort_array(collect_set(s))
sort_array(collect_set(dbl))
size(collect_set(rec))
size(collect_set(ints))
max_by(s, id)
min_by(i, id)
max_by(1, k)
max_by(s, t)
min_by(rec, t)
max_by(dict, id)
min_by(amt, amt * 2)
max_by(s, id) FILTER (WHERE flag)
max_by(id, struct(k, id))
min_by(id, struct(s, id))
max(rec)
min(rec)
max(struct(k, id)).id
min(named_struct('at', t, 'n', id))
max(ints)
min(ints)

-- each: SELECT g, {} FROM readings GROUP BY g
sort_array(collect_list(struct(k, s)))
sort_array(collect_list(struct(t, id, s)), FALSE).s
sort_array(collect_list(rec)).b
sort_array(collect_set(rec))
sort_array(collect_set(flag))
reverse(array_sort(collect_list(ints)))
concat_ws('>', transform(array_sort(collect_list(struct(id, s))), x -> upper(x.s)))
filter(sort_array(collect_list(struct(k, id))), x -> x.k > 1).id
sort_array(transform(collect_set(i), x -> x % 2))
size(filter(collect_list(s), x -> x <> g))
map_from_entries(collect_list(struct(id, amt)))
collect_list(coalesce(i, 0))[20]

-- each: SELECT id, {} FROM readings GROUP BY id
first(i)
first(s, true)
first(t)
first(rec)
first_value(d) IGNORE NULLS
last(amt)
last(ints, true)
last_value(flag)
any_value(dbl)
any_value(dict)
first('a')
first(i) FILTER (WHERE flag)
mode(s)

-- each: SELECT g, {} FROM readings WHERE g IS NULL OR g IN ('one', 'nulls', 'flat', 'mixed') GROUP BY g
mode(s)
mode(amt)
mode(flag)

-- each: SELECT 1, {} FROM readings WHERE id < 0
count(*)
count(DISTINCT i)
count_if(flag)
sum(1)
sum(amt)
avg(coalesce(i, 0))
avg(fine)
max(coalesce(s, ''))
max(rec)
bool_and(TRUE)
bit_or(tiny)
stddev(i)
var_pop(dbl)
corr(dbl, i)
regr_count(dbl, i)
first(1)
last(s)
max_by(1, coalesce(id, 0))
mode(i)
collect_list(i)
collect_list(1)
collect_set(coalesce(s, ''))
collect_list(struct(i, s))
percentile(coalesce(i, 0), 0.5)
percentile(i, array(0.1, 0.9))
percentile_approx(coalesce(i, 0), 0.5)
approx_count_distinct(i)

-- each: SELECT concat(coalesce(g, '-'), grouping(g)), {} FROM readings GROUP BY ROLLUP (g)
grouping(g)
grouping_id()
count(g)
count(DISTINCT k)
sum(i)
avg(amt)
max(g)
stddev(k)
stddev(dbl)
corr(id, k)
max_by(s, id)
max(struct(k, id))
median(k)
sort_array(collect_set(g))

-- case: grouping ids of a cube
SELECT g, flag, grouping_id(), grouping_id(g, flag) AS bits, grouping(flag) + grouping(g) AS depth, count(*)
FROM readings
GROUP BY CUBE (g, flag)

-- case: a list beside a distinct count
SELECT g, count(DISTINCT k) AS keys, sort_array(collect_set(s)) AS words FROM readings GROUP BY g

-- case: two steps before the grouping
SELECT g, corr(dbl, id) AS r, count(DISTINCT k) AS keys, max(struct(k, id)).id AS top FROM readings GROUP BY g

-- case: a step over the author's own window
SELECT g, max(struct(n, s)).s AS word, max(n) AS most
FROM (SELECT g, s, row_number() OVER (PARTITION BY g, k ORDER BY id) AS n FROM readings)
GROUP BY g

-- case: a correlation with the row before
SELECT g, corr(dbl, before) AS r, max(before) AS most
FROM (SELECT g, dbl, lag(dbl) OVER (ORDER BY id) AS before FROM readings WHERE id < 14)
GROUP BY g

-- case: a list beside a distinct sum
SELECT g, sum(DISTINCT k) AS total, avg(DISTINCT amt) FILTER (WHERE flag) AS mean, sort_array(collect_list(i)) AS l
FROM readings
GROUP BY g

-- case: the latest value beside a distinct count
SELECT g, max_by(s, id) AS latest, count(DISTINCT i, s) AS pairs FROM readings GROUP BY g HAVING count(DISTINCT k) > 1

-- case: percentiles beside a distinct count
SELECT count(DISTINCT g) AS n, percentile(k, array(0.1, 0.9)) AS p, median(dbl) AS m FROM readings

-- case: an estimate beside a distinct count
SELECT g, approx_count_distinct(k) AS about, count(DISTINCT s) AS exactly FROM readings GROUP BY g

-- case: a list beside a distinct count under a rollup
SELECT g, grouping(g) AS total, count(DISTINCT k) AS keys, sort_array(collect_set(s)) AS words
FROM readings
GROUP BY g WITH ROLLUP

-- case ordered: statistics over a join, in HAVING and ORDER BY
SELECT a.g, corr(a.dbl, b.id) AS r, max(struct(a.k, a.id)).id AS top
FROM readings a JOIN readings b ON a.id = b.id + 1
WHERE b.id < 20
GROUP BY a.g
HAVING var_pop(a.dbl) > 0
ORDER BY top

-- case: a window over statistics
SELECT upper(g) AS name, rank() OVER (ORDER BY round(stddev(dbl), 6)) AS place FROM readings GROUP BY upper(g)

-- Flink's ARRAY_SORT can fail on 32 or more values with repeats.
-- each: SELECT a.id % 2 AS odd, {} FROM readings a CROSS JOIN readings b GROUP BY a.id % 2
sort_array(collect_list(a.id * b.id % 7))
sort_array(collect_list(concat(a.g, b.id % 3)), false)
percentile(a.id * b.id % 11, array(0.5, 0.9))
percentile_disc(0.3) WITHIN GROUP (ORDER BY a.id * b.id % 11 DESC)
median(a.id * b.id % 5) FILTER (WHERE b.id > 2)

-- case: a sorted list of long values under a long key
SELECT CASE WHEN id < 5 THEN 'low' WHEN id < 12 THEN 'mid' END AS band, count(*) AS n,
       sort_array(collect_list(concat(g, ':', coalesce(i, 0) % 3))) AS items
FROM readings GROUP BY band HAVING band IS NULL OR n > 4
