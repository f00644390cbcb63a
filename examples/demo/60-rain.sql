-- What were the longest runs of rainy hours?
SELECT origin, min(time_hour) AS began, count(*) AS hours, round(sum(precip)::numeric, 2) AS inches
FROM (SELECT *, match_pattern('WET{3,}', 'WET', precip > 0)
                OVER (PARTITION BY origin ORDER BY time_hour) AS run FROM weather) hours
WHERE run IS NOT NULL
GROUP BY origin, (run).number ORDER BY hours DESC, began, origin LIMIT 3;
