//! Runs the SQL examples of the manual. `docs/development.md` gives the rules.

use std::process::ExitCode;

use pg_test::{Db, Outcome, files_in, project_root, test_each_file};

const ALIGNED: &[&str] = &["--pset=footer=off", "--set=SHOW_CONTEXT=never"];

fn main() -> ExitCode {
    let mut pages = files_in("docs", "md");
    pages.push("README.md".into());
    pages.retain(|page| {
        std::fs::read_to_string(project_root().join(page)).is_ok_and(|t| !examples(&t).is_empty())
    });
    test_each_file(pages, failures)
}

fn failures(page: &str) -> Vec<String> {
    let examples = examples(page);
    let steps: Vec<_> = examples.iter().map(|example| example.sql.as_str()).collect();
    let installs_itself = steps.iter().any(|sql| sql.contains("CREATE EXTENSION aggx"));
    let db = if installs_itself { Db::empty("") } else { Db::new() };
    if steps.iter().any(|sql| sql.contains("weather")) {
        db.load_weather();
    }
    let outcomes = db.psql_steps(ALIGNED, &steps);
    examples.iter().zip(&outcomes).filter_map(|(example, got)| example.failure(got)).collect()
}

struct Example {
    line: usize,
    sql: String,
    output: Option<String>,
}

impl Example {
    fn failure(&self, outcome: &Outcome) -> Option<String> {
        let printed = tidy(&outcome.printed);
        let passed = match &self.output {
            Some(output) => tidy(output) == printed,
            None => outcome.sqlstate.is_none(),
        };
        let Self { line, sql, .. } = self;
        (!passed).then(|| format!("line {line}:\n{sql}\nprints:\n```text\n{printed}\n```"))
    }
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut follows_sql = false;
    let mut lines = page.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
    while let Some((text, line)) = lines.next() {
        let language = text.trim_start().strip_prefix("```");
        if language.is_some() {
            let (_, end) = lines.find(|(text, _)| text.trim() == "```").expect("a fence is closed");
            let indent = text.len() - text.trim_start().len();
            let body = page.lines().take(end - 1).skip(line).map(|l| l.get(indent..).unwrap_or(""));
            let body = body.collect::<Vec<_>>().join("\n");
            match (language, examples.last_mut()) {
                (Some("sql"), _) => examples.push(Example { line, sql: body, output: None }),
                (Some("text"), Some(example)) if follows_sql => example.output = Some(body),
                _ => {}
            }
        }
        follows_sql = language == Some("sql");
    }
    examples
}

/// Drops trailing space, and psql's two lines that point at an error's place in the query.
fn tidy(output: &str) -> String {
    let points = |line: &&str| line.starts_with("LINE ") || line.trim_start() == "^";
    let lines: Vec<_> = output.lines().map(str::trim_end).filter(|line| !points(line)).collect();
    lines.join("\n").trim_end().to_owned()
}
