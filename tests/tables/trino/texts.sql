CREATE TABLE texts (
  id INT,
  s VARCHAR,
  part VARCHAR,
  list VARCHAR,
  glob VARCHAR,
  re VARCHAR,
  coded VARCHAR,
  n INT,
  k INT,
  big BIGINT,
  amount DECIMAL(12,3),
  ratio DOUBLE,
  flag BOOLEAN,
  born DATE,
  words ARRAY(VARCHAR),
  raw_bytes VARBINARY
);
