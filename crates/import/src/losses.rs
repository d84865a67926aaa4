//! Keeps count of what a reader leaves out or changes, for a warning about each kind.

use std::collections::BTreeMap;

use penwalk_core::problem::{Message, Warning, WarningKind};

/// A warning names no more things than this, each in no more characters.
const MAX_NAMES: usize = 12;
const LONGEST_NAME: usize = 60;

/// Its kind, its cause and any remedy. Settings are named in square brackets.
pub(crate) type Loss = (WarningKind, &'static str, &'static str);

#[derive(Default)]
pub(crate) struct Losses(BTreeMap<&'static str, (Loss, usize, Vec<String>)>);

impl Losses {
    pub(crate) fn add(&mut self, loss: Loss) {
        self.0.entry(loss.1).or_insert((loss, 0, Vec::new())).1 += 1;
    }

    /// For what it would be idle to count.
    pub(crate) fn add_once(&mut self, loss: Loss) {
        self.0.entry(loss.1).or_insert((loss, 1, Vec::new()));
    }

    /// The warning lists the names.
    pub(crate) fn add_named(&mut self, loss: Loss, name: &str) {
        let (_, count, names) = self.0.entry(loss.1).or_insert((loss, 0, Vec::new()));
        let name = String::from_iter(name.chars().filter(|it| !it.is_control()).take(LONGEST_NAME));
        *count += 1;
        if names.len() <= MAX_NAMES && !names.contains(&name) {
            names.push(name);
        }
    }

    pub(crate) fn warnings(self) -> impl Iterator<Item = Warning> {
        self.0.into_values().map(|((kind, cause, remedy), count, mut names)| {
            let mut cause = Message::fill(cause, &[]);
            names.iter_mut().skip(MAX_NAMES).for_each(|name| *name = "and more".into());
            if !names.is_empty() {
                cause = cause.then(format!(": {}", names.join(", ")));
            }
            if count > 1 {
                cause = cause.then(format!(" ({count} places)"));
            }
            let warning = Warning::new(kind, cause).with_number("count", count as f64);
            if remedy.is_empty() {
                warning
            } else {
                warning.with_remedy(Message::fill(remedy, &[]))
            }
        })
    }
}
