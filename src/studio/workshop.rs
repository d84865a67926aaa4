//! Slow work, a little of it at a time, on threads that neither the pages nor the plotter wait for.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use penwalk::pipeline::{Pipeline, Plan, Update};
use penwalk::store::Store;
use penwalk::{Cancel, Error};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::admit::Admitted;
use super::refusal::{Refusal, Result};

const MAX_AT_ONCE: usize = 2;
const MAX_WAITING_OR_AT_WORK: usize = 24;
const MAX_UPLOADS_AT_ONCE: usize = 2;
/// A plan that took longer is kept, so that plotting or downloading it need not take that again.
const WORTH_KEEPING: Duration = Duration::from_millis(500);

pub(super) struct Workshop {
    places: Arc<Semaphore>,
    benches: Arc<Semaphore>,
    uploads: Arc<Semaphore>,
    /// The last slow plan, and all that it depends on.
    kept: Mutex<Option<(String, Arc<Plan>)>>,
}

impl Default for Workshop {
    fn default() -> Self {
        let [places, benches, uploads] = [MAX_WAITING_OR_AT_WORK, MAX_AT_ONCE, MAX_UPLOADS_AT_ONCE]
            .map(|count| Arc::new(Semaphore::new(count)));
        Self { places, benches, uploads, kept: Mutex::default() }
    }
}

/// Work that nobody waits for any more is canceled.
pub(super) struct CancelOnDrop(pub(super) Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The right to work, which is given back when it is dropped.
pub(super) type Turn = [OwnedSemaphorePermit; 2];

fn too_busy() -> Refusal {
    let cause = "the studio has too much to do";
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too_busy", cause, "try again in a moment")
}

impl Workshop {
    pub(super) async fn turn(&self) -> Result<Turn> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| too_busy())?;
        Ok([place, self.benches.clone().acquire_owned().await.map_err(|_| too_busy())?])
    }

    pub(super) fn turn_to_upload(&self) -> Result<OwnedSemaphorePermit> {
        self.uploads.clone().try_acquire_owned().map_err(|_| too_busy())
    }

    /// Does `work` when its turn has come, and cancels it if the caller hangs up.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (turn, cancel) = (self.turn().await?, Cancel::default());
        let _cancels = CancelOnDrop(cancel.clone());
        on_a_thread(move || (work(&cancel), turn).0).await
    }

    /// The plan may be one that cannot be plotted, and then it says why.
    pub(super) fn plan(
        &self,
        store: &Store,
        Admitted { request, settings, choice, .. }: &Admitted,
        cancel: &Cancel,
        on_update: &(dyn Fn(Update) + Sync),
    ) -> std::result::Result<Arc<Plan>, Error> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let profile = store.profile(&choice.device).ok();
        let key =
            format!("{settings:?} {:?} {profile:?} {:?}", request.device.device, store.defaults());
        if let Some((_, plan)) = kept().as_ref().filter(|(known, _)| *known == key) {
            return Ok(plan.clone());
        }
        let started = Instant::now();
        let plan = Arc::new(Pipeline::new(store, request.clone())?.preview(cancel, on_update)?);
        if started.elapsed() > WORTH_KEEPING {
            *kept() = Some((key, plan.clone()));
        }
        Ok(plan)
    }
}

pub(super) async fn on_a_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::broken())?
}
