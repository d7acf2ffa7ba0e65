CREATE TABLE staff (
  id INT,
  full_name VARCHAR,
  team_id INT,
  boss_id BIGINT,
  pay DECIMAL(9,2),
  hired DATE,
  skills ARRAY(VARCHAR),
  badges MAP(VARCHAR, INT),
  home ROW(town VARCHAR, floor_no INT),
  trips ARRAY(ROW(town VARCHAR, nights INT))
);
