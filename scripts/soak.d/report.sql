\echo
SELECT count(*) AS queries, count(DISTINCT sql) || ' of ' || (SELECT count(*) FROM queries) AS kinds,
       count(cancel_delay) AS cancels, ms(max(cancel_delay)) AS worst_cancel_delay_ms
FROM runs;

-- Caches fill during the first quarter, so the last is compared with the second.
CREATE VIEW memory AS
SELECT quarter, round(avg(memory_kb) / 1024.0, 1) AS mean_backend_mb,
       round(max(memory_kb) / 1024.0, 1) AS largest_backend_mb
FROM (SELECT ntile(4) OVER (ORDER BY at) AS quarter, memory_kb FROM runs) quarters
GROUP BY quarter ORDER BY quarter;
TABLE memory;

DO $$ BEGIN
    ASSERT (SELECT mean_backend_mb FROM memory WHERE quarter = 4)
         < (SELECT mean_backend_mb FROM memory WHERE quarter = 2) + 5, 'memory keeps growing';
END $$;
