//! The time that a plot may take, and how a source learns what its sheets would take.

use penwalk_core::problem::{Error, Result, message};
use penwalk_core::sheet::Sheet;

use super::{PhotoStyle, Request, Source, Summary};
use crate::declare::{Form, Unit};

/// A plot may take this many times its estimate.
const ESTIMATE_ERROR: f64 = 1.03;
/// This much is kept in hand, so that an offset which lines a pen up never changes the picture.
const FOR_LINING_UP: f64 = 1.01;

/// Takes a sheet with its title through all the steps that follow the source's, as a request asks.
pub(super) type Trial<'a> = &'a dyn Fn(&Request, &str, &Sheet) -> Result<Summary>;

/// Times a photograph's sheets, with all that is done to them on the way to the paper.
pub(super) struct Stopwatch<'a> {
    /// A poster has it in each label.
    title: String,
    /// The request for the whole picture. A run for one pen or one patch must get that same one.
    whole: Request,
    trial: Trial<'a>,
}

pub(super) struct Deadline<'a> {
    within: f64,
    stopwatch: &'a Stopwatch<'a>,
}

impl<'a> Stopwatch<'a> {
    pub(super) fn new(request: &Request, title: String, trial: Trial<'a>) -> Self {
        let mut whole = request.clone();
        (whole.layers.only_pen, whole.layout.crop) = (None, None);
        Self { title, whole, trial }
    }

    /// The estimate for one copy.
    pub(super) fn seconds_of(&self, sheet: &Sheet, style: PhotoStyle) -> Result<f64> {
        self.seconds_under(self.whole.clone(), sheet, style)
    }

    fn seconds_under(&self, mut request: Request, sheet: &Sheet, style: PhotoStyle) -> Result<f64> {
        if let Source::Photo(photo) = &mut request.source {
            photo.style = style;
        }
        Ok((self.trial)(&request, &self.title, sheet)?.totals.seconds)
    }
}

impl<'a> Deadline<'a> {
    pub(super) fn new(within: f64, stopwatch: &'a Stopwatch<'a>) -> Self {
        Self { within, stopwatch }
    }

    fn copies(&self) -> u16 {
        self.stopwatch.whole.plotting.copy_count()
    }

    /// The most that the estimate for one copy may be.
    pub(super) fn seconds(&self) -> f64 {
        self.within / ESTIMATE_ERROR / f64::from(self.copies())
    }

    /// The estimate for one copy of `sheet`, wherever a small offset may put it.
    pub(super) fn seconds_of(&self, sheet: &Sheet, style: PhotoStyle) -> Result<f64> {
        let (stopwatch, mut unmoved) = (self.stopwatch, self.stopwatch.whole.clone());
        let moved = unmoved.layout.offset.take().map(|_| stopwatch.seconds_of(sheet, style));
        let unmoved = stopwatch.seconds_under(unmoved, sheet, style)?;
        Ok((FOR_LINING_UP * unmoved).max(moved.transpose()?.unwrap_or_default()))
    }

    pub(super) fn too_short(&self) -> Error {
        let cause =
            format!("even at the coarsest pitch, the plot takes more than {}", self.shown());
        let fewer = match self.copies() {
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
