-- Hive and Spark both read this.
CREATE TABLE riders (rider_id INT, name STRING, city STRING, joined DATE, credit DECIMAL(8, 2), profile STRING);

CREATE TABLE trips (
  trip_id BIGINT,
  rider_id INT,
  started TIMESTAMP,
  minutes INT,
  stops INT,
  fare DECIMAL(8, 2),
  km DOUBLE,
  status STRING,
  route STRING,
  legs ARRAY<STRING>,
  meter STRING,
  dt STRING
);

CREATE TABLE daily (rider_id INT, fare DECIMAL(18, 2)) PARTITIONED BY (dt STRING) STORED AS ORC;

CREATE VIEW paid_trips AS SELECT trip_id, rider_id, fare FROM trips WHERE status = 'paid';
