-- JSON text and URLs.

-- each: SELECT id, {} FROM documents
get_json_object(doc, '$.a')
get_json_object(doc, '$.b')
get_json_object(doc, '$.b.c')
get_json_object(doc, '$.b.d[1]')
get_json_object(doc, '$.l[0]')
get_json_object(doc, '$.l[*]')
get_json_object(doc, '$[1].a')
get_json_object(doc, '$[*].a')
get_json_object('[{"a":null},{"a":{"a":null}},{"a":[null]}]', '$[*].a')
get_json_object('{"a":1.2345678E7}', '$.a')
get_json_object(concat('{"a":-0.0,"id":', id, '}'), '$.a')
from_json(concat('{"a":"x', chr(10), id, '"}'), 'a STRING').a
get_json_object(doc, "$['k y']")
get_json_object(doc, '$.k y')
get_json_object(doc, "$['x.y']")
get_json_object(doc, '$')
get_json_object(doc, 'a')
get_json_object(doc, '$.a') = 'two'
get_json_object(doc, '$.a') IS NULL
CAST(get_json_object(doc, '$.a') AS DOUBLE)
CAST(get_json_object(doc, '$.a') AS DECIMAL(12,2))
CAST(get_json_object(doc, '$.a') AS INT)
get_json_object(get_json_object(doc, '$.b'), '$.c')
get_json_object('{"a":{"b":5}}', '$.a.b')
json_array_length(doc)
json_array_length(get_json_object(doc, '$.l'))
json_object_keys(doc)
from_json(doc, 'a INT, ok BOOLEAN')
from_json(doc, 'a BIGINT').a
from_json(doc, 'a DOUBLE').a
from_json(doc, 'a STRING').a
from_json(doc, 'a DECIMAL(10,2)').a
from_json(doc, 'b TIMESTAMP').b
from_json(concat('{"at":"2024-02-', id, 'T10:20:30.5"}'), 'at TIMESTAMP').at
from_json(doc, 'struct<b:struct<c:string>,w:array<string>>')
from_json(doc, 'l ARRAY<INT>').l
from_json(doc, 'array<string>')
from_json(doc, 'array<int>')
from_json(doc, 'map<string,string>')['a']
size(from_json(doc, 'map<string,string>'))
from_json(get_json_object(doc, '$.w'), 'array<string>')
from_json(doc, 'array<struct<a:string>>')

-- each --assume canonical-json: SELECT id, {} FROM documents
get_json_object(tidy, '$.a')
get_json_object(tidy, '$.b')
get_json_object(tidy, '$')
get_json_object(tidy, '$.l[1]')
get_json_object(tidy, '$[*].a')
json_object_keys(tidy)
json_array_length(tidy)
from_json(tidy, 'a STRING, ok BOOLEAN, l ARRAY<INT>, b STRUCT<c: STRING>')
from_json(tidy, 'map<string,string>')

-- case: json_tuple in a lateral view
SELECT id, a, ok FROM documents LATERAL VIEW json_tuple(doc, 'a', 'ok') j AS a, ok

-- case: json_tuple in the select list
SELECT id, json_tuple(doc, 'a', 'k y') AS (a, b) FROM documents

-- each: SELECT id, {} FROM nests
to_json(named_struct('z', n, 'a', s))
to_json(named_struct('a', n, 'b', s, 'c', flag))
to_json(struct(big, dbl, amt, d, flag))
to_json(named_struct('id', id, 'in "quotes"', named_struct('y', k, 'x', words), 'at', place))
to_json(named_struct('at', times[0]))
to_json(place)
to_json(deep)
to_json(nums)
to_json(words)
to_json(grid)
to_json(dates)
to_json(amts)
to_json(parts)
to_json(map('z', n, 'a', k))
to_json(array(named_struct('z', n, 'a', s)))
to_json(props)
to_json(named_struct('z', n, 'a', s), map('ignoreNullFields', 'false'))

-- each: SELECT id, {} FROM documents
parse_url(link, 'HOST')
parse_url(link, 'PATH')
parse_url(link, 'QUERY')
parse_url(link, 'REF')
parse_url(link, 'PROTOCOL')
parse_url(link, 'FILE')
parse_url(link, 'AUTHORITY')
parse_url(link, 'USERINFO')
parse_url(link, 'host')
parse_url(link, 'QUERY', 'x')
parse_url(link, 'QUERY', 'ref')
parse_url(link, 'HOST', 'x')
url_encode(link)
url_decode(site)

-- each --assume web-urls: SELECT id, {} FROM documents
parse_url(site, 'HOST')
parse_url(site, 'PATH')
parse_url(site, 'QUERY')
parse_url(site, 'QUERY', 'x')
parse_url(site, 'REF')
parse_url(site, 'PROTOCOL')
parse_url(site, 'FILE')
parse_url(site, 'AUTHORITY')
parse_url(site, 'USERINFO')
