USE default;
SELECT id FROM default.staff;
SELECT id FROM spark_catalog.default.staff;
WITH staff AS (SELECT 1 AS id) SELECT s.id FROM default.staff s JOIN staff t ON s.id = t.id;
USE archive;
SELECT id FROM default.staff;
SELECT id FROM lake.archive.staff;
