//! Tests that are files of the project.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

pub fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("pg_test is inside the project")
}

/// The files with this extension at any depth of `folder`. Paths start at the project's root.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(project_root().join(&folder)).expect("the folder exists") {
        let path = folder.as_ref().join(entry.expect("the folder is readable").file_name());
        if project_root().join(&path).is_dir() {
            files.extend(files_in(path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// A test binary's `main`: one test a file, which passes if `failures` finds none in its text.
pub fn test_each_file(files: Vec<PathBuf>, failures: fn(&str) -> Vec<String>) -> ExitCode {
    let trial = |path: PathBuf| {
        Trial::test(path.display().to_string(), move || {
            let failures = failures(&fs::read_to_string(project_root().join(path))?);
            if failures.is_empty() { Ok(()) } else { Err(failures.join("\n\n").into()) }
        })
    };
    libtest_mimic::run(&Arguments::from_args(), files.into_iter().map(trial).collect()).exit_code()
}
