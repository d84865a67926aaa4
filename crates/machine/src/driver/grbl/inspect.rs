//! Asks GRBL about itself without the reset that connecting takes, which may move a servo.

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
        let (mut found, mut kind, mut state) = (Inspection::default(), None, None);
        let mut obstacle = status.occupied();
        // In any other state, a line would wait in the buffer or be refused.
        if obstacle.is_none()
            && matches!(status.state, GrblState::Idle | GrblState::Alarm | GrblState::Inert)
        {
            if self.answers_lines(wire)? {
                status = self.watch(wire, 0.0, self.settings.family.is_successor())?;
                obstacle = status.occupied();
            } else if status.state == GrblState::Idle {
                (obstacle, state) = (Some(busy("another job")), Some("busy"));
            } else {
                return Err(Fault::Silent);
            }
            if obstacle.is_none() {
                ["$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
                if self.settings.identity.is_empty() && self.settings.family == GrblKind::Grbl {
                    self.ask_if_draw_core(wire)?;
                }
                found.warnings.extend(self.check_family().err().map(finding));
                found.warnings.extend(self.settings.contradictions(profile, &self.gcode));
                found.warnings.extend(self.beyond_the_servo(wire, profile)?.map(finding));
                obstacle = self.invalid_configuration(wire)?;
                state = obstacle.as_ref().map(|_| "locked by an invalid configuration");
                kind = self.kind_of_plotter(wire)?;
            }
        }
        found.warnings.extend(obstacle.map(finding));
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
        format!("{name} {}", version.unwrap_or_default()).trim().to_owned()
    }
}
