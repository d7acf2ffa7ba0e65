-- Where Presto's predicates differ from Trino's.

-- each: SELECT id, {} FROM staff
team_id BETWEEN boss_id AND 15
team_id NOT BETWEEN 15 AND boss_id
team_id BETWEEN boss_id AND 15E0

-- case: between_in_a_filter
SELECT id FROM staff WHERE team_id BETWEEN boss_id AND 15 OR NOT team_id BETWEEN boss_id AND 15
