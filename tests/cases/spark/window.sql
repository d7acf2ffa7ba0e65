-- each: SELECT id, {} FROM readings
row_number() OVER (PARTITION BY g ORDER BY k DESC, id)
row_number() OVER (ORDER BY s NULLS LAST, id DESC)
row_number() OVER (ORDER BY rec, id)
row_number() OVER (PARTITION BY id ORDER BY 1)
row_number() OVER (PARTITION BY id ORDER BY NULL)
row_number() OVER (PARTITION BY 1 ORDER BY 'a', id)
row_number() OVER (ORDER BY id) * 1000000000
rank() OVER (ORDER BY k)
rank() OVER (PARTITION BY flag ORDER BY t DESC NULLS FIRST)
rank() OVER (ORDER BY 1)
rank() OVER (ORDER BY struct(k, s))
dense_rank() OVER (ORDER BY amt DESC)
dense_rank() OVER (PARTITION BY g ORDER BY 'a')
percent_rank() OVER (PARTITION BY g ORDER BY k)
percent_rank() OVER (ORDER BY 1)
cume_dist() OVER (PARTITION BY g ORDER BY k DESC)
cume_dist() OVER (ORDER BY 1)
ntile(4) OVER (ORDER BY id)
ntile(5) OVER (PARTITION BY g ORDER BY id)
ntile(1 + 1) OVER (ORDER BY id DESC)
row_number() OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)

-- each: SELECT id, {} FROM readings WINDOW w AS (PARTITION BY g ORDER BY id)
lag(i) OVER w
lag(i, 2) OVER w
lag(i, 0) OVER w
lag(i, -1) OVER w
lag(i, 1, -9) OVER w
lag(i, 1, k) OVER w
lag(i, 1, NULL) OVER w
lag(coalesce(i, 0), 1, 7) OVER w
lag(coalesce(i, 0), 1, k) OVER w
lag(amt, 1, 0) OVER w
lag(big, 1, 0) OVER w
lag(dbl, 1, 0.5) OVER w
lag(flag, 1, FALSE) OVER w
lag(if(flag, 'a', 'b'), 1, 'neither') OVER w
lead(s, 1, 'end') OVER w
lead(d, 1, '2999-01-01') OVER w
lead(t, 2) OVER w
lead(5) OVER w
lag(ints) OVER w
lead(rec, 2) OVER w
lag(dict) OVER w
lag(ints, 1, array(0)) OVER w
lag(i) IGNORE NULLS OVER w
lead(s) IGNORE NULLS OVER w
lag(t, 1) IGNORE NULLS OVER w
lag(i, 2) IGNORE NULLS OVER w
lead(i, 2, -1) IGNORE NULLS OVER w
first_value(i) OVER w
first_value(i) IGNORE NULLS OVER w
first(s, TRUE) OVER w
first_value(t) OVER w
first_value(rec) OVER w
first_value(coalesce(i, 0)) OVER w
last_value(i) OVER w
last(i, TRUE) OVER w
last(d, TRUE) OVER w
last_value(ints) IGNORE NULLS OVER w
nth_value(i, 1) OVER w
nth_value(s, 2) OVER w
nth_value(i, 2) IGNORE NULLS OVER w
nth_value(coalesce(i, 0), 3) OVER w
collect_list(i) OVER w
collect_list(coalesce(s, '')) OVER w
sort_array(collect_set(s) OVER w)
size(collect_set(k) OVER w)
max_by(s, id) OVER w
min_by(s, -id) OVER w
max(struct(k, id)) OVER w
stddev(k) OVER w
stddev(dbl) OVER w
corr(dbl, id) OVER w
median(k) OVER (PARTITION BY g)

-- each: SELECT id, {} FROM readings WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING)
count(*) OVER w
count(i, s) OVER w
count_if(flag) OVER w
sum(i) OVER w
sum(1) OVER w
sum(amt) OVER w
avg(tiny) OVER w
avg(amt) OVER w
avg(fine) OVER w
avg(1.5) OVER w
max(s) OVER w
min(coalesce(i, 0)) OVER w
bool_or(flag) OVER w
bit_or(tiny) OVER w
stddev(k) OVER w
var_pop(CAST(k AS DECIMAL(5,2))) OVER w
var_pop(coalesce(dbl, 0)) OVER w
stddev(dbl) OVER w
covar_pop(k, id) OVER w
first_value(i) OVER w
first_value(coalesce(t, TIMESTAMP '2000-01-01 00:00:00')) OVER w
last_value(s) OVER w
last_value(s, TRUE) OVER w
nth_value(amt, 2) OVER w
collect_list(1) OVER w
max_by(s, id) OVER w
percentile(k, 0.5) OVER w

-- each: SELECT id, {} FROM readings
sum(k) OVER ()
sum(k) OVER (PARTITION BY g)
sum(k) OVER (PARTITION BY rec)
amt / sum(amt) OVER (PARTITION BY g)
stddev(dbl) OVER (PARTITION BY g)
round(var_pop(far) OVER (PARTITION BY g), 4)
skewness(k) OVER (PARTITION BY g)
approx_count_distinct(k) OVER (PARTITION BY g)
max(rec) OVER (PARTITION BY g)
mode(s) OVER (PARTITION BY id)
percentile_cont(0.25) WITHIN GROUP (ORDER BY k) OVER (PARTITION BY g)
sum(id) OVER (ORDER BY k)
sum(id) OVER (ORDER BY 1)
sum(id) OVER (ORDER BY k DESC NULLS FIRST, s)
sum(id) OVER (ORDER BY id ROWS 2 PRECEDING)
sum(id) OVER (ORDER BY id ROWS CURRENT ROW)
sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING)
sum(id) OVER (ORDER BY id ROWS BETWEEN 0 PRECEDING AND 1 + 1 FOLLOWING)
sum(id) OVER (ORDER BY id ROWS BETWEEN -1 FOLLOWING AND CURRENT ROW)
sum(id) OVER (ORDER BY id ROWS BETWEEN 30 FOLLOWING AND UNBOUNDED FOLLOWING)
sum(id) OVER (PARTITION BY g ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
sum(id) OVER (PARTITION BY g RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY k, s RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY k, s RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY k, s RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY s RANGE BETWEEN CURRENT ROW AND CURRENT ROW)
last_value(s) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)

-- each: SELECT id, {} FROM readings
sum(id) OVER (ORDER BY k RANGE 2 PRECEDING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 3 PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 3 PRECEDING AND 0 PRECEDING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING)
sum(id) OVER (ORDER BY k RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY k DESC RANGE BETWEEN 2 PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY k DESC RANGE BETWEEN 2 PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY k DESC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY k NULLS LAST RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
sum(id) OVER (ORDER BY tiny RANGE BETWEEN 0 PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY big RANGE BETWEEN 5 PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY amt RANGE BETWEEN 1.5 PRECEDING AND 1 FOLLOWING)
sum(id) OVER (ORDER BY amt RANGE BETWEEN 2 PRECEDING AND 0.01 PRECEDING)
sum(id) OVER (ORDER BY dbl RANGE BETWEEN 1.5 PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY d RANGE BETWEEN 7 PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY d RANGE BETWEEN 365 PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY d DESC RANGE BETWEEN 1 PRECEDING AND 30 FOLLOWING)
sum(id) OVER (ORDER BY d RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY t RANGE BETWEEN INTERVAL 1 SECOND PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY t RANGE BETWEEN INTERVAL '1' HOUR PRECEDING AND INTERVAL 168 HOURS FOLLOWING)
sum(id) OVER (ORDER BY t DESC RANGE BETWEEN INTERVAL 86400 SECONDS PRECEDING AND INTERVAL 1 SECOND PRECEDING)
sum(id) OVER (ORDER BY t RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY d DESC RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY least(date_add(d, 31), DATE '2030-01-01') + 0 * k RANGE BETWEEN UNBOUNDED PRECEDING AND INTERVAL 1 MONTH PRECEDING)
count(*) OVER (PARTITION BY g ORDER BY CAST(t AS BIGINT) RANGE BETWEEN 3600 PRECEDING AND CURRENT ROW)

-- case: offsets under several orders
SELECT id,
       sum(id) OVER (ORDER BY id ROWS 3 PRECEDING) AS recent,
       lag(i, 1, 0) OVER (PARTITION BY g ORDER BY id) AS before,
       lag(s, 1) OVER (PARTITION BY flag ORDER BY id) AS word,
       lead(t, 2) OVER (ORDER BY id DESC) AS later,
       lead(amt, 3, 0) OVER (PARTITION BY k ORDER BY id) AS much_later,
       ntile(3) OVER (ORDER BY k, id) AS third
FROM readings

-- case: windows over aggregates
SELECT g, sum(i) AS total, sum(sum(i)) OVER () AS everything, avg(sum(amt)) OVER (ORDER BY g) AS running,
       lag(count(*), 1, 0) OVER (ORDER BY g) AS before, stddev(avg(dbl)) OVER () AS spread
FROM readings
WHERE id NOT BETWEEN 14 AND 16
GROUP BY g

-- case: ranks within the levels of a rollup
SELECT g, flag, rank() OVER (PARTITION BY grouping(g) + grouping(flag) ORDER BY count(*) DESC) AS place
FROM readings
GROUP BY ROLLUP (g, flag)

-- case: the first rows of each group
SELECT g, id, place FROM (SELECT *, rank() OVER (PARTITION BY g ORDER BY k DESC) AS place FROM readings) WHERE place <= 2

-- case: a window inside a window
SELECT id, sum(if(k > lag(k) OVER (ORDER BY id), 1, 0)) OVER (ORDER BY id) AS rises FROM readings

-- case: a rank as a number, an index and a length
SELECT id, n - 1, n / 2, n % 2, ints[n - 1], repeat('*', n), date_sub(d, n), concat('#', n), coalesce(k, n), round(amt / n, 3)
FROM (SELECT *, row_number() OVER (PARTITION BY g ORDER BY id) AS n FROM readings)
WHERE n <= 3

-- case: one window named twice
SELECT id, sum(k) OVER v AS total, lag(k, 1, 0) OVER (w) AS before
FROM readings
WINDOW w AS (PARTITION BY g ORDER BY id), v AS w

-- case: a star beside a window that needs a step of its own
SELECT *, stddev(dbl) OVER (PARTITION BY g) AS spread FROM (SELECT id, g, dbl FROM readings) r WHERE id < 14

-- case: groups over two layers of windows
SELECT g, max(s) AS word, max(n) AS most, max(place) AS latest
FROM (
  SELECT *, rank() OVER (ORDER BY s) AS place
  FROM (SELECT id, g, s, row_number() OVER (PARTITION BY g ORDER BY id) AS n FROM readings)
)
GROUP BY g

-- case: functions that share a window with ties
SELECT id, rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, dense_rank() OVER w,
       count(*) OVER w, sum(id) OVER w, max(s) OVER w, avg(amt) OVER w
FROM readings
WINDOW w AS (ORDER BY k)

-- case: functions that share a window with ties, in the other order
SELECT id, avg(amt) OVER w, max(s) OVER w, sum(id) OVER w, count(*) OVER w,
       dense_rank() OVER w, cume_dist() OVER w, percent_rank() OVER w, rank() OVER w
FROM readings
WINDOW w AS (PARTITION BY g ORDER BY k DESC)

-- case: the distribution between two aggregates
SELECT id, sum(id) OVER w, cume_dist() OVER w, count(s) OVER w FROM readings WINDOW w AS (ORDER BY k)

-- case: places and offsets that share a window
SELECT id, ntile(3) OVER w, lag(k, 2) OVER w, row_number() OVER w, lead(s) OVER w,
       cume_dist() OVER w, sum(k) OVER w, last_value(k, TRUE) OVER w, percent_rank() OVER w,
       lag(k, 1, 0) OVER w, ntile(2) OVER w, rank() OVER w
FROM readings
WINDOW w AS (PARTITION BY g ORDER BY id)

-- case: places and offsets that share a window, in the other order
SELECT id, rank() OVER w, ntile(2) OVER w, lag(k, 1, 0) OVER w, percent_rank() OVER w,
       last_value(k, TRUE) OVER w, sum(k) OVER w, cume_dist() OVER w, lead(s) OVER w,
       row_number() OVER w, lag(k, 2) OVER w, ntile(3) OVER w,
       sum(k) OVER (PARTITION BY g ORDER BY id ROWS UNBOUNDED PRECEDING), ntile(4) OVER w
FROM readings
WINDOW w AS (PARTITION BY g ORDER BY id)

-- case: the distribution after places that break ties
SELECT id, ntile(2) OVER w > 0, row_number() OVER w > 0, coalesce(lag(id) OVER w, 1) > 0, cume_dist() OVER w
FROM readings
WINDOW w AS (ORDER BY k)
