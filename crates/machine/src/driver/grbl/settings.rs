//! What a GRBL controller says about itself.

use std::collections::BTreeMap;

use penwalk_core::geom::MM_PER_INCH;

use super::reply::GrblReply;
use crate::device::Gcode;
use crate::driver::axes::Axes;
use crate::driver::findings::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum GrblKind {
    #[default]
    Grbl,
    GrblHal,
    FluidNc,
    DrawCore,
}

impl GrblKind {
    /// These two have deep planners, and other ways in than the one port.
    pub(super) fn is_successor(self) -> bool {
        matches!(self, Self::GrblHal | Self::FluidNc)
    }
}

#[derive(Default)]
pub(super) struct GrblSettings {
    numbered: BTreeMap<u32, f64>,
    planner_moves: Option<usize>,
    pub(super) receive_bytes: Option<usize>,
    pub(super) family: GrblKind,
    pub(super) identity: String,
    /// Whether it was built to call the homed place zero.
    is_built_with_forced_origin: bool,
    /// `G54`, in the controller's units.
    pub(super) stored_origin: Axes,
    /// Its latest `[MSG:…]`, which often says why it then refuses.
    pub(super) remark: Option<String>,
    /// Which axes it has said to be homed, if it has said anything of that.
    pub(super) homed_axes: Option<[bool; 3]>,
}

impl GrblSettings {
    /// Takes in a line of the banner or of the answer to `$I` or `$$`.
    pub(super) fn learn(&mut self, line: &str) {
        let lower = line.to_ascii_lowercase();
        let names = [
            ("grblhal", GrblKind::GrblHal),
            ("fluidnc", GrblKind::FluidNc),
            ("drawcore", GrblKind::DrawCore),
        ];
        // A later message may name any firmware, as a machine's or a file's name.
        let named =
            names.iter().find(|(name, _)| self.family == GrblKind::Grbl && lower.contains(name));
        self.family = named.map_or(self.family, |&(_, family)| family);
        if let Some(start) =
            lower.find("grbl").filter(|_| GrblReply::parse(line) == GrblReply::Banner)
        {
            self.identity = printable(line[start..].split(" ['$'").next().unwrap_or_default());
        }
        if let Some(remark) = line.strip_prefix("[MSG:").and_then(|rest| rest.strip_suffix(']')) {
            self.remark = Some(printable(remark)).filter(|_| !lower.contains("unlock"));
        }
        self.learn_homed_axes(&lower);
        if let Some(origin) = lower.strip_prefix("[g54:") {
            let mut numbers = origin.split([',', ']']).map(|number| number.parse().ok());
            self.stored_origin = [(); 3].map(|()| {
                numbers.next().flatten().filter(|mm: &f64| mm.is_finite()).unwrap_or(0.0)
            });
        }
        if let Some(options) = lower.strip_prefix("[opt:") {
            self.is_built_with_forced_origin =
                options.split(',').next().is_some_and(|letters| letters.contains('z'));
            self.receive_bytes = options.split([',', ']']).nth(2).and_then(|it| it.parse().ok());
            self.planner_moves = options
                .split([',', ']'])
                .nth(1)
                .and_then(|moves| moves.parse().ok())
                .or(self.planner_moves);
        }
        if let Some((number, value)) =
            line.strip_prefix('$').and_then(|setting| setting.split_once('='))
            && let (Ok(number), Some(Ok(value))) =
                (number.parse(), value.split_whitespace().next().map(str::parse))
        {
            self.numbered.insert(number, value);
        }
    }

    /// FluidNC names them cycle by cycle. grblHAL gives a mask, in `$#` and in a report's `H:`.
    pub(super) fn learn_homed_axes(&mut self, line: &str) {
        let by_mask = |mask: &str| {
            mask.parse::<u8>().ok().map(|mask| [0, 1, 2].map(|axis| mask >> axis & 1 == 1))
        };
        if let Some(names) = line.strip_prefix("[msg:homed:") {
            let homed = self.homed_axes.get_or_insert_default();
            homed
                .iter_mut()
                .zip(['x', 'y', 'z'])
                .for_each(|(it, name)| *it |= names.contains(name));
        } else if let Some((_, mask)) =
            line.strip_prefix("[home:").and_then(|it| it.split_once(':'))
        {
            self.homed_axes = by_mask(mask.trim_end_matches(']'));
        } else if let Some(field) = line.split(['|', '>']).find_map(|it| it.strip_prefix("h:")) {
            // A bare 1 stands for all the axes of its homing cycle, whichever they are.
            let mask = field.split_once(',').map(|(_, mask)| mask);
            self.homed_axes = mask.or((field == "0").then_some("0")).and_then(by_mask);
        }
    }

    /// `None` for a setting that is missing or zero.
    pub(super) fn get(&self, number: u32) -> Option<f64> {
        self.numbered.get(&number).copied().filter(|value| value.is_finite() && *value > 0.0)
    }

    pub(super) fn lesser_of_x_and_y(&self, number_for_x: u32) -> Option<f64> {
        Some(self.get(number_for_x)?.min(self.get(number_for_x + 1)?))
    }

    pub(super) fn has_homing(&self) -> bool {
        self.has_bit(22, 0)
    }

    pub(super) fn has_bit(&self, number: u32, bit: usize) -> bool {
        self.get(number).is_some_and(|mask| (mask as u32 >> bit) & 1 == 1)
    }

    pub(super) fn forces_origin(&self) -> bool {
        match self.family {
            GrblKind::GrblHal => self.has_bit(22, 3),
            _ => self.is_built_with_forced_origin,
        }
    }

    pub(super) fn mm_per_reported_unit(&self) -> f64 {
        if self.get(13).is_some() { MM_PER_INCH } else { 1.0 }
    }

    pub(super) fn longest_step_mm(&self) -> Option<f64> {
        Some(1.0 / self.lesser_of_x_and_y(100)?)
    }

    /// The most moves that can be acknowledged and unfinished: the planner and the step queue.
    pub(super) fn queue_depth(&self, gcode: &Gcode) -> usize {
        let is_successor = self.family.is_successor();
        let assumed = gcode.planner_moves.max(if is_successor { 100 } else { 17 });
        self.planner_moves.unwrap_or(assumed) + if is_successor { 13 } else { 6 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_naming_the_homed_axes_is_read() {
        let cases: [(&[&str], _); 5] = [
            (&["[MSG:Homed:Z]", "[MSG:Homed:Y]"], Some([false, true, true])),
            (&["[HOME:-1.000,-1.000,0.000:3]"], Some([true, true, false])),
            (&["<Idle|MPos:0,0,0|H:1,4>"], Some([false, false, true])),
            (&["<Idle|MPos:0,0,0|H:0|FS:0,0>"], Some([false; 3])),
            (&["<Home|MPos:0,0,0|H:0>", "<Idle|MPos:0,0,0|H:1>"], None),
        ];
        for (lines, homed) in cases {
            let mut settings = GrblSettings::default();
            lines.iter().for_each(|line| settings.learn(line));
            assert_eq!(settings.homed_axes, homed, "{lines:?}");
        }
    }
}
