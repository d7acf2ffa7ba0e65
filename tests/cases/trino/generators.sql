-- UNNEST.

-- case: an array with ordinality, under a star
SELECT * FROM (SELECT id, skills FROM staff) s CROSS JOIN UNNEST(skills) WITH ORDINALITY AS k(skill, n) WHERE n < 3

-- case: a left join with ordinality
SELECT id, k.* FROM staff LEFT JOIN UNNEST(skills) WITH ORDINALITY AS k(skill, n) ON TRUE

-- case: rows are spread
SELECT id, code, qty FROM nests, UNNEST(parts) AS p(code, qty)

-- case: numbered rows in a left join
SELECT id, code, qty, nth FROM nests LEFT JOIN UNNEST(parts) WITH ORDINALITY AS p(code, qty, nth) ON TRUE

-- case: a numbered map
SELECT id, key, value, nth > 0 FROM nests CROSS JOIN UNNEST(counts) WITH ORDINALITY AS c(key, value, nth)

-- case: two arrays
SELECT id, x, w FROM nests CROSS JOIN UNNEST(nums, labels) AS t(x, w)

-- case: rows beside an array, numbered, in a left join
SELECT id, code, qty, x, nth FROM nests LEFT JOIN UNNEST(parts, nums) WITH ORDINALITY AS t(code, qty, x, nth) ON TRUE

-- case: listed arrays
SELECT id, name, v, nth FROM nests CROSS JOIN UNNEST(ARRAY['n', 'k', 'none'], ARRAY[n, k]) WITH ORDINALITY AS t(name, v, nth)

-- case: listed rows
SELECT id, name, v FROM nests CROSS JOIN UNNEST(ARRAY[ROW('n', n), ROW('k', k)]) AS t(name, v)

-- case: a table of its own, with a join
SELECT skill, nth, count(id) FROM UNNEST(ARRAY['go', 'sql', 'none']) WITH ORDINALITY AS k(skill, nth)
LEFT JOIN staff ON contains(skills, skill) GROUP BY 1, 2

-- case: between two joins
SELECT s.id, skill, b.full_name FROM staff s JOIN teams t ON s.team_id = t.team_id
CROSS JOIN UNNEST(s.skills) WITH ORDINALITY AS k(skill, nth) LEFT JOIN staff b ON b.id = nth

-- case: after a comma join
SELECT title, skill FROM staff s, teams t, UNNEST(skills) AS k(skill) WHERE s.team_id = t.team_id AND skill <> 'go'

-- case: a sequence of numbers
SELECT id, i FROM nests CROSS JOIN UNNEST(sequence(k, n)) AS t(i)

-- case: a calendar
SELECT day FROM UNNEST(sequence(DATE '2024-01-01', DATE '2024-03-10', INTERVAL '2' DAY)) AS t(day)

-- case: months from a column
SELECT id, m FROM nests LEFT JOIN UNNEST(sequence(d, d + INTERVAL '90' DAY, INTERVAL '1' MONTH)) AS t(m) ON TRUE

-- case: a filtered and transformed array
SELECT id, x FROM nests CROSS JOIN UNNEST(transform(filter(nums, v -> v % 2 = 0), v -> v / 2 + id)) AS t(x)

-- case: a transformed array in a left join
SELECT id, w FROM nests LEFT JOIN UNNEST(transform(words, v -> coalesce(v, '?'))) AS t(w) ON TRUE

-- case: an array of arrays, twice
SELECT id, x FROM nests CROSS JOIN UNNEST(grid) AS g(line) CROSS JOIN UNNEST(line) AS l(x)

-- case: a subquery over the row's array
SELECT id, (SELECT count(x) FROM UNNEST(nums) AS t(x)) FROM nests
