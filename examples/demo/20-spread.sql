-- In which 24 hours did the temperature swing most?
SELECT origin, time_hour AS until, round(sumsq(temp) OVER day) AS sumsq,
       aggx.min(temp) OVER day AS low, aggx.max(temp) OVER day AS high
FROM weather
WINDOW day AS (PARTITION BY origin ORDER BY time_hour RANGE '23 hours' PRECEDING)
ORDER BY sumsq DESC LIMIT 3;
