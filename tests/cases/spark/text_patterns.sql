-- each: SELECT id, {} FROM texts
-- LIKE
s LIKE 'The%'
s NOT LIKE '%a%b%'
s LIKE '%'
s NOT LIKE '%%'
s LIKE ''
s LIKE 'aaaa'
s LIKE '_'
s LIKE 'a_b%'
s LIKE 'line one_line%'
s NOT LIKE '%two_'
s LIKE '_%@_%._%'
s LIKE '%\\_%'
s LIKE '10\\%%'
s LIKE '%\%%'
s LIKE '%\\\\%'
s LIKE '%\\\\b._|%'
s LIKE '%!\\_%'
s LIKE '%\n%'
s LIKE '%"q"%'
s LIKE '%😀'
s LIKE '10#% %' ESCAPE '#'
s LIKE '10$% %' ESCAPE '$'
s LIKE '%a\\b%' ESCAPE '/'
s LIKE NULL
big LIKE '%5'
born LIKE '20__-0_-%'
s LIKE glob
s NOT LIKE glob
s LIKE concat('%', replace(part, '\\', '\\\\'), '%')
s LIKE concat(id, '%')
s LIKE replace(glob, '\\', '/') ESCAPE '/'
like(s, '%o%')
s ILIKE 'the QUICK%'
s NOT ILIKE '%ärger%'
s ILIKE 'Ñ_ND%'
s ILIKE '%\\_A%'
s ILIKE glob
ilike(s, '%FOX')
s LIKE ANY ('The%', '%x', '%\\_%')
s LIKE SOME ('a%', NULL)
s LIKE ALL ('%a%', '%n%')
s NOT LIKE ANY ('%a%', '%n%')
s NOT LIKE ALL ('%a%', glob)
s ILIKE ANY ('THE%', 'A_A%')
-- RLIKE
s RLIKE '^[a-z]+$'
s NOT RLIKE '\\d'
s REGEXP '(?i)FOX|two$'
s RLIKE ''
s RLIKE re
s RLIKE substr(part, 2)
big RLIKE '^-'
regexp_like(s, '\\p{IsHan}')
regexp(s, '\\s')
rlike(s, NULL)
-- Extracting
regexp_extract(s, '(\\w+) (\\w+)')
regexp_extract(s, '(\\w+) (\\w+)', 2)
regexp_extract(s, '\\d+', 0)
regexp_extract(s, '(a)|(o)', 2)
regexp_extract(s, re, 1)
regexp_extract(s, '(.)(.)', abs(k) % 3)
regexp_extract('ab12', '(\\d+)', 1)
regexp_extract('ab', '(\\d+)', 1)
regexp_extract(big, '(\\d\\d)$', 1)
regexp_extract(concat('id', id), '(1\\d)', 1)
regexp_extract_all(s, '(\\d+)')
regexp_extract_all(s, '[a-z]+', 0)
regexp_extract_all(s, '(\\w)(\\w+)', 2)
regexp_extract_all(s, '(a)|(o)', 1)
regexp_extract_all(s, '(x)?o')
regexp_extract_all(s, re)
regexp_count(s, '[aeiou]')
regexp_count(s, 'a*')
regexp_count(s, re)
regexp_substr(s, '\\d+')
regexp_substr(s, 'a*')
regexp_substr(s, re)
regexp_instr(s, 'x')
regexp_instr(s, '(a)\\1|\\d')
regexp_instr(s, re)
-- Replacing
regexp_replace(s, '\\s+', ' ')
regexp_replace(s, '[^\\x00-\\x7F]', '')
regexp_replace(s, 'a', '\\$\\\\')
regexp_replace(s, 'a*', '-')
regexp_replace(s, re, '#')
regexp_replace(s, 'a', list)
regexp_replace(s, 'a', n)
regexp_replace(s, 'a', NULL)
regexp_replace(big, '0+$', '')
regexp_replace(s, '^.|a', '_', 3)
regexp_replace(s, '$', '!', 5)
-- Replacing with groups: one match at most
regexp_replace(s, '^(\\w+) (\\w+)', '$2, $1')
regexp_replace(s, '^([^+@]+)(\\+.*)?@(.*)$', '$3/$1$2')
regexp_replace(s, '^(.*)$', '[$1]')
regexp_replace(s, '(?s)^(.).*', '$1...')
regexp_replace(s, '^a', '$0$0')
regexp_replace(s, '^(a)', '$10')
regexp_replace(s, '(\\w)(\\w)$', '$2$1')
regexp_replace(born, '^(\\d{4})-(\\d\\d)-(\\d\\d)$', '$3/$2/$1')
-- Replacing with groups: the groups stay in place
regexp_replace(s, '([a-z])([A-Z])', '$1_$2')
regexp_replace(s, '([A-Z])', '_$1')
regexp_replace(s, '(a)(a)', '$1-$2')
regexp_replace(s, 'a(a)', '-$1')
regexp_replace(big, '(\\d{3})\\d{4}(\\d{2})', '$1****$2')
regexp_replace(big, '(\\d)(?=(\\d{3})+$)', '$1,')
regexp_replace(s, '(\\d+)', '<$1>')
regexp_replace(s, '[aeiou]', '($0)')
regexp_replace(s, '(\\w+)e', '$1!')
regexp_replace(s, '(.)\\1+', '$1')
regexp_replace(s, '(\\w+) (\\w+)', '$2 $1')
regexp_replace(s, '(\\w+) (\\w+)', '$1_$2')
regexp_replace(s, '(a+)(a)', '$1.$2')
regexp_replace(s, '(.)(.)', '$1 $2')
regexp_replace(s, '(.)', '$1 ')
regexp_replace(s, '(\\S)', '-$1')
regexp_replace(s, '(\\w)(\\w)', '$1-$2')
regexp_replace(s, '(\\w\\w)', '$1:')
regexp_replace(s, '(\\w\\w)', ':$1')
regexp_replace(s, '(a)a', '$1')
regexp_replace(s, '\\b(\\w)\\w*', '$1.')
regexp_replace(s, '(\\w)\\w*(@)', '$1***$2')
regexp_replace(s, '\\s+(\\w)', '$1')
regexp_replace(s, '([a-z0-9])([A-Z]+)', '$1_$2')
regexp_replace(s, '(?i)(t)h', '$1')
regexp_replace(s, '(o|ne)', '$1!')
regexp_replace(s, '(?:^| )(\\w)', '$1')
regexp_replace(s, '(.*)@(.*)', '$1 at $2')
regexp_replace(s, '.*(\\d+).*', '$1')
regexp_replace(s, '(.*)@(.*)', '$2/$1')
regexp_replace(s, '(\\d+)', '$1')
regexp_replace(s, '(o)$', '$1$1')
regexp_replace(s, '(?<!a)(a)a?', '$1-')
regexp_replace(s, '(\\s)$', '[$1]')
-- Splitting
split(list, ',')
split(s, ' ')
split(s, '\\.')
split(s, '[|]')
split(s, 'aa')
split(s, '😀')
split(lower(list), ',')
split('a,b', ',')
split(big, '0')
split(s, '\\s+')
split(list, '\\s*,\\s*')
split(s, '[.@+]')
split(s, ' |\n')
split(list, ',\\s+')
split(s, '(?=[A-Z])')
split(s, '(?<=a)')
split(s, '|')
split(s, '.')
split(s, '')
split(s, re)
split(list, ',', -1)
split(list, ',', 0)
split(list, ',', 1)
split(list, ',', 2)
split(s, '\\s+', 3)
split(list, ',')[0]
split(list, ',')[2]
split(s, '\\s+')[1]
split(s, '\\.')[n]
split(s, 'aa')[0]
split(s, '\\s+')[0]
element_at(split(list, ','), -1)
element_at(split(list, ','), 2)
size(split(list, ','))

-- each --assume single-line-text: SELECT id, {} FROM texts WHERE id NOT IN (7, 13)
s LIKE 'a_b%'
s LIKE '%\\__\\\\%'
s LIKE glob
regexp_replace(s, '(.*)@(.*)', '$2/$1')

-- case: patterns as filters
SELECT id FROM texts WHERE s LIKE '%' AND NOT s LIKE '%\\_%' AND (s RLIKE 'o' OR list ILIKE 'A%')
