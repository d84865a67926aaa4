//! Makes a plan once, for its picture, its files, its command and its plot.
//!
//! A preview gives the page the plan's own request, in which nothing is left to chance. The page
//! sends that to download or to plot, and gets the same plan: the kept one, or else its twin.

use std::sync::{Arc, Mutex, PoisonError};

use penwalk::pipeline::{Pipeline, Plan, Request, Update};
use penwalk::store::Store;
use penwalk::{Cancel, Error};
use penwalk_engine::settings::Values;

use super::admit::{Admitted, Settings, THE_UPLOAD};

/// The page also asks for its sheet of seeds, and for a quick sketch of a slow drawing.
const MOST_KEPT: usize = 3;
/// Only one plan with more points than this is kept.
const MOST_POINTS_IN_A_SMALL_PLAN: usize = 100_000;

/// The latest plans, the newest first, each with all that it depends on.
#[derive(Default)]
pub(super) struct Plans(Mutex<Vec<(String, Arc<Plan>)>>);

impl Plans {
    /// The plan may be one that cannot be plotted, and then it says why.
    pub(super) fn get(
        &self,
        store: &Store,
        admitted: &Admitted,
        cancel: &Cancel,
        on_update: &(dyn Fn(Update) + Sync),
    ) -> Result<Arc<Plan>, Error> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (profile, defaults) = (store.profile(&admitted.choice.device).ok(), store.defaults());
        let key = |request| format!("{:?} {profile:?} {defaults:?}", settings(request, admitted));
        let wanted = key(&admitted.request);
        if let Some((_, plan)) = kept().iter().find(|(known, _)| *known == wanted) {
            return Ok(plan.clone());
        }
        let pipeline = Pipeline::new(store, admitted.request.clone())?;
        let plan = Arc::new(pipeline.preview(cancel, on_update)?);
        let mut kept = kept();
        if !is_small(&plan) {
            kept.retain(|(_, older)| is_small(older));
        }
        kept.insert(0, (key(plan.request()), plan.clone()));
        kept.truncate(MOST_KEPT);
        Ok(plan)
    }
}

fn is_small(plan: &Plan) -> bool {
    let strokes = plan.sheets().iter().flat_map(|sheet| sheet.strokes());
    strokes.map(|stroke| stroke.points().len()).sum::<usize>() <= MOST_POINTS_IN_A_SMALL_PLAN
}

/// A request as a caller would write it, with only the settings that have an effect, and no port.
pub(super) fn settings(request: &Request, admitted: &Admitted) -> Settings {
    let mut request = request.clone();
    request.device.port = None;
    if let (Some(upload), _) = request.inputs_mut() {
        *upload = THE_UPLOAD.into();
    }
    let mut settings = Values::of(&request).in_force().to_json();
    if let Some(id) = admitted.settings.get("drawing") {
        settings["drawing"] = id.clone();
    }
    settings.as_object().cloned().unwrap_or_default()
}
