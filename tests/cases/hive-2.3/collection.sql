-- Arrays, maps and structs.

-- each: SELECT id, {} FROM nests
array(n, k, 7)
array(n, s)
array(n, dbl)
coalesce(words, array())
coalesce(props, map())
map('a', n, 'b', k)
map('a', n, 'a', k)
map(coalesce(s, '?'), 1, 'a', 2)
struct(n, s)
struct(n, s).col2
named_struct('a', n, 'b', place).b.zip
nums[0]
nums[k]
nums[-1]
index(words, 1)
props[lower(s)]
map('a', 'x', 'b', 'yy')[s]
parts.code
parts[0].qty
size(nums)
size(props)
array_contains(nums, 1)
array_contains(words, s)
NOT array_contains(words, 'a')
array_contains(map_keys(props), 'a')
array_contains(array('a', 'b'), s)
sort_array(nums)
sort_array(words)
sort_array(map_keys(props))
sort_array(map_values(counts))
size(map_keys(props))
sort_array(array(struct(n, s), struct(k, 'a')))
sort_array_by(array(named_struct('a', n, 'b', 1), named_struct('a', k, 'b', 2)), 'a', 'b', 'DESC')
str_to_map(pairs)
str_to_map(pairs, '&', '=')
str_to_map(pairs, '[,;]', ':')
str_to_map(concat('a:0,b,', pairs))
str_to_map(concat('a:0,b:0,', pairs))['a']
str_to_map(pairs)['']
size(str_to_map(pairs))
nums IN (others)
(n, s) IN ((2, 'b'), (1, 'a'))

-- case: searches in a filter
SELECT id FROM nests WHERE array_contains(nums, 1) OR NOT array_contains(words, 'a')
