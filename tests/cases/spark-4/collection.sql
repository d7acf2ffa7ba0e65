-- Arrays and maps in ANSI mode.

-- each: SELECT id, {} FROM nests
size(nums)
cardinality(props)
get(nums, k)
try_element_at(nums, -2)
props['a']
array(n, k)[1]
array_insert(nums, -1, 5)
array_insert(nums, 4, n)
try_cast(words AS ARRAY<INT>)
CAST(nums AS ARRAY<STRING>)
