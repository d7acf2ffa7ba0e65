-- Arrays, maps and structs.

-- each: SELECT id, {} FROM nests
-- Constructors
array(n, k, 7)
array(n, NULL)
array(n, big, 1.5)
array(s, 'xyz', 'a')
array(n, s)
array(d, DATE '2020-02-02')
array(nums, array(1), array())
array(array('a'), array('bcd', s))
size(array())
size(array(NULL))
CAST(array() AS ARRAY<DATE>)
coalesce(nums, array())
coalesce(words, array())
coalesce(amts, array())
coalesce(parts, array())
coalesce(grid, array())
if(flag, words, array('none'))
coalesce(props, map())
coalesce(counts, map())
coalesce(lists, map())
size(map())
map('a', n, 'bb', NULL)
map('a', n, 'b', big)
map(1, s, 2, 'two')
map(coalesce(s, '?'), nums)
named_struct('a', n, 'b', s)
named_struct('a', 1, 'b', 'x', 'c', CAST(NULL AS DATE))
named_struct('order', n + 1, 'inner', named_struct('x', k, 'y', place))
struct(n, s, place.city, k + 1)
struct(n AS first, s AS second)
(n, s)
array(named_struct('a', n, 'b', s), named_struct('a', 1, 'b', 'x'))
array(place, named_struct('city', 'Bern', 'zip', 3))
map('here', named_struct('a', n))
if(flag, named_struct('a', 1, 'b', s), NULL)
coalesce(place, named_struct('city', 'nowhere', 'zip', 0))
-- Subscripts and fields
nums[0]
nums[3]
nums[-1]
nums[k]
nums[k - 1]
nums[size(nums) - 1]
words[1]
grid[1][0]
array(1, 2)[k]
array(1, 2)[5]
array('a', 'bb')[k]
array(n, 2)[1]
sort_array(array(2, 1))[k]
get(nums, k)
get(nums, -1)
get(words, 0)
element_at(nums, 1)
element_at(nums, -1)
element_at(words, -3)
element_at(nums, nullif(k, 0))
element_at(array(1, 2), nullif(k, 0))
try_element_at(words, 3)
props['a']
props[s]
props.b
counts[s]
lists['a'][0]
element_at(counts, 'a')
try_element_at(props, s)
map('a', 1, 'only', 2)[s]
map('a', 'x', 'b', 'yy')[s]
map(1, 'x', 2, 'yy')[n]
map(1L, 'x', 2L, 'yy')[n]
map(1, 'x', 2, 'yy')[2]
place.city
place['zip']
deep.pos.y
deep.nums[0]
parts[0].qty
parts[1].code
element_at(parts, -1).code
coalesce(place, spot).city
if(flag, place, spot).zip
named_struct('a', n, 'b', s).b
place IS NULL
deep.pos IS NOT NULL
parts.code
parts.qty
parts.qty[0]
array(place, spot).zip
array(deep, deep).pos.x
-- Size and search
size(nums)
size(props)
size(array(n, k))
cardinality(words)
array_size(nums)
size(nums) > 0
size(nums) = 0
size(nums) <= 0
array_contains(nums, 1)
array_contains(nums, 0)
array_contains(nums, n)
array_contains(nums, big)
array_contains(bigs, 2)
array_contains(nums, 1.0)
array_contains(dbls, 1)
array_contains(amts, amt)
array_contains(words, 'a')
array_contains(words, '')
array_contains(words, s)
array_contains(dates, d)
array_contains(flags, false)
array_contains(array('a', 'b'), s)
array_contains(array('a', 'on'), s)
array_contains(array(0, 2), n)
array_contains(array(0, k), n)
array_contains(parts.code, 'a')
array_contains(parts, named_struct('code', 'a', 'qty', 1))
array_position(nums, 10)
array_position(words, s)
array_position(array('a', 'b'), s)
array_position(bigs, n)
arrays_overlap(nums, others)
arrays_overlap(words, labels)
arrays_overlap(words, array('a', 'z'))
arrays_overlap(array(0, 1), nums)
array_min(nums)
array_max(nums)
array_max(words)
array_min(dates)
array_max(times)
array_min(amts)
array_max(dbls)
array_max(flags)
array_max(array(n, k, 1))
-- Order
sort_array(nums)
sort_array(nums, false)
sort_array(words, true)
sort_array(dbls)
sort_array(amts)
sort_array(dates, false)
sort_array(times)
sort_array(flags)
sort_array(parts)
sort_array(parts).qty
sort_array(parts, false).code
array_sort(nums)
array_sort(words)
array_sort(array_compact(nums), (l, r) -> CASE WHEN l < r THEN 1 WHEN l > r THEN -1 ELSE 0 END)
reverse(nums)
reverse(parts)
-- Parts and combinations
slice(nums, 1, 2)
slice(nums, 2, 1)
slice(nums, 1, 0)
slice(nums, 3, 0)
slice(nums, 9, 2)
slice(nums, -1, 1)
slice(nums, -2, 2)
slice(nums, -3, 2)
slice(words, -2, 5)
slice(nums, 2, size(others) + 1)
slice(nums, 1, abs(k))
slice(nums, nullif(k, 0), 2)
slice(nums, nullif(k, 0), abs(n))
slice(nums, 2, 2147483)
concat(nums, others)
concat(nums, bigs, array(1))
concat(array('a'), words)
words || labels
concat(parts, parts)
array_append(nums, n)
array_append(array('a'), s)
array_append(words, 'end')
array_prepend(nums, 0)
array_prepend(array(1), n)
array_compact(nums)
array_compact(words)
array_compact(parts)
array_remove(nums, 1)
array_remove(nums, 0)
array_remove(nums, n)
array_remove(words, '')
array_remove(array('a', 'b'), s)
array_distinct(nums)
array_distinct(words)
array_distinct(amts)
array_distinct(parts)
array_distinct(grid)
array_union(nums, others)
array_union(array(1), nums)
array_union(words, labels)
array_union(nums, bigs)
array_except(nums, others)
array_except(array(0, 1), nums)
array_except(words, array('a'))
array_except(dates, array(d))
array_except(amts, array(amt))
array_except(parts, array(parts[0]))
array_intersect(nums, others)
array_intersect(array('a', ''), words)
array_intersect(times, times)
array_repeat(s, 3)
array_repeat(n, 0)
array_repeat(n, k)
array_repeat(s, k)
array_insert(nums, 1, n)
array_insert(nums, -1, 5)
flatten(array(nums, others))
flatten(grid)
sequence(1, 5)
sequence(5, 1)
sequence(0, 10, 4)
sequence(1, n)
sequence(DATE '2024-02-27', DATE '2024-03-02')
sequence(DATE '2024-01-31', DATE '2024-04-30', INTERVAL 1 MONTH)
arrays_zip(array(n, k), array(s, 'x'))
array_join(words, ',')
array_join(words, '', '?')
array_join(words, s)
array_join(nums, '-')
array_join(dbls, ' ')
array_join(amts, ' ', 'none')
array_join(dates, '/')
array_join(flags, ',')
array_join(times, ',')
array_join(array(s, 'x'), ', ')
-- Maps
sort_array(map_keys(props))
sort_array(map_values(counts))
size(map_entries(counts))
map_keys(map('z', n, 'a', k, 'm', 1))
map_values(map('z', n, 'a', k, 'm', 1))
map_entries(map('z', n, 'a', k))
map_contains_key(props, 'a')
map_contains_key(counts, s)
map_contains_key(map('a', 1, 'b', 2), s)
map_from_arrays(array('x', 'y'), array(n, k))
map_from_arrays(map_keys(counts), map_values(counts))
map_from_arrays(map_keys(counts), map_values(counts))['a']
map_from_entries(array(struct('x', n + 1), struct('y', k + 1)))
map_from_entries(map_entries(counts))
map_concat(map('new', s), props)
map_concat(counts, map('p', 1), map('q', n))
map_concat(map('new', s), props)['a']
-- Casts
CAST(nums AS ARRAY<BIGINT>)
CAST(nums AS ARRAY<STRING>)
CAST(nums AS ARRAY<DOUBLE>)
CAST(bigs AS ARRAY<INT>)
CAST(words AS ARRAY<INT>)
CAST(flags AS ARRAY<STRING>)
CAST(dates AS ARRAY<STRING>)
CAST(amts AS ARRAY<DECIMAL(10,3)>)
CAST(array(s, '1') AS ARRAY<INT>)
CAST(grid AS ARRAY<ARRAY<BIGINT>>)
CAST(counts AS MAP<STRING,STRING>)
CAST(place AS STRUCT<a:STRING,b:BIGINT>)
CAST(place AS STRUCT<a:INT,b:BOOLEAN>)
CAST(parts AS ARRAY<STRUCT<a:STRING,b:DOUBLE>>)
CAST(nums AS STRING)
CAST(words AS STRING)
CAST(dbls AS STRING)
CAST(flags AS STRING)
CAST(grid AS STRING)
CAST(place AS STRING)
CAST(deep AS STRING)
CAST(named_struct('a', flag, 'b', d) AS STRING)
CAST(map('a', n, 'b', 2) AS STRING)
CAST(props AS STRING)
-- Comparison
nums = others
nums <> others
nums <=> others
words = labels
nums = array(3, 1, 2)
nums = array()
dates = dates
grid = grid
parts = parts
place = spot
place != spot
place <=> spot
deep = deep
place < spot
place >= spot
(n + 0, lower(s)) = (2, 'b')
(n + 0, k + 0) > (1, 1)
(n, s) IN ((2, 'b'), (1, 'a'))
nums < others

-- each: SELECT id, {} FROM nests WHERE id <> 12
str_to_map(pairs)
str_to_map(pairs, '&', '=')
str_to_map(pairs, '[,;]')
str_to_map(pairs)['a']
str_to_map(pairs)['']
size(str_to_map(pairs))

-- case: subscripts of collections that a subquery built
SELECT id, a[k] AS a, m[s] AS m, joined['a'] AS joined, parsed['b'] AS parsed, p.b AS b, array_contains(a, s) AS has
FROM (
  SELECT id, k, s, array('a', 'b') AS a, map('a', 1, 'b', 2) AS m, map_concat(props, map('new', s)) AS joined,
         str_to_map(pairs) AS parsed, named_struct('a', 1, 'b', s) AS p
  FROM nests WHERE id <> 12
) t

-- case: the last of two equal keys wins
SET spark.sql.mapKeyDedupPolicy=LAST_WIN;
SELECT id, map_concat(map('a', 'default'), props) AS a, map('a', 1, 'a', n) AS b, str_to_map(pairs) AS c FROM nests

-- case: search in a filter
SELECT id FROM nests WHERE array_contains(nums, 1) OR NOT array_contains(words, 'a')

-- case: size in a filter
SELECT id FROM nests WHERE size(nums) > 1 AND size(props) < 2

-- case: size without the legacy rule
SET spark.sql.legacy.sizeOfNull=false;
SELECT id, size(nums) AS a FROM nests

-- case: fields of collected structs in order
SELECT flag, sort_array(collect_list(struct(d, id, s))).s AS names,
       map_from_entries(collect_list(struct(id, amt))) AS amounts
FROM nests GROUP BY flag

-- case: subscripts of collections that a view built
CREATE OR REPLACE TEMPORARY VIEW lookups AS SELECT id, k, s, array(1, 2) AS a, map('a', 1, 'b', 2) AS m FROM nests;
SELECT id, a[k] AS a, m[s] AS m FROM lookups

-- case: grouping by a search and by an element
SELECT if(array_contains(nums, 1), 'yes', 'no') AS has, array(n, k)[0] AS first, count(*) AS total FROM nests
GROUP BY if(array_contains(nums, 1), 'yes', 'no'), array(n, k)

-- case: nested fields of a struct that a subquery built
SELECT id, p.inner.x AS x, p.list[0] AS first
FROM (SELECT id, named_struct('inner', named_struct('x', n), 'list', nums) AS p FROM nests) t

-- case: the rows of a sequence of numbers
SELECT id, x, p, y FROM nests
LATERAL VIEW OUTER explode(sequence(k, n)) a AS x LATERAL VIEW posexplode(sequence(0L, id, 5)) b AS p, y

-- case: the rows of a sequence of dates
SELECT id, explode(sequence(d, date_add(d, id), INTERVAL 2 DAYS)) AS day FROM nests

-- case: the rows of a long constant sequence
SELECT explode(sequence(DATE '2023-12-01', DATE '2024-03-01')) AS day

-- each: SELECT id, {} FROM nests
array_join(array(''), ',')

-- each: SELECT id, {} FROM nests
concat_ws('-', array('null', CAST(id AS STRING)), words)
array_join(words, '|', '?')

-- case: a regular expression beside a computed field
SELECT id, regexp_extract(coalesce(words[0], ''), '(a+)', 1) AS found, upper(place.city) AS city FROM nests
