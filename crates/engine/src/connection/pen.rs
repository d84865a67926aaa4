//! Tries a new pen without editing a file: the settings that change a profile for one plot.

use penwalk_core::problem::{Error, Message, Warning, WarningKind, message};
use penwalk_machine::device::Profile;

use crate::request::DeviceSettings;

impl DeviceSettings {
    pub(crate) fn tunes_the_pen(&self) -> bool {
        [self.speed, self.travel_speed, self.accel, self.pen_up, self.pen_down]
            .iter()
            .any(Option::is_some)
    }

    /// Gives a warning for each setting that the machine cannot be told.
    pub(super) fn tune(&self, profile: Option<&mut Profile>) -> Result<Vec<Warning>, Error> {
        let Some(profile) = profile else {
            return match self.tunes_the_pen() || !self.set.is_empty() {
                true => Err(Error::usage("speeds and heights are set for one plotter")
                    .with_remedy(message!("add [device]"))),
                false => Ok(Vec::new()),
            };
        };
        let refuse = |setting| {
            move |reason| {
                Error::usage(Message::setting(setting).then(" will not do")).with_remedy(reason)
            }
        };
        if !self.set.is_empty() {
            profile.set_keys(&self.set).map_err(refuse("set"))?;
        }
        if let Some(speed) = self.speed {
            profile.set_draw_speed(speed).map_err(refuse("speed"))?;
        }
        let (mut idle, height) =
            (Vec::new(), if self.pen_down.is_some() { "pen_down" } else { "pen_up" });
        if self.pen_up.or(self.pen_down).is_some() {
            match profile.pen_heights() {
                Some(_) => {
                    let is_fine = |down| profile.clone().set_pen_heights(None, Some(down)).is_ok();
                    let blamed = if self.pen_down.is_some_and(is_fine) { "pen_up" } else { height };
                    profile.set_pen_heights(self.pen_up, self.pen_down).map_err(refuse(blamed))?
                }
                None => idle.push(height),
            }
        }
        if let Some(speed) = self.travel_speed
            && !profile.set_travel_speed(speed).map_err(refuse("travel_speed"))?
        {
            idle.push("travel_speed");
        }
        if let Some(acceleration) = self.accel
            && !profile.set_acceleration(acceleration).map_err(refuse("accel"))?
        {
            idle.push("accel");
        }
        let warning = |setting| {
            let cause =
                format!(" is ignored, since the {} cannot be told that for one plot", profile.name);
            Warning::new(WarningKind::IdleSetting, Message::setting(setting).then(cause))
        };
        let mut warnings = Vec::from_iter(idle.into_iter().map(warning));
        if let Some((built, given)) = profile.heights_as_built().zip(profile.pen_heights())
            && (built.up > built.down) != (given.up > given.down)
        {
            let cause = format!(
                "the pen's heights look swapped: up at {} and down at {}, where the {} has {} and {}",
                given.up, given.down, profile.name, built.up, built.down
            );
            let remedy = "exchange them, unless your servo is mounted the other way round";
            warnings.push(Warning::new(WarningKind::Pens, cause).with_remedy(remedy));
        }
        Ok(warnings)
    }

    /// What is left of a plot lies in the coordinates of the bed that it began on.
    pub(crate) fn refuse_another_bed(&self) -> Result<(), Error> {
        match self.set.iter().find(|pair| pair.trim().to_lowercase().starts_with("bed")) {
            Some(pair) => {
                Err(Error::usage(message!("[set {}] would move the rest of the drawing", pair))
                    .with_remedy("leave it out"))
            }
            None => Ok(()),
        }
    }
}
