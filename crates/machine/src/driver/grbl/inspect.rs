//! Asks GRBL about itself without the reset that connecting takes, which may move a servo.

use super::GrblDriver;
use super::reply::{GrblReply, GrblState};
use super::settings::GrblKind;
use crate::device::Profile;
use crate::driver::Result;
use crate::driver::findings::{Inspection, counted_at, finding, printable};
use crate::driver::link::Wire;

impl GrblDriver {
    pub(super) fn look_over(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        wire.first_lines().iter().for_each(|line| self.settings.learn(line.trim()));
        let status = self.status_with_offset(wire)?;
        let mut found = Inspection::default();
        // In any other state, a line would wait in the buffer or be refused.
        if matches!(status.state, GrblState::Idle | GrblState::Alarm | GrblState::Inert) {
            // The first of these ends whatever was in its line buffer, and is refused for that.
            ["$I", "$I", "$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
            if self.settings.identity.is_empty() && self.settings.family == GrblKind::Grbl {
                self.ask_if_draw_core(wire)?;
            }
            found.warnings.extend(self.check_family().err().map(finding));
            found.warnings.extend(self.settings.contradictions(profile, &self.gcode));
        }
        if status.state == GrblState::DoorOpen {
            found.warnings.push(finding(self.open_door()));
        }
        found.identity = self.identity_without_banner(wire);
        let state = match status.state {
            GrblState::Idle => "idle",
            GrblState::Moving => "moving",
            GrblState::Holding | GrblState::Held => "on hold",
            GrblState::DoorOpen => "held by its door",
            GrblState::Starting => "still starting",
            GrblState::Alarm if self.settings.has_homing() => "locked until it is homed",
            GrblState::Alarm => "locked by an alarm",
            GrblState::Inert => "asleep or in check mode",
        };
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
