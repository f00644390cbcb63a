//! Truncated and distinct lists against plain models, and XML documents.

use pg_test::{Db, check};
use proptest::prelude::*;

fn truncated(
    values: &[String],
    separator: &str,
    max: usize,
    filler: &str,
    counts: bool,
) -> Option<String> {
    let cut = |kept: usize| {
        let head: String =
            values[..kept].iter().map(|value| format!("{value}{separator}")).collect();
        let count = if counts { format!("({})", values.len() - kept) } else { String::new() };
        format!("{head}{filler}{count}")
    };
    let mut candidates =
        [values.join(separator)].into_iter().chain((0..values.len()).rev().map(cut));
    candidates.find(|text| text.len() <= max)
}

#[test]
fn truncation_keeps_as_many_values_as_fit() {
    let db = Db::new();
    let values = prop::collection::vec("[aé]{0,2}", 1..25);
    check(
        400,
        (values, ",?,?", 0..30, "[.…]{0,2}", any::<bool>()),
        |(values, separator, max, filler, counts)| {
            let got = db.client().query_one(
                "SELECT listagg_truncate(v, $2, $3, $4, $5) FROM unnest($1::text[]) v",
                &[&values, &separator, &max, &filler, &counts],
            );
            let got = got
                .map(|row| row.get(0))
                .map_err(|error| error.code().map(|it| it.code().to_owned()));
            assert_eq!(
                got,
                truncated(&values, &separator, max as usize, &filler, counts)
                    .ok_or(Some("22001".into()))
            );
        },
    );
}

#[test]
fn distinct_lists_keep_each_value_at_its_first_place() {
    let db = Db::new();
    let first_places = |rows: &[(i32, i32)]| {
        let mut seen = Vec::new();
        for (_, value) in rows {
            if !seen.contains(&value.to_string()) {
                seen.push(value.to_string());
            }
        }
        seen.join(",")
    };
    check(100, prop::collection::vec((0..9, 0..6), 1..20), |mut rows| {
        let values: Vec<_> = rows.iter().map(|row| format!("{row:?}")).collect();
        let got = db.text(&format!(
            "SELECT listagg_distinct(v, ','), array_agg_distinct(v), listagg_distinct(v, ',', k)
             FROM (VALUES {}) t(k, v)",
            values.join(", "),
        ));
        let in_input_order = first_places(&rows);
        rows.sort_unstable();
        assert_eq!(got, format!("{in_input_order}|{{{in_input_order}}}|{}", first_places(&rows)));
    });
}

#[test]
fn a_bare_literal_is_text() {
    let calls = "SELECT listagg('a', ','), listagg_distinct('a', ',', 'k'), count_distinct('a'),
                        last(i, 'k'), listagg_truncate('a', ',', 9), listagg(NULL) FROM generate_series(1, 2) i";
    assert_eq!(Db::new().text(calls), "a,a|a|1|2|a,a|NULL");
}

#[test]
fn listagg_uses_a_users_cast_and_skips_what_it_makes_null() {
    let db = Db::new();
    db.run(
        "CREATE TYPE mood AS ENUM ('sad', 'hidden', 'glad');
         CREATE FUNCTION shout(m mood) RETURNS text RETURN upper(nullif(format('%s', m), 'hidden'));
         CREATE CAST (mood AS text) WITH FUNCTION shout(mood)",
    );
    let lists = db.text(
        "SELECT listagg(m, ',') OVER w, listagg(m, ',', i) OVER w, listagg_truncate(m, ',', 99) OVER w
         FROM unnest('{hidden,sad,hidden,glad,sad}'::mood[]) WITH ORDINALITY t(m, i)
         WINDOW w AS (ORDER BY i ROWS 1 PRECEDING)",
    );
    let want = ["NULL", "SAD", "SAD", "GLAD", "GLAD,SAD"].map(|list| [list; 3].join("|"));
    assert_eq!(lists, want.join("\n"));
}

#[test]
fn indentation_changes_no_text() {
    let db = Db::new();
    for (fragment, want) in [
        ("<a> <b/>\n</a> <c></c>", "<r>\n  <a>\n    <b/>\n  </a>\n  <c></c>\n</r>"),
        ("<a> </a>", "<r>\n  <a> </a>\n</r>"),
        (
            "<a xml:space=\"preserve\"> <b><c/></b></a><d><e/></d>",
            "<r>\n  <a xml:space=\"preserve\"> <b><c/></b></a>\n  <d>\n    <e/>\n  </d>\n</r>",
        ),
        ("<a><b><c/></b>&amp;</a>", "<r>\n  <a><b><c/></b>&amp;</a>\n</r>"),
        ("<a><![CDATA[<!DOCTYPE]]><b/></a>", "<r>\n  <a><![CDATA[<!DOCTYPE]]><b/></a>\n</r>"),
        (
            "<!-- <a> --><?pi x?><a b=\"x>y\"/>",
            "<r>\n  <!-- <a> -->\n  <?pi x?>\n  <a b=\"x>y\"/>\n</r>",
        ),
        ("text<a><b/></a>", "<r>text<a><b/></a></r>"),
        ("", "<r/>"),
    ] {
        assert_eq!(db.text(&format!("SELECT xmlagg_document('{fragment}', 'r', true)")), want);
    }
}

#[test]
fn a_document_has_no_declaration_or_doctype_inside() {
    let db = Db::new();
    let nested = "SELECT xmlagg_document(xmlelement(name a, '<?xml version=\"1.1\"?><b/>'::xml), 'größe:r-1')";
    assert_eq!(db.text(nested), "<größe:r-1><a><b/></a></größe:r-1>");
    for fragment in ["'<!-- c --><!DOCTYPE a><a/>'", "xmlconcat('<b/>', '<!DOCTYPE a><a/>')"] {
        assert_eq!(db.sqlstate(&format!("SELECT xmlagg_document({fragment}, 'r')")), "2200N");
    }
}

#[test]
fn a_latin1_database_keeps_its_text_in_results_and_errors() {
    let db = Db::empty("ENCODING 'LATIN1' LOCALE 'C'");
    db.run("CREATE EXTENSION aggx; CREATE TYPE größe AS (j json)");
    let lists = "SELECT listagg(v, '§', v), listagg_truncate(v, '§', 5), xmlagg_document(xmlelement(name a, v), 'ä', true)
                 FROM unnest('{éé,ßß}'::text[]) v";
    assert_eq!(db.text(lists), "ßß§éé|éé§ßß|<ä>\n  <a>éé</a>\n  <a>ßß</a>\n</ä>");
    assert!(db.error("SELECT xmlagg_document('<a/>', 'ä ö')").message().ends_with("\"ä ö\""));
    assert!(db.error("SELECT aggx.min(ROW('1')::größe)").message().contains("größe"));
}
