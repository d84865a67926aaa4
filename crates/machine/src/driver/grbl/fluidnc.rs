//! What only FluidNC tells: its configuration, and what it found wrong with that.

use penwalk_core::geom::rounded;
use penwalk_core::problem::{Error, ErrorKind, Warning, message};

use super::GrblDriver;
use super::reply::GrblReply;
use super::settings::GrblKind;
use crate::device::{Profile, ZLift};
use crate::driver::findings::warning;
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

const ON_A_WALL: &str = "on a wall plotter";
const WITH_A_SERVO: &str = "with a servo axis";

impl GrblDriver {
    /// The lines of the answer. Other firmwares are not asked, and an older version may refuse.
    fn ask_fluidnc(&mut self, wire: &mut Wire, query: &str) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        if self.settings.family == GrblKind::FluidNc {
            match self.exchange(wire, query, 3.0, &mut |line| lines.push(line.to_owned())) {
                Ok(_) | Err(Fault::Refused { .. }) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(lines)
    }

    pub(super) fn homing_setting(
        &mut self,
        wire: &mut Wire,
        axis: usize,
        key: &str,
    ) -> Result<Option<f64>> {
        let path = format!("$/axes/{}/homing/{key}", ["x", "y", "z"][axis]);
        let value = |line: &String| line.strip_prefix(&path)?.strip_prefix('=')?.parse().ok();
        Ok(self.ask_fluidnc(wire, &path)?.iter().find_map(value).filter(|it: &f64| it.is_finite()))
    }

    /// Its report only says "Alarm", and a reset would let it run with half a configuration.
    pub(super) fn invalid_configuration(&mut self, wire: &mut Wire) -> Result<Option<Fault>> {
        if !self.ask_fluidnc(wire, "$T")?.iter().any(|line| line.contains("ConfigAlarm")) {
            return Ok(None);
        }
        let quoted = |line: &String| match GrblReply::parse(line) {
            GrblReply::Complaint(words) => Some(format!("\"{words}\"")),
            _ => None,
        };
        let errors =
            Vec::from_iter(self.ask_fluidnc(wire, "$SS")?.iter().filter_map(quoted).take(3));
        let says = if errors.is_empty() { "" } else { ", and it says " };
        Ok(Some(Fault::not_ready(
            format!("FluidNC's configuration is invalid{says}{}", errors.join(" and ")),
            "correct its configuration file, and restart it",
        )))
    }

    /// It asks for homing as soon as an axis has settings for that, even if none takes part.
    pub(super) fn lacks_homing_cycle(&mut self, wire: &mut Wire) -> Result<Option<Fault>> {
        if !self.settings.homes(&self.gcode) {
            return Ok(None);
        }
        let mut cycles = Vec::new();
        for axis in 0..3 {
            cycles.extend(self.homing_setting(wire, axis, "cycle")?);
        }
        let is_lacking = cycles.into_iter().reduce(f64::max).is_some_and(|last| last < 1.0);
        Ok(is_lacking.then(|| {
            Fault::not_ready(
                "it asks to be homed, but no axis has a homing cycle",
                message!("set `gcode.never_homes`, as [device fluidnc-wall] does"),
            )
        }))
    }

    /// The kind of plotter, where its messages from the start show that.
    pub(super) fn kind_of_plotter(&mut self, wire: &mut Wire) -> Result<Option<&'static str>> {
        let log = self.ask_fluidnc(wire, "$SS")?.concat();
        let kinds = [("WallPlotter", ON_A_WALL), ("rc_servo", WITH_A_SERVO)];
        Ok(kinds.into_iter().find(|(sign, _)| log.contains(sign)).map(|(_, kind)| kind))
    }

    /// FluidNC takes the commands of any pen, so a profile for another kind would draw nothing.
    pub(super) fn other_kind(&self, kind: Option<&str>) -> Option<Warning> {
        let (cause, device) = match kind? {
            ON_A_WALL if !self.gcode.never_homes => {
                ("this FluidNC is a wall plotter, and the profile is not for one", "fluidnc-wall")
            }
            WITH_A_SERVO if !self.gcode.pen_is_on_an_axis() => (
                "this FluidNC has a servo on an axis, and the profile's pen is not on one, so it may never move",
                "fluidnc-servo",
            ),
            _ => return None,
        };
        Some(warning(cause, message!("try [device {}]", device)))
    }

    /// A servo stops at the ends of its range, while Z is reported to go on.
    pub(super) fn beyond_the_servo(
        &mut self,
        wire: &mut Wire,
        profile: &Profile,
    ) -> Result<Option<Fault>> {
        let Some(heights) = profile.z_heights().filter(|_| self.gcode.z_lift == Some(ZLift::Fixed))
        else {
            return Ok(None);
        };
        let Some(home) = self.homing_setting(wire, 2, "mpos_mm")? else { return Ok(None) };
        let travel = self.settings.travel([home; 3], [false, false, true]);
        let [.., zero] = self.in_mm(self.settings.stored_origin);
        let is_beyond = [heights.up, heights.down].iter().any(|z| !travel.allows_z(zero + z));
        Ok(travel.0[2].filter(|_| is_beyond).map(|ends| {
            let [least, greatest] = ends.map(|end| rounded(end - zero));
            let cause = format!(
                "the pen is to go to Z {} and Z {}, but Z runs from {least} to {greatest}",
                heights.up, heights.down
            );
            let remedy = format!(
                "write a profile with that `gcode.z_range`, `G0 Z{greatest}` for `gcode.pen_up` and `G0 Z{least}` for `gcode.pen_down`"
            );
            Fault::Other(Error::new(ErrorKind::OutOfReach, cause).with_remedy(remedy))
        }))
    }
}
