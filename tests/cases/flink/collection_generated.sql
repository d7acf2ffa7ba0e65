-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 5
map_from_arrays(ints1, ints2)
map_from_arrays(texts1, ints2)
map_from_arrays(arrays1, ints2)
map_from_arrays(ints1, texts1)
map_from_arrays(ints1, arrays1)

-- each: SELECT id, {} FROM samples WHERE id <= 12
int1 = 2
ints1 = ints2
time1 = time2
bigint1 = bigint2
double1 = double2
int1 = int2
decimal1 = 2
int1 = decimal2
int1 <> 2
ints1 <> ints2
time1 <> time2
bigint1 <> bigint2
double1 <> double2
int1 <> int2
decimal1 <> 2
int1 <> decimal2
map1 = map2
flag1 = flag2
date1 = date2
decimal1 = decimal2
text1 = text2
int1 = 0.5
double1 = 2
bigint1 = 2
int1 = double2
int1 = bigint2
map1[text2]
ints1[2]
texts1[2]
arrays1[2]
structs1[2]
ints1[int2]
ARRAY[int1]
ARRAY[double1]
ARRAY[bigint1]
ARRAY[time1]
ARRAY[ints1]
ARRAY[int1, 2]
ARRAY[ints1, ints2]
ARRAY[time1, time2]
ARRAY[bigint1, bigint2]
ARRAY[double1, double2]
ARRAY[int1, int2]
ARRAY[int1, double2]
ARRAY[int1, bigint2]
array_append(ints1, 2)
array_append(ints1, int2)
array_concat(ints1)
array_concat(texts1)
array_concat(arrays1)
array_concat(structs1)
array_concat(ints1, ints2)
array_contains(ints1, 2)
array_contains(ints1, int2)
array_distinct(ints1)
array_distinct(texts1)
array_distinct(arrays1)
array_distinct(structs1)
array_except(ints1, ints2)
array_intersect(ints1, ints2)
array_join(texts1, 'a')
array_join(texts1, text2)
array_join(texts1, 'a', 'a')
array_join(texts1, 'a', text1)
array_max(ints1)
array_max(texts1)
array_min(ints1)
array_min(texts1)
array_position(ints1, 2)
array_position(ints1, int2)
array_prepend(ints1, 2)
array_prepend(ints1, int2)
array_remove(ints1, 2)
array_remove(ints1, int2)
array_reverse(ints1)
array_reverse(texts1)
array_reverse(arrays1)
array_reverse(structs1)
array_slice(ints1, 2)
array_slice(texts1, 2)
array_slice(arrays1, 2)
array_slice(structs1, 2)
array_slice(ints1, -1)
array_slice(ints1, int2)
array_slice(ints1, 2, 2)
array_slice(ints1, 2, -1)
array_slice(ints1, 2, int1)
array_sort(ints1)
array_sort(texts1)
array_sort(ints1, TRUE)
array_sort(ints1, FALSE)
array_sort(ints1, flag2)
array_sort(ints1, TRUE, TRUE)
array_sort(ints1, TRUE, FALSE)
array_sort(ints1, TRUE, flag1)
array_union(ints1, ints2)
cardinality(ints1)
cardinality(map1)
int1 IN (2)
ints1 IN (ints2)
time1 IN (time2)
bigint1 IN (bigint2)
double1 IN (double2)
int1 IN (int2)
text1 IN (2)
decimal1 IN (2)
int1 IN (decimal2)
int1 IN (2, 2)
ints1 IN (ints2, ints1)
time1 IN (time2, time1)
bigint1 IN (bigint2, bigint1)
double1 IN (double2, double1)
int1 IN (int2, int1)
int1 IN (2, 0.5)
int1 IN (2, decimal1)
MAP[int1, 2]
MAP[ints1, ints2]
MAP[time1, time2]
MAP[bigint1, bigint2]
MAP[double1, double2]
MAP[int1, int2]
MAP[text1, 2]
MAP[decimal1, 2]
MAP[date1, 2]
MAP[flag1, 2]
MAP[map1, 2]
MAP[int1, double2]
MAP[int1, bigint2]
MAP[int1, time2]
MAP[int1, ints2]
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
str_to_map(text1)
str_to_map(text1, 'a', 'a')
str_to_map(text1, 'a', text1)

-- each: SELECT id, {} FROM samples WHERE id = 1
5 <> 0
(-1) <> (-3)
(-0.5E0) <> (-2.0E0)
(-13) = 0.5
'  ab a ' = ' '
'' = ''
ARRAY['ab', 'a', 'z'][2]
ARRAY['a'][2]
ARRAY[(-13)]
ARRAY[3000000000]
ARRAY[20, 1]
array_append(ARRAY[5], 2)
array_append(ARRAY[1, 2, 3], 2)
array_append(ARRAY[(-1), 0, (-1)], (-2))
array_concat(ARRAY[5], ARRAY[5, 5])
array_concat(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_concat(ARRAY[(-1), 0, (-1)])
array_contains(ARRAY[5], (-1))
array_contains(ARRAY[1, 2, 3], NULL)
array_contains(ARRAY[(-1), 0, (-1)], 2)
array_distinct(ARRAY['B', 'a', 'B'])
array_distinct(ARRAY[1, 2, 3])
array_distinct(ARRAY['ab', 'a', 'z'])
array_except(ARRAY[5], ARRAY[5, 5])
array_except(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_intersect(ARRAY[5], ARRAY[5, 5])
array_intersect(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_join(ARRAY['B', 'a', 'B'], '😀')
array_join(ARRAY['ab', 'a', 'z'], 'a')
array_join(ARRAY['ab', 'a', 'z'], 'a', 'a')
array_max(ARRAY['B', 'a', 'B'])
array_max(ARRAY['é', 'z', '😀'])
array_max(ARRAY['ab', 'a', 'z'])
array_min(ARRAY['', 'a'])
array_min(ARRAY[1, 2, 3])
array_min(ARRAY['B', 'a', 'B'])
array_position(ARRAY[1, 2, 3], 2)
array_position(ARRAY[1, 2, 3], NULL)
array_position(ARRAY[(-1), 0, (-1)], (-2))
array_prepend(ARRAY[(-1), 0, (-1)], 2)
array_prepend(ARRAY[(-1), 0, (-1)], (-2))
array_prepend(ARRAY[1, 2, 3], NULL)
array_remove(ARRAY[1, 2, 3], NULL)
array_remove(ARRAY[5], (-1))
array_remove(ARRAY[1, 2, 3], 2)
array_reverse(ARRAY[(-1), 0, (-1)])
array_reverse(ARRAY['a'])
array_reverse(ARRAY['ab', 'a', 'z'])
array_slice(ARRAY[5], 2, -1)
array_slice(ARRAY[(-1), 0, (-1)], -1)
array_slice(ARRAY[(-1), 0, (-1)], 2)
array_sort(ARRAY['B', 'a', 'B'])
array_sort(ARRAY[1, 2, 3], TRUE)
array_sort(ARRAY[5])
array_union(ARRAY[(-1), 0, (-1)], ARRAY[0])
array_union(ARRAY[5], ARRAY[5, 5])
cardinality(ARRAY[5])
cardinality(ARRAY[1, 2, 3])
cardinality(ARRAY[(-1), 0, (-1)])
1 IN (2, 2)
20 IN (2, 99.995)
TIMESTAMP '1969-12-31 23:59:59.5' IN (TIMESTAMP '1970-01-01 00:00:00', TIMESTAMP '1969-12-31 23:59:59.5')
MAP[(-2.5E0), (0.5E0)]
MAP[TIMESTAMP '2024-12-30 00:00:01', TIMESTAMP '2025-01-05 23:00:00']
MAP[DATE '1969-12-31', 2]
ROW((-0.5E0))
ROW(5, 'ú')
ROW((-1), DATE '2025-01-05')
str_to_map('ab', 'a', 'ab')
str_to_map('ab', 'a', 'a')
str_to_map('a😀b😀')
