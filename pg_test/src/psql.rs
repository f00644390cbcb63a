//! Runs SQL the way a user would: statement by statement, through psql.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::thread;

use crate::Db;

const END_OF_STEP: &str = "@@ end of step ";
const SUCCESS: &str = "00000";

/// What one step of a psql script did.
pub struct Outcome {
    /// Results and messages, in the order of printing.
    pub printed: String,
    /// The step's last error, if it had one.
    pub sqlstate: Option<String>,
}

impl Db {
    /// Runs every step on one psql connection, going on after errors.
    pub fn psql_steps(&self, options: &[&str], steps: &[&str]) -> Vec<Outcome> {
        let script: String = steps.iter().map(|sql| with_end_marker(sql)).collect();
        let transcript = self.transcript(options, script).expect("psql runs");

        let mut outcomes = Vec::new();
        let mut printed = String::new();
        for line in transcript.lines() {
            match line.strip_prefix(END_OF_STEP) {
                Some(code) => outcomes.push(Outcome {
                    printed: std::mem::take(&mut printed),
                    sqlstate: (code != SUCCESS).then(|| code.to_owned()),
                }),
                None => printed.extend([line, "\n"]),
            }
        }
        if let Some(sql) = steps.get(outcomes.len()) {
            panic!("psql stopped in:\n{sql}\n{printed}");
        }
        outcomes
    }

    fn transcript(&self, options: &[&str], script: String) -> io::Result<String> {
        let (mut reader, writer) = io::pipe()?;
        let mut psql = self
            .command("psql")
            .args(["--no-psqlrc", "--quiet"])
            .args(options)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut input = psql.stdin.take().expect("stdin is piped");
        // Writing and reading at once keeps both pipes from filling.
        thread::spawn(move || input.write_all(script.as_bytes()));
        let mut transcript = String::new();
        reader.read_to_string(&mut transcript)?;
        psql.wait()?;
        Ok(transcript)
    }
}

/// The lone semicolon ends a last statement that lacks its own.
fn with_end_marker(sql: &str) -> String {
    format!(
        "\\set LAST_ERROR_SQLSTATE {SUCCESS}\n{sql}\n;\n\\echo {END_OF_STEP}:LAST_ERROR_SQLSTATE\n"
    )
}
