//! Sentences that mention settings without knowing what a front end calls them.

use std::fmt::{self, Display};

/// Words for a person, in which a front end names the settings in its own terms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<Phrase>);

/// One part of a [`Message`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Phrase {
    /// Plain words. They may come from a user's file, so show them as text.
    Text(String),
    /// A setting, which may be a flag in one front end and a button in another.
    Setting {
        /// Its field's name, such as `hatch_spacing`.
        name: &'static str,
        /// The value to give it, if a certain one is meant.
        value: Option<String>,
    },
    /// Another of penwalk's tasks, by its command's name, such as `ports`.
    Task(&'static str),
}

/// Makes a [`Message`] from a template, in which `{}` is the next argument, `[fit]` or
/// `[rotate 90]` or `[port {}]` is a setting, and `<ports>` is a task. Arguments are always text.
#[macro_export]
macro_rules! message {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::problem::Message::fill($template, &[$(&$argument),*])
    };
}

impl Message {
    #[doc(hidden)]
    pub fn fill(template: &'static str, arguments: &[&dyn Display]) -> Self {
        let mut arguments = arguments.iter();
        let mut fill = |text: &str| {
            let mut parts = text.split("{}");
            let first = parts.next().unwrap_or_default().to_owned();
            parts.fold(first, |text, part| {
                text + &arguments.next().map(ToString::to_string).unwrap_or_default() + part
            })
        };
        let phrases = template.split_inclusive([']', '>']).flat_map(|part| {
            let mention = part.strip_suffix([']', '>']).and_then(|it| it.rsplit_once(['[', '<']));
            let Some((text, inside)) = mention else { return vec![Phrase::Text(fill(part))] };
            let text = Phrase::Text(fill(text));
            let mention = match inside.split_once(' ') {
                _ if part.ends_with('>') => Phrase::Task(inside),
                Some((name, value)) => Phrase::Setting { name, value: Some(fill(value)) },
                None => Phrase::Setting { name: inside, value: None },
            };
            vec![text, mention]
        });
        Self(phrases.collect())
    }

    #[doc(hidden)]
    pub fn setting(name: &'static str) -> Self {
        Self(vec![Phrase::Setting { name, value: None }])
    }

    /// This message followed by `more`.
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Its parts, in order. Each displays itself in a Rust program's terms.
    pub fn phrases(&self) -> &[Phrase] {
        &self.0
    }

    #[doc(hidden)]
    pub fn mentions(&self, setting: &str) -> bool {
        self.0.iter().any(|it| matches!(it, Phrase::Setting { name, .. } if *name == setting))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Phrase::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|phrase| phrase.fmt(out))
    }
}

impl Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Setting { name, value: None } => write!(out, "`{name}`"),
            Self::Setting { name, value: Some(value) } => write!(out, "`{name} = {value}`"),
            Self::Task(name) => write!(out, "`penwalk {name}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_and_tasks_are_picked_out_of_the_template_and_never_out_of_an_argument() {
        let message = message!("{} needs [fit] or [port {}]; see <ports>.", "[a] <b> {}", "COM3");
        assert_eq!(
            message.to_string(),
            "[a] <b> {} needs `fit` or `port = COM3`; see `penwalk ports`."
        );
        let is_mention = |phrase: &&Phrase| !matches!(phrase, Phrase::Text(_));
        assert_eq!(message.phrases().iter().filter(is_mention).count(), 3);
    }
}
