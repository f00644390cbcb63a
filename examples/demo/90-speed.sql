-- How long does a 30-day sliding deviation take? First PostgreSQL's stddev, then aggx's.
\timing on
SELECT round(max(s)::numeric, 6) AS widest FROM (
  SELECT stddev(temp) OVER (PARTITION BY origin ORDER BY time_hour ROWS 719 PRECEDING) s FROM weather) t;
SELECT round(max(s)::numeric, 6) AS widest FROM (
  SELECT aggx.stddev(temp) OVER (PARTITION BY origin ORDER BY time_hour ROWS 719 PRECEDING) s FROM weather) t;
