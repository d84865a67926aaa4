//! How a command fails.

use penwalk::{Error, ErrorKind};
use serde_json::{Map, Value};

/// Why a command ends early, and what else there is to say about that.
#[derive(Debug)]
pub(super) struct Trouble {
    pub(super) error: Error,
    /// Sentences to follow the error's own, each after a period.
    pub(super) advice: String,
    pub(super) fields: Map<String, Value>,
}

pub(super) type Result<T = ()> = std::result::Result<T, Trouble>;

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self { error, advice: String::new(), fields: Map::new() }
    }
}

impl Trouble {
    pub(super) fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        Error::new(kind, text.into()).into()
    }

    pub(super) fn usage(text: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, text)
    }

    pub(super) fn exit_status(&self) -> u8 {
        match self.error.kind() {
            ErrorKind::Usage => 2,
            ErrorKind::Interrupted => 130,
            _ => 1,
        }
    }
}
