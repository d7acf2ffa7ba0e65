CREATE TABLE staff (
  id INT,
  full_name STRING,
  team_id INT,
  boss_id BIGINT,
  pay DECIMAL(9,2),
  hired DATE,
  skills ARRAY<STRING>,
  badges MAP<STRING, INT>,
  home STRUCT<town: STRING, floor_no: INT>,
  trips ARRAY<STRUCT<town: STRING, nights: INT>>
);
