CREATE TABLE moments (
  id INT,
  d DATE,
  d2 DATE,
  t TIMESTAMP(6),
  t2 TIMESTAMP(6),
  wall TIMESTAMP(6),
  n INT,
  small TINYINT,
  secs BIGINT,
  frac DECIMAL(18,6),
  dbl DOUBLE,
  iso VARCHAR,
  txt VARCHAR,
  odd VARCHAR,
  compact VARCHAR,
  named VARCHAR,
  tz VARCHAR
);
