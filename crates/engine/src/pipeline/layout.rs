//! The settings for the paper, and for the drawing's place on it.

use penwalk_core::geom::{Length, Transform};
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Page;
use serde::{Deserialize, Serialize};

use super::limits::{in_range, usage};
use super::places::{Area, Offset};

/// The paper, and the drawing's place on it. A file is scaled, turned, and centered or fitted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// The sheet, if not the file's own or the default one.
    pub paper: Option<Page>,
    /// Turns the paper so that it is wider than tall.
    pub landscape: bool,
    /// Space to leave on every side of a fitted drawing.
    pub margin: Option<Length>,
    /// Scales the drawing to fill the page.
    pub fit: bool,
    /// Fits it into this part of the page instead.
    pub area: Option<Area>,
    /// Enlarges or shrinks the drawing by this factor.
    pub scale: Option<f64>,
    /// Turns the drawing clockwise by so many degrees.
    pub rotate: Option<f64>,
    /// Moves the ink to the middle of the paper.
    pub center: bool,
    /// Swaps left and right, as if the page were turned over.
    pub mirror: bool,
    /// Moves the drawing to the right and down, after all other layout.
    pub offset: Option<Offset>,
    /// Keeps only the ink inside this rectangle of the page, where it is.
    pub crop: Option<Area>,
    /// Spreads the page over sheets of this size.
    pub tile: Option<Page>,
    /// How much of the page neighboring sheets share, if any.
    pub overlap: Option<Length>,
    /// Every pen draws registration marks. On the sheets of a poster they are trim marks, and
    /// come with a label.
    pub marks: bool,
}

impl Layout {
    pub(super) fn check(&self) -> Result<(), Error> {
        in_range("scale", self.scale, 1e-4..=1e4)?;
        in_range("rotate", self.rotate, -1e9..=1e9)?;
        if self.scale.is_some() && self.fit {
            return Err(usage(message!("[scale] and [fit] both set the size"), "give one of them"));
        }
        if self.scale.is_some() && self.area.is_some() {
            return Err(usage(
                message!("[scale] and [area] both set the size"),
                "give one of them",
            ));
        }
        in_range("area", self.area.map(Area::shorter_side), 1.0..=1e5)?;
        if self.overlap.is_some() && self.tile.is_none() {
            let cause = message!("[overlap] is for the sheets of a poster");
            return Err(usage(cause, message!("add [tile], or leave it out")));
        }
        Ok(())
    }

    /// From where a source puts its ink to where that lies on `page` in the end.
    pub(super) fn movement(&self, page: Page) -> Transform {
        self.mirroring(page).then_translate(self.offset.unwrap_or_default().vector())
    }

    pub(super) fn mirroring(&self, page: Page) -> Transform {
        let mirrored = Transform::new(-1.0, 0.0, 0.0, 1.0, page.width, 0.0);
        if self.mirror { mirrored } else { Transform::identity() }
    }
}
