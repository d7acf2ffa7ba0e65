-- A document with a field of another type is NULL.

-- each: SELECT id, {} FROM documents
from_json(tidy, 'a INT, ok BOOLEAN')
from_json(tidy, 'a STRING').a
