CREATE TABLE teams (
  team_id INT,
  title STRING,
  budget DOUBLE,
  code STRING,
  lead_id BIGINT
);
