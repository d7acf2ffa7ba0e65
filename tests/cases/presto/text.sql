-- each: SELECT id, {} FROM texts
strrpos(s, 'a')
strrpos(s, 'a', 2)
ends_with(s, part)
trail(s, 3)
trim(s)
split(list, '')
regexp_extract(s, '\w+')
