//! Changes to a profile for one plot: its speeds, or any key.

use super::check::{ACCELERATIONS, SPEEDS, in_range};
use super::heights::Setter;
use super::{Hpgl, Language, Profile};

#[doc(hidden)]
impl Profile {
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
        if let Some(top) = self.motion.top_acceleration.filter(|&top| acceleration > top) {
            return Err(format!(
                "the {}'s firmware allows {top} mm/s² at most; if yours allows more, raise `motion.top_acceleration`",
                self.name
            ));
        }
        let mut tuned = self.clone();
        (tuned.motion.draw_acceleration, tuned.motion.travel_acceleration) =
            (acceleration, acceleration);
        match &self.language {
            Language::Ebb(_) => {}
            Language::Gcode(gcode) if gcode.firmware.is_like_marlin() => {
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
        let mut keys = Vec::new();
        for pair in pairs {
            let (key, text) =
                pair.split_once('=').ok_or("write KEY=VALUE, as in pen.lower_seconds=0.2")?;
            let key = key.trim().to_lowercase();
            if ["version", "base"].contains(&key.as_str()) {
                return Err(format!("`{key}` belongs to a profile's file"));
            }
            let holds_it = |(_, it): &(&String, &toml::Value)| it.get(&key).is_some();
            if let Some((group, _)) =
                document.iter().find(holds_it).filter(|_| !document.contains_key(&key))
            {
                return Err(format!("write the key as {group}.{key}"));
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
            keys.push(key);
        }
        let mut changed = Self::from_made_up_toml(&document.to_string())?;
        changed.follow_heights(self, Setter::OnePlot, &|key| keys.iter().any(|it| it == key))?;
        Ok(changed)
    }
}
