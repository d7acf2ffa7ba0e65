-- JSON and URLs.

-- each: SELECT id, {} FROM documents
JSON_VALUE(tidy, '$.a')
JSON_VALUE(doc, '$.b.c')
JSON_VALUE(doc, '$.l[0]')
JSON_VALUE(tidy, '$.l[0]' RETURNING INTEGER)
JSON_VALUE(doc, 'lax $.b.c' DEFAULT 'none' ON EMPTY DEFAULT 'bad' ON ERROR)
JSON_VALUE(doc, '$.b.c' DEFAULT 'none' ON EMPTY DEFAULT 'bad' ON ERROR)
JSON_QUERY(doc, '$.l')
JSON_QUERY(doc, '$.w' EMPTY ARRAY ON ERROR)
JSON_EXISTS(doc, '$.a')
JSON_EXISTS(doc, '$.l[0]')
tidy IS JSON
tidy IS NOT JSON OBJECT
PARSE_URL(site, 'HOST')
PARSE_URL(link, 'QUERY', 'x')
URL_DECODE(link)

-- each: SELECT id, {} FROM nests
JSON_STRING(s)
JSON_STRING(nums)
JSON_STRING(place)
JSON_OBJECT('z' VALUE n, 'a' VALUE s, 'm' VALUE amt)
JSON_OBJECT('z' VALUE n, 'in' VALUE JSON_ARRAY(k, s), 'w' VALUE words ABSENT ON NULL)
JSON_ARRAY(n, s, flag NULL ON NULL)

-- case: the rows of a group as JSON
SELECT id, JSON_ARRAYAGG(s) AS a, JSON_OBJECTAGG(CAST(id AS STRING) VALUE k) AS o FROM readings GROUP BY id

-- each: SELECT id, {} FROM numbers WHERE id > 4
JSON_STRING(dbl)
JSON_STRING(dbl * 1E7)
JSON_STRING(dbl * 1E15)
JSON_STRING(dbl / 1E4)
JSON_STRING(dbl / 1E6)
JSON_ARRAY(fl, CAST(m AS DOUBLE))
JSON_OBJECT('x' VALUE dbl * 1E9)
