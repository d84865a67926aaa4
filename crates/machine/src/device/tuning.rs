//! Changes to a profile for one plot: the pen's heights and speeds, or any key.

use penwalk_core::geom::rounded;
use penwalk_core::motion::{Axis, Mechanism};

use super::check::{ACCELERATIONS, LONGEST_LIFT_SECONDS, PERCENTS, SPEEDS, in_range};
use super::{Abilities, Firmware, Heights, Hpgl, Language, Profile};

/// A pen on Z that is set further than this from its profile would more likely break than draw.
const MAX_Z_CHANGE_MM: [f64; 2] = [100.0, 10.0];
/// Marlin takes a pulse in microseconds, and GRBL's builds count to no more than this either.
const HIGHEST_SERVO_VALUE: f64 = 100_000.0;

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

    /// Sets either height or both. The waits grow with the way that the pen has to go.
    pub fn set_pen_heights(&mut self, up: Option<f64>, down: Option<f64>) -> Result<(), String> {
        let old = self
            .pen_heights()
            .ok_or_else(|| format!("the {} has no pen height to set", self.name))?;
        let new = Heights { up: up.unwrap_or(old.up), down: down.unwrap_or(old.down) };
        let is_axis = self.abilities().pen_is_on_an_axis;
        // A servo may be mounted either way round, but then both heights are known.
        let may_turn_round = up.is_some() && down.is_some() && !is_axis;
        if new.stroke() == 0.0 || (new.stroke() * old.stroke() < 0.0 && !may_turn_round) {
            return Err(format!(
                "with up at {} and down at {}, the pen would not lift",
                new.up, new.down
            ));
        }
        let growth = (new.stroke() / old.stroke()).abs();
        let slowing = match self.model().lifting.mechanism {
            Mechanism::Axis(axis) => [axis.raising_speed, axis.lowering_speed].map(|speed| {
                stroke_seconds(axis, growth, speed) / stroke_seconds(axis, 1.0, speed)
            }),
            _ if is_axis => [growth.sqrt(); 2],
            // Nothing tells how much of a servo's wait is its journey, so none is taken off.
            _ => [growth.max(1.0); 2],
        };
        let waits = [&mut self.pen.raise_seconds, &mut self.pen.lower_seconds];
        match &mut self.language {
            Language::Hpgl(_) => {}
            Language::Ebb(ebb) => {
                in_range(new.up, PERCENTS).and(in_range(new.down, PERCENTS))?;
                (ebb.up_percent, ebb.down_percent) = (new.up, new.down);
                let more = new.stroke().abs() - old.stroke().abs();
                for (wait, rate) in waits.into_iter().zip([ebb.raise_rate, ebb.lower_rate]) {
                    *wait = rounded((*wait + more / rate).max(new.stroke().abs() / rate));
                }
            }
            Language::Gcode(gcode) => {
                let pairs = [(new.up, old.up), (new.down, old.down)];
                for ((new, old), most) in pairs.into_iter().zip(MAX_Z_CHANGE_MM) {
                    let range =
                        if is_axis { old - most..=old + most } else { 0.0..=HIGHEST_SERVO_VALUE };
                    in_range(new, range)?;
                }
                (gcode.pen_up, gcode.pen_down) = (
                    up.map_or(gcode.pen_up.clone(), |up| gcode.raising_to(up)),
                    down.map_or(gcode.pen_down.clone(), |down| gcode.lowering_to(down)),
                );
                for (wait, factor) in waits.into_iter().zip(slowing) {
                    *wait = rounded((*wait * factor).min(LONGEST_LIFT_SECONDS));
                }
            }
        }
        self.check()
    }

    /// For one layer. However hard that presses, the pen clears the paper no lower than before.
    pub(super) fn lowering_to(&self, down: f64) -> Option<Self> {
        let mut own = self.clone();
        own.set_pen_heights(None, Some(down)).ok()?;
        let growth = (own.pen_heights()?.stroke() / self.pen_heights()?.stroke()).max(1.0);
        let clearance = match &mut own.language {
            Language::Ebb(ebb) => Some(&mut ebb.clearance),
            Language::Gcode(gcode) => gcode.clearance.as_mut(),
            Language::Hpgl(_) => None,
        };
        clearance.into_iter().for_each(|share| *share = 1.0 - (1.0 - *share) / growth);
        Some(own)
    }

    pub fn set_draw_speed(&mut self, speed: f64) -> Result<(), String> {
        let slowest = Hpgl::SLOWEST_SPEED;
        let fastest = self.motion.travel_speed.max(self.motion.draw_speed);
        match self.language {
            Language::Hpgl(_) if !(slowest..=fastest).contains(&speed) => {
                return Err(format!("the {} draws at {slowest} to {fastest} mm/s", self.name));
            }
            Language::Hpgl(_) => self.motion.send_speeds = true,
            Language::Gcode(_) | Language::Ebb(_) => {}
        }
        in_range(speed, SPEEDS)?;
        self.motion.draw_speed = speed;
        self.check()
    }

    /// Says whether the machine can be told.
    pub fn set_travel_speed(&mut self, speed: f64) -> Result<bool, String> {
        in_range(speed, SPEEDS)?;
        let mut tuned = self.clone();
        tuned.motion.travel_speed = speed;
        match self.language {
            Language::Hpgl(_) => return Ok(false),
            Language::Gcode(_) => tuned.motion.send_speeds = true,
            Language::Ebb(_) => {}
        }
        *self = tuned;
        Ok(true)
    }

    /// Says whether the machine can be told. GRBL could be only by a lasting change to its settings.
    pub fn set_acceleration(&mut self, acceleration: f64) -> Result<bool, String> {
        in_range(acceleration, ACCELERATIONS)?;
        let mut tuned = self.clone();
        (tuned.motion.draw_acceleration, tuned.motion.travel_acceleration) =
            (acceleration, acceleration);
        match &self.language {
            Language::Ebb(_) => {}
            Language::Gcode(gcode) if gcode.firmware == Firmware::Marlin => {
                tuned.commands.add_to_start(&format!("M204 S{acceleration:.0}"));
            }
            Language::Gcode(_) | Language::Hpgl(_) => return Ok(false),
        }
        *self = tuned;
        Ok(true)
    }

    /// Takes pairs such as `pen.lower_seconds=0.2`. Text needs no quotes.
    pub fn set_keys(&mut self, pairs: &[String]) -> Result<(), String> {
        *self = self.with_keys(pairs).map_err(|reason| {
            let is_to_blame = |pair: &&[String]| self.with_keys(pair).is_err_and(|it| it == reason);
            match pairs.chunks(1).find(is_to_blame) {
                Some([pair]) if !reason.starts_with('`') => format!("in {pair}: {reason}"),
                _ => reason,
            }
        })?;
        Ok(())
    }

    fn with_keys(&self, pairs: &[String]) -> Result<Self, String> {
        let mut document = toml::Table::try_from(self).map_err(|error| error.to_string())?;
        for pair in pairs {
            let (key, text) =
                pair.split_once('=').ok_or("write KEY=VALUE, as in pen.lower_seconds=0.2")?;
            let key = key.trim().to_lowercase();
            if ["version", "base"].contains(&key.as_str()) {
                return Err(format!("`{key}` belongs to a profile's file"));
            }
            let (mut table, mut names) = (&mut document, key.split('.'));
            let last = names.next_back().unwrap_or_default();
            for name in names {
                let inner = table.entry(name).or_insert_with(|| toml::Table::new().into());
                table =
                    inner.as_table_mut().ok_or_else(|| format!("`{name}` has no keys under it"))?;
            }
            let is_text = table.get(last).is_some_and(toml::Value::is_str);
            let value =
                text.trim().parse().ok().filter(|value: &toml::Value| value.is_str() || !is_text);
            table.insert(last.into(), value.unwrap_or_else(|| text.trim().into()));
        }
        Self::from_made_up_toml(&document.to_string())
    }
}

/// From rest to rest, over `growth` times the axis's stroke.
fn stroke_seconds(axis: Axis, growth: f64, top_speed: f64) -> f64 {
    let mm = axis.stroke_mm * growth;
    let peak = top_speed.min((mm * axis.acceleration).sqrt());
    mm / peak + peak / axis.acceleration
}
