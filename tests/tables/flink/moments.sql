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
  iso STRING,
  txt STRING,
  odd STRING,
  compact STRING,
  named STRING,
  tz STRING
);
