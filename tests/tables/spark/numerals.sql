CREATE TABLE numerals (
  id INT,
  txt STRING
);
