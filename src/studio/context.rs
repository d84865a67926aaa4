//! What every route has to work with.

use std::sync::Arc;

use penwalk::Cancel;
use penwalk::pipeline::{Plan, Update};
use penwalk::store::Store;

use super::admit::{Admitted, Allowed, Settings};
use super::plans::{self, Plans};
use super::plotter::Plotter;
use super::recent::{Recent, RecentList};
use super::refusal::Result;
use super::workers::Workers;

const THUMBNAIL_PIXELS: u16 = 200;

pub(super) type State = axum::extract::State<Arc<Context>>;

pub(super) struct Context {
    pub(super) store: Store,
    pub(super) recent: RecentList,
    pub(super) token: String,
    pub(super) allowed: Allowed,
    pub(super) plotter: Plotter,
    pub(super) workers: Workers,
    plans: Plans,
}

impl Context {
    pub(super) fn new(
        store: Store,
        recent: RecentList,
        token: String,
        allowed: Allowed,
        plotter: Plotter,
    ) -> Self {
        Self {
            recent,
            store,
            token,
            allowed,
            plotter,
            workers: Workers::default(),
            plans: Plans::default(),
        }
    }

    pub(super) fn admit(&self, settings: Settings) -> Result<Admitted> {
        self.allowed.admit(settings, self.plotter.choice())
    }

    pub(super) fn plan(
        &self,
        admitted: &Admitted,
        cancel: &Cancel,
        on_update: &(dyn Fn(Update) + Sync),
    ) -> Result<Arc<Plan>> {
        Ok(self.plans.get(&self.store, admitted, cancel, on_update)?)
    }

    /// Puts a drawing at the top of the recent ones.
    pub(super) fn remember(
        &self,
        admitted: Admitted,
        plan: &Plan,
        lined_up: bool,
    ) -> Result<String> {
        let mut settings = plans::settings(plan.request(), &admitted);
        settings.remove("device");
        let mut recent = Recent::new(plan.title(), settings.into());
        (recent.seconds, recent.lined_up) = (plan.summary().totals.seconds, lined_up);
        recent.file_id = recent.request["drawing"].as_str().map(String::from);
        let id = self.recent.keep(
            recent,
            &admitted.settings.into(),
            &plan.thumbnail(THUMBNAIL_PIXELS)?,
        )?;
        self.plotter.announce_recent();
        Ok(id)
    }
}
