-- A document with a field of another type is NULL.

-- each: SELECT id, {} FROM documents
from_json(tidy, 'a INT, ok BOOLEAN')
from_json(tidy, 'a STRING').a

-- each: SELECT id, {} FROM documents
get_json_object(doc, '$.a')

-- case: a tuple of a document in single quotes
SELECT id, a FROM documents LATERAL VIEW json_tuple(doc, 'a') j AS a
