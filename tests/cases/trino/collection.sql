-- Arrays, maps and rows.

-- each: SELECT id, {} FROM nests
-- Constructors and subscripts
ARRAY[n, k, 7]
ARRAY[n, big, NULL]
ARRAY[s, 'xyz']
coalesce(nums, ARRAY[])
coalesce(props, MAP())
MAP(ARRAY['a', 'b'], ARRAY[n, k])
ROW(n, s)
ROW(n, s)[2]
CAST(ROW(n, s) AS ROW(a bigint, b varchar)).a
place.city
place[2]
try(nums[2])
try(nums[k])
try(props['a'])
element_at(nums, 2)
element_at(nums, -1)
element_at(words, nullif(k, 0))
element_at(nums, cardinality(others) + 1)
element_at(counts, s)
element_at(parts, 1).qty
cardinality(nums)
cardinality(props)
-- Searching and order
contains(nums, 1)
contains(nums, big)
contains(words, s)
contains(ARRAY['a', 'b'], s)
contains_sequence(nums, ARRAY[1, NULL])
array_position(words, 'a')
arrays_overlap(nums, others)
arrays_overlap(words, ARRAY['a', 'z'])
array_min(nums)
array_max(words)
array_max(ARRAY[n, k])
array_sort(nums)
array_sort(filter(nums, x -> x IS NOT NULL), (a, b) -> IF(a < b, 1, IF(a = b, 0, -1)))
reverse(words)
-- Parts and combinations
slice(nums, 2, 2)
slice(nums, -2, 5)
trim_array(nums || ARRAY[0], 1)
nums || others
nums || n
s || words
concat(nums, bigs, ARRAY[1])
flatten(grid)
array_remove(nums, n)
array_distinct(words)
array_union(nums, others)
array_intersect(nums, others)
cardinality(array_intersect(words, labels))
array_except(nums, others)
repeat(s, 2)
sequence(1, n)
sequence(d, d + INTERVAL '3' DAY)
sequence(d, d + INTERVAL '70' DAY, INTERVAL '1' MONTH)
zip(nums, words)
array_join(words, ',')
array_join(nums, '-', '?')
array_join(flags, ' ')
array_join(filter(ARRAY[s, place.city], x -> x IS NOT NULL), ', ')
ngrams(nums, 2)
array_histogram(filter(words, w -> w IS NOT NULL) || ARRAY[s])
-- Maps
array_sort(map_keys(props))
array_sort(map_values(counts))
transform(map_entries(MAP(ARRAY['a'], ARRAY[n])), e -> e[2])
map_from_entries(ARRAY[('a', n), ('b', k)])
multimap_from_entries(ARRAY[('a', n), ('b', k), ('a', 1)])
map_concat(props, MAP(ARRAY['a'], ARRAY[s]))
map_concat(MAP(ARRAY['a', 'q'], ARRAY[0, 0]), counts, MAP(ARRAY['b'], ARRAY[n]))
element_at(map_concat(MAP(ARRAY['a'], ARRAY[0]), counts), 'a')
split_to_map('a.1|b.' || CAST(n AS varchar) || '|', '|', '.')
split_to_map(IF(flag, '', 'a=1'), '&', '=')
split_to_multimap('a=1&b=2&a=' || CAST(n AS varchar), '&', '=')
-- Lambdas
transform(nums, x -> x / 2)
transform(parts, p -> p.code)
filter(nums, x -> x > k)
any_match(nums, x -> x > 2)
all_match(nums, x -> x <= 3)
none_match(words, w -> w = 'a')
reduce(others, 0, (total, x) -> total + x, total -> total)
reduce(dbls, 0, (total, x) -> total + coalesce(x, 0), total -> total * 2)
reduce(words, '', (text, w) -> text || coalesce(w, '?'), text -> text)
reduce(nums, ARRAY[], (kept, x) -> kept || x, kept -> kept)
zip_with(nums, words, (x, w) -> w || CAST(x AS varchar))
map_filter(counts, (key, v) -> v > 1)
transform_keys(counts, (key, v) -> key || '!')
transform_values(counts, (key, v) -> v * 2)
map_zip_with(counts, props, (key, a, b) -> coalesce(CAST(a AS varchar), b))
-- Casts and comparisons
CAST(nums AS array(bigint))
CAST(nums AS array(varchar))
CAST(amts AS array(integer))
CAST(counts AS map(varchar, double))
CAST(place AS ROW(a varchar, b double))
TRY_CAST(words AS array(integer))
nums = others
nums <> nums
nums = ARRAY[1, 2, 3]
nums IS DISTINCT FROM others
place = spot
deep = deep
props = props
(n, s) = (1, 'a')
(n, k) IN ((2, 1), (1, NULL))
nullif(place, spot)

-- case: rows in a list
SELECT id FROM nests WHERE (n, s) IN ((2, 'b'), (1, 'a')) OR nums = ARRAY[5]

-- case: a subscript that is known to be there
SELECT id, nums[1], nums[cardinality(nums)] FROM nests WHERE cardinality(nums) > 0
