//! The manual's reference says what the catalog says.

use pg_test::Db;

#[test]
fn the_reference_is_current() {
    let generated = Db::new().text(include_str!("../../../scripts/reference.sql"));
    let kept = include_str!("../../../docs/reference.md");
    assert!(generated == kept.trim_end(), "run `make schema` to rewrite docs/reference.md");
}
