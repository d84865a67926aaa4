//! What the numbers of errors and alarms mean. Beyond GRBL's own, its successors differ.

use penwalk_core::problem::{Message, message};

use super::settings::GrblKind;

type Table = &'static [(u8, &'static str)];

impl GrblKind {
    pub(super) fn error(self, code: &str) -> String {
        let own = if self == Self::FluidNc { FLUID_NC_ERRORS } else { GRBL_HAL_ERRORS };
        format!("error {code}{}", meaning([ERRORS, own], code))
    }

    pub(super) fn alarm(self, code: &str) -> String {
        let own = match self {
            Self::FluidNc => FLUID_NC_ALARMS,
            Self::GrblHal => GRBL_HAL_ALARMS,
            Self::Grbl | Self::DrawCore => &[(10, "homing found only one of two switches")],
        };
        format!("alarm {code}{}", meaning([ALARMS, own], code))
    }
}

fn meaning(tables: [Table; 2], code: &str) -> String {
    let found = tables.into_iter().flatten().find(|(known, _)| code.parse() == Ok(*known));
    found.map(|(_, text)| format!(" ({text})")).unwrap_or_default()
}

/// A move that would pass the soft limits is not begun.
pub(super) fn keeps_position(alarm: &str) -> bool {
    matches!(alarm, "2" | "soft limit")
}

/// For errors that come of the machine's state, by their numbers or in the words of version 0.9.
pub(super) fn remedy(error: &str) -> Option<Message> {
    Some(match error {
        "5" | "setting disabled" => {
            "switch it on with $22=1, or set `gcode.homing` to false".into()
        }
        "8" | "not idle" => "wait until the machine stands still".into(),
        "9" | "46" | "alarm lock" => message!("let penwalk home it, by leaving out [at_origin]"),
        "13" => "close the door, and press the machine's resume button".into(),
        "15" => "give a shorter distance".into(),
        "40" => "release that button or switch, or check its wiring".into(),
        "45" => {
            "push the carriage off the switch; if none is pressed, check its wiring and $5".into()
        }
        "50" | "79" => {
            "release the emergency stop or clear the fault, and restart the controller".into()
        }
        "152" => "correct its configuration file, and restart it".into(),
        _ => return None,
    })
}

const ERRORS: Table = &[
    (1, "a letter was expected"),
    (2, "a bad number"),
    (3, "an unknown $ command"),
    (4, "a negative value"),
    (5, "homing is switched off"),
    (8, "the machine is not idle"),
    (9, "locked by an alarm"),
    (11, "the line is too long"),
    (13, "the door is open"),
    (15, "beyond the machine's travel"),
    (20, "an unsupported command"),
    (21, "two commands of one group"),
    (22, "no feed rate"),
    (23, "a whole number is needed"),
    (24, "two commands want the axes"),
    (25, "a repeated word"),
    (28, "P or L is missing"),
    (33, "an impossible target"),
];

const GRBL_HAL_ERRORS: Table = &[
    (45, "a limit switch is pressed"),
    (46, "it must be homed first"),
    (50, "the emergency stop is pressed"),
    (79, "a critical fault is not cleared"),
];

const FLUID_NC_ERRORS: Table = &[
    (18, "no axis has a homing cycle"),
    (40, "a control input is active"),
    (152, "its configuration is invalid"),
];

const ALARMS: Table = &[
    (1, "a limit switch was hit"),
    (2, "a move would pass the soft limits"),
    (3, "a button or another program reset it while it moved"),
    (6, "homing was interrupted"),
    (7, "the door opened while homing"),
    (8, "a switch stayed closed while homing"),
    (9, "homing found no switch"),
];

const GRBL_HAL_ALARMS: Table = &[
    (10, "the emergency stop is pressed"),
    (11, "it must be homed first"),
    (12, "a limit switch is pressed"),
    (14, "the spindle did not reach its speed"),
    (17, "a motor reports a fault"),
    (18, "homing failed"),
];

const FLUID_NC_ALARMS: Table = &[
    (10, "the spindle could not be controlled"),
    (11, "a switch or a button was active at the start"),
    (12, "it cannot tell which end's switch is pressed"),
    (13, "its emergency stop or fault input is active"),
    (14, "it must be homed first"),
    (15, "it starts locked"),
    (16, "an input expander has restarted"),
    (17, "a file that it ran has a bad line"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alarm_means_what_its_own_firmware_means_by_it() {
        assert!(GrblKind::GrblHal.alarm("10").contains("emergency stop"));
        assert!(GrblKind::FluidNc.alarm("10").contains("spindle"));
        assert_eq!(GrblKind::Grbl.alarm("11"), "alarm 11");
    }
}
