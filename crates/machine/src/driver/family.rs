//! The kinds of firmware, how each is recognized, and the protocol that speaks to it.

use super::cutter::Cutter;
use super::ebb::EbbDriver;
use super::grbl::GrblDriver;
use super::hpgl::HpglDriver;
use super::marlin::{MarlinDriver, is_heat_report};
use super::protocol::Protocol;
use crate::device::{Language, Profile, built_in_names};

/// Firmwares that are spoken to in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Hpgl,
    Grbl,
    Marlin,
    Ebb,
}

impl Family {
    pub fn of(profile: &Profile) -> Self {
        match &profile.language {
            Language::Hpgl(_) => Self::Hpgl,
            Language::Gcode(gcode) if gcode.firmware.is_like_marlin() => Self::Marlin,
            Language::Gcode(_) => Self::Grbl,
            Language::Ebb(_) => Self::Ebb,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hpgl => "an HP-GL plotter",
            Self::Grbl => "a GRBL controller",
            Self::Marlin => "a Marlin or Klipper controller",
            Self::Ebb => "an EiBotBoard",
        }
    }

    /// The built-in profile for a device of this family that calls itself `identity`.
    pub fn usual_device(self, identity: &str) -> &'static str {
        let identity = identity.to_lowercase();
        let by_words = |words: &[(&str, &'static str)]| {
            words.iter().find(|(word, _)| identity.contains(word)).map(|&(_, device)| device)
        };
        let names_it = |name: &&str| match Profile::built_in(name).map(|profile| profile.language) {
            Ok(Language::Hpgl(hpgl)) => {
                !hpgl.model.is_empty() && identity.contains(&hpgl.model.to_lowercase())
            }
            Ok(Language::Gcode(_) | Language::Ebb(_)) | Err(_) => false,
        };
        match self {
            Self::Hpgl => built_in_names().find(names_it).unwrap_or("hp7475a"),
            Self::Grbl => by_words(&[
                ("drawcore", "idraw-a4"),
                ("on a wall plotter", "fluidnc-wall"),
                ("with a servo axis", "fluidnc-servo"),
                ("fluidnc", "fluidnc"),
                ("grblhal", "grblhal"),
                ("grbl 0.9", "grbl09-servo"),
            ])
            .unwrap_or("grbl-servo"),
            Self::Marlin => {
                by_words(&[("klipper", "klipper"), ("ender", "ender3")]).unwrap_or("marlin")
            }
            Self::Ebb => by_words(&[("nextdraw", "nextdraw-8511")]).unwrap_or("axidraw"),
        }
    }

    pub(super) fn that_says(line: &str) -> Option<Self> {
        let line = line.to_ascii_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
        if has(&["grbl", "pos:", "[msg:"]) {
            Some(Self::Grbl)
        } else if has(&[" err:", "ebbv"]) {
            Some(Self::Ebb)
        } else if has(&["echo:", "marlin", "klipper", "unknown command", "!! "])
            || line.ends_with("start")
            || is_heat_report(&line)
        {
            Some(Self::Marlin)
        } else {
            (line.len() < 6 && line.bytes().all(|byte| byte.is_ascii_digit())).then_some(Self::Hpgl)
        }
    }
}

pub(super) fn protocol_for(profile: &Profile) -> Box<dyn Protocol> {
    let step_mm = 1.0 / profile.bed.units_per_mm;
    match &profile.language {
        Language::Hpgl(hpgl) if hpgl.answers => Box::new(HpglDriver::new(hpgl)),
        Language::Hpgl(hpgl) => Box::new(Cutter::new(hpgl.buffer_bytes, profile.serial.handshake)),
        Language::Gcode(gcode) if gcode.firmware.is_like_marlin() => {
            Box::new(MarlinDriver::new(gcode, step_mm))
        }
        Language::Gcode(gcode) => Box::new(GrblDriver::new(gcode, step_mm)),
        Language::Ebb(ebb) => Box::new(EbbDriver::new(profile, ebb)),
    }
}
