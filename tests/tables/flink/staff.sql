CREATE TABLE staff (
  id INT,
  full_name STRING,
  team_id INT,
  boss_id BIGINT,
  pay DECIMAL(9,2),
  hired DATE,
  skills ARRAY<STRING>,
  badges MAP<STRING, INT>,
  home ROW<town STRING, floor_no INT>,
  trips ARRAY<ROW<town STRING, nights INT>>
);
