//! What a printer's other clients do: its web page, its menu, and the files that it prints itself.

use penwalk_core::problem::{Error, ErrorKind};

use super::controller::MarlinDriver;
use super::reply;
use crate::driver::findings::printable;
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

/// A wait for a heater is reported once a second. Others' questions about it come all at once.
const HEATING_SECONDS: f64 = 1.5;

/// What ends or interrupts our moves. The later ones count for more.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Intrusion {
    Pause,
    Cancel,
    Print,
}

#[derive(Default)]
pub(super) struct Others {
    /// One that has not been dealt with.
    intrusion: Option<Intrusion>,
    /// Whether our moves are under way, so that a pause or a cancellation is meant for them.
    pub(super) is_listening: bool,
    is_canceled: bool,
    /// Whether the printer has a job of someone else's, so that nothing may move any more.
    pub(super) is_taken: bool,
    /// Whether Klipper has shut down, or has not started.
    pub(super) is_down: bool,
    pub(super) is_paused: bool,
    /// Whether the plot waits for the end of that pause.
    pub(super) is_awaited: bool,
    /// Whether one of the owner's commands asked for it, so that the plot only stands still.
    pub(super) holds_for_us: bool,
    /// Whether Marlin takes no command until its knob is pressed.
    pub(super) waits_for_user: bool,
    has_open_file: Option<bool>,
    nozzle_target: f64,
    /// The last answer to `M114`, word for word.
    pub(super) position: Option<String>,
}

impl Others {
    /// Takes in a line of the answer to one of our questions.
    pub(super) fn learn(&mut self, lower: &str) {
        self.has_open_file = reply::has_open_file(lower).or(self.has_open_file);
        self.nozzle_target = reply::nozzle_target(lower).unwrap_or(self.nozzle_target);
        if reply::position_in(lower).is_some() {
            self.position = Some(lower.into());
        }
    }

    /// Says so once.
    pub(super) fn has_ended_its_pause(&mut self) -> bool {
        !self.is_paused && std::mem::take(&mut self.is_awaited)
    }

    pub(super) fn forget_pause(&mut self) {
        self.intrusion.take_if(|it| *it == Intrusion::Pause);
    }

    fn intrude(&mut self, intrusion: Intrusion) {
        if self.is_listening || intrusion == Intrusion::Print {
            self.intrusion = self.intrusion.max(Some(intrusion));
        }
    }
}

impl MarlinDriver {
    /// Listens for a while, when no line of ours is waiting for its answer.
    pub(super) fn overhear(&mut self, wire: &mut Wire, seconds: f64) -> Result<()> {
        let fault =
            wire.wait_for(seconds, |line| self.hear(&line.to_ascii_lowercase(), line).err());
        fault?.map_or(Ok(()), Err)
    }

    /// Takes in what counts whoever has caused it.
    pub(super) fn hear(&mut self, lower: &str, line: &str) -> Result<()> {
        self.note(lower);
        let is_klipper = self.settings.is_klipper();
        let words = || printable(reply::own_words(line));
        if reply::is_boot_message(lower) && (!is_klipper || lower.contains("// klipper")) {
            (self.unanswered, self.loan, self.holds_motors) = Default::default();
            Err(Fault::Restarted)
        } else if lower == "// klipper state: shutdown" {
            self.others.is_down = true;
            Err(reply::klipper_is_down(&words()))
        } else if !is_klipper && reply::is_alarm(lower) {
            Err(Fault::Alarm { reason: format!("it says \"{}\"", words()), position_kept: false })
        } else {
            Ok(())
        }
    }

    /// Notes a pause, its end, a cancellation, or the start of a print.
    pub(super) fn note(&mut self, lower: &str) {
        let is_ours = self.unanswered.as_ref().is_some_and(|it| it.is_borrowed && !it.awaits_turn);
        let (others, notice) = (&mut self.others, lower.strip_prefix("//").unwrap_or("").trim());
        let action = notice.strip_prefix("action:").and_then(|it| it.split_whitespace().next());
        // Klipper's usual macro parks even if an earlier pause was never ended.
        match action.or((notice == "print already paused").then_some("pause")) {
            Some("pause" | "paused") if is_ours && self.loan.may_pause => {
                (others.is_paused, others.holds_for_us) = (true, true);
            }
            Some("pause" | "paused") => {
                others.is_paused = true;
                others.intrude(Intrusion::Pause);
            }
            Some("resume" | "resumed") => {
                others.holds_for_us = false;
                // The end of a pause that we never heard of has moved Klipper's head.
                if !std::mem::take(&mut others.is_paused) && self.settings.is_klipper() {
                    others.intrude(Intrusion::Pause);
                }
            }
            Some("cancel") => {
                (others.is_paused, others.holds_for_us) = (false, false);
                others.intrude(Intrusion::Cancel);
            }
            _ if lower.starts_with("file opened:") && !is_ours => others.intrude(Intrusion::Print),
            _ => others.waits_for_user |= lower.ends_with("busy: paused for user"),
        }
    }

    /// Gives up on a line that stands behind someone else's wait for a heater.
    pub(super) fn mind_heating(&mut self, wire: &Wire, lower: &str) -> Result<()> {
        let Some(sent) = self.unanswered.as_mut().filter(|sent| match sent.awaits_turn {
            true => reply::is_heat_report(lower),
            false => !sent.is_borrowed && reply::awaits_heat(lower),
        }) else {
            return Ok(());
        };
        let (since, reports) = sent.heating.get_or_insert((wire.now(), 0));
        *reports += 1;
        match *reports > 2 && wire.seconds_since(*since) > HEATING_SECONDS {
            true => Err(self.busy("it is heating")),
            false => Ok(()),
        }
    }

    /// Fails, once, for what others have done since it was last called.
    pub(super) fn heed(&mut self) -> Result<()> {
        match self.others.intrusion.take() {
            None => Ok(()),
            Some(Intrusion::Pause) => Err(Fault::Paused),
            Some(Intrusion::Cancel) => {
                self.others.is_canceled = true;
                let cause = "the plot was canceled at the printer";
                Err(Fault::Other(Error::new(ErrorKind::Interrupted, cause)))
            }
            Some(Intrusion::Print) => Err(self.busy("a print has started")),
        }
    }

    /// From here on only a print can interrupt. Says whether the plot was canceled.
    pub(super) fn begin_to_halt(&mut self) -> Result<bool> {
        self.others.intrusion.take_if(|it| *it != Intrusion::Print);
        (self.others.is_listening, self.others.holds_for_us) = (false, false);
        self.others.is_awaited = false;
        match self.others.is_taken || self.others.is_down || self.others.waits_for_user {
            true => Err(Fault::Interrupted),
            false => Ok(std::mem::take(&mut self.others.is_canceled)),
        }
    }

    /// Asks only what is answered at once.
    pub(super) fn check_is_free(&mut self, wire: &mut Wire) -> Result<()> {
        self.others.intrusion.take_if(|it| *it == Intrusion::Print);
        // Marlin 2.0 shows a paused print only by its open file.
        for query in &["M27", "M27 C"][..if self.settings.is_klipper() { 1 } else { 2 }] {
            self.others.has_open_file = None;
            self.inquire(wire, query, |marlin| marlin.others.has_open_file.is_some())?;
            if self.others.has_open_file == Some(true) {
                return Err(self.busy("it has a print that is running or paused"));
            }
        }
        self.others.nozzle_target = 0.0;
        self.inquire(wire, "M105", |_| true)?;
        match self.others.nozzle_target {
            // In a plot, the owner's own commands may have asked for that.
            target if target > 0.0 && !self.others.is_listening => {
                Err(self.busy(&format!("its nozzle is set to {target:.0} °C")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn busy(&mut self, reason: &str) -> Fault {
        self.others.is_taken = true;
        let (kind, remedy) = match self.others.is_listening {
            true => (ErrorKind::Halted, "cancel that at the printer, before it meets the pen"),
            false => (
                ErrorKind::NotReady,
                "let that end or cancel it at the printer, and switch the nozzle's heater off",
            ),
        };
        Fault::Displaced(
            Error::new(kind, format!("the printer is busy: {reason}")).with_remedy(remedy),
        )
    }
}
