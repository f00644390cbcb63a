-- Each airport's record high, as an XML report.
SELECT xmlagg_document(xmlelement(NAME airport, xmlattributes(origin AS code), high),
                       'highs', true, origin) AS report
FROM (SELECT origin, max(temp) AS high FROM weather GROUP BY origin) highs;
