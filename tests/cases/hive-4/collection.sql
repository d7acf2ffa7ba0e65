-- The functions of arrays that came with Hive 4.

-- each: SELECT id, {} FROM nests
array_distinct(nums)
array_union(nums, others)
array_intersect(nums, others)
array_except(nums, others)
array_slice(nums, 1, 2)
array_join(words, ',')
array_join(words, ',', '?')
array_max(array(id, 5))
array_remove(array(id, 5), 5)
nums = others
place = spot
