//! Keeps the computer from going to sleep during a plot.
//!
//! Each system has a program that holds it awake. That program reads a pipe from this process, so
//! it ends with it, however that ends.

use std::process::{Child, Command, Stdio};

use penwalk_core::problem::{Warning, WarningKind};

/// No system can be set to sleep sooner than this.
const SHORTEST_IDLE_SECONDS: f64 = 60.0;

const INHIBITOR: &[&str] = if cfg!(target_os = "macos") {
    &["caffeinate", "-i", "cat"]
} else if cfg!(windows) {
    // The flags are ES_CONTINUOUS and ES_SYSTEM_REQUIRED.
    &[
        "powershell",
        "-NoProfile",
        "-Command",
        "$ErrorActionPreference = 'Stop'; \
         $call = '[DllImport(\"kernel32.dll\")] public static extern uint SetThreadExecutionState(uint flags);'; \
         (Add-Type -MemberDefinition $call -Name Power -PassThru)::SetThreadExecutionState(2147483649); \
         [Console]::In.ReadToEnd()",
    ]
} else {
    &["systemd-inhibit", "--what=idle:sleep", "--who=penwalk", "--why=A plot is running", "cat"]
};

/// While this lives, the computer stays awake, if the system allows that.
pub(super) struct Awake {
    inhibitor: Option<Child>,
    should_warn: bool,
}

impl Awake {
    pub(super) fn for_seconds(seconds: f64) -> Self {
        let mut command = Command::new(INHIBITOR[0]);
        command
            .args(&INHIBITOR[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // A hang-up that the plot outlasts must not end it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self { inhibitor: command.spawn().ok(), should_warn: seconds >= SHORTEST_IDLE_SECONDS }
    }

    /// Says, once, that the system has refused.
    pub(super) fn take_warning(&mut self) -> Option<Warning> {
        let is_held = |inhibitor: &mut Child| matches!(inhibitor.try_wait(), Ok(None));
        if !self.should_warn || self.inhibitor.as_mut().is_some_and(is_held) {
            return None;
        }
        self.should_warn = false;
        let cause =
            format!("this computer cannot be kept awake, since `{}` did not work", INHIBITOR[0]);
        let remedy = "make sure that it will not sleep before the plot ends";
        Some(Warning::new(WarningKind::MaySleep, cause).with_remedy(remedy))
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        if let Some(mut inhibitor) = self.inhibitor.take() {
            drop(inhibitor.stdin.take());
            std::thread::Builder::new().spawn(move || inhibitor.wait()).ok();
        }
    }
}
