//! Every command's help, and every command line that the help and the docs show.
//!
//! These are unit tests because only `Cli` can parse a command line without running it.

use std::fs;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::outline::{family, full_name};
use crate::cli::{Cli, without_headings};

const SCREEN_LINES: usize = 40;
const SCREEN_COLUMNS: usize = 100;

/// Each command's full name, and what it prints for `-h`.
fn helps() -> Vec<(String, String)> {
    let mut root = Cli::command();
    root.build();
    let help = |name: &str| {
        let shown =
            without_headings(Cli::command()).try_get_matches_from(name.split(' ').chain(["-h"]));
        let shown = shown.unwrap_err();
        assert_eq!(shown.kind(), ErrorKind::DisplayHelp, "{name}");
        (name.to_owned(), shown.to_string())
    };
    family(&root).into_iter().map(full_name).map(help).collect()
}

/// What is wrong with the calls of penwalk in a line for the shell.
fn complaints(line: &str) -> Vec<String> {
    let Some(words) = shlex::split(line) else {
        return vec![format!("`{line}`: a quote is not closed")];
    };
    let is_operator =
        |word: &String| word.starts_with(['|', '&', '<', '>']) || word.starts_with("2>");
    let calls =
        words.split(is_operator).filter(|call| call.first().is_some_and(|word| word == "penwalk"));
    let errors =
        calls.filter_map(|call| Cli::try_parse_from(call).err()).filter(clap::Error::use_stderr);
    errors
        .map(|error| format!("`{line}`: {}", error.to_string().split("\n\n").next().unwrap()))
        .collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_help_fits_a_screen() {
    let mut faults = Vec::new();
    for (name, help) in helps() {
        if help.lines().count() > SCREEN_LINES {
            faults.push(format!("{name} -h has {} lines", help.lines().count()));
        }
        let wide = help.lines().filter(|line| line.chars().count() > SCREEN_COLUMNS);
        faults.extend(wide.map(|line| format!("{name} -h is too wide: {line}")));
    }
    assert_none(&faults);
}

#[test]
fn each_help_ends_with_examples_of_its_command_that_parse() {
    let mut faults = Vec::new();
    for (name, help) in helps() {
        let examples = help.split_once("\nExamples:\n").map_or("", |(_, examples)| examples);
        if !examples.contains(&name) || !examples.lines().all(|line| line.starts_with("  ")) {
            faults.push(format!("{name} -h does not end with examples of it"));
        }
        faults.extend(examples.replace("\\\n", "").lines().flat_map(complaints));
    }
    assert_none(&faults);
}

#[test]
fn commands_after_a_prompt_in_the_docs_parse() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut faults = Vec::new();
    for page in
        docs.chain([root.join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()))
    {
        let text = fs::read_to_string(&page).unwrap().replace("\\\n", "");
        let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("$ "));
        faults
            .extend(lines.flat_map(complaints).map(|fault| format!("{}: {fault}", page.display())));
    }
    assert_none(&faults);
}

#[test]
fn a_wrong_command_line_is_noticed() {
    assert_none(&complaints("penwalk completions 'bash' > file  # a remark"));
    for line in
        ["penwalk completions", "penwalk man --bold", "true | penwalk nonsense", "penwalk 'man"]
    {
        assert_eq!(complaints(line).len(), 1, "{line}");
    }
}
