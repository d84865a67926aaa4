//! Ctrl-C and SIGTERM. They end the program at once, unless a machine must be stopped first.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);
static ADVICE: Mutex<String> = Mutex::new(String::new());

pub(super) fn install(json: bool) {
    // Without a handler the signal still ends the program, and the journal is always up to date.
    let _ = ctrlc::set_handler(move || {
        if DEFERRED.load(SeqCst) && !REQUESTED.swap(true, SeqCst) {
            return;
        }
        crossterm::terminal::disable_raw_mode().ok();
        let message =
            format!("interrupted{}", ADVICE.lock().unwrap_or_else(PoisonError::into_inner));
        let _ = writeln!(std::io::stderr(), "\nstopped: {message}");
        if json {
            let _ = writeln!(std::io::stdout(), "{}", serde_json::json!({ "error": message }));
        }
        std::process::exit(130);
    });
}

/// While this is set, a first signal is only noted. A second one still ends the program.
pub(super) fn defer(deferred: bool) {
    DEFERRED.store(deferred, SeqCst);
}

pub(super) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// What to add to the last message.
pub(super) fn advise(advice: &str) {
    advice.clone_into(&mut ADVICE.lock().unwrap_or_else(PoisonError::into_inner));
}
