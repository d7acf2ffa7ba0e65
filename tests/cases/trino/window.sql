-- Window functions.

-- each: SELECT id, {} FROM readings
row_number() OVER (PARTITION BY g ORDER BY k DESC, id)
row_number() OVER (PARTITION BY id)
rank() OVER (ORDER BY k)
rank() OVER (PARTITION BY g)
dense_rank() OVER (ORDER BY k ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
ntile(3) OVER (ORDER BY id) * 1000000000
percent_rank() OVER (ORDER BY k)

-- each: SELECT id, {} FROM readings WINDOW w AS (PARTITION BY g ORDER BY id)
lag(i) OVER w
lag(k, 1, 0.5) OVER w
lead(s, 2, 'end') OVER w
lag(i) IGNORE NULLS OVER w
first_value(i) OVER w
last_value(i) IGNORE NULLS OVER w
nth_value(s, 2) OVER w
avg(amt) OVER w
sum(tiny) OVER w
max(dbl) OVER w
count_if(flag) OVER w
array_agg(i) OVER w
max_by(s, id) OVER w

-- each: SELECT id, {} FROM readings
sum(id) OVER (ORDER BY k RANGE 2 PRECEDING)
sum(id) OVER (ORDER BY k RANGE BETWEEN 3 PRECEDING AND 1 PRECEDING)
sum(id) OVER (ORDER BY d RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND CURRENT ROW)
sum(id) OVER (ORDER BY d RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND INTERVAL '1' DAY PRECEDING)
sum(id) OVER (ORDER BY t RANGE BETWEEN INTERVAL '1' HOUR PRECEDING AND CURRENT ROW)
