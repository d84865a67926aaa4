//! Corrects a profile by moving the machine and asking what the user sees.

mod calibrator;
mod clearance;
mod pen;
mod sheet;

use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{Job, Profile, built_in_names};
use penwalk_machine::driver::IfBusy;

use super::direct::DirectSession;
use super::{Calibrated, Failure, Outcome};
use calibrator::Calibrator;

impl DirectSession {
    pub(super) fn calibrate(&mut self, name: &str) -> Result<Outcome, Failure> {
        check_name(name)?;
        let blank = Job::from_steps(self.connection.profile.clone(), Page::A4, Vec::new())?;
        let base = blank.profile();
        let mut machine = self.greet(base, IfBusy::Refuse)?;
        let warnings = machine.check(&blank).map_err(|fault| self.name_port(fault))?;
        self.dialog.warn(warnings);
        let mut profile = machine.profile_as_reported().unwrap_or(base).clone();
        pen::start_gently(&mut profile, machine.spindle_range());
        machine.use_pen_of(&profile);
        self.dialog.say(
            "Put in a pen and a sheet of scrap paper. An empty answer keeps the value in brackets.",
        );
        let gentle = Job::from_steps(profile.clone(), Page::A4, Vec::new())?;
        self.find_origin(&mut machine, &gentle, None, None)?;

        let mut calibrator = Calibrator { session: self, machine, profile };
        pen::heights(&mut calibrator)?;
        pen::z_lift(&mut calibrator)?;
        sheet::directions(&mut calibrator)?;
        sheet::reach(&mut calibrator)?;
        pen::delays(&mut calibrator)?;
        sheet::size(&mut calibrator)?;
        clearance::find(&mut calibrator)?;

        let mut profile = calibrator.profile;
        profile.pen.as_built = None;
        (profile.name, profile.description) =
            (name.into(), format!("Calibrated from {}", base.name));
        Ok(Outcome::Calibrated(self.save_calibrated(profile)?.into()))
    }

    fn save_calibrated(&mut self, profile: Profile) -> Result<Calibrated, Error> {
        if self.connection.profile.name != profile.name
            && let Some(backup) = self.store.back_up_profile(&profile.name)?
        {
            self.dialog
                .say(format!("The former profile of that name is kept as {}.", backup.display()));
        }
        let file = self.store.save_profile(&profile)?;
        let port = self.line.port();
        let is_default = port.is_some();
        if is_default {
            let mut defaults = self.store.defaults()?;
            (defaults.device, defaults.port) = (Some(profile.name.clone()), port);
            self.store.save_defaults(defaults)?;
        }
        Ok(Calibrated { profile, file, is_default })
    }
}

fn check_name(name: &str) -> Result<(), Error> {
    let remedy =
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            "use letters, digits and dashes"
        } else if built_in_names().chain(["none"]).any(|taken| taken.eq_ignore_ascii_case(name)) {
            "that name is taken; choose another"
        } else {
            return Ok(());
        };
    Err(Error::usage(message!("[name] cannot be \"{}\"", name)).with_remedy(remedy))
}
