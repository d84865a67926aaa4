//! Groups of flags that mean the same in every command.

pub(super) mod device;
pub(super) mod files;
pub(super) mod optimize;
pub(super) mod page;
pub(super) mod seed;
