//! The harness must be able to fail, or no other test means anything.

use pg_test::{Db, check};

#[test]
fn shows_rows_and_errors() {
    let db = Db::new();
    assert_eq!(db.text("VALUES (1, NULL), (2, 'b')"), "1|NULL\n2|b");
    assert_eq!(db.sqlstate("SELECT 1 / 0"), "22012");
}

#[test]
#[should_panic(expected = "connection lost")]
fn a_lost_connection_is_no_ordinary_error() {
    Db::new().error("SELECT pg_terminate_backend(pg_backend_pid())");
}

#[test]
#[should_panic(expected = "not aggregated in workers: SELECT count(*)")]
fn planned_workers_are_not_enough() {
    let db = Db::new();
    db.run("CREATE TABLE t AS SELECT generate_series(1, 10000) x");
    db.force_parallel(2);
    db.assert_parallel("SELECT sum(x) FROM t");
    db.run("SET max_parallel_workers = 0");
    db.assert_parallel("SELECT count(*) FROM t");
}

#[test]
fn peak_memory_counts_freed_memory_but_not_shared_buffers() {
    let db = Db::new();
    db.run("CREATE TABLE t AS SELECT repeat('x', 1000) s FROM generate_series(1, 25000)");
    assert!(db.peak_memory_growth_mb("SELECT count(s) FROM t") < 5.0);
    assert!(db.peak_memory_growth_mb("SELECT length(string_agg(s, '')) FROM t") > 24.0);
}

#[test]
#[should_panic(expected = "minimal failing input: 10")]
fn a_false_property_fails_on_its_smallest_value() {
    check(100, 0..1000, |n| assert!(n < 10));
}
