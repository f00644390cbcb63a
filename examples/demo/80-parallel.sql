-- Do they run in parallel? This table is small, so make workers free.
SET parallel_setup_cost = 0; SET min_parallel_table_scan_size = 0;
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF, BUFFERS OFF)
SELECT sumsq(temp), last(temp, time_hour), median(temp) FROM weather;
