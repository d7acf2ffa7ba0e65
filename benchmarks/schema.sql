CREATE TABLE riders (
  rider_id BIGINT, handle STRING, email STRING, home_city STRING, joined_on DATE, birth_year INT, is_member BOOLEAN,
  referrer_id BIGINT, perks ARRAY<STRING>, profile MAP<STRING, STRING>
);
CREATE TABLE stations (
  station_id INT, label STRING, city STRING, district STRING, docks INT, latitude DOUBLE, longitude DOUBLE, opened_on DATE
);
CREATE TABLE trips (
  trip_id BIGINT, rider_id BIGINT, bike_id INT, from_station INT, to_station INT, started_at TIMESTAMP, ended_at TIMESTAMP,
  meters INT, fare DECIMAL(9, 2), tip DECIMAL(9, 2), promo_code STRING, outcome STRING, day_key STRING
);
CREATE TABLE repairs (
  repair_id BIGINT, bike_id INT, station_id INT, reported_on DATE, fixed_on DATE, part STRING, cost DECIMAL(7, 2), notes STRING
);
CREATE TABLE calendar (day_key STRING, the_date DATE, yr INT, mon INT, week_no INT, is_holiday BOOLEAN);
