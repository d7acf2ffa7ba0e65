CREATE TABLE documents (
  id INT,
  doc VARCHAR,
  tidy VARCHAR,
  link VARCHAR,
  site VARCHAR
);
