//! Monro's doodles: walked by rules and digits, or grown to fill a shape or follow a picture.

mod choose;
mod details;
mod grown;
mod rules;
mod settings;
mod setup;
mod walked;
mod worksheets;

pub use details::{GrownDetails, SearchDetails, TracedMove, Walk};
pub(super) use grown::outline;
pub use rules::RuleFile;
pub(super) use settings::LONGEST_NAME;
pub use settings::{DoodleSettings, Subject, WantedEnding};

use penwalk_core::problem::Result;

use super::frame::Frame;
use super::report::Reporter;
use super::source::{Draw, Drawn};
use setup::DoodleSetup;

impl Draw for DoodleSettings {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let setup = DoodleSetup::new(self, frame, report)?;
        match &self.subject {
            Some(subject) => grown::draw(subject, &setup),
            None => walked::draw(&setup),
        }
    }
}
