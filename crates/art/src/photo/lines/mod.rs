//! What the styles build their lines with. All lengths are in pen widths, which are the tones' pixels.

mod dots;
mod flow;
mod stripes;
mod swell;

pub(super) use crate::path::{Path, Spot, joined, simplified, smoothed, spot, turned, unit};
pub(super) use dots::scatter;
pub(super) use flow::{Flow, doubled, halved};
pub(super) use stripes::stripes;
pub(super) use swell::{Inking, density, drawn_toward};
