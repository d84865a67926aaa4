//! The words in which a setting is declared. A file of declarations imports them all.

mod form;
mod kinds;
mod setting;

pub use form::*;
pub use kinds::*;
pub use setting::*;

pub(crate) use schemars::JsonSchema;
pub(crate) use serde::{Deserialize, Serialize};
// So only a number that is not finite is written as null.
pub(crate) use serde_with::skip_serializing_none;
