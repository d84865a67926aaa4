//! The sending side: a plotter's profile, a job for it, its language and its protocol.

pub mod device;
pub mod driver;
pub mod encode;
pub mod port;
