//! Reads which paths each source file names, outside its tests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{files_under, read};

/// A path from the crate's root, such as `[geom, Point]`.
pub(super) type Names = Vec<String>;

#[derive(Default)]
pub(super) struct Source {
    pub(super) file: PathBuf,
    pub(super) module: Names,
    /// Each name that a `use` brings in, and what it stands for.
    pub(super) imports: Vec<(String, Names)>,
    /// The paths that are written out in the code.
    pub(super) paths: Vec<Names>,
    /// Every word of the code, other than in a `use`.
    pub(super) words: BTreeSet<String>,
    test_modules: Vec<Names>,
}

pub(super) fn of_the_crate() -> Vec<Source> {
    let mut files = files_under("src");
    files.retain(|file| file.extension() == Some("rs".as_ref()));
    let texts = Vec::from_iter(files.iter().map(read));
    of(files.iter().map(|file| file.to_str().unwrap()).zip(texts.iter().map(String::as_str)))
}

/// Leaves out the files that are compiled only for tests.
pub(super) fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Source> {
    let mut sources = Vec::from_iter(files.into_iter().map(|(file, text)| Source::new(file, text)));
    let tests = Vec::from_iter(sources.iter().flat_map(|source| source.test_modules.clone()));
    sources.retain(|source| !tests.iter().any(|test| source.module.starts_with(test)));
    sources
}

impl Source {
    fn new(file: &str, text: &str) -> Self {
        let module = module_of(file.as_ref());
        let mut source = Self { file: file.into(), module: module.clone(), ..Self::default() };
        source.scan(text.parse().unwrap(), &module);
        source
    }

    fn scan(&mut self, code: TokenStream, module: &[String]) {
        let tokens = Vec::from_iter(code);
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = match rest {
                [hash, attribute, item @ ..] if is(hash, "#") && is(attribute, "[cfg(test)]") => {
                    self.skip_test_item(item, module)
                }
                [word, name, TokenTree::Group(body), after @ ..] if is(word, "mod") => {
                    self.scan(body.stream(), &[module, &[name.to_string()]].concat());
                    after
                }
                [word, tree @ ..] if is(word, "use") && !is(&tree[0], "<") => {
                    let end = tree.iter().position(|token| is(token, ";")).unwrap();
                    self.import(&tree[..end], module.to_vec());
                    &tree[end..]
                }
                [TokenTree::Ident(word), ..] => {
                    self.words.insert(word.to_string());
                    let (path, last) = follow(rest, module.to_vec());
                    if last.len() < rest.len() {
                        self.paths.push(step(path, &last[0]));
                    }
                    &last[1..]
                }
                [TokenTree::Group(group), after @ ..] => {
                    self.scan(group.stream(), module);
                    after
                }
                _ => &rest[1..],
            };
        }
    }

    fn import(&mut self, tree: &[TokenTree], from: Names) {
        match follow(tree, from) {
            (path, [TokenTree::Group(list)]) => {
                for branch in Vec::from_iter(list.stream()).split(|token| is(token, ",")) {
                    self.import(branch, path.clone());
                }
            }
            (path, [name, renamed @ ..]) => {
                let path = step(path, name);
                let name = renamed.last().map(ToString::to_string).or(path.last().cloned());
                self.imports.extend(name.map(|name| (name, path)));
            }
            (_, []) => {}
        }
    }

    fn skip_test_item<'a>(&mut self, item: &'a [TokenTree], module: &[String]) -> &'a [TokenTree] {
        let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let end = item
            .iter()
            .position(|token| is(token, ";") || is_body(token))
            .map_or(item.len(), |last| last + 1);
        if let [.., word, name, _] = &item[..end]
            && is(word, "mod")
        {
            self.test_modules.push([module, &[name.to_string()]].concat());
        }
        &item[end..]
    }
}

/// Goes along a path as far as its last part, and returns the tokens from there on.
fn follow(mut tokens: &[TokenTree], mut path: Names) -> (Names, &[TokenTree]) {
    while let [name @ TokenTree::Ident(_), one, other, _, ..] = tokens
        && is(one, ":")
        && is(other, ":")
    {
        path = step(path, name);
        tokens = &tokens[3..];
    }
    (path, tokens)
}

fn step(mut path: Names, name: &TokenTree) -> Names {
    match name {
        TokenTree::Ident(name) if name == "crate" => path.clear(),
        TokenTree::Ident(name) if name == "super" => drop(path.pop()),
        TokenTree::Ident(name) if name == "self" => {}
        _ => path.push(name.to_string()),
    }
    path
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => text.starts_with('[') && token.to_string().replace(' ', "") == text,
    }
}

/// `src/a/mod.rs` is `[a]`, and `src/a/b.rs` is `[a, b]`.
fn module_of(file: &Path) -> Names {
    let path = file.with_extension("");
    let names = path.iter().skip(1).map(|name| name.to_string_lossy().into_owned());
    names.filter(|name| !["mod", "lib", "main"].contains(&name.as_str())).collect()
}
