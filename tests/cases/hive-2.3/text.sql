-- each: SELECT id, {} FROM texts
-- Joining
concat(s, '-', n, born, amount)
s || part
concat(raw_bytes, raw_bytes)
concat_ws('-', s, part, list)
concat_ws(',', words)
concat_ws(part, 'a', words, s)
concat_ws('+', split(list, ','))
-- Case and length
upper(s)
lcase(s)
initcap(s)
length(s)
octet_length(s)
reverse(s)
-- Trimming and padding
trim(s)
rtrim(s)
lpad(s, 6, '*')
rpad(s, 2, '-+')
lpad(n, 4, '0')
rpad(s, abs(n), part)
repeat(part, n)
space(n)
-- Searching
instr(s, part)
locate(part, s)
locate('b', s, 4)
locate(part, s, n)
find_in_set(part, list)
field(part, 'a', s, 'x')
levenshtein(s, part)
-- Replacing
replace(s, 'a', 'bb')
translate(s, 'ao😀', 'A0')
mask(s)
mask(s, 'U', 'l', '#', '*')
mask_first_n(s, 2)
mask_last_n(s)
mask_show_first_n(s, 2, 'X', 'x', 'n', '-')
mask_show_last_n(s, 3)
mask_hash(s)
-- Delimited text
split(list, ',')
split(s, '\\s+')
split(s, '\\.')[1]
split(s, re)[0]
substring_index(s, '.', -1)
substring_index(s, 't ', -2)
substring_index(s, part, n)
-- Characters
ascii(s)
chr(big)
soundex(s)
elt(k, s, n, part)
-- LIKE
s LIKE 'The%'
s LIKE '%\_a%'
s LIKE '%a\\b%'
s LIKE 'l_ne%'
s LIKE glob
s LIKE concat('%', part, '%')
-- Regular expressions
s RLIKE '\\d'
s RLIKE '^.+$'
s NOT REGEXP '(?i)fox|ÄRGER|ss'
s RLIKE ''
s RLIKE re
regexp_extract(s, '(\\d+)')
regexp_extract(s, '(x)?(a+)', 1)
regexp_extract(s, '[oa](n*)?', 1)
regexp_extract(s, '\\w+$', 0)
regexp_replace(s, '\\s+', ' ')
regexp_replace(s, '^(\\w+) (\\w+)', '$2 $1')
regexp_replace(s, '\\p{Punct}', '')
-- Formats
printf('%s-%05d %s %s', s, n, amount, born)
printf('%.2f %,.1f', ratio, amount)
format_number(amount, 2)
format_number(big, 0)
format_number(ratio, 2)
-- Bytes
md5(s)
sha1(raw_bytes)
sha2(s, 256)
crc32(s)
base64(raw_bytes)
unbase64(coded)
hex(s)
unhex(coded)
decode(encode(s, 'UTF-8'), 'UTF-8')
substr(raw_bytes, 2, 2)

-- each: SELECT id, {} FROM texts WHERE id <> 6
substr(s, 2)
substr(s, 0, 3)
substr(s, -3)
substring(s, -5, 2)
substr(s, n)
substr(s, n, k)
substr(big, 1, 3)
substr(s, instr(s, ' ') + 1)
replace(s, part, '$')

-- each --assume bmp-text: SELECT id, {} FROM texts WHERE id <> 6
lpad(s, 7, '*')
split(s, '')
