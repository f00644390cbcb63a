//! `aggregate_documents` against plain SQL, on documents that are partly bad.

use pg_test::{Db, check};
use proptest::prelude::*;
use proptest::sample::select;

const FIELDS: &str = r#"[
    {"function": "COUNT", "field": "$.n", "result": "count"},
    {"function": "SUM", "field": "$.n", "result": "sum"},
    {"function": "AVG", "field": "$.n", "result": "avg"},
    {"function": "MIN", "field": "$.n", "result": "min", "type": "number"},
    {"function": "MAX", "field": "$.s", "result": "max"},
    {"function": "CONCAT", "field": "$.s", "result": "all"},
    {"function": "UNIQUE_CONCAT", "field": "$.s", "result": "each"}]"#;

/// A quotient terminates if it has an end within 200 places: no count here has so many twos.
const ORACLE: &str = r#"
    CREATE TABLE t (id int, d jsonb);
    CREATE VIEW good AS SELECT id, d->'k' AS k, d->'j' AS j, (d->>'n')::numeric AS n, d->>'s' AS s
        FROM t WHERE jsonb_typeof(d->'k') <> 'array' AND d ? 'n' AND d->'n' <> '"1,5"' AND d ? 's';
    CREATE FUNCTION sixteen(sum numeric, count bigint) RETURNS numeric LANGUAGE sql AS $$
        SELECT CASE WHEN mod(sum * 1e200, count) = 0 THEN round(q, places) ELSE trunc(q, places) END
        FROM (SELECT div(sum * 1e200, count) AS digits) a,
             LATERAL (SELECT digits * 1e-200 AS q, 216 - length(abs(digits)::text) AS places) b $$;
    CREATE VIEW expected AS SELECT k, j, jsonb_build_object(
            'k', k, 'j', j, 'count', count(n), 'sum', sum(n), 'avg', sixteen(sum(n), count(n)),
            'min', min(n), 'max', max(s COLLATE "C"), 'all', string_agg(s, '|' ORDER BY id),
            'each', string_agg(s, '|' ORDER BY id) FILTER (WHERE is_first)) AS document
        FROM (SELECT *, id = min(id) OVER (PARTITION BY k, j, s) AS is_first FROM good) g
        GROUP BY k, j"#;

fn document() -> impl Strategy<Value = String> {
    let key =
        select(&["1", "1.0", "2", r#""1""#, r#""""#, r#""true""#, "true", "false", "null", "[]"]);
    let digits = r"-?[1-9][0-9]{0,31}(\.[0-9]{1,31})?(e-?[0-9])?";
    let number = prop_oneof![
        3 => digits,
        3 => digits.prop_map(|number| format!("\" {number}\"")),
        4 => (-9..9i32).prop_map(|number| number.to_string()),
        1 => Just("null".to_owned()),
        1 => Just(r#""1,5""#.to_owned()),
    ];
    let text = select(&[r#""s": "a""#, r#""s": "B""#, r#""s": "é""#, r#""s": null"#, r#""t": 0"#]);
    (key, 0..2, number, text)
        .prop_map(|(k, j, n, s)| format!(r#"{{"k": {k}, "j": {j}, "n": {n}, {s}}}"#))
}

#[test]
fn every_document_is_counted_as_plain_sql_would_or_routed() {
    let db = Db::new();
    db.run(ORACLE);
    let orders = [
        ("unsorted", "id", "on"),
        ("unsorted", "id", "off"),
        ("ascending", "d->'k', d->'j', id", "on"),
        ("descending", "d->'k' DESC, d->'j' DESC, id", "on"),
    ];
    let inputs = (prop::collection::vec(document(), 0..80), select(orders.to_vec()));
    check(80, inputs, |(documents, (sorted, order, hashing))| {
        let wrong = db.text(&format!(
            r#"SET enable_hashagg = {hashing};
               DELETE FROM t;
               INSERT INTO t SELECT id, d FROM jsonb_array_elements('[{}]') WITH ORDINALITY e(d, id);
               WITH got AS (
                   SELECT document, error IS NOT NULL FROM aggregate_documents(
                       $$SELECT d FROM t ORDER BY {order}$$, '{FIELDS}',
                       '[{{"field": "$k", "output": "k"}}, {{"field": "$j", "output": "j"}}]',
                       sorted => '{sorted}', on_error => 'route')
               ), wanted AS (
                   SELECT document, false FROM expected
                   UNION ALL SELECT d, true FROM t WHERE id NOT IN (SELECT id FROM good)
               ) (TABLE got EXCEPT ALL TABLE wanted) UNION ALL (TABLE wanted EXCEPT ALL TABLE got)"#,
            documents.join(",")
        ));
        assert_eq!(wrong, "");
    });
}
