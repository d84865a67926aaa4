//! A source, a machine, and some settings with their values as they are typed.

use std::fmt;

use penwalk_engine::settings::{self, Setting, SourceKind};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::samples;

#[derive(Clone)]
pub(super) struct Combination {
    pub(super) source: SourceKind,
    pub(super) machine: String,
    pub(super) given: Vec<(&'static Setting, String)>,
}

pub(super) fn setting(name: &str, source: SourceKind) -> Option<&'static Setting> {
    settings::all().iter().find(|it| it.name == name && it.sources.contains(&source))
}

impl Combination {
    /// With only what its source cannot do without.
    pub(super) fn new(source: SourceKind, machine: &str, rng: &mut impl Rng) -> Self {
        let bare = Self { source, machine: machine.into(), given: Vec::new() };
        let (_, always) = samples::basis(source).unwrap();
        always.iter().fold(bare, |all, name| all.with_sample(setting(name, source).unwrap(), rng))
    }

    /// From words such as `fit= margin=5`.
    pub(super) fn typed(source: SourceKind, machine: &str, words: &str) -> Self {
        let pairs = words.split(' ').map(|word| word.split_once('=').unwrap());
        let given = pairs.map(|(name, value)| (setting(name, source).unwrap(), value.into()));
        Self { source, machine: machine.into(), given: given.collect() }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(setting, _)| setting.name == name)
    }

    pub(super) fn with(&self, setting: &'static Setting, value: &str) -> Self {
        let mut more = self.clone();
        more.given.retain(|(known, _)| known.name != setting.name);
        more.given.push((setting, value.into()));
        more
    }

    /// Also gives one of the settings that it needs, unless there is one.
    pub(super) fn with_sample(&self, wanted: &'static Setting, rng: &mut impl Rng) -> Self {
        let more = self.with(wanted, samples::of(wanted, self.source).choose(rng).unwrap());
        match needs(wanted).choose(rng).filter(|_| !self.supports(wanted)) {
            Some(other) => more.with_sample(setting(other, self.source).unwrap(), rng),
            None => more,
        }
    }

    /// Those that need it go too. What the source cannot do without stays.
    pub(super) fn without(&self, name: &str) -> Self {
        let (mut fewer, (_, always)) = (self.clone(), samples::basis(self.source).unwrap());
        fewer.given.retain(|(setting, _)| setting.name != name || always.contains(&name));
        match fewer.given.iter().find(|(setting, _)| !fewer.supports(setting)) {
            Some((orphan, _)) => fewer.without(&orphan.name),
            None => fewer,
        }
    }

    fn supports(&self, setting: &Setting) -> bool {
        let needed = needs(setting);
        needed.is_empty() || needed.iter().any(|name| self.has(name))
    }
}

/// Any one of them will do.
fn needs(setting: &Setting) -> Vec<&String> {
    setting.needs.iter().chain(&setting.idle_without).collect()
}

impl fmt::Display for Combination {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (paper, _) = samples::basis(self.source).unwrap();
        write!(out, "{:?} (default paper {paper}) --device {}", self.source, self.machine)?;
        let flag =
            |(setting, value): &(&Setting, String)| write!(out, " --{} {value}", setting.flag());
        self.given.iter().try_for_each(flag)
    }
}
