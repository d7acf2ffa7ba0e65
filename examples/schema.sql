CREATE TABLE rides (
  ride_id    BIGINT,
  city       STRING,
  started_on DATE,
  minutes    INT,
  fare       DECIMAL(8, 2),
  promo      STRING,
  extras     ARRAY<STRING>
);
