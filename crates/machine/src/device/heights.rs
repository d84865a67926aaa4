//! The pen's two heights: the guards that every change passes, and what must change with them.

use penwalk_core::geom::rounded;
use penwalk_core::motion::{Axis, Mechanism};

use super::check::{LONGEST_LIFT_SECONDS, PERCENTS, in_range};
use super::{Abilities, Heights, Language, Profile};

/// A pen on Z that is set further than this from its profile would more likely break than draw.
const MAX_Z_CHANGE_MM: [f64; 2] = [100.0, 10.0];
/// Nor does any holder give further than this, however many changes lead there.
const MAX_DEPTH_MM: f64 = 10.5;
/// No hop comes nearer to a paper whose height is known.
const LEAST_HOP_MM: f64 = 0.25;
/// Marlin takes a pulse in microseconds, and GRBL's builds count to no more than this either.
const HIGHEST_SERVO_VALUE: f64 = 100_000.0;

/// Who changes a height.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setter {
    /// A flag, a key or a layer. The machine and its paper stay as the profile has them.
    OnePlot,
    /// A profile, against its base. One that gives both heights describes another lift.
    File,
    /// Its owner, who is finding out how the lift was built.
    Calibration,
}

#[doc(hidden)]
impl Profile {
    /// `None` if the machine sees to its pen itself, or no one number sets it.
    pub fn pen_heights(&self) -> Option<Heights> {
        match &self.language {
            Language::Hpgl(_) => None,
            Language::Ebb(ebb) => Some(Heights { up: ebb.up_percent, down: ebb.down_percent }),
            Language::Gcode(gcode) => gcode
                .pen_stroke()
                .map(|stroke| Heights { up: stroke.value(1.0), down: stroke.value(0.0) }),
        }
    }

    /// The heights that the lift was built for, whatever has been set for one plot.
    pub fn heights_as_built(&self) -> Option<Heights> {
        self.pen.as_built.map(|[up, down]| Heights { up, down }).or(self.any_heights())
    }

    /// Commands of several lines have heights too, though none in between.
    fn any_heights(&self) -> Option<Heights> {
        self.pen_heights().or(self.z_heights())
    }

    /// A small change of height that lifts the pen.
    pub fn height_step(&self) -> Option<f64> {
        let stroke = self.pen_heights()?.stroke();
        let step = match self.abilities() {
            Abilities { has_heights_in_percent: true, .. } => 2.0,
            Abilities { pen_is_on_an_axis: true, .. } => 0.1,
            _ => (stroke.abs() / 25.0).round().max(1.0),
        };
        Some(step.copysign(stroke))
    }

    /// Sets either height or both, for one plot.
    pub fn set_pen_heights(&mut self, up: Option<f64>, down: Option<f64>) -> Result<(), String> {
        let old = self
            .pen_heights()
            .ok_or_else(|| format!("the {} has no pen height to set", self.name))?;
        let meant = |value| self.gcode().map_or(value, |gcode| gcode.height_meant(value));
        let (up, down) = (up.map(meant), down.map(meant));
        let new = Heights { up: up.unwrap_or(old.up), down: down.unwrap_or(old.down) };
        let is_pair = up.is_some() && down.is_some();
        // A command could not hold every number, so the numbers are looked at first.
        self.guard(old, new, Setter::OnePlot, is_pair)?;
        let mut changed = self.clone();
        match &mut changed.language {
            Language::Hpgl(_) => {}
            Language::Ebb(ebb) => (ebb.up_percent, ebb.down_percent) = (new.up, new.down),
            Language::Gcode(gcode) => {
                (gcode.pen_up, gcode.pen_down) = (
                    up.map_or(gcode.pen_up.clone(), |up| gcode.raising_to(up)),
                    down.map_or(gcode.pen_down.clone(), |down| gcode.lowering_to(down)),
                );
            }
        }
        let is_stated = |key: &str| is_pair && self.height_keys().contains(&key);
        changed.follow_heights(self, Setter::OnePlot, &is_stated)?;
        *self = changed;
        Ok(())
    }

    /// For one layer.
    pub(super) fn lowering_to(&self, down: f64) -> Option<Self> {
        let mut own = self.clone();
        own.set_pen_heights(None, Some(down)).ok().map(|()| own)
    }

    /// Checks a height that was found by trying, and suits the waits to it.
    pub fn follow_calibration(&mut self, before: &Self) -> Result<(), String> {
        self.follow_heights(before, Setter::Calibration, &|key| key.ends_with(".clearance"))
    }

    /// Checks heights that differ from those of `before`. The waits and the clearance follow them,
    /// unless their keys were stated too.
    pub(super) fn follow_heights(
        &mut self,
        before: &Self,
        setter: Setter,
        is_stated: &dyn Fn(&str) -> bool,
    ) -> Result<(), String> {
        let kind = |it: &Self| {
            let output = it.gcode().map(|it| {
                (it.pen_is_on_an_axis(), it.spindle_power().is_some(), it.counts_pulses())
            });
            (it.language(), output)
        };
        let built = before.heights_as_built();
        let built = built.filter(|_| setter == Setter::OnePlot && kind(self) == kind(before));
        if setter != Setter::File {
            self.pen.as_built =
                built.filter(|_| built != self.any_heights()).map(|it| [it.up, it.down]);
        }
        let Some((old, new)) = before.any_heights().zip(self.any_heights()) else { return Ok(()) };
        if old == new || kind(self) != kind(before) {
            return Ok(());
        }
        let is_pair = self.height_keys().into_iter().all(is_stated);
        let is_axis = self.abilities().pen_is_on_an_axis;
        // A servo's values on a G-code machine mean only what its profile says.
        let is_another_lift = self.gcode().is_some()
            && match setter {
                Setter::OnePlot => false,
                Setter::File => is_pair || !is_axis,
                Setter::Calibration => !is_axis,
            };
        if is_another_lift {
            return Ok(());
        }
        before.guard(old, new, setter, is_pair)?;
        let [raising, lowering] = self.waits_after(before, (new.stroke() / old.stroke()).abs());
        for (key, wait, seconds) in [
            ("pen.raise_seconds", &mut self.pen.raise_seconds, raising),
            ("pen.lower_seconds", &mut self.pen.lower_seconds, lowering),
        ] {
            if !is_stated(key) {
                *wait = rounded(seconds.clamp(0.0, LONGEST_LIFT_SECONDS));
            }
        }
        // FluidNC waits in proportion to the change of its output, up to the whole range.
        let whole = built.unwrap_or(old).stroke().abs();
        let share = |heights: Heights| heights.stroke().abs().min(whole);
        let delay = self.gcode_mut().and_then(|gcode| gcode.pen_delay.as_mut());
        if let Some(delay) = delay.filter(|_| !is_stated("gcode.pen_delay")) {
            *delay = rounded(*delay * share(new) / share(old));
        }
        let clearance = match &mut self.language {
            Language::Ebb(ebb) => Some(&mut ebb.clearance).filter(|_| !is_stated("ebb.clearance")),
            Language::Gcode(it) => it.clearance.as_mut().filter(|_| !is_stated("gcode.clearance")),
            Language::Hpgl(_) => None,
        };
        // The paper has not moved, so the pen clears it no lower than before.
        if let Some(share) = clearance.filter(|_| old.upward() == new.upward()) {
            let same_height = (old.down + old.stroke() * *share - new.down) / new.stroke();
            *share = ((same_height * 1000.0 - 1e-6).ceil() / 1000.0).clamp(*share, 1.0);
        }
        self.check()
    }

    fn height_keys(&self) -> [&'static str; 2] {
        match self.language {
            Language::Ebb(_) => ["ebb.up_percent", "ebb.down_percent"],
            _ => ["gcode.pen_up", "gcode.pen_down"],
        }
    }

    fn guard(
        &self,
        old: Heights,
        new: Heights,
        setter: Setter,
        is_pair: bool,
    ) -> Result<(), String> {
        let Abilities { pen_is_on_an_axis: is_axis, has_heights_in_percent, .. } = self.abilities();
        for (index, [new, old]) in [[new.up, old.up], [new.down, old.down]].into_iter().enumerate()
        {
            let most = MAX_Z_CHANGE_MM[index];
            match (is_axis, has_heights_in_percent) {
                (true, _) => in_range(new, old - most..=old + most),
                (_, true) => in_range(new, PERCENTS),
                _ => in_range(new, 0.0..=HIGHEST_SERVO_VALUE),
            }?;
        }
        // A servo may be mounted either way round, but then both heights are known.
        let may_turn_round = is_pair && !is_axis || setter == Setter::Calibration;
        if new.stroke() == 0.0 || (new.upward() != old.upward() && !may_turn_round) {
            let Heights { up, down } = new;
            return Err(format!("with up at {up} and down at {down}, the pen would not lift"));
        }
        if !is_axis || !has_paper_at_zero(old) || setter == Setter::Calibration {
            return Ok(());
        }
        let (height, outcome) = match [new.up, new.down].map(|z| z * old.upward()) {
            [..=0.0, _] => (new.up, "would drag along it"),
            // With both heights above Z0, the paper is taken to lie at the lower one.
            [_, down] if down > 0.0 && !is_pair => (new.down, "would not reach it"),
            _ => return Ok(()),
        };
        Err(format!("the paper is at Z0, so a pen at Z{height} {outcome}"))
    }

    /// How long to wait for the pen to rise and to fall, once its stroke is `growth` times as long.
    fn waits_after(&self, before: &Self, growth: f64) -> [f64; 2] {
        let waits = [before.pen.raise_seconds, before.pen.lower_seconds];
        let maker_s = |profile: &Self| match profile.model().lifting.mechanism {
            Mechanism::Queued(it) => [it.rise, it.fall].map(|signal| it.seconds(signal, 1.0)),
            _ => [0.0; 2],
        };
        [0, 1].map(|way| match before.model().lifting.mechanism {
            Mechanism::Queued(_) => waits[way] + maker_s(self)[way] - maker_s(before)[way],
            Mechanism::Axis(axis) => {
                let speed = [axis.raising_speed, axis.lowering_speed][way];
                waits[way] * stroke_seconds(axis, growth, speed) / stroke_seconds(axis, 1.0, speed)
            }
            _ if self.abilities().pen_is_on_an_axis => waits[way] * growth.sqrt(),
            // Nothing tells how much of a servo's wait is its journey, so none is taken off.
            _ => waits[way] * growth.max(1.0),
        })
    }

    /// The share of its stroke below which a pen on Z is on the paper, or too near to it.
    pub(super) fn least_clearance(&self) -> f64 {
        self.z_heights().filter(|&it| has_paper_at_zero(it)).map_or(0.0, |heights| {
            ((heights.down.abs() + LEAST_HOP_MM) / heights.stroke().abs()).min(1.0)
        })
    }

    pub(super) fn check_depth(&self) -> Result<(), String> {
        match self.z_heights().filter(|&it| has_paper_at_zero(it)).map(|it| it.down.abs()) {
            Some(mm) if mm > MAX_DEPTH_MM => Err(format!(
                "`gcode.pen_down` would drive the pen {mm} mm into the paper, which is at Z0; about 0.5 mm is usual"
            )),
            _ => Ok(()),
        }
    }
}

fn has_paper_at_zero(heights: Heights) -> bool {
    heights.paper() == 0.0
}

/// From rest to rest, over `growth` times the axis's stroke.
fn stroke_seconds(axis: Axis, growth: f64, top_speed: f64) -> f64 {
    let mm = axis.stroke_mm * growth;
    let peak = top_speed.min((mm * axis.acceleration).sqrt());
    mm / peak + peak / axis.acceleration
}
