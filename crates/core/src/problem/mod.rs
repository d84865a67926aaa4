//! Errors and warnings: a stable kind, the cause, the remedy and the numbers, each kept apart.

mod kind;
mod message;
mod plain;

use std::fmt;

pub use crate::message;
pub use kind::{ErrorKind, WarningKind};
pub use message::{Message, Phrase};
pub use plain::{duration, in_plain_words};

/// Why something could not be done. Its text gives the cause and the remedy.
pub type Error = Problem<ErrorKind>;

/// What can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something that the user should know about a job that goes on all the same.
pub type Warning = Problem<WarningKind>;

/// An [`Error`] or a [`Warning`].
#[derive(Clone, PartialEq)]
pub struct Problem<Kind> {
    kind: Kind,
    cause: Message,
    remedy: Option<Message>,
    numbers: Vec<(&'static str, f64)>,
}

impl<Kind: Copy> Problem<Kind> {
    /// A problem with no remedy and no numbers yet.
    pub fn new(kind: Kind, cause: impl Into<Message>) -> Self {
        Self { kind, cause: cause.into(), remedy: None, numbers: Vec::new() }
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_remedy(self, remedy: impl Into<Message>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Adds a figure for programs to read. The name ends in its unit, as in `excess_mm`.
    #[must_use]
    #[doc(hidden)]
    pub fn with_number(mut self, name: &'static str, value: f64) -> Self {
        self.numbers.push((name, value));
        self
    }

    /// Puts the file, the port or the task before the cause.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { cause: Message::from(format!("{place}: ")).then(self.cause), ..self }
    }

    /// What sort of problem it is. Kinds keep their names from one release to the next.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What happened, and where.
    pub fn cause(&self) -> &Message {
        &self.cause
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&Message> {
        self.remedy.as_ref()
    }

    /// The figures in the message, by name.
    pub fn numbers(&self) -> &[(&'static str, f64)] {
        &self.numbers
    }

    /// The cause and then the remedy.
    pub fn message(&self) -> Message {
        match &self.remedy {
            Some(remedy) => self.cause.clone().then("; ").then(remedy.clone()),
            None => self.cause.clone(),
        }
    }
}

#[doc(hidden)]
impl Error {
    pub fn usage(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Usage, cause)
    }
}

impl<Kind: Copy> fmt::Display for Problem<Kind> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

/// The same as `Display`, since this is what `main` prints.
impl<Kind: Copy> fmt::Debug for Problem<Kind> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_kind_and_remedy_under_any_context() {
        let inner = Error::new(ErrorKind::TooLarge, "too many").with_remedy(message!("add [fit]"));
        let error = inner.within("line 3").within("a.svg");
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert_eq!(error.to_string(), "a.svg: line 3: too many; add `fit`");
    }
}
