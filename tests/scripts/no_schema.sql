SELECT o.id, upper(c.name) AS name, count(*) AS n FROM orders o JOIN customers c USING (customer_id) WHERE o.total > 5 GROUP BY 1, name;
SELECT *, nvl(a, 0) + 1 AS b FROM (SELECT * FROM t WHERE s LIKE 'x%') q ORDER BY b;
SELECT a.* FROM a LEFT SEMI JOIN b ON a.k = b.k;
SELECT k, v FROM t LATERAL VIEW explode(pairs) p AS k, v;
SELECT price / quantity FROM orders;
SELECT sum(quantity) FROM orders;
SELECT a + 1 AS b, b + 1 AS c FROM t;
SELECT * FROM a NATURAL JOIN b;
