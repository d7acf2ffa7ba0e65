CREATE TABLE documents (
  id INT,
  doc STRING,
  tidy STRING,
  link STRING,
  site STRING
);
