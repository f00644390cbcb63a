//! Memory follows the frame or the winner, never the rows seen.

use pg_test::Db;

/// 400,000 rows, each a new 500-byte winner, that no node has to store.
const WINNERS: &str =
    "(SELECT i, lpad(i::text, 500) v FROM (SELECT generate_series(1, 400000) i) s) t";

#[track_caller]
fn assert_grows_under(db: &Db, megabytes: f64, sql: &str) {
    let growth = db.peak_memory_growth_mb(&format!("SET jit = off; {sql}"));
    assert!(growth < megabytes, "{growth} MB for {sql}");
}

#[test]
fn a_new_winner_frees_the_old() {
    let calls = "last(v, i), last(i, v), last(v), aggx.max(v), listagg_truncate(v, ',', 4000), listagg_truncate('', '', 9)";
    assert_grows_under(&Db::new(), 10.0, &format!("SELECT {calls} FROM {WINNERS}"));
}

#[test]
fn a_growing_frame_keeps_only_its_winner() {
    let query = format!(
        "SELECT count(m) FROM (SELECT aggx.min(v) OVER (ROWS UNBOUNDED PRECEDING) m FROM {WINNERS}) w"
    );
    assert_grows_under(&Db::new(), 10.0, &query);
}

#[test]
fn a_frame_frees_what_it_evicts() {
    let calls = [
        "first(v)",
        "first(v, i)",
        "aggx.min(v)",
        "listagg(v, ',')",
        "listagg(v, ',', i)",
        "listagg_distinct(v)",
        "listagg_truncate(v, ',', 600)",
        "aggx.array_agg(v)",
        "count_distinct(v)",
        "aggx.mode(v)",
        "aggx.percentile_disc(v, 0.5)",
        "aggx.stddev(i + 0.5)",
        "aggx.xmlagg(xmlcomment(v))",
    ]
    .map(|call| format!("{call} OVER w IS NULL"));
    let rows = WINNERS.replace("400000", "40000");
    let query = format!(
        "SELECT bool_or(r) FROM (SELECT {} r FROM {rows} WINDOW w AS (ROWS 3 PRECEDING)) w",
        calls.join(" OR ")
    );
    // Any one of them would keep 20 MB.
    assert_grows_under(&Db::new(), 8.0, &query);
}

#[test]
fn a_distinct_count_follows_its_distinct_values() {
    let query = "SELECT count_distinct(i % 1000) FROM (SELECT generate_series(1, 2000000) i) t";
    assert_grows_under(&Db::new(), 8.0, query);
}

#[test]
fn hashed_groups_spill() {
    let db = Db::new();
    db.run("CREATE TABLE t AS SELECT i, i / 7.0::float8 x, md5(i::text) v FROM generate_series(1, 400000) i; ANALYZE t");
    let query =
        "SET work_mem = '4MB'; SET enable_sort = off; SET max_parallel_workers_per_gather = 0;
                 EXPLAIN ANALYZE SELECT sumsq(x), last(v, x), listagg(v, ',') FROM t GROUP BY i";
    assert_grows_under(&db, 40.0, query);
    assert!(db.text(query).contains("Disk Usage"));
}
