//! Runs the worked examples in `pg_test/cases`. `docs/development.md` gives their format.

use std::process::ExitCode;

use pg_test::{Db, Outcome, files_in, test_each_file};

const UNALIGNED: &[&str] = &["--no-align", "--tuples-only", "--pset=null=NULL"];
const SETTINGS: &str = "SET client_min_messages = error; SET statement_timeout = '60s';";

fn main() -> ExitCode {
    test_each_file(files_in("pg_test/cases", "cases"), failures)
}

fn failures(file: &str) -> Vec<String> {
    let cases: Vec<_> = file.trim().split("\n\n").map(Case::parse).collect();
    let mut steps = vec![SETTINGS];
    steps.extend(cases.iter().map(|case| case.sql.as_str()));
    let outcomes = Db::new().psql_steps(UNALIGNED, &steps);
    cases.iter().zip(&outcomes[1..]).filter_map(|(case, outcome)| case.failure(outcome)).collect()
}

struct Case {
    title: String,
    sql: String,
    expected: Expected,
}

enum Expected {
    Success,
    Rows(String),
    Error(String),
}

impl Case {
    fn parse(text: &str) -> Self {
        let (title, body): (Vec<_>, Vec<_>) = text.lines().partition(|l| l.starts_with('#'));
        let rule = body.iter().position(|line| line.starts_with("----")).unwrap_or(body.len());
        let expected = match &body[rule..] {
            [] => Expected::Success,
            ["----", rows @ ..] => Expected::Rows(rows.join("\n")),
            [rule] if rule.starts_with("---- error ") => {
                Expected::Error(rule.trim_start_matches("---- error ").to_owned())
            }
            _ => panic!("malformed case:\n{text}"),
        };
        Self { title: title.join("\n"), sql: body[..rule].join("\n"), expected }
    }

    fn failure(&self, Outcome { printed, sqlstate }: &Outcome) -> Option<String> {
        let printed = printed.strip_suffix('\n').unwrap_or(printed);
        let (passed, wanted) = match &self.expected {
            Expected::Success => (sqlstate.is_none(), "success"),
            Expected::Rows(rows) => (sqlstate.is_none() && printed == rows, rows.as_str()),
            Expected::Error(code) => (sqlstate.as_ref() == Some(code), code.as_str()),
        };
        let Self { title, sql, .. } = self;
        let code = sqlstate.as_deref().unwrap_or_default();
        (!passed)
            .then(|| format!("{title}\n{sql}\n-- expected\n{wanted}\n-- got {code}\n{printed}"))
    }
}
