-- On which days did it pass 97 °F?
SELECT origin, listagg_distinct(to_char(time_hour, 'Mon DD'), ', ', time_hour) AS days
FROM weather WHERE temp > 97 GROUP BY origin ORDER BY origin;
