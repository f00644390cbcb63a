-- Store one state a day, then roll the days up to months: the same bits as from the raw rows.
CREATE TABLE daily AS SELECT time_hour::date AS day, moments(temp) AS temp FROM weather GROUP BY 1;
SELECT to_char(day, 'YYYY-MM') AS month, aggx.count(temp), aggx.avg(temp), aggx.stddev(temp)
FROM daily GROUP BY 1 ORDER BY 1 LIMIT 3;
