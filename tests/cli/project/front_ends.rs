//! The library knows nothing of the command line, and each setting that it mentions exists there.

use std::path::PathBuf;
use std::process::Command;

use proc_macro2::{TokenStream, TokenTree};

use super::{assert_none, files_under, read, root};
use crate::support::Desk;

/// Each string in the code, and whether it is the template of a `message!`.
fn strings(code: TokenStream, is_message: bool, found: &mut Vec<(String, bool)>) {
    let tokens = Vec::from_iter(code);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Literal(text) => found.push((text.to_string(), is_message && index == 0)),
            TokenTree::Group(group) if !group.to_string().starts_with("[doc") => {
                let is_message = index >= 2
                    && matches!(&tokens[index - 2], TokenTree::Ident(name) if name == "message");
                strings(group.stream(), is_message, found);
            }
            _ => {}
        }
    }
}

fn library_strings() -> Vec<(PathBuf, String, bool)> {
    let mut all = Vec::new();
    for file in
        files_under("crates").into_iter().filter(|file| file.extension() == Some("rs".as_ref()))
    {
        if !file
            .iter()
            .any(|part| ["cli", "studio", "tests", "tests.rs"].iter().any(|it| part == *it))
        {
            let mut found = Vec::new();
            strings(
                read(&file).split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap(),
                false,
                &mut found,
            );
            all.extend(
                found.into_iter().map(|(text, is_message)| (file.clone(), text, is_message)),
            );
        }
    }
    all
}

#[test]
fn the_library_names_no_flag_and_only_settings_that_exist() {
    let manual = Desk::new().ok(&["man"]).stdout.replace("\\-", "-");
    let is_flag = |name: &str| manual.contains(&format!("--{name}\\f"));
    assert!(is_flag("fit") && !is_flag("fi"));
    let (mut faults, mut mentions) = (Vec::new(), 0);
    for (file, text, is_message) in library_strings() {
        let word = |rest: &str| {
            String::from_iter(
                rest.chars().take_while(|c| c.is_ascii_lowercase() || "-_".contains(*c)),
            )
        };
        let flags = text.split("--").skip(1).map(word).filter(|name| is_flag(name));
        faults.extend(flags.map(|name| format!("{} names --{name}", file.display())));
        for name in text.split('[').skip(1).map(word).filter(|_| is_message) {
            mentions += 1;
            if !is_flag(&name.replace('_', "-")) {
                faults.push(format!("{} mentions [{name}], which is no flag", file.display()));
            }
        }
    }
    assert!(mentions > 50);
    assert_none(&faults);
}

#[test]
fn a_program_that_uses_only_the_library_builds_no_crate_for_terminals() {
    let crates = |features: &[&str]| {
        let mut tree = Command::new(env!("CARGO"));
        tree.args(["tree", "--offline", "--edges=normal", "--prefix=none", "--package=penwalk"])
            .args(features);
        let listed = String::from_utf8(tree.current_dir(root()).output().unwrap().stdout).unwrap();
        assert!(listed.contains("serialport"), "{listed}");
        ["clap", "crossterm", "signal-hook", "roff"]
            .map(|name| listed.lines().any(|line| line.starts_with(name)))
    };
    assert_eq!((crates(&[]), crates(&["--no-default-features"])), ([true; 4], [false; 4]));
}
