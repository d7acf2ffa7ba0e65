-- each: SELECT id, {} FROM texts
instr(s, part)
instr(s, 'b')
initcap(s)
s LIKE 'line_one%two_'
s LIKE glob
trim(s, 'a ')
trim(LEADING 'a' FROM s)
quote(s)
mid(list, 2, 2)
mask_hash(s)
