//! The memory of `sliding` follows the frame.

use pg_test::Db;

/// Each state is some 4 kB, so 20,000 rows leak 80 MB if any copy of one is kept.
#[test]
fn evicted_states_and_copies_are_freed() {
    let db = Db::new();
    db.run(
        "CREATE TABLE t AS SELECT generate_series(1, 20000) id;
         CREATE AGGREGATE changing(numeric) (
             SFUNC = numeric_avg_accum, STYPE = internal, COMBINEFUNC = numeric_avg_combine,
             SERIALFUNC = numeric_avg_serialize, DESERIALFUNC = numeric_avg_deserialize,
             FINALFUNC = numeric_sum, FINALFUNC_MODIFY = READ_WRITE)",
    );
    let long_text = "lpad(id::text, 6, '0') || repeat('x', 4000)";
    for call in [
        format!("sliding('max(text)', NULL::text, {long_text})"),
        format!("sliding('aggx.max(anyelement)', NULL::text, {long_text})"),
        "sliding('changing(numeric)', NULL::numeric, 1e4000 + id)".into(),
    ] {
        for frame in ["ROWS 9 PRECEDING", "ROWS UNBOUNDED PRECEDING"] {
            let sql =
                format!("SELECT count(x) FROM (SELECT {call} OVER ({frame}) x FROM t) results");
            let growth = db.peak_memory_growth_mb(&sql);
            assert!(growth < 10.0, "{growth} MB for {sql}");
        }
    }
}

#[test]
fn errors_in_the_aggregate_keep_their_code_and_leave_no_memory() {
    let db = Db::new();
    db.run(
        "CREATE FUNCTION join_or_fail(text, text) RETURNS text STRICT LANGUAGE plpgsql AS $$BEGIN
             IF length($1) + length($2) > 20000 THEN RAISE SQLSTATE 'U0001'; END IF;
             RETURN $1 || $2;
         END$$;
         CREATE AGGREGATE failing(text) (SFUNC = textcat, STYPE = text, COMBINEFUNC = join_or_fail);
         CREATE VIEW fails AS SELECT sliding('failing(text)', NULL::text, repeat('x', 9000)) OVER (ROWS 5 PRECEDING)
                              FROM generate_series(1, 9)",
    );
    let error = db.error("TABLE fails");
    assert_eq!(error.code().code(), "U0001");
    assert!(error.where_().is_some_and(|context| context.contains("join_or_fail")));

    let fail_often = "DO $$BEGIN FOR i IN 1..5000 LOOP
                          BEGIN PERFORM * FROM fails; EXCEPTION WHEN SQLSTATE 'U0001' THEN END;
                      END LOOP; END$$";
    db.run(fail_often);
    let before = db.process_memory_mb("RssAnon");
    db.run(fail_often);
    let growth = db.process_memory_mb("RssAnon") - before;
    assert!(growth < 1.0, "{growth} MB");
}
