-- One sensor reported a wind of 1,048 mph. A sliding median passes over it; an average does not.
SELECT time_hour, round(wind_speed) AS wind,
       round(aggx.avg(wind_speed) OVER w) AS average, round(median(wind_speed) OVER w) AS median
FROM weather
WHERE origin = 'EWR' AND time_hour BETWEEN '2013-02-12 06:00Z' AND '2013-02-12 11:00Z'
WINDOW w AS (ORDER BY time_hour ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING);
