//! Other extensions that use some of our names, in the same database.

use pg_test::Db;

#[test]
fn orafce_keeps_its_aggregates_and_we_keep_ours() {
    let db = Db::new();
    db.run("CREATE EXTENSION orafce");
    let calls = "median(x), oracle.median(x), listagg(x, ','), oracle.listagg(x::text, ',')";
    let answer = db.text(&format!("SELECT {calls} FROM unnest('{{1,2,9}}'::float8[]) x"));
    assert_eq!(answer, "2|2|1,2,9|1,2,9");
}

#[test]
fn a_schema_of_our_own_makes_room_for_first_last_agg() {
    let db = Db::empty("");
    db.run("CREATE EXTENSION first_last_agg");
    assert_eq!(db.sqlstate("CREATE EXTENSION aggx"), "42723");

    db.run("CREATE SCHEMA x; CREATE EXTENSION aggx SCHEMA x");
    let calls = "public.last(n), x.last(n), x.last(n, -n)";
    assert_eq!(db.text(&format!("SELECT {calls} FROM generate_series(1, 3) n")), "3|3|1");
}
