-- What arrays, maps and structs did otherwise before 3.0.

-- each: SELECT id, {} FROM nests
coalesce(nums, array())
coalesce(props, map())
exists(nums, x -> x > 2)
map('a', 1, coalesce(s, '?'), 2)['a']
map_concat(props, map('a', 'new'))['a']
map_concat(props, map('a', 'new'))
str_to_map(concat(pairs, ',a:9'))['a']
map_from_arrays(array('a', coalesce(s, '?')), array(1, 2))['a']
CAST(nums AS STRING)
CAST(words AS STRING)
CAST(place AS STRING)
CAST(parts AS STRING)
CAST(map('a', n, 'b', k) AS STRING)
CAST(array(1, 2) AS STRING)

-- case: a test in a filter
SELECT id FROM nests WHERE exists(nums, x -> x > 2)
