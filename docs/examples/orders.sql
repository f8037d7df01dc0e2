-- Makes the database for docs/guide.md: sqlite3 shop.db < orders.sql
create table orders(id integer primary key, customer text, item text, cents integer);
with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < 500000)
insert into orders
select n, 'customer ' || (n * 7919 % 20011), 'item ' || (n % 997), n * 31 % 10000 from numbers;
