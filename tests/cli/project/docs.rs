//! The docs are true: their commands run, and their links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::{assert_none, files_under, read, root};
use crate::support::{Desk, can_run};

/// The files that the docs' commands may take for granted.
const INPUT_FOLDERS: [&str; 2] = ["plots/sources", "tests/data/inputs"];

fn pages() -> Vec<PathBuf> {
    let mut pages = [
        vec!["README.md".into(), "CHANGELOG.md".into(), "bench/README.md".into()],
        files_under("docs"),
    ]
    .concat();
    pages.retain(|page| page.extension() == Some("md".as_ref()));
    pages
}

/// Each line, with the language of the fenced block that it lies in. The fences are left out.
fn fenced_lines(markdown: &str) -> Vec<(Option<&str>, &str)> {
    let mut language = None;
    let mut lines = Vec::new();
    for line in markdown.lines().map(str::trim) {
        match line.strip_prefix("```") {
            Some(named) => language = language.is_none().then_some(named),
            None => lines.push((language, line)),
        }
    }
    lines
}

/// The lines of `sh` blocks that call penwalk.
fn commands(markdown: &str) -> Vec<String> {
    let joined = markdown.replace("\\\n", "");
    let calls_penwalk =
        |line: &str| line.split(['|', '&']).any(|call| call.trim().starts_with("penwalk "));
    let lines = fenced_lines(&joined).into_iter();
    lines
        .filter(|&(language, line)| language == Some("sh") && calls_penwalk(line))
        .map(|(_, line)| line.to_owned())
        .collect()
}

/// Runs a page's commands in order, in one folder, and describes those that fail.
fn failures(markdown: &str) -> Vec<String> {
    let desk = Desk::new();
    for file in INPUT_FOLDERS.iter().flat_map(files_under) {
        fs::copy(root().join(&file), desk.path("").join(file.file_name().unwrap())).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_penwalk")).parent().unwrap().to_owned();
    let search_path =
        [vec![binaries], env::split_paths(&env::var_os("PATH").unwrap()).collect()].concat();
    let failure = |line: String| {
        if line
            .split("--port")
            .skip(1)
            .any(|port| !port.trim_start_matches([' ', '=']).starts_with("sim"))
        {
            return Some(format!("`{line}` needs a plotter, so it belongs in a console block"));
        }
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &line])
            .current_dir(desk.path(""))
            .env("PATH", env::join_paths(&search_path).unwrap())
            .env("HOME", desk.path(""))
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_STATE_HOME")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        (!output.status.success())
            .then(|| format!("`{line}`: {}", String::from_utf8_lossy(&output.stderr).trim()))
    };
    commands(markdown).into_iter().filter_map(failure).collect()
}

/// The targets of a page's links and pictures, whether in Markdown or HTML.
fn links(markdown: &str) -> Vec<String> {
    let prose = fenced_lines(markdown).into_iter().filter(|(language, _)| language.is_none());
    let prose: String =
        prose.flat_map(|(_, line)| line.split('`').step_by(2)).collect::<Vec<_>>().join(" ");
    let targets =
        ["](", "src=\"", "href=\""].into_iter().flat_map(|opening| prose.split(opening).skip(1));
    targets.map(|rest| rest.split([')', '"', ' ']).next().unwrap().to_owned()).collect()
}

/// The names by which links refer to a page's headings.
fn anchors(markdown: &str) -> Vec<String> {
    let headings = fenced_lines(markdown)
        .into_iter()
        .filter(|(language, line)| language.is_none() && line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    headings.map(|(_, heading)| anchor(heading)).collect()
}

fn broken_links(page: &Path, markdown: &str) -> Vec<String> {
    let leads_somewhere = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target =
            if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
        root().join(&target).exists()
            && (anchor.is_empty() || anchors(&read(target)).iter().any(|name| name == anchor))
    };
    links(markdown)
        .into_iter()
        .filter(|link| !link.contains(':') && !leads_somewhere(link))
        .collect()
}

fn check_pages(check: impl Fn(&Path, &str) -> Vec<String>) {
    let faults = pages().into_iter().flat_map(|page| {
        check(&page, &read(&page))
            .into_iter()
            .map(move |fault| format!("{}: {fault}", page.display()))
    });
    assert_none(&Vec::from_iter(faults));
}

#[test]
fn the_commands_in_the_docs_run() {
    if can_run("bash", &["--version"]) {
        assert!(!commands(&read("README.md")).is_empty());
        check_pages(|_, markdown| failures(markdown));
    }
}

#[test]
fn a_failing_command_is_noticed() {
    if can_run("bash", &["--version"]) {
        let page = "```sh\npenwalk man > page\npenwalk \\\n nonsense | cat\n```\n```console\npenwalk skipped\n```";
        let failures = failures(page);
        assert!(matches!(&failures[..], [only] if only.contains("nonsense")), "{failures:?}");
    }
}

#[test]
fn links_and_pictures_lead_somewhere() {
    check_pages(broken_links);
}

#[test]
fn a_broken_link_is_noticed() {
    let page = r#"[a](previews.md#svg) [b](previews.md#nowhere) ![c](../gone.png "Gone") `[d](code)`
        [e](https://example.com/) <img src="lost.svg"> [f](../Cargo.toml)"#;
    assert_eq!(
        broken_links(Path::new("docs/page.md"), page),
        ["previews.md#nowhere", "../gone.png", "lost.svg"]
    );
}
