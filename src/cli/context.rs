//! What every command has to work with.

use std::path::PathBuf;

use penwalk::store::Store;

use super::console::Console;

pub(super) struct Context {
    pub(super) console: Console,
    pub(super) store: Store,
    pub(super) asks_nothing: bool,
    pub(super) log: Option<PathBuf>,
}
