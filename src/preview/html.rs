//! One self-contained page that plays the plot.

use std::io::{self, Write};

use crate::drawing::Drawing;
use crate::geom::Rect;
use crate::motion::{Model, Totals};

/// What the page shows.
pub(crate) struct Playback<'a> {
    pub(crate) title: &'a str,
    pub(crate) sheets: &'a [Drawing],
    pub(crate) model: &'a Model,
    /// The device's name and the part of the page that its pen reaches.
    pub(crate) device: Option<(&'a str, Rect)>,
    pub(crate) before_optimizing: Totals,
    pub(crate) warnings: &'a [String],
}

pub(crate) fn write(_playback: &Playback<'_>, _out: &mut dyn Write) -> io::Result<()> {
    Err(io::Error::other("HTML output is not built yet"))
}
