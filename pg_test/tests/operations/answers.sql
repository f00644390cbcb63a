SELECT * FROM states ORDER BY sensor;
SELECT sensor, sumsq(x), aggx.avg(n) FROM states GROUP BY sensor ORDER BY sensor;
SELECT * FROM merged;
SELECT * FROM grouped ORDER BY sensor;
SELECT * FROM framed ORDER BY id;
SELECT * FROM counted;
