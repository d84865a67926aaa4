//! A photograph in color, with one closed, right-turning line for each pen.
//!
//! The `darkroom` makes a print of the colors that the paper should show. The `separation` says how
//! much of each of the `inks` they take. Each pen gets a `plate` on a `screen` of its own, with
//! `routes` between its patches, and the `press` grows the lines.

mod darkroom;
mod inks;
mod plate;
mod press;
mod routes;
mod screen;
mod separation;

pub use darkroom::{Look, Motif};
pub use inks::MAX_PENS;
pub use press::Line;

use penwalk_core::cancel::Cancel;
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::Color;

use self::darkroom::Print;
use self::inks::Inks;
use self::plate::Ground;
use self::press::Press;
use self::screen::Screen;

/// In all lattices together. It allows four pens on A1 at 0.3 mm, and takes about 2 GB.
const MAX_POINTS: f64 = 36e6;
const FEWEST_POINTS_ACROSS: f64 = 12.0;

/// What the picture is drawn with.
#[derive(Clone, Copy)]
pub struct Materials<'a> {
    /// One to `MAX_PENS`, in the order in which they are plotted.
    pub inks: &'a [Color],
    pub paper: Color,
    pub pen_width: f64,
    pub seed: u64,
}

/// A line for each ink.
pub fn grow(
    motif: &Motif,
    materials: Materials,
    pitch: f64,
    progress: &dyn Fn(f64),
    cancel: &Cancel,
) -> Result<Vec<Line>, Error> {
    let Materials { inks, paper, pen_width, seed } = materials;
    let reach = motif.frame.inflate(-pen_width / 2.0, -pen_width / 2.0);
    let size = format!("{:.0} × {:.0} mm", motif.frame.width(), motif.frame.height());
    if reach.width().min(reach.height()) < FEWEST_POINTS_ACROSS * pitch {
        let cause = format!("a pitch of {pitch} mm leaves no room for a picture in {size}");
        return Err(Error::new(ErrorKind::BadDoodle, cause)
            .with_remedy(message!("give a smaller [pitch] or a larger [paper]")));
    }
    let points = Screen::points(motif.frame, pitch, inks.len());
    if points > MAX_POINTS {
        let cause = format!(
            "a pitch of {pitch} mm takes {:.0} million points for {size}, and the limit is {} million",
            points / 1e6,
            MAX_POINTS / 1e6
        );
        return Err(Error::new(ErrorKind::TooLarge, cause)
            .with_remedy(message!("give a larger [pitch] or [pen_width], or fewer [pens]"))
            .with_number("points", points)
            .with_number("limit", MAX_POINTS));
    }
    let line_share = (pen_width / pitch).min(1.0) as f32;
    let inks = &Inks::new(inks, paper, line_share * (2.0 - line_share));
    let print = &Print::new(motif, pitch, inks);
    cancel.check()?;
    let press = Press { ground: Ground { print, inks, reach, line_share }, pitch, seed, cancel };
    press.run(progress)
}
