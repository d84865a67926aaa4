//! One run of a pipeline: what its steps share, and how they report.

use std::ops::Deref;
use std::sync::{Mutex, OnceLock, PoisonError};

use penwalk_core::cancel::Cancel;
use penwalk_core::problem::{Error, ErrorKind, Warning};
use penwalk_core::sheet::Sheet;
use serde::Serialize;

use super::Details;
use super::settled::Settled;

/// News from a pipeline at work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Update {
    /// A stage has come this far, from 0 to 1.
    Progress(Stage, f64),
    /// The plan will hold this too.
    Warning(Warning),
}

/// A part of the work that may be slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// Trying seeds for a doodle.
    Searching,
    /// Growing a line into a shape or a picture.
    Growing,
    /// Making puzzles.
    MakingPuzzles,
    /// Turning a file's shapes into strokes: clipping, hiding and shading.
    Tracing,
    /// Joining and ordering strokes.
    Optimizing,
}

/// What a source makes: sheets that are laid out, but not yet optimized.
pub(super) struct Draft {
    /// Names the plot in PDF, HTML and the journal.
    pub(super) title: String,
    pub(super) sheets: Vec<Sheet>,
    pub(super) details: Details,
    /// Whether it goes on a sheet that is being drawn a little at a time.
    pub(super) is_addition: bool,
}

impl Draft {
    pub(super) fn new(title: impl Into<String>, sheets: Vec<Sheet>) -> Self {
        Self { title: title.into(), sheets, details: Details::None, is_addition: false }
    }
}

pub(super) struct Work<'a> {
    settled: &'a Settled,
    pub(super) cancel: &'a Cancel,
    on_update: &'a (dyn Fn(Update) + Sync),
    warnings: Mutex<Vec<Warning>>,
    /// Present in a preview, which goes on where a plot would be refused.
    pub(super) refusal: Option<OnceLock<Error>>,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        settled: &'a Settled,
        cancel: &'a Cancel,
        on_update: &'a (dyn Fn(Update) + Sync),
    ) -> Self {
        Self { settled, cancel, on_update, warnings: Mutex::default(), refusal: None }
    }

    /// A warning that has been given already is not repeated.
    pub(super) fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning.clone());
            (self.on_update)(Update::Warning(warning));
        }
    }

    pub(super) fn warn_all(&self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(super) fn warnings(&self) -> Vec<Warning> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Ink that is in the wrong place ends a run, but a preview should show it.
    pub(super) fn allow_misplaced<T>(&self, outcome: Result<T, Error>) -> Result<Option<T>, Error> {
        match (outcome, &self.refusal) {
            (Err(error), Some(refusal))
                if matches!(error.kind(), ErrorKind::OffPaper | ErrorKind::OutOfReach) =>
            {
                refusal.get_or_init(|| error);
                Ok(None)
            }
            (outcome, _) => outcome.map(Some),
        }
    }

    /// Takes how far `stage` has come, from 0 to 1.
    pub(super) fn progress(&self, stage: Stage) -> impl Fn(f64) + Sync {
        move |done| (self.on_update)(Update::Progress(stage, done))
    }
}

impl Deref for Work<'_> {
    type Target = Settled;

    fn deref(&self) -> &Settled {
        self.settled
    }
}
