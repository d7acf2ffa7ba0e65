-- each: SELECT id, {} FROM texts
-- Joining, case and length
s || '-' || part
CONCAT(s, part)
CONCAT_WS('-', s, part, list)
CHAR_LENGTH(s)
UPPER(s)
LOWER(s)
INITCAP(s)
-- Parts
SUBSTRING(s FROM 2 FOR 3)
SUBSTR(s, 0, 3)
SUBSTR(s, -3)
SUBSTR(s, -5, 2)
SUBSTRING(s, n, k)
LEFT(s, n)
RIGHT(s, 2)
RIGHT(s, n)
OVERLAY(s PLACING '**' FROM 2)
OVERLAY(s PLACING part FROM n FOR k)
-- Trimming and padding
TRIM(s)
TRIM(LEADING 'a' FROM s)
BTRIM(s, 'a ')
RTRIM(s, 'x ')
LPAD(s, 6, '*')
LPAD(CAST(n AS STRING), 4, '0')
RPAD(s, n, part)
REPEAT(part, n)
REVERSE(s)
-- Searching
POSITION(part IN s)
POSITION('a' IN s FROM 2)
LOCATE(part, s, n)
INSTR(s, 'a')
INSTR(s, 'a', 1, 2)
INSTR(s, 'a', -1)
STARTSWITH(s, 'a')
ENDSWITH(s, part)
-- Replacing
REPLACE(s, 'a', '$')
TRANSLATE(s, 'ao', 'A')
TRANSLATE(s, part, 'xy')
-- Delimited text
SPLIT(list, ',')
SPLIT(s, part)
SPLIT_INDEX(list, ',', 0)
SPLIT_INDEX(list, ',', 2)
SPLIT_INDEX(list, 44, 1)
SPLIT_INDEX(s, part, k)
-- Characters
ASCII(s)
CHR(big)
ELT(k, s, part)
HASH_CODE(s)
IS_DIGIT(coded)
IS_ALPHA(s)
IS_DECIMAL(coded)
-- LIKE and SIMILAR TO
s LIKE '%a\b%'
s LIKE 'line%'
s LIKE 'line one_l%'
s NOT LIKE '10#%%' ESCAPE '#'
s LIKE glob
s SIMILAR TO '(a|x)+'
s SIMILAR TO 'line%'
s SIMILAR TO 'a_b%|[[:UPPER:]]he%'
s NOT SIMILAR TO '10#%%' ESCAPE '#'
-- Regular expressions
REGEXP(s, '\d{2}')
REGEXP(s, re)
REGEXP_EXTRACT(s, '\d+')
REGEXP_EXTRACT(s, '(x)?(a*)', 1)
REGEXP_EXTRACT(s, 'a', 1)
REGEXP_SUBSTR(s, 'o.*')
REGEXP_EXTRACT_ALL(s, '(\d+)')
REGEXP_COUNT(s, '[aeiou]')
REGEXP_INSTR(s, 'b')
REGEXP_REPLACE(s, '(\d+)', '<$1\>')
REGEXP_REPLACE(s, '\s', part)
PRINTF('%s-%05d %.1f %s', s, n, ratio, amount)
-- Bytes
MD5(s)
SHA1(s)
SHA256(s)
SHA2(s, 512)
TO_BASE64(s)
FROM_BASE64(TO_BASE64(s))
HEX(s)
UNHEX(coded)
ENCODE(s, 'ISO-8859-1')
DECODE(raw_bytes, 'UTF-8')
