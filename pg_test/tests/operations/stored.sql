-- Everything that a dump or pg_upgrade must carry: states, views and made aggregates.
CREATE TABLE readings AS
SELECT id, id % 3 AS sensor, 1e9 + id / 7.0::float8 AS x, round(id / 7.0, 3) AS n
FROM generate_series(1, 30) id;
INSERT INTO readings VALUES (31, 3, 'NaN', 'NaN'), (32, 4, '-Infinity', 1e40), (33, 5, 5e-324, NULL);

CREATE TABLE states AS SELECT sensor, moments(x) AS x, moments(n) AS n FROM readings GROUP BY 1;
CREATE MATERIALIZED VIEW merged AS SELECT moments(x) AS x, moments(n) AS n FROM states WHERE sensor < 3;

CREATE FUNCTION mean_start(OUT total numeric, OUT seen int8)
    LANGUAGE sql PARALLEL SAFE AS 'SELECT 0::numeric, 0::int8';
CREATE FUNCTION mean_add(n numeric, INOUT total numeric, INOUT seen int8)
    LANGUAGE sql PARALLEL SAFE AS 'SELECT total + coalesce(n, 0), seen + (n IS NOT NULL)::int';
CREATE FUNCTION mean_merge(t numeric, s int8, INOUT total numeric, INOUT seen int8)
    LANGUAGE sql PARALLEL SAFE AS 'SELECT total + t, seen + s';
CREATE FUNCTION mean_finish(total numeric, seen int8) RETURNS numeric
    LANGUAGE sql PARALLEL SAFE AS 'SELECT round(total / nullif(seen, 0), 3)';
CALL create_aggregate('mean', initialize => 'mean_start', accumulate => 'mean_add',
                      merge => 'mean_merge', finalize => 'mean_finish');

CREATE VIEW grouped AS
SELECT sensor, sumsq(x), last(n, id), listagg(id, ',', x), median(n), mean(n)
FROM readings GROUP BY sensor;

CREATE VIEW framed AS
SELECT id, aggx.max(x) OVER w, latest(n) OVER w, acc_sum(n) OVER w,
       match_pattern('A B+', 'A', sensor = 0, 'B', sensor > 0) OVER w,
       sliding('bit_or(int4)', NULL::int4, id) OVER w AS bits,
       sliding('mean(numeric)', NULL::numeric, n) OVER w AS mean
FROM readings WINDOW w AS (ORDER BY id ROWS 2 PRECEDING);

CALL aggregate_columns_view('counted', 'readings', ARRAY['count', 'aggx.max']);
