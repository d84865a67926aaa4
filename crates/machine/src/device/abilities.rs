//! What a machine can do. Ask this table, and not the language, so that a new one must answer too.

use super::{Ebb, Firmware, Gcode, Handshake, Language, Profile, ZLift};

/// The kinds of file that a machine can be sent.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Hpgl,
    Gcode,
}

pub struct Abilities {
    pub language: &'static str,
    pub file_kind: Option<FileKind>,
    pub answers: bool,
    pub has_handshakes: bool,
    pub restarts_on_opening: bool,
    /// The paper must be in before it is spoken to.
    pub needs_paper_to_answer: bool,
    pub can_wait: bool,
    /// It always knows where its pen is on the paper, so that no origin is set.
    pub has_fixed_origin: bool,
    /// It can be given an origin, which it keeps apart from its count of steps.
    pub stores_origin: bool,
    /// Its profile says so. Others may tell of switches when they are greeted.
    pub has_switches: bool,
    /// Its firmware draws true only from where it was homed, and moves only after that.
    pub needs_homing: bool,
    /// It can be of any size, and wired any way round.
    pub is_home_built: bool,
    /// It fetches and lifts its pens itself, at heights and times of its own.
    pub handles_own_pens: bool,
    pub has_heights_in_percent: bool,
    pub pen_is_on_an_axis: bool,
    pub steers_z: bool,
    /// The pen can be lifted part of the way, or while the carriage moves.
    pub has_quick_lifts: bool,
}

#[doc(hidden)]
impl Profile {
    pub fn abilities(&self) -> Abilities {
        match &self.language {
            Language::Hpgl(hpgl) => Abilities {
                language: "HP-GL",
                file_kind: Some(FileKind::Hpgl),
                answers: hpgl.answers,
                has_handshakes: true,
                restarts_on_opening: false,
                needs_paper_to_answer: true,
                can_wait: false,
                has_fixed_origin: true,
                stores_origin: false,
                has_switches: false,
                needs_homing: false,
                is_home_built: false,
                handles_own_pens: true,
                has_heights_in_percent: false,
                pen_is_on_an_axis: false,
                steers_z: false,
                has_quick_lifts: false,
            },
            Language::Gcode(gcode) => Abilities {
                language: "G-code",
                file_kind: Some(FileKind::Gcode),
                answers: true,
                has_handshakes: false,
                restarts_on_opening: true,
                needs_paper_to_answer: false,
                can_wait: true,
                has_fixed_origin: false,
                stores_origin: true,
                has_switches: gcode.homing,
                needs_homing: gcode.homing && self.simulator == "makelangelo",
                is_home_built: gcode.firmware != Firmware::DrawCore,
                handles_own_pens: false,
                has_heights_in_percent: false,
                pen_is_on_an_axis: gcode.pen_is_on_an_axis(),
                steers_z: gcode.heights().is_some() && gcode.z_lift != Some(ZLift::Fixed),
                has_quick_lifts: gcode.clearance.is_some() && gcode.pen_stroke().is_some(),
            },
            Language::Ebb(_) => Abilities {
                language: "EBB",
                file_kind: None,
                answers: true,
                has_handshakes: false,
                restarts_on_opening: false,
                needs_paper_to_answer: false,
                can_wait: true,
                has_fixed_origin: false,
                stores_origin: false,
                has_switches: false,
                needs_homing: false,
                is_home_built: false,
                handles_own_pens: false,
                has_heights_in_percent: true,
                pen_is_on_an_axis: false,
                steers_z: false,
                has_quick_lifts: true,
            },
        }
    }

    /// Whether the computer's port must itself obey XON and XOFF, and so hold back what has piled
    /// up in it. A machine that answers is asked instead, since some adapters would garble replies.
    pub fn has_flow_control_in_port(&self) -> bool {
        !self.answers() && self.serial.handshake != Handshake::Hardware
    }

    /// The `[gcode]` table, for its values.
    pub fn gcode(&self) -> Option<&Gcode> {
        match &self.language {
            Language::Gcode(gcode) => Some(gcode),
            Language::Hpgl(_) | Language::Ebb(_) => None,
        }
    }

    pub fn gcode_mut(&mut self) -> Option<&mut Gcode> {
        match &mut self.language {
            Language::Gcode(gcode) => Some(gcode),
            Language::Hpgl(_) | Language::Ebb(_) => None,
        }
    }

    pub fn ebb_mut(&mut self) -> Option<&mut Ebb> {
        match &mut self.language {
            Language::Ebb(ebb) => Some(ebb),
            Language::Hpgl(_) | Language::Gcode(_) => None,
        }
    }
}
