-- Lateral views.

-- case: default names
SELECT id, pos, val, key, value FROM nests LATERAL VIEW posexplode(nums) p LATERAL VIEW OUTER explode(counts) c

-- case: inline of listed structs
SELECT id, name, v FROM nests LATERAL VIEW inline(array(struct('n', n), struct('k', k))) t AS name, v

-- case: stack of constants
SELECT stack(2, 1, 'a', 2) AS (n, s)

-- case: parts of a URL
SELECT id, u.* FROM nests
LATERAL VIEW parse_url_tuple(concat('http://h.io/p?a=', n, '&b=2'), 'HOST', 'QUERY:a', 'QUERY', 'other') u AS host, a, q, other

-- case: repeated rows
SELECT id, copy FROM nests LATERAL VIEW replicate_rows(cast(id % 3 + 1 AS bigint), s) r AS times, copy

-- case: numbers from blanks
SELECT id, pos FROM nests LATERAL VIEW posexplode(split(space(k), ' ')) t AS pos, blank

-- case: the keys of a map
SELECT id, key FROM nests LATERAL VIEW OUTER explode(map_keys(props)) t AS key
