CREATE TABLE numerals (
  id INT,
  txt VARCHAR
);
