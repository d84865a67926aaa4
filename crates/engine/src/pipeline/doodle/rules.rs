//! Finds the rules that a walk follows.

use penwalk_art::walker::Rules;
use penwalk_art::walker::rules::BUILT_IN;
use penwalk_core::problem::Error;
use serde::Serialize;

use crate::pipeline::Input;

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
    pub fn named(rules: Option<&Input>) -> Result<Self, Error> {
        let monro = BUILT_IN[0].0.into();
        let rules = rules.unwrap_or(&monro);
        rules.check_name("rules", BUILT_IN.iter().map(|it| it.0))?;
        let text = match BUILT_IN.iter().find(|(name, _)| rules.among([*name]).is_some()) {
            Some(&(_, text)) => text.into(),
            None => rules.read_text()?,
        };
        Ok(Self { name: rules.name(), text })
    }

    /// What the rules draw, in a line.
    pub fn description(&self) -> Result<String, Error> {
        Ok(self.rules()?.description)
    }

    pub(super) fn rules(&self) -> Result<Rules, Error> {
        Rules::parse(&self.text).map_err(|error| error.within(&self.name))
    }
}
