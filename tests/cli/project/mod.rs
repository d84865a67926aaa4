//! Tests of the project as a whole: its design, its docs and its manual page.

mod docs;
mod front_ends;
mod manual;

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files in a folder of the project and below it, in order, as paths from the project's root.
fn files_under(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(&folder)).unwrap().map(Result::unwrap) {
        let path = folder.as_ref().join(entry.file_name());
        files.extend(if entry.path().is_dir() { files_under(path) } else { vec![path] });
    }
    files.sort();
    files
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}
