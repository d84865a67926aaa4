//! Each setting is declared once, on its field of the request, and all else is derived from that.
//!
//! The declarations are kept in the request's JSON Schema. [`all`] reads them back as a table, from
//! which come the checks, the flags, the help, the shown command and the page's controls.

mod checks;
mod command;
mod form;
mod kinds;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use command::quoted;
pub use form::{Form, Unit};
pub use kinds::{SourceKind, Topic};
pub use setting::{Choice, Count, Setting};
pub use table::{all, schema};
pub use values::Values;

/// All that a file of declarations needs.
pub(crate) mod declare {
    pub(crate) use schemars::JsonSchema;
    pub(crate) use serde::{Deserialize, Serialize};
    // So only a number that is not finite is written as null.
    pub(crate) use serde_with::skip_serializing_none;

    pub(crate) use super::form::{Form, Unit};
    pub(crate) use super::kinds::{SourceKind, Topic};
    pub(crate) use super::setting::{
        Setting, choice, file, group, length, number, setting, switch, text, whole,
    };
}
