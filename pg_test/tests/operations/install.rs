//! `CREATE EXTENSION` and `DROP EXTENSION`.

use pg_test::Db;

use crate::{ANSWERS, STORED};

/// A database without aggx, whose connection acts as an owner who is no superuser.
pub fn owned_by_ordinary_role() -> Db {
    let db = Db::empty("");
    let name = db.name();
    db.run(&format!("CREATE ROLE {name}; ALTER DATABASE {name} OWNER TO {name}; SET ROLE {name}"));
    db
}

fn answers(db: &Db) -> String {
    db.run(STORED);
    db.text(ANSWERS)
}

#[test]
fn an_ordinary_owner_installs_and_uses_it() {
    let db = owned_by_ordinary_role();
    db.run("CREATE EXTENSION aggx");
    assert_eq!(answers(&db), answers(&Db::new()));
}

#[test]
fn it_installs_into_any_schema() {
    let db = owned_by_ordinary_role();
    db.run(r#"CREATE SCHEMA "Odd name"; CREATE EXTENSION aggx SCHEMA "Odd name""#);
    assert_eq!(db.sqlstate("SELECT sumsq(1)"), "42883");
    assert_eq!(db.text(r#"SELECT "Odd name".sumsq(x) FROM generate_series(1, 4) x"#), "5");
    db.run(r#"SET search_path = public, "Odd name""#);
    assert_eq!(answers(&db), answers(&Db::new()));
}

#[test]
fn it_never_replaces_a_users_function() {
    let db = owned_by_ordinary_role();
    db.run("CREATE FUNCTION sumsq(float8) RETURNS float8 RETURN -1");
    assert_eq!(db.sqlstate("CREATE EXTENSION aggx"), "42723");
    assert_eq!(db.text("SELECT sumsq(1)"), "-1");
}

#[test]
fn dropping_it_leaves_nothing() {
    let db = owned_by_ordinary_role();
    let catalogs =
        "namespace proc aggregate type class cast operator depend description init_privs";
    let sizes = || -> Vec<_> {
        let size = |name| (name, db.text(&format!("SELECT count(*) FROM pg_{name}")));
        catalogs.split(' ').map(size).collect()
    };
    let before = sizes();
    db.run("CREATE EXTENSION aggx");
    assert_ne!(sizes(), before);
    db.run("DROP EXTENSION aggx");
    assert_eq!(sizes(), before);
}
