-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
map1[text2]
ints1[2]
texts1[2]
arrays1[2]
structs1[2]
ints1[int2]
ints1[bigint2]
element_at(ints1, int2)
element_at(ints1, bigint2)
element_at(ints1, tinyint1)
map(ints1, ints2)
map(texts1, ints2)
map(ints1, texts1)
map(ints1, arrays1)
map_from_entries(structs1)
multimap_from_entries(structs1)
ngrams(structs1, 2)
ngrams(ints1, int2)
repeat(int1, int2)
slice(ints1, int2, 2)
slice(ints1, 2, int1)
split_to_map(text1, '(a)(b?)', text1)
split_to_multimap(text1, '(a)(b?)', text1)
transform_keys(map1, (x, y) -> y)
trim_array(ints1, 2)
trim_array(texts1, 2)
trim_array(arrays1, 2)
trim_array(structs1, 2)
trim_array(ints1, int2)

-- each: SELECT id, {} FROM samples WHERE id <= 12
int1 <> 2
map1 <> map2
ints1 <> ints2
flag1 <> flag2
time1 <> time2
date1 <> date2
bigint1 <> bigint2
decimal1 <> decimal2
double1 <> double2
text1 <> text2
int1 <> int2
int1 <> 0.5
double1 <> 2
decimal1 <> 2
bigint1 <> 2
int1 <> double2
int1 <> decimal2
int1 <> bigint2
int1 = 2
map1 = map2
ints1 = ints2
flag1 = flag2
time1 = time2
date1 = date2
bigint1 = bigint2
decimal1 = decimal2
double1 = double2
text1 = text2
int1 = int2
int1 = 0.5
double1 = 2
decimal1 = 2
bigint1 = 2
int1 = double2
int1 = decimal2
int1 = bigint2
all_match(ints1, x -> x IS NULL)
any_match(ints1, x -> x IS NULL)
ARRAY[]
ARRAY[text1]
ARRAY[decimal1]
ARRAY[date1]
ARRAY[flag1]
ARRAY[map1]
ARRAY[map1, map2]
ARRAY[flag1, flag2]
ARRAY[date1, date2]
ARRAY[decimal1, decimal2]
ARRAY[text1, text2]
ARRAY[int1, 0.5]
ARRAY[int1, decimal2]
array_distinct(ints1)
array_distinct(texts1)
array_distinct(arrays1)
array_distinct(structs1)
array_except(ints1, ints2)
array_histogram(ints1)
array_intersect(ints1, ints2)
array_join(ints1, 'a')
array_join(texts1, 'a')
array_join(ints1, text2)
array_join(ints1, 'a', 'a')
array_join(ints1, 'a', text1)
array_max(ints1)
array_max(texts1)
array_max(arrays1)
array_max(structs1)
array_min(ints1)
array_min(texts1)
array_min(arrays1)
array_min(structs1)
array_position(ints1, 2)
array_position(ints1, 0.5)
array_position(ints1, int2)
array_position(ints1, double2)
array_position(ints1, decimal2)
array_position(ints1, bigint2)
array_remove(ints1, 2)
array_remove(ints1, 0.5)
array_remove(ints1, int2)
array_remove(ints1, double2)
array_remove(ints1, decimal2)
array_remove(ints1, bigint2)
array_sort(ints1)
array_sort(texts1)
array_sort(arrays1)
array_sort(structs1)
array_union(ints1, ints2)
arrays_overlap(ints1, ints2)
cardinality(ints1)
cardinality(map1)
concat_ws(text1, texts1)
concat_ws(text1, 'a')
concat_ws(text1, text2)
concat_ws(text1, 'a', 'a')
concat_ws(text1, 'a', text1)
contains(ints1, 2)
contains(ints1, 0.5)
contains(ints1, int2)
contains(ints1, double2)
contains(ints1, decimal2)
contains(ints1, bigint2)
contains_sequence(ints1, ints2)
element_at(map1, text2)
element_at(ints1, 2)
element_at(texts1, 2)
element_at(arrays1, 2)
element_at(structs1, 2)
element_at(ints1, -1)
filter(ints1, x -> x IS NULL)
flatten(arrays1)
map1 IN (map2)
flag1 IN (flag2)
date1 IN (date2)
decimal1 IN (decimal2)
text1 IN (text2)
int1 IN (0.5)
decimal1 IN (2)
int1 IN (double2)
int1 IN (bigint2)
map1 IN (map2, map1)
flag1 IN (flag2, flag1)
date1 IN (date2, date1)
decimal1 IN (decimal2, decimal1)
text1 IN (text2, text1)
int1 IN (0.5, 0.5)
int1 IN (2, int1)
int1 IN (2, decimal1)
map()
map_concat(map1, map2)
map_concat(map1, map2, map1)
map_filter(map1, (x, y) -> y IS NULL)
map_zip_with(map1, map2, (x, y, z) -> z)
ngrams(ints1, 2)
ngrams(texts1, 2)
ngrams(arrays1, 2)
none_match(ints1, x -> x IS NULL)
nullif(int1, 2)
nullif(map1, map2)
nullif(ints1, ints2)
nullif(flag1, flag2)
nullif(time1, time2)
nullif(date1, date2)
nullif(bigint1, bigint2)
nullif(decimal1, decimal2)
nullif(double1, double2)
nullif(text1, text2)
nullif(int1, int2)
nullif(int1, 0.5)
nullif(double1, 2)
nullif(decimal1, 2)
nullif(bigint1, 2)
nullif(int1, double2)
nullif(int1, decimal2)
nullif(int1, bigint2)
reduce(ints1, 2, (x, y) -> y, x -> x)
reduce(ints1, int2, (x, y) -> y, x -> x)
reduce(ints1, 2, (x, y) -> x, x -> x)
reduce(ints1, 2, (x, y) -> y, x -> x IS NULL)
repeat(int1, 2)
repeat(text1, 2)
repeat(date1, 2)
repeat(time1, 2)
repeat(flag1, 2)
repeat(ints1, 2)
repeat(map1, 2)
ROW(int1)
ROW(double1)
ROW(bigint1)
ROW(time1)
ROW(ints1)
ROW(int1, 2)
ROW(ints1, ints2)
ROW(time1, time2)
ROW(bigint1, bigint2)
ROW(double1, double2)
ROW(int1, int2)
ROW(int1, text2)
ROW(int1, decimal2)
ROW(int1, date2)
ROW(int1, flag2)
ROW(int1, map2)
sequence(int1, 2)
slice(ints1, 2, 2)
slice(texts1, 2, 2)
slice(arrays1, 2, 2)
slice(structs1, 2, 2)
slice(ints1, -1, 2)
transform(ints1, x -> x)
transform(texts1, x -> x)
transform(arrays1, x -> x)
transform(structs1, x -> x)
transform(ints1, x -> x IS NULL)
transform_keys(map1, (x, y) -> x)
transform_values(map1, (x, y) -> y)
transform_values(map1, (x, y) -> x)
transform_values(map1, (x, y) -> y IS NULL)
zip(ints1, ints2)
zip(texts1, ints2)
zip(arrays1, ints2)
zip(structs1, ints2)
zip(ints1, texts1)
zip(ints1, arrays1)
zip(ints1, structs1)
zip(ints1, ints2, ints1)
zip(ints1, ints2, texts1)
zip(ints1, ints2, arrays1)
zip(ints1, ints2, structs1)
zip_with(ints1, ints2, (x, y) -> y)
zip_with(texts1, ints2, (x, y) -> y)
zip_with(arrays1, ints2, (x, y) -> y)
zip_with(structs1, ints2, (x, y) -> y)
zip_with(ints1, texts1, (x, y) -> y)
zip_with(ints1, arrays1, (x, y) -> y)
zip_with(ints1, structs1, (x, y) -> y)
zip_with(ints1, ints2, (x, y) -> x)
zip_with(ints1, ints2, (x, y) -> y IS NULL)

-- each: SELECT id, {} FROM samples WHERE id = 1
5 <> 0
255 <> 2
DATE '2024-03-10' <> DATE '2024-03-09'
(-13) = 0.5
'  ab a ' = ' '
'' = ''
ARRAY['ab', 'a', 'z'][2]
all_match(ARRAY[1, 2, 3], x -> x IS NULL)
all_match(ARRAY[5], x -> x IS NULL)
all_match(ARRAY[(-1), 0, (-1)], x -> x IS NULL)
any_match(ARRAY[1, 2, 3], x -> x IS NULL)
any_match(ARRAY[(-1), 0, (-1)], x -> x IS NULL)
any_match(ARRAY[5], x -> x IS NULL)
ARRAY[(-7), 0.07]
ARRAY[5, 0.5]
ARRAY[FALSE, FALSE]
array_distinct(ARRAY['B', 'a', 'B'])
array_distinct(ARRAY[1, 2, 3])
array_distinct(ARRAY['ab', 'a', 'z'])
array_except(ARRAY[5], ARRAY[5, 5])
array_except(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_histogram(ARRAY[5])
array_histogram(ARRAY[1, 2, 3])
array_histogram(ARRAY[(-1), 0, (-1)])
array_intersect(ARRAY[5], ARRAY[5, 5])
array_intersect(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_join(ARRAY[1, 2, 3], 'a', 'a')
array_join(ARRAY[(-1), 0, (-1)], 'a', 'a😀b😀')
array_join(ARRAY[(-1), 0, (-1)], 'a')
array_max(ARRAY['B', 'a', 'B'])
array_max(ARRAY['é', 'z', '😀'])
array_max(ARRAY['ab', 'a', 'z'])
array_min(ARRAY['', 'a'])
array_min(ARRAY[1, 2, 3])
array_min(ARRAY['B', 'a', 'B'])
array_position(ARRAY[1, 2, 3], 2)
array_position(ARRAY[(-1), 0, (-1)], 0.5)
array_position(ARRAY[(-1), 0, (-1)], (-2.0E0))
array_remove(ARRAY[1, 2, 3], NULL)
array_remove(ARRAY[1, 2, 3], 0.5)
array_remove(ARRAY[5], (-1))
array_sort(ARRAY['B', 'a', 'B'])
array_sort(ARRAY[5])
array_sort(ARRAY['é', 'z', '😀'])
array_union(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_union(ARRAY[5], ARRAY[5, 5])
arrays_overlap(ARRAY[(-1), 0, (-1)], ARRAY[0])
arrays_overlap(ARRAY[5], ARRAY[5, 5])
cardinality(ARRAY[5])
cardinality(ARRAY[1, 2, 3])
cardinality(ARRAY[(-1), 0, (-1)])
concat_ws('ab', 'a', 'a')
concat_ws('  ab a ', 'a')
concat_ws('ABC,', 'a', 'a')
contains(ARRAY[(-1), 0, (-1)], (-2))
contains(ARRAY[(-1), 0, (-1)], (-3))
contains(ARRAY[(-1), 0, (-1)], 0.5)
contains_sequence(ARRAY[5], ARRAY[5, 5])
contains_sequence(ARRAY[(-1), 0, (-1)], ARRAY[0])
element_at(ARRAY[1, 2, 3], NULL)
element_at(ARRAY[5], 64)
element_at(ARRAY[5], (-1))
filter(ARRAY[5], x -> x IS NULL)
filter(ARRAY[1, 2, 3], x -> x IS NULL)
filter(ARRAY[(-1), 0, (-1)], x -> x IS NULL)
FALSE IN (TRUE)
(-7) IN (7)
(-2.5) IN ((-0.5))
ngrams(ARRAY['a'], 2)
ngrams(ARRAY['B', 'a', 'B'], 2)
ngrams(ARRAY['', 'a'], 2)
none_match(ARRAY[5], x -> x IS NULL)
none_match(ARRAY[1, 2, 3], x -> x IS NULL)
none_match(ARRAY[(-1), 0, (-1)], x -> x IS NULL)
nullif((-2.5), (-0.5))
nullif(NULL, (1.5E0))
nullif(99.995, 12.5)
reduce(ARRAY[(-1), 0, (-1)], 2, (x, y) -> y, x -> x IS NULL)
reduce(ARRAY[1, 2, 3], NULL, (x, y) -> y, x -> x)
reduce(ARRAY[(-1), 0, (-1)], 2, (x, y) -> y, x -> x)
repeat((-7), 2)
repeat(3, 2)
repeat(TIMESTAMP '2021-01-03 12:00:00.12', 2)
ROW((-0.5E0))
ROW(5, 'ú')
ROW((-1), DATE '2025-01-05')
sequence(3, 2)
sequence((-13), 2)
sequence(1, 2)
slice(ARRAY[5], (-1), 2)
slice(ARRAY[(-1), 0, (-1)], 2, 2)
slice(ARRAY[1, 2, 3], NULL, 2)
split_to_map('ABC,', '(a)(b?)', 'ABC,')
split_to_map('ab', '(a)(b?)', 'ab')
split_to_multimap('ab', '(a)(b?)', 'ab')
split_to_multimap('ñandú Straße 東京', '(a)(b?)', 'ñandú Straße 東京')
split_to_multimap(NULL, '(a)(b?)', NULL)
transform(ARRAY['', 'a'], x -> x)
transform(ARRAY[(-1), 0, (-1)], x -> x)
transform(ARRAY[1, 2, 3], x -> x)
trim_array(ARRAY['', 'a'], 2)
zip(ARRAY[(-1), 0, (-1)], ARRAY[0], ARRAY[(-1), 0, (-1)])
zip(ARRAY[(-1), 0, (-1)], ARRAY['B', 'a', 'B'])
zip(ARRAY[5], ARRAY[5, 5])
zip_with(ARRAY[5], ARRAY[5, 5], (x, y) -> y IS NULL)
zip_with(ARRAY[5], ARRAY['é', 'z', '😀'], (x, y) -> y)
zip_with(ARRAY[5], ARRAY[5, 5], (x, y) -> x)
