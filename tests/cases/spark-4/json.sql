-- Variants that are parsed on the spot, and the forms that tolerate bad text.

-- each: SELECT id, {} FROM documents
try_variant_get(try_parse_json(tidy), '$.a', 'int')
try_variant_get(try_parse_json(tidy), '$.a', 'decimal(10,2)')
try_variant_get(try_parse_json(tidy), '$.ok', 'boolean')
try_variant_get(try_parse_json(tidy), '$.w[0]', 'string')
try_parse_url(link, 'HOST')
try_url_decode(link)
