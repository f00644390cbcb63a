-- Run on the coordinator. Its own copy of weather is only there to check the answer.
\set password `echo "$AGGX_PASSWORD"`
CREATE EXTENSION postgres_fdw;

-- "extensions" lets postgres_fdw send aggx's functions to a shard.
CREATE SERVER jersey FOREIGN DATA WRAPPER postgres_fdw
    OPTIONS (host :'address', port '15431', extensions 'aggx');
CREATE SERVER queens FOREIGN DATA WRAPPER postgres_fdw
    OPTIONS (host :'address', port '15432', extensions 'aggx');
CREATE USER MAPPING FOR CURRENT_USER SERVER jersey OPTIONS (password :'password');
CREATE USER MAPPING FOR CURRENT_USER SERVER queens OPTIONS (password :'password');

CREATE TABLE sharded (LIKE weather) PARTITION BY LIST (origin);
CREATE FOREIGN TABLE in_jersey PARTITION OF sharded FOR VALUES IN ('EWR')
    SERVER jersey OPTIONS (table_name 'weather');
CREATE FOREIGN TABLE in_queens PARTITION OF sharded FOR VALUES IN ('JFK', 'LGA')
    SERVER queens OPTIONS (table_name 'weather');
ANALYZE sharded, in_jersey, in_queens;
