CREATE TABLE teams (
  team_id INT,
  title VARCHAR,
  budget DOUBLE,
  code VARCHAR,
  lead_id BIGINT
);
