//! No file needs, even by way of others, a file that needs it. So each can be read after those it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::assert_none;
use super::imports::{self, Source};

struct Tree<'a>(BTreeMap<&'a [String], &'a Source>);

impl<'a> Tree<'a> {
    /// The file that defines what a path names, beyond any `use` that only hands it on.
    fn home(&self, path: &[String]) -> Option<&'a Source> {
        let (source, rest) = (0..path.len())
            .rev()
            .find_map(|end| Some((*self.0.get(&path[..end])?, &path[end..])))?;
        let named = &path[..=source.module.len()];
        let is_module = self.0.contains_key(named);
        // In `use log::log`, the first name is another crate's, unless there is such a module.
        let handed_on = source
            .imports
            .iter()
            .find(|(name, target)| *name == rest[0] && (is_module || !target.starts_with(named)));
        match handed_on {
            Some((_, target)) => self.home(&[target, &rest[1..]].concat()),
            None => (!is_module && source.words.contains(&rest[0])).then_some(source),
        }
    }

    /// The other files that one uses, and the names that it takes from each.
    fn needs(&self, source: &'a Source) -> BTreeMap<&'a Path, BTreeSet<&'a str>> {
        let is_used = |name: &String| name == "_" || source.words.contains(name);
        let used = source.imports.iter().filter(|(name, _)| is_used(name)).map(|(_, path)| path);
        let mut needs = BTreeMap::<_, BTreeSet<_>>::new();
        for path in used.chain(&source.paths) {
            if let Some(home) = self.home(path).filter(|home| home.file != source.file) {
                needs.entry(&*home.file).or_default().extend(path.last().map(String::as_str));
            }
        }
        needs
    }
}

/// Each need that is part of a circle.
fn circles(sources: &[Source]) -> Vec<String> {
    let tree = Tree(sources.iter().map(|source| (&source.module[..], source)).collect());
    let needs =
        BTreeMap::from_iter(sources.iter().map(|source| (&*source.file, tree.needs(source))));
    let leads = |from: &Path, to: &Path| {
        let (mut seen, mut ahead) = (BTreeSet::new(), vec![from]);
        while let Some(file) = ahead.pop() {
            ahead.extend(needs[file].keys().copied().filter(|next| seen.insert(*next)));
        }
        seen.contains(to)
    };
    let mut circles = Vec::new();
    for (file, others) in &needs {
        for (other, names) in others.iter().filter(|(other, _)| leads(other, file)) {
            circles.push(format!("{} needs {}: {names:?}", file.display(), other.display()));
        }
    }
    circles
}

#[test]
fn no_files_need_each_other() {
    assert_none(&circles(&imports::of_the_crate()));
}

fn circles_with(parent: &str, first: &str) -> Vec<String> {
    circles(&imports::of([
        ("src/pen/mod.rs", parent),
        ("src/pen/nib.rs", first),
        ("src/pen/ink.rs", "use super::Nib; pub struct Ink(Nib);"),
    ]))
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let parent = "mod ink; mod nib; pub use {ink::Ink, nib::Nib};";
    for nib in [
        "use super::Ink; pub struct Nib(Ink);",
        "use crate::pen::{ink::{self}}; pub struct Nib(ink::Ink);",
        "use super::ink::Ink as Wet; pub struct Nib(Wet);",
        "pub struct Nib; fn dip() { vec![super::ink::Ink::new()]; }",
    ] {
        let found = circles_with(parent, nib);
        assert_eq!(found.len(), 2, "{nib}");
        assert_eq!(found[0], r#"src/pen/ink.rs needs src/pen/nib.rs: {"Nib"}"#);
        assert!(found[1].starts_with("src/pen/nib.rs needs src/pen/ink.rs"), "{found:?}");
    }
}

#[test]
fn a_parent_may_hand_on_its_children_but_not_lend_to_one_that_it_uses() {
    let nib = "use super::WIDTH; pub struct Nib([u8; WIDTH]);";
    let parent = "mod ink; mod nib; pub use nib::Nib; const WIDTH: usize = 1;";
    assert_none(&circles_with(parent, nib));
    assert_eq!(circles_with(&format!("{parent} struct Pen(Nib);"), nib).len(), 2);
}
