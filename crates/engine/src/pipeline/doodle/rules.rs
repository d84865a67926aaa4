//! Finds the rules that a walk follows.

use std::path::Path;

use anyhow::Context;
use penwalk_art::walker::Rules;
use penwalk_art::walker::rules::BUILT_IN;
use penwalk_core::files;
use penwalk_core::problem::{Error, ErrorKind, Message, OrKind};
use serde::Serialize;

/// The text of a set of rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleFile {
    /// The built-in name, or the file's.
    pub name: String,
    /// All of it, as a start for rules of one's own.
    pub text: String,
}

impl RuleFile {
    /// Those that are built in, Monro's first.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(|&(name, text)| Self { name: name.into(), text: text.into() })
    }

    /// The built-in rules or the file of that name. `None` is Monro's.
    pub fn named(name: Option<&str>) -> Result<Self, Error> {
        let name = name.unwrap_or(BUILT_IN[0].0);
        let text = match Self::built_in().find(|known| known.name.eq_ignore_ascii_case(name)) {
            Some(known) => known.text,
            None => {
                let names = Vec::from_iter(BUILT_IN.iter().map(|&(name, _)| name));
                files::read_text(file_not_name(name, "rules", &names)?)?
            }
        };
        Ok(Self { name: name.into(), text })
    }

    /// What the rules draw, in a line.
    pub fn description(&self) -> Result<String, Error> {
        Ok(self.rules()?.description)
    }

    pub(super) fn rules(&self) -> Result<Rules, Error> {
        Rules::parse(&self.text).context(self.name.clone()).or_kind(ErrorKind::BadDoodle)
    }
}

/// Takes a value that is none of `names` as a file, unless it looks like a misspelled name.
pub(super) fn file_not_name<'a>(
    value: &'a str,
    setting: &'static str,
    names: &[&str],
) -> Result<&'a Path, Error> {
    let path = Path::new(value);
    if !value.contains(['.', '/', '\\']) && value != "-" && !path.exists() {
        let takes = format!(" takes a file or one of {}, not {value:?}", names.join(", "));
        return Err(Error::usage(Message::setting(setting).then(takes)));
    }
    Ok(path)
}
