-- Written by `engines generate`.

-- each: SELECT id, {} FROM samples WHERE id <= 12
get_json_object(json1, '$.a')
get_json_object(json1, '$.b')
get_json_object(json1, '$.c')
get_json_object(json1, '$.c[1]')
get_json_object(json1, text2)
parse_url(url1, 'QUERY')
parse_url(url1, 'HOST')
parse_url(url1, 'PATH')
parse_url(url1, 'REF')
parse_url(url1, text2)
parse_url(url1, 'QUERY', 'k')
parse_url(url1, 'QUERY', text1)

-- each: SELECT id, {} FROM samples WHERE id = 1
get_json_object(NULL, 'b')
get_json_object(NULL, '$.c')
get_json_object('[1,2,3]', '$.a')
parse_url('a+b%20c', 'QUERY', 'k')
parse_url('/relative?k=1', 'REF')
parse_url('ftp://example.com/é', 'aa')
