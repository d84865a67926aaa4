//! Ctrl-C, SIGTERM and a lost terminal. They end the program at once, unless a machine must be
//! stopped first. Then only a further Ctrl-C does.

#[cfg(unix)]
mod unix;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use penwalk::ErrorKind;

#[cfg(unix)]
pub(super) use unix::outlasts_hangups;

use super::console::Console;
use super::{Trouble, keys};

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
static ADVICE: Mutex<String> = Mutex::new(String::new());

/// While this lives, a signal is only noted, for [`is_stop_requested`] to tell.
pub(super) struct Deferral(());

impl Deferral {
    pub(super) fn begin() -> Self {
        IS_DEFERRED.store(true, SeqCst);
        Self(())
    }

    /// Lets signals end the program while `wait` blocks, which it does with the pen at rest.
    pub(super) fn suspend<T>(&self, wait: impl FnOnce() -> Option<T>) -> Option<T> {
        IS_DEFERRED.store(false, SeqCst);
        let result = if is_stop_requested() { None } else { wait() };
        IS_DEFERRED.store(true, SeqCst);
        result
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        IS_DEFERRED.store(false, SeqCst);
        advise("");
    }
}

pub(super) fn is_stop_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// What to add to the last message, should the program have to end at once.
pub(super) fn advise(advice: &str) {
    advice.clone_into(&mut ADVICE.lock().unwrap_or_else(PoisonError::into_inner));
}

/// A closing terminal hangs up more than once, and a service manager may repeat itself too. Only a
/// person who presses Ctrl-C again means that the pen should not be waited for.
pub(super) fn request_stop(console: &Console, is_control_c: bool) {
    let is_repeated = IS_REQUESTED.swap(true, SeqCst);
    let ends_now = match IS_DEFERRED.load(SeqCst) {
        true => is_repeated && is_control_c,
        // After an orderly stop the program is ending already, with a fuller message.
        false => !is_repeated || is_control_c,
    };
    if ends_now {
        keys::restore_terminal();
        let advice = ADVICE.lock().unwrap_or_else(PoisonError::into_inner).clone();
        console.fail(&Trouble { advice, ..Trouble::new(ErrorKind::Interrupted, "interrupted") });
        console.flush(is_stop_requested).ok();
        std::process::exit(130);
    }
}

#[cfg(unix)]
pub(super) fn install(console: Console) {
    unix::catch(move |is_control_c| request_stop(&console, is_control_c));
}

#[cfg(not(unix))]
pub(super) fn install(console: Console) {
    ctrlc::set_handler(move || request_stop(&console, true)).ok();
}

#[cfg(not(unix))]
pub(super) fn outlasts_hangups() -> bool {
    false
}
