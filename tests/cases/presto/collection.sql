-- The functions of arrays and maps that only Presto has, or has otherwise.

-- each: SELECT id, {} FROM nests
array_join(words, ',')
remove_nulls(nums)
array_sort_desc(nums)
array_top_n(nums, 2)
array_frequency(words)
array_has_duplicates(nums)
array_sum(nums)
array_average(dbls)
find_first(nums, x -> x > 2)
map_remove_null_values(counts)
any_keys_match(props, key -> key = 'a')
all_keys_match(props, key -> key <> 'a')
no_values_match(counts, v -> v > 1)
