CREATE TABLE numbers (
  id INT,
  ti TINYINT,
  si SMALLINT,
  m INT,
  n INT,
  big BIGINT,
  fl FLOAT,
  dbl DOUBLE,
  odd DOUBLE,
  amt DECIMAL(10,3),
  rate DECIMAL(12,10),
  wide DECIMAL(38,18),
  whole DECIMAL(22,0),
  flag BOOLEAN,
  txt STRING
);
