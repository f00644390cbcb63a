//! A database upgraded from any schema kept in `sql/` equals a fresh one.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use pg_test::{Db, files_in, project_root};

const CURRENT: &str = env!("CARGO_PKG_VERSION");

#[test]
fn every_kept_schema_upgrades_to_this_build() {
    let mut versions = Vec::new();
    for path in files_in("sql", "sql") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let ["aggx", version] = name.split("--").collect::<Vec<_>>()[..] else { continue };
        // Under a name of its own, the kept script cannot be confused with the generated one.
        let kept = format!("kept-{version}");
        add_script(&kept, &fs::read_to_string(project_root().join(&path)).unwrap());
        add_script(&format!("{kept}--{version}"), "");
        if let Err(problem) = upgrade_from(&kept) {
            panic!(
                "{problem}\nThe SQL surface differs from {version}'s. If that is released, raise \
                 the version and write an upgrade script. Then run `make schema`."
            );
        }
        versions.push(version.to_owned());
    }
    assert!(versions.iter().any(|kept| kept == CURRENT), "run `make schema` to keep {CURRENT}");
}

#[test]
fn a_changed_surface_needs_a_complete_upgrade_script() {
    let current = fs::read_to_string(script_path(CURRENT)).unwrap();
    let older = format!(
        "{current}
         CREATE FUNCTION retired() RETURNS int RETURN 1;
         ALTER AGGREGATE sumsq(float8) RENAME TO sum_of_squares;"
    );
    let step = format!("fixture--{CURRENT}");
    add_script("fixture", &older);
    assert!(upgrade_from("fixture").unwrap_err().contains("no update path"));

    add_script(&step, "DROP FUNCTION retired");
    assert!(upgrade_from("fixture").unwrap_err().contains("sum_of_squares"));

    add_script(
        &step,
        "DROP FUNCTION retired; ALTER AGGREGATE sum_of_squares(float8) RENAME TO sumsq",
    );
    assert_eq!(upgrade_from("fixture"), Ok(()));
}

fn upgrade_from(version: &str) -> Result<(), String> {
    let db = Db::empty("");
    db.run(&format!("CREATE EXTENSION aggx VERSION '{version}'"));
    let updated = db.client().batch_execute("ALTER EXTENSION aggx UPDATE");
    updated.map_err(|error| format!("{error:?}"))?;

    let (upgraded, fresh) = (definitions(&db), definitions(&Db::new()));
    let old = upgraded.difference(&fresh).map(|text| format!("only when upgraded: {text}\n"));
    let new = fresh.difference(&upgraded).map(|text| format!("only when fresh: {text}\n"));
    let differences: String = old.chain(new).collect();
    if differences.is_empty() { Ok(()) } else { Err(differences) }
}

/// Every object with its comment and rights. Only this mode of pg_dump opens up an extension.
fn definitions(db: &Db) -> BTreeSet<String> {
    let dump = db.tool("pg_dump", &["--binary-upgrade", "--schema-only"]);
    let varies = |line: &&str| line.contains("binary_upgrade_") || line.starts_with('\\');
    let stable =
        |object: &str| object.lines().filter(|l| !varies(l)).collect::<Vec<_>>().join("\n");
    dump.split("--\n-- Name: ").map(stable).collect()
}

fn script_path(version: &str) -> PathBuf {
    let share = Db::empty("").text("SELECT setting FROM pg_config WHERE name = 'SHAREDIR'");
    assert!(share.starts_with("/tmp/aggx."), "fixtures belong only in a private server");
    PathBuf::from(share).join(format!("extension/aggx--{version}.sql"))
}

fn add_script(version: &str, sql: &str) {
    fs::write(script_path(version), sql).unwrap();
}
