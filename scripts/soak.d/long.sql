-- Cancels all through long queries, to find any stretch that does not check for one.
TRUNCATE runs;
CREATE UNLOGGED TABLE big AS
SELECT id, random() AS x, (random() * 1e9)::int4 AS i, md5(id::text) AS s
FROM generate_series(1, :rows) id;
VACUUM (FREEZE, ANALYZE) big;

\echo Cancelling long queries on :rows rows
DO $$
DECLARE
    call text;
    sql text;
    whole interval;
BEGIN
    FOREACH call IN ARRAY ARRAY[
        'median(x)', 'median(x::numeric)', 'aggx.percentile_disc(s, 0.5)', 'aggx.mode(s)',
        'count_distinct(i)', 'count_distinct(s)', 'listagg(s, '','', x)',
        'listagg_distinct(s, '','', x)', 'array_agg_distinct(i)',
        'xmlagg_document(xmlelement(NAME v, i), ''r'', true, x)',
        'match_pattern(''(A | A A)+ B'', ''B'', id < 0) OVER ()'
    ] LOOP
        sql := format('SELECT %s FROM big', call);
        whole := run(0, sql, NULL);
        PERFORM run(0, sql, whole * part) FROM unnest('{0.2,0.4,0.6,0.7,0.8,0.9}'::float8[]) part;
    END LOOP;
END $$;

SELECT sql AS query, ms(max(took)) AS takes_ms, count(cancel_delay) AS cancels,
       ms(max(cancel_delay)) AS worst_cancel_delay_ms
FROM runs GROUP BY sql ORDER BY 4 DESC;
