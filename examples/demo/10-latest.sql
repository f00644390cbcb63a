-- What was each airport's latest reading?
SELECT origin, max(time_hour) AS at, last(temp, time_hour) AS temp
FROM weather GROUP BY origin ORDER BY origin;
