//! Asks GRBL about itself without the reset that connecting takes, which may move a servo.

use penwalk_core::problem::Warning;

use super::GrblDriver;
use super::others::busy;
use super::reply::{GrblReply, GrblState};
use super::settings::GrblKind;
use crate::device::Profile;
use crate::driver::findings::{Inspection, counted_at, finding, printable};
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

impl GrblDriver {
    pub(super) fn look_over(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        wire.first_lines().iter().for_each(|line| self.settings.learn(line.trim()));
        let mut status = self.status_with_offset(wire)?;
        // In any other state, a line would wait in the buffer or be refused.
        let mut may_ask = !status.runs_file
            && matches!(status.state, GrblState::Idle | GrblState::Alarm | GrblState::Inert);
        let (mut found, mut kind, mut state) = (Inspection::default(), None, None);
        if may_ask && !self.answers_lines(wire)? {
            if status.state != GrblState::Idle {
                return Err(Fault::Silent);
            }
            found.warnings.push(finding(busy("another job")));
            (may_ask, state) = (false, Some("busy"));
        }
        if may_ask && self.settings.family.is_successor() {
            status = self.watch(wire, 0.0, true)?;
        }
        if let Some(fault) = status.occupied() {
            found.warnings.push(finding(fault));
        } else if may_ask {
            found.warnings = self.objections(wire, profile)?;
            kind = self.kind_of_plotter(wire)?;
            found.warnings.extend(self.other_kind(kind));
            if let Some(fault) = self.invalid_configuration(wire)? {
                found.warnings.insert(0, finding(fault));
                state = Some("locked by an invalid configuration");
            }
        }
        if status.state == GrblState::DoorOpen {
            found.warnings.push(finding(self.open_door()));
        }
        found.identity = self.identity_without_banner(wire);
        found.identity.extend(kind.map(|kind| format!(", {kind}")));
        let state = state.unwrap_or(match status.state {
            _ if status.runs_file => "running a file",
            GrblState::Idle => "idle",
            GrblState::Moving => "moving",
            GrblState::Holding | GrblState::Held => "on hold",
            GrblState::DoorOpen => "held by its door",
            GrblState::Starting => "still starting",
            GrblState::Alarm if self.settings.homes(&self.gcode) => "locked until it is homed",
            GrblState::Alarm => "locked by an alarm",
            GrblState::Inert => "asleep or in check mode",
        });
        found.state.push(state.into());
        found.state.extend(self.machine_position(status).map(|[x, y, _]| counted_at([x, y])));
        Ok(found)
    }

    /// Reads the settings, and sets them against `profile`.
    fn objections(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Vec<Warning>> {
        ["$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
        if self.settings.identity.is_empty() && self.settings.family == GrblKind::Grbl {
            self.ask_if_draw_core(wire)?;
        }
        let faults = [
            self.check_family().err(),
            self.beyond_the_servo(wire, profile)?,
            self.lacks_homing_cycle(wire)?,
        ];
        let contradictions = self.settings.contradictions(profile, &self.gcode);
        Ok(faults.into_iter().flatten().map(finding).chain(contradictions).collect())
    }

    /// A DrawCore answers with its banner and no `ok`. Any other refuses the line.
    fn ask_if_draw_core(&mut self, wire: &mut Wire) -> Result<()> {
        wire.write("v\r")?;
        wire.wait_for(1.0, |line| {
            self.settings.learn(line);
            (GrblReply::parse(line) != GrblReply::Other
                || self.settings.family == GrblKind::DrawCore)
                .then_some(())
        })?;
        Ok(())
    }

    /// Only a restart brings the banner, but `$I` gives the version too.
    fn identity_without_banner(&self, wire: &Wire) -> String {
        if !self.settings.identity.is_empty() {
            return self.settings.identity.clone();
        }
        let version = wire.first_lines().iter().find_map(|line| {
            let rest = line.trim().strip_prefix('[')?.trim_start_matches("VER:");
            rest.starts_with(|c: char| c.is_ascii_digit())
                .then(|| printable(rest.trim_end_matches([']', ':'])))
        });
        let name = match self.settings.family {
            GrblKind::Grbl => "Grbl",
            GrblKind::GrblHal => "grblHAL",
            GrblKind::FluidNc => "FluidNC",
            GrblKind::DrawCore => "DrawCore",
        };
        let version = version.unwrap_or_default();
        // FluidNC names itself there, after the version of GRBL that it stands for.
        let version = version.split_once(name).map_or(&*version, |(_, own)| own);
        format!("{name} {}", version.trim()).trim().to_owned()
    }
}
