-- each: SELECT id, {} FROM texts
-- Joining
s || '-' || part
concat(s, part)
concat_ws('-', s, part, list)
concat_ws(part, words)
-- Case
upper(s)
lower(s)
upper(part) = 'SS'
lower(s) IN ('x', 'aaaa', 'paid')
lower(s) LIKE '%ix%'
CASE upper(s) WHEN 'X' THEN 1 WHEN 'AAAA' THEN 2 END
-- Parts
length(s)
length(raw_bytes)
substr(s, 2)
substr(s, 2, 3)
substr(s, 0, 3)
substr(s, -3)
substr(s, -5, 2)
substr(s, n)
substr(s, n, k)
substr(s, 1, big % 10000000000)
substr(s, strpos(s, ' ') + 1)
substr(s, 1, length(s) - 1)
substring(s FROM 2 FOR k)
substr(raw_bytes, -2)
reverse(s)
reverse(raw_bytes)
-- Trimming and padding
trim(s)
ltrim(s)
rtrim(s)
trim(s, 'a ')
trim(LEADING 'ax-' FROM s)
rtrim(s, part)
lpad(s, 6, '*')
rpad(s, 8, '-+')
lpad(CAST(n AS varchar), 4, '0')
rpad(raw_bytes, 4, x'00')
-- Searching
strpos(s, part)
position('a' IN s)
strpos(s, 'a', 2)
strpos(s, 'aa', -1)
strpos(s, part, 2)
starts_with(s, 'a')
starts_with(s, part)
levenshtein_distance(list, 'a,b')
-- Replacing
replace(s, 'a')
replace(s, 'a', '$')
replace(s, part, '$')
translate(s, 'ao😀', 'A0')
-- Delimited text
split(s, '.')
split(list, ',', 2)
split(s, part || '|')
split_part(list, ',', 1)
split_part(list, ',', 3)
split_part(s, part, 2)
split_part(s, '', 2)
split_part(list, ',', abs(k) + 1)
-- Characters
chr(10) || chr(233) || chr(26481)
chr(abs(big % 200000) + 1)
codepoint('東')
-- LIKE
s LIKE '%a\b%'
s LIKE 'l_ne%two_'
s NOT LIKE '10!%%' ESCAPE '!'
s LIKE glob
s LIKE '%' || part || '%'
-- Regular expressions
regexp_like(s, '\d')
regexp_like(s, '^.+$')
regexp_like(s, '(?i)ärger|FOX|fin')
regexp_like(s, '(?m)^line two$')
regexp_like(s, '^[[:alpha:] ]+$')
regexp_like(s, '\p{Han}')
regexp_like(s, re)
regexp_extract(s, '\d+')
regexp_extract(s, '(\w+) (\w+)', 2)
regexp_extract(s, '(x)?(a*)', 1)
regexp_extract(s, 'o(n*)', 1)
regexp_extract(s, '[oa](n*)?', 1)
regexp_extract_all(s, '\w+')
regexp_extract_all(s, '(o)|a', 1)
regexp_count(s, '[aeiou]')
regexp_position(s, 'b')
regexp_position(s, '[ab]', 3)
regexp_split(list, '\s*,\s*')
regexp_split(s, '')
regexp_split(s, '(?=[A-Z])')
regexp_replace(s, '\s+')
regexp_replace(s, '[a-c0-9-_]', '#')
regexp_replace(s, '^(.).*@(.*)$', '$1***@$2')
regexp_replace(s, 'x*', '-')
regexp_replace(s, '(\w)(\w*)', x -> upper(x[1]) || lower(x[2]))
-- Formats
format('%s/%05d/%s', s, n, flag)
format('%,.1f', amount)
format('%.2f', amount * big / 1000000)
format('%8.2f|%s', ratio, born)
format('%x %s', n, amount)
-- Bytes
to_utf8(s)
from_utf8(raw_bytes)
to_hex(raw_bytes)
from_hex(to_hex(raw_bytes))
md5(to_utf8(s))
to_hex(sha1(raw_bytes))
lower(to_hex(sha256(to_utf8(s))))
crc32(to_utf8(s))
to_base64(raw_bytes)
from_base64(to_base64(to_utf8(s)))
to_base64url(raw_bytes)
to_big_endian_32(n)
to_big_endian_64(big)
raw_bytes || x'01'
normalize(s, NFKD)
hamming_distance(s, reverse(s))

-- each: SELECT id, {} FROM texts WHERE id NOT IN (5, 6, 12)
soundex(s)
luhn_check(CAST(abs(n) * 6 AS varchar))

-- case: functions of text as keys
SELECT upper(part), lower(trim(s)) = 'x', count(*) FROM texts GROUP BY upper(part), lower(trim(s))
