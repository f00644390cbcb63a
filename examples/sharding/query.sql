-- Grouping by the partition key lets each shard aggregate its own rows.
SET enable_partitionwise_aggregate = on;
CREATE VIEW states AS SELECT origin, moments(temp) AS temp FROM sharded GROUP BY origin;

SELECT aggx.count(temp), aggx.avg(temp), aggx.stddev(temp) FROM states;

-- Three states travel, not 26,115 rows.
EXPLAIN (ANALYZE, VERBOSE, COSTS OFF, TIMING OFF, SUMMARY OFF, BUFFERS OFF)
SELECT aggx.stddev(temp) FROM states;

-- The answer has the same bits as on one server.
SELECT (SELECT float8send(aggx.stddev(temp)) FROM states) AS sharded,
       (SELECT float8send(aggx.stddev(temp)) FROM weather) AS one_server;
