//! Groups of flags that mean the same in every command. Each fills in its part of a request.

mod device;
mod files;
mod optimize;
mod output;
mod page;
mod pen;

pub(super) use device::{DeviceArgs, PortArgs};
pub(super) use files::FileArgs;
pub(super) use output::OutputArgs;
