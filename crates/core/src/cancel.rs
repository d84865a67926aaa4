//! Canceling one job from any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::problem::{Error, ErrorKind, Result};

/// Asks one job to give up. Its clones all belong to the same job.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes the job end soon, with an error of the kind [`ErrorKind::Interrupted`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the job has been asked to give up.
    pub fn is_canceled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        match self.is_canceled() {
            true => Err(Error::new(ErrorKind::Interrupted, "the work was canceled")),
            false => Ok(()),
        }
    }
}
