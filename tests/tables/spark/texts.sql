CREATE TABLE texts (
  id INT,
  s STRING,
  part STRING,
  list STRING,
  glob STRING,
  re STRING,
  coded STRING,
  n INT,
  k INT,
  big BIGINT,
  amount DECIMAL(12,3),
  ratio DOUBLE,
  flag BOOLEAN,
  born DATE,
  words ARRAY<STRING>,
  raw_bytes BINARY
);
