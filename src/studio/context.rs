//! What every route has to work with.

use std::sync::Arc;

use penwalk::pipeline::Plan;
use penwalk::store::{Recent, Store};

use super::admit::{Admitted, Allowed, Settings};
use super::plotter::Plotter;
use super::refusal::Result;
use super::workshop::Workshop;

const THUMBNAIL_PIXELS: u16 = 200;

pub(super) type State = axum::extract::State<Arc<Context>>;

pub(super) struct Context {
    pub(super) store: Store,
    pub(super) token: String,
    pub(super) allowed: Allowed,
    pub(super) plotter: Plotter,
    pub(super) workshop: Workshop,
}

impl Context {
    pub(super) fn new(store: Store, token: String, allowed: Allowed, plotter: Plotter) -> Self {
        Self { store, token, allowed, plotter, workshop: Workshop::default() }
    }

    pub(super) fn admit(&self, settings: Settings) -> Result<Admitted> {
        self.allowed.admit(settings, self.plotter.choice())
    }

    /// Puts a drawing at the top of the recent ones.
    pub(super) fn remember(
        &self,
        admitted: Admitted,
        plan: &Plan,
        lined_up: bool,
    ) -> Result<String> {
        let mut recent = Recent::new(plan.title(), admitted.settings.into());
        (recent.seconds, recent.lined_up) = (plan.summary().totals.seconds, lined_up);
        recent.file_id = recent.request["drawing"].as_str().map(String::from);
        let id = self.store.keep_recent(recent, &plan.thumbnail(THUMBNAIL_PIXELS)?)?;
        self.plotter.announce_recent();
        Ok(id)
    }
}
