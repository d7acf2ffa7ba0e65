-- Arrays, maps and rows.

-- each: SELECT id, {} FROM nests
ARRAY[n, k, 7]
ARRAY[s, 'xyz']
MAP['a', n, 'b', k]
MAP['a', n, 'a', k]
ROW(n, s)
CAST(ROW(n, s) AS ROW<a BIGINT, b STRING>)
nums[1]
nums[k]
props['a']
counts[s]
parts[1].qty
MAP['a', 'x', 'b', 'yy'][s]
COALESCE(MAP['a', 'z'][s], 'other')
ARRAY[10, 20][n]
ELEMENT(ARRAY[n])
CARDINALITY(nums)
CARDINALITY(props)
ARRAY_CONTAINS(nums, 1)
ARRAY_CONTAINS(nums, n)
ARRAY_CONTAINS(words, NULL)
ARRAY_POSITION(words, s)
ARRAY_MIN(nums)
ARRAY_MAX(words)
ARRAY_SORT(nums)
ARRAY_SORT(nums, FALSE)
ARRAY_SORT(nums, TRUE, FALSE)
ARRAY_SORT(nums, FALSE, TRUE)
ARRAY_REVERSE(words)
ARRAY_SLICE(nums, 2, 3)
ARRAY_SLICE(nums, 2)
ARRAY_SLICE(nums, -2)
ARRAY_SLICE(nums, 0, -2)
ARRAY_SLICE(nums, k, n)
ARRAY_CONCAT(nums, others)
ARRAY_APPEND(nums, n)
ARRAY_PREPEND(words, 'x')
ARRAY_REMOVE(nums, 1)
ARRAY_REMOVE(nums, n)
ARRAY_DISTINCT(words)
ARRAY_UNION(nums, others)
ARRAY_INTERSECT(nums, others)
ARRAY_EXCEPT(nums, others)
ARRAY_JOIN(words, ',')
ARRAY_JOIN(words, ',', '?')
ARRAY_SORT(MAP_KEYS(props))
ARRAY_SORT(MAP_VALUES(counts))
CARDINALITY(MAP_ENTRIES(counts))
MAP_FROM_ARRAYS(ARRAY['a', 'b'], ARRAY[n, k])
MAP_UNION(props, MAP['a', s])
STR_TO_MAP(pairs, ',', ':')
STR_TO_MAP(pairs, '&', '=')['b']
STR_TO_MAP(REPLACE(pairs, ':', '='))
CAST(nums AS ARRAY<BIGINT>)
CAST(nums AS STRING)
CAST(flags AS STRING)
CAST(place AS STRING)
TRY_CAST(words AS ARRAY<INT>)
nums = others
nums <> others
words = labels
place = spot
(n, k) = (1, k)
(n, k) IN ((1, 2), (2, 1))
