CREATE TABLE IF NOT EXISTS shop.Visits (
  day STRING,
  id LONG NOT NULL COMMENT 'the "key"',
  code CHAR(3),
  note VARCHAR(20),
  raw BINARY,
  at TIMESTAMP,
  price NUMERIC(8, 2),
  tags ARRAY<STRING>,
  extra MAP<STRING, STRUCT<value: FLOAT, n: BYTE>>
) USING parquet
PARTITIONED BY (day)
LOCATION 's3://bucket/visits';

CREATE TABLE plain (n INT) PARTITIONED BY (dt STRING);

USE shop;
CREATE OR REPLACE VIEW priced AS SELECT ID, price FROM visits WHERE code = 'a';
DROP TABLE VISITS;
