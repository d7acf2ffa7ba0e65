CREATE TABLE moments (
  id INT,
  d DATE,
  d2 DATE,
  t TIMESTAMP,
  t2 TIMESTAMP,
  wall TIMESTAMP,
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
