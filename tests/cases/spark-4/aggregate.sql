-- The aggregates that came with Spark 4.

-- each: SELECT g, {} FROM readings GROUP BY g
listagg(s, ',') WITHIN GROUP (ORDER BY id)
string_agg(DISTINCT num_s, '|') WITHIN GROUP (ORDER BY num_s DESC)
listagg(g)
mode() WITHIN GROUP (ORDER BY k)
mode() WITHIN GROUP (ORDER BY k DESC)
mode(k, true)
