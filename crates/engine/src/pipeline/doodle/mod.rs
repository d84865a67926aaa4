//! Monro's doodles: walked by rules and digits, or grown to fill a shape or follow a picture.

mod choose;
mod details;
mod easel;
mod grown;
mod rules;
mod settings;
mod walked;
mod worksheets;

pub use details::{GrownDetails, SearchDetails, TracedMove, Walk};
pub(super) use grown::outline;
pub use rules::RuleFile;
pub(super) use settings::LONGEST_NAME;
pub use settings::{DoodleSettings, Subject, WantedEnding};

use penwalk_core::problem::Error;

use super::work::{Draft, Work};
use easel::Easel;

pub(super) fn draft(settings: &DoodleSettings, work: &Work) -> Result<Draft, Error> {
    let easel = Easel::new(settings, work)?;
    match &settings.subject {
        Some(subject) => grown::draft(subject, settings, &easel, work),
        None => walked::draft(settings, &easel, work),
    }
}
