//! From a request to a plan, and from a plan to a machine.

pub mod connection;
mod declare;
pub mod export;
pub mod pipeline;
mod plot;
pub mod preview;
mod request;
pub mod session;
pub mod settings;
pub mod simulator;
pub mod store;
