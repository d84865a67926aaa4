//! Finds out what the controller is, and whether it is free.

use penwalk_core::problem::{Error, ErrorKind};

use super::controller::MarlinDriver;
use super::reply::{self, is_boot_message};
use crate::device::{Firmware, Profile};
use crate::driver::axes::{Travel, is_near};
use crate::driver::findings::{Inspection, counted_at};
use crate::driver::link::Wire;
use crate::driver::protocol::{BOOT_LOADER_SECONDS, Greeting, IfBusy, Protocol};
use crate::driver::{Fault, Result};

/// Long enough for another sender's moves to show.
const WATCHING_SECONDS: f64 = 0.3;
const IS_MOVING: &str = "another program is moving it";

impl MarlinDriver {
    pub(super) fn greet(
        &mut self,
        wire: &mut Wire,
        profile: &Profile,
        if_busy: IfBusy,
    ) -> Result<Greeting> {
        let restarted = self.ask_about_it(wire, profile, if_busy)?;
        let (is_klipper, before) = (self.settings.is_klipper(), self.reported);
        let report = self.report(wire)?;
        if before.is_some_and(|before| !is_near(&before, &report)) {
            return Err(self.busy(IS_MOVING));
        }
        let zero = self.read_shift(wire)?;
        let z_is_untouched = self.z_is_marked();
        self.frame.is_marked = z_is_untouched == Some(true);
        if is_klipper {
            self.mend_after_kill(wire)?;
            // Without Z the pen cannot be lifted, so there is no homing X and Y either.
            if self.gcode.pen_is_on_an_axis() {
                self.try_axes(wire, 2..3)?;
            }
            self.frame.is_homed = match self.try_axes(wire, 0..2) {
                Err(Fault::Refused { reason, .. }) if reason.contains("Must home") => false,
                outcome => outcome.map(|()| true)?,
            };
        }
        let position = self.position(wire)?;
        // The endstops act only once it is homed, which it cannot be just after starting.
        let may_be_held = self.settings.has_endstops && !restarted;
        let is_inside = |travel: &Travel| position.is_some_and(|it| travel.holds(it));
        Ok(Greeting {
            identity: self.settings.identity.clone(),
            position,
            zero,
            travel: self.travel().filter(|travel| may_be_held && is_inside(travel)),
            size: self.settings.enforced_size(),
            frees_idle_motors: true,
            z_is_absolute: is_klipper,
            z_is_untouched,
            restarted,
            wants_homing: is_klipper && !self.frame.is_homed && self.gcode.homing,
            warnings: self.settings.contradictions(profile),
            as_reported: Some(self.settings.as_profile(profile)),
            ..Greeting::default()
        })
    }

    pub(super) fn look_over(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        let asked = self.ask_about_it(wire, profile, IfBusy::Refuse).and_then(|_| {
            let report = self.reported;
            self.read_shift(wire).map(|_| report)
        });
        let found = match asked {
            Ok(report) => {
                let place =
                    report.map(|it| self.in_machine(it)).map(|[x, y, _]| counted_at([x, y]));
                let state = ["idle".into()].into_iter().chain(place).collect();
                Inspection {
                    state,
                    warnings: self.settings.contradictions(profile),
                    ..Inspection::default()
                }
            }
            Err(fault @ (Fault::Disconnected(_) | Fault::OffNetwork(_))) => return Err(fault),
            Err(fault) if self.others.is_taken => {
                Inspection { state: vec!["busy".into()], ..Inspection::not_ready(fault) }
            }
            Err(fault) => Inspection::not_ready(fault),
        };
        Ok(Inspection { identity: self.settings.identity.clone(), ..found })
    }

    /// Nothing here waits for the end of a move, which would make a print stand still. Says whether
    /// the controller has just started.
    fn ask_about_it(
        &mut self,
        wire: &mut Wire,
        profile: &Profile,
        if_busy: IfBusy,
    ) -> Result<bool> {
        let restarted = self.find(wire, if_busy)?;
        self.identify(wire)?;
        self.check_is_free(wire).map_err(|fault| match fault {
            Fault::Displaced(error) => Fault::Other(not_ready(&error)),
            other => other,
        })?;
        if !self.settings.is_klipper() {
            self.inquire(wire, "M503", |_| true)?;
        }
        self.step_mm = self.settings.steps_per_mm.map_or(self.step_mm, |steps| 1.0 / steps);
        self.reach = profile.bed.reach.unwrap_or_default();
        let first = self.whole_report(wire)?;
        if !restarted && (if_busy == IfBusy::Refuse || self.settings.is_klipper()) {
            self.overhear(wire, WATCHING_SECONDS)?;
            if first.zip(self.whole_report(wire)?).is_some_and(|(first, second)| first != second) {
                return Err(self.busy(IS_MOVING));
            }
        }
        Ok(restarted)
    }

    /// Marlin's report has the count of steps too, which changes during a move.
    fn whole_report(&mut self, wire: &mut Wire) -> Result<Option<String>> {
        (self.reported, self.others.position) = (None, None);
        self.inquire(wire, "M114", |marlin| marlin.reported.is_some())?;
        Ok(self.others.position.take())
    }

    /// Waits for the controller, which opening the port may have restarted. Says whether it did.
    fn find(&mut self, wire: &mut Wire, if_busy: IfBusy) -> Result<bool> {
        let started = wire.now();
        let boots = |line: &str| is_boot_message(&line.to_ascii_lowercase()).then_some(());
        let mut restarted = wire.wait_for(BOOT_LOADER_SECONDS, boots)?.is_some();
        let mut signs_of_work = 0;
        // The longer silences let a boot loader that was disturbed run out.
        for seconds in [0.7].into_iter().chain(std::iter::repeat(3.0)) {
            let heard = self.renumber(wire, seconds)?;
            restarted |= heard.has_booted;
            signs_of_work += heard.signs_of_work;
            // A queue that is still full from before answers late.
            let patience = if if_busy == IfBusy::Wait || restarted { 30.0 } else { 7.0 };
            if heard.is_answered {
                break;
            } else if wire.seconds_since(started) <= patience {
                continue;
            } else if signs_of_work > 1 {
                return Err(self.busy("it is heating, or has a long command from someone else"));
            }
            return Err(match wire.diagnose("Marlin") {
                Fault::NoAnswer { .. } | Fault::Garbled { .. }
                    if self.gcode.firmware == Firmware::Klipper =>
                {
                    self.others.is_taken = true;
                    reply::silent_klipper()
                }
                fault => fault,
            });
        }
        Ok(restarted)
    }

    /// Late answers to the earlier tries must not be taken for later ones, so this waits for one
    /// that says what it answers.
    fn identify(&mut self, wire: &mut Wire) -> Result<()> {
        self.settings.identity.clear();
        for _ in 0..2 {
            match self.command(wire, "M115", 10.0) {
                Ok(()) if self.settings.identity.is_empty() => {}
                Ok(()) | Err(Fault::Refused { .. }) => break,
                Err(fault) => return Err(fault),
            }
            let settings = &mut self.settings;
            let is_named = |line: &str| {
                settings.learn(line);
                (!settings.identity.is_empty()).then_some(())
            };
            if wire.wait_for(10.0, is_named)?.is_some() {
                break;
            }
        }
        self.overhear(wire, 0.2)?;
        self.replies_in_doubt = false;
        Ok(())
    }
}

fn not_ready(error: &Error) -> Error {
    let same = Error::new(ErrorKind::NotReady, error.cause().clone());
    error.remedy().cloned().into_iter().fold(same, Error::with_remedy)
}
