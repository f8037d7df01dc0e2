-- Loads $rows orders, indexes them and groups them.
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer TEXT, item TEXT, cents INTEGER);
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < $rows)
INSERT INTO orders
SELECT n, printf('customer %d', n * 7919 % 20011), 'item ' || hex(n * 31 % 997), n * 13 % 10000
FROM counter;
CREATE INDEX by_customer ON orders(customer);
CREATE INDEX by_item ON orders(item, cents);
SELECT count(*), max(length(items))
FROM (SELECT group_concat(upper(item)) AS items FROM orders GROUP BY customer);
SELECT sum(buyers) FROM (SELECT count(DISTINCT customer) AS buyers FROM orders GROUP BY item);
