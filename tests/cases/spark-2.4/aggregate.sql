-- Statistics of too few values are NaN.

-- each: SELECT g, {} FROM readings GROUP BY g
stddev(k)
var_samp(dbl)
covar_samp(dbl, k)
corr(tiny, id)
skewness(k)
kurtosis(k)
avg(amt)
sum(amt)

-- case: a grouping id is an int
SELECT g, grouping_id() AS id, count(*) AS n FROM readings GROUP BY g WITH ROLLUP
