//! Catches the signals of a Unix system.

use std::process::{Command, Stdio};
use std::sync::OnceLock;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::{Handle, Signals};

static CAUGHT: OnceLock<Handle> = OnceLock::new();

/// `on_signal` is told whether it was Ctrl-C.
pub(super) fn catch(on_signal: impl Fn(bool) + Send + 'static) {
    // Without a handler a signal still ends the program, and the journal is always up to date.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
    CAUGHT.get_or_init(|| signals.handle());
    std::thread::spawn(move || {
        // A file that is over its size limit should give an error, as a full disk does.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            on_signal(signal == SIGINT);
        }
    });
}

/// Whether the program was started to ignore hang-ups, as by `nohup`. If not, then from now on
/// one is a request to stop.
pub(in crate::cli) fn outlasts_hangups() -> bool {
    static IS_IGNORED: OnceLock<bool> = OnceLock::new();
    *IS_IGNORED.get_or_init(|| {
        // No safe call tells, but a child inherits the habit and shows it by surviving.
        let mut child = Command::new("/bin/sh");
        child.args(["-c", "kill -HUP $$"]).stdin(Stdio::null());
        let is_ignored = child.output().is_ok_and(|output| output.status.success());
        if let Some(caught) = CAUGHT.get().filter(|_| !is_ignored) {
            caught.add_signal(SIGHUP).ok();
        }
        is_ignored
    })
}
