-- How many gaps are in each column that can have any?
SELECT key AS "column", value AS gaps
FROM aggregate_columns('weather', ARRAY['count(*) FILTER (WHERE {col} IS NULL)'],
                       names => ARRAY['{col}'], condition => 'NOT not_null') counts, json_each(counts);
