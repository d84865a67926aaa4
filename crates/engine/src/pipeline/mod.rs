//! From a request to a plan: reads or makes the drawing, lays it out, optimizes and checks it.

mod afterward;
mod arrange;
mod batch;
mod bounds;
mod caption;
mod chart;
mod chosen;
mod deadline;
mod details;
mod doodle;
mod fields;
mod file;
mod frame;
mod layered;
mod left_out;
mod lost_stops;
mod optimize;
mod outputs;
mod papers;
mod patterns;
mod photo;
mod picture;
mod plan;
mod report;
mod resume;
mod settled;
mod sheets;
mod source;
mod steps;
mod summary;
mod trace;
mod verbatim;
mod writing;

pub use arrange::{Imposed, Tile, Tiles};
pub use bounds::Extent;
pub use chosen::fresh_seed;
pub use details::Details;
pub use doodle::{GrownDetails, RuleFile, SearchDetails, TracedMove, Walk};
pub use fields::{grid_json, master_json};
pub use file::FileDetails;
pub use layered::{LayerInfo, PenShare};
pub use outputs::Written;
pub use patterns::{SetContents, SetTable};
pub use photo::{PhotoDetails, PhotoLine, StyleSample};
pub use plan::Plan;
pub use report::{Stage, Update};
pub use summary::{InkChanges, LayerSummary, Summary, Tip, Totals};
pub use trace::TraceDetails;

pub use crate::export::Format;
pub use crate::plot::{Plot, Proved};
pub use crate::request::*;
pub use penwalk_art::fill::FillKind;
pub use penwalk_art::photo::PhotoStyle;
pub use penwalk_art::walker::search::Merit;
pub use penwalk_art::walker::style::Touch;
pub use penwalk_optimizer::Effort;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use penwalk_core::cancel::Cancel;
use penwalk_core::problem::Error;
use penwalk_machine::device::Profile;

use crate::connection::Connection;
use crate::store::{Defaults, Store};
use report::Reporter;
use settled::Settled;

/// A request whose settings have been checked, and whose device, port and paper are settled.
#[derive(Clone, Debug)]
pub struct Pipeline(Settled);

impl Pipeline {
    /// Checks `request`, which is quick, so that a mistake is reported before any slow work.
    pub fn new(store: &Store, request: Request) -> Result<Self, Error> {
        Settled::new(store, store.defaults()?, request, None).map(Self)
    }

    /// Takes no notice of the user's defaults.
    #[doc(hidden)]
    pub fn for_profile(request: Request, profile: Option<&Profile>) -> Result<Self, Error> {
        Settled::new(&Store::in_memory(), Defaults::default(), request, profile).map(Self)
    }

    /// The plotter, if the request names a port.
    pub fn connection(&self) -> Option<&Connection> {
        self.0.connection.as_ref()
    }

    /// Refuses a file that the caller means to write, if it is one that the request reads.
    #[doc(hidden)]
    pub fn refuse_overwrite(&self, path: &Path, setting: &'static str) -> Result<(), Error> {
        self.0.destinations.refuse_overwrite(path, setting)
    }

    /// The files that it reads.
    #[doc(hidden)]
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.0.request.clone().paths_read()
    }

    /// Does the work. Nothing moves, and no file is written.
    pub fn run(&self) -> Result<Plan, Error> {
        self.run_watched(&Cancel::default(), |_| {})
    }

    /// The same, but `on_update` hears of progress and warnings as they come, from any thread.
    pub fn run_watched(
        &self,
        cancel: &Cancel,
        on_update: impl Fn(Update) + Sync,
    ) -> Result<Plan, Error> {
        steps::plan(&self.0, &Reporter::new(cancel, &on_update))
    }

    /// The same again, but ink that is off the paper or out of reach is no error. The plan shows
    /// it, and holds a [refusal](Plan::refusal) in place of a plot.
    pub fn preview(
        &self,
        cancel: &Cancel,
        on_update: impl Fn(Update) + Sync,
    ) -> Result<Plan, Error> {
        let mut report = Reporter::new(cancel, &on_update);
        report.refusal = Some(OnceLock::new());
        steps::plan(&self.0, &report)
            .map(|plan| Plan { plot: plan.plot.filter(|_| plan.refusal.is_none()), ..plan })
    }

    /// The layers of the request's file, as they lie on the paper. Other sources have none.
    pub fn layers(
        &self,
        cancel: &Cancel,
        on_update: impl Fn(Update) + Sync,
    ) -> Result<Vec<LayerInfo>, Error> {
        match &self.0.request.source {
            Source::File(_) if !Input::CAN_BE_READ => Input::cannot_be_read(),
            Source::File(input) => {
                let file = file::Files { first: input, reading: &self.0.request.reading };
                file.layers(&self.0.frame(), &Reporter::new(cancel, &on_update))
            }
            _ => Ok(Vec::new()),
        }
    }
}
