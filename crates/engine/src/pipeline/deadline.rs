//! The time that a plot may take, and how a source learns what its sheets would take.

use penwalk_core::problem::{Error, Result, message};
use penwalk_core::sheet::Sheet;

use super::{Request, Source, Summary};
use crate::declare::{Form, Unit};

/// A plot may take this many times its estimate.
const ESTIMATE_ERROR: f64 = 1.03;
/// This much is kept in hand, so that an offset which lines a pen up never changes the picture.
const FOR_LINING_UP: f64 = 1.01;

/// Takes a sheet with its title through all the steps that follow the source's, as a request asks.
pub(super) type Trial<'a> = &'a dyn Fn(&Request, &str, &Sheet) -> Result<Summary>;

pub(super) struct Deadline<'a> {
    within: f64,
    /// A poster has it in each label.
    title: String,
    /// The request for the whole picture. A run for one pen or one patch must get that same one.
    whole: Request,
    trial: Trial<'a>,
}

impl<'a> Deadline<'a> {
    pub(super) fn of(request: &Request, trial: Trial<'a>) -> Option<Self> {
        let Source::Photo(photo) = &request.source else { return None };
        let (within, mut whole) = (photo.within?, request.clone());
        (whole.layers.only_pen, whole.layout.crop) = (None, None);
        Some(Self { within, title: photo.file.title(), whole, trial })
    }

    /// The most that the estimate for one copy may be.
    pub(super) fn seconds(&self) -> f64 {
        self.within / ESTIMATE_ERROR / f64::from(self.whole.plotting.copy_count())
    }

    /// The estimate for one copy of `sheet`, with all that is done to it on the way to the paper.
    pub(super) fn seconds_of(&self, sheet: &Sheet) -> Result<f64> {
        let seconds =
            |request| Ok::<_, Error>((self.trial)(request, &self.title, sheet)?.totals.seconds);
        let mut unmoved = self.whole.clone();
        let moved = unmoved.layout.offset.take().map(|_| seconds(&self.whole)).transpose()?;
        Ok((FOR_LINING_UP * seconds(&unmoved)?).max(moved.unwrap_or_default()))
    }

    pub(super) fn too_short(&self) -> Error {
        let cause =
            format!("even at the coarsest pitch, the plot takes more than {}", self.shown());
        let fewer = match self.whole.plotting.copy_count() {
            1 => message!("[pens]"),
            _ => message!("[copies]"),
        };
        let remedy = message!("give a longer [within], a smaller [paper] or fewer ");
        Error::usage(cause).with_remedy(remedy.then(fewer))
    }

    /// A crop cuts a line into many, so a patch can take longer than the whole picture.
    pub(super) fn check(&self, summary: &Summary) -> Result<()> {
        if summary.totals.seconds <= self.seconds() {
            return Ok(());
        }
        let cause =
            message!("[crop] adds so many lifts that the plot takes more than {}", self.shown());
        Err(Error::usage(cause).with_remedy(message!("give [pitch] in place of [within]")))
    }

    fn shown(&self) -> String {
        Form::Number(Unit::Seconds).show(&self.within.into())
    }
}
