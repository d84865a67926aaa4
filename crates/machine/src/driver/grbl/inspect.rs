//! Asks GRBL about itself without the reset that connecting takes, which may move a servo.

use super::Grbl;
use super::reply::{Reply, State};
use super::settings::Family;
use crate::device::Profile;
use crate::driver::Fault;
use crate::driver::findings::{Inspection, counted_at, finding, printable};
use crate::driver::link::Wire;

impl Grbl {
    pub(super) fn look_over(
        &mut self,
        wire: &mut Wire,
        profile: &Profile,
    ) -> Result<Inspection, Fault> {
        wire.first_lines().iter().for_each(|line| self.settings.learn(line.trim()));
        let status = self.status_with_offset(wire)?;
        let mut found = Inspection::default();
        // In any other state, a line would wait in the buffer or be refused.
        if matches!(status.state, State::Idle | State::Alarm | State::Inert) {
            // The first of these ends whatever was in its line buffer, and is refused for that.
            ["$I", "$I", "$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
            if self.settings.identity.is_empty() && self.settings.family == Family::Grbl {
                self.ask_if_draw_core(wire)?;
            }
            found.warnings.extend(self.check_family().err().map(finding));
            found.warnings.extend(self.settings.contradictions(profile, &self.gcode));
        }
        if status.state == State::DoorOpen {
            found.warnings.push(finding(self.open_door()));
        }
        found.identity = self.identity_without_banner(wire);
        let state = match status.state {
            State::Idle => "idle",
            State::Moving => "moving",
            State::Holding | State::Held => "on hold",
            State::DoorOpen => "held by its door",
            State::Starting => "still starting",
            State::Alarm if self.settings.has_homing() => "locked until it is homed",
            State::Alarm => "locked by an alarm",
            State::Inert => "asleep or in check mode",
        };
        found.state.push(state.into());
        found.state.extend(self.machine_position(status).map(|[x, y, _]| counted_at([x, y])));
        Ok(found)
    }

    /// A DrawCore answers with its banner and no `ok`. Any other refuses the line.
    fn ask_if_draw_core(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        wire.write("v\r")?;
        wire.wait_for(1.0, |line| {
            self.settings.learn(line);
            (Reply::parse(line) != Reply::Other || self.settings.family == Family::DrawCore)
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
            Family::Grbl => "Grbl",
            Family::GrblHal => "grblHAL",
            Family::FluidNc => "FluidNC",
            Family::DrawCore => "DrawCore",
        };
        format!("{name} {}", version.unwrap_or_default()).trim().to_owned()
    }
}
