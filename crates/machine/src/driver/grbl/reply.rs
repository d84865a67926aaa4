//! The lines that GRBL 0.9, 1.1, grblHAL and FluidNC send.

use penwalk_core::problem::{Message, message};

use crate::driver::axes::Axes;

#[derive(Debug, PartialEq)]
pub(super) enum GrblReply {
    Ok,
    Error(GrblError),
    Alarm { reason: String, position_kept: bool },
    Banner,
    Status(StatusReport),
    Other,
}

#[derive(Debug, PartialEq)]
pub(super) struct GrblError {
    pub(super) reason: String,
    /// `None` for a line that is wrong in itself.
    pub(super) remedy: Option<Message>,
}

/// A report gives one of the two positions, and now and then the offset between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct StatusReport {
    pub(super) state: GrblState,
    pub(super) machine: Option<Axes>,
    pub(super) work: Option<Axes>,
    pub(super) offset: Option<Axes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GrblState {
    Idle,
    Moving,
    /// Still braking, or a firmware that does not say.
    Holding,
    Held,
    DoorOpen,
    /// FluidNC is still joining its network.
    Starting,
    Alarm,
    /// Check mode or sleep: lines are answered, and nothing moves.
    Inert,
}

impl GrblReply {
    pub(super) fn parse(line: &str) -> Self {
        let lower = line.to_ascii_lowercase();
        if lower == "ok" {
            Self::Ok
        } else if let Some(code) = lower.strip_prefix("error:") {
            let reason = format!("error {}{}", code.trim(), meaning(&ERRORS, code));
            Self::Error(GrblError { reason, remedy: remedy(code.trim()) })
        } else if let Some(code) = lower.strip_prefix("alarm:") {
            Self::Alarm {
                reason: format!("alarm {}{}", code.trim(), meaning(&ALARMS, code)),
                position_kept: matches!(code.trim(), "2" | "soft limit"),
            }
        } else if let Some(status) = StatusReport::parse(&lower) {
            Self::Status(status)
        } else if ["grbl ", "grblhal "].iter().any(|name| lower.contains(name))
            && !lower.starts_with('[')
        {
            Self::Banner
        } else {
            Self::Other
        }
    }
}

impl StatusReport {
    fn parse(line: &str) -> Option<Self> {
        let fields = line.rsplit_once('<')?.1.strip_suffix('>')?;
        let state = match fields.split(['|', ',']).next()? {
            "idle" => GrblState::Idle,
            "run" | "jog" | "home" => GrblState::Moving,
            "hold:0" | "door:0" | "tool" => GrblState::Held,
            "door:1" => GrblState::DoorOpen,
            "starting" => GrblState::Starting,
            "check" | "sleep" => GrblState::Inert,
            state
                if state.starts_with("alarm") || state == "critical" || state == "configalarm" =>
            {
                GrblState::Alarm
            }
            state if ["hold", "door", "queue"].iter().any(|name| state.starts_with(name)) => {
                GrblState::Holding
            }
            _ => return None,
        };
        let axes = |label: &str| {
            let mut numbers = fields
                .split_once(label)?
                .1
                .split('|')
                .next()?
                .split(',')
                .map(|number| number.parse().ok().filter(|mm: &f64| mm.is_finite()));
            Some([numbers.next()??, numbers.next()??, numbers.next().flatten().unwrap_or(0.0)])
        };
        Some(Self { state, machine: axes("mpos:"), work: axes("wpos:"), offset: axes("wco:") })
    }
}

fn meaning(table: &[(u8, &str)], code: &str) -> String {
    let found = table.iter().find(|(known, _)| code.trim().parse() == Ok(*known));
    found.map(|(_, text)| format!(" ({text})")).unwrap_or_default()
}

/// For errors that come of the machine's state, by their numbers or in the words of version 0.9.
fn remedy(error: &str) -> Option<Message> {
    Some(match error {
        "5" | "setting disabled" => {
            "switch it on with $22=1, or set `gcode.homing` to false".into()
        }
        "8" | "not idle" => "wait until the machine stands still".into(),
        "9" | "46" | "alarm lock" => message!("let penwalk home it, by leaving out [at_origin]"),
        "13" => "close the door, and press the machine's resume button".into(),
        "15" => "give a shorter distance".into(),
        "45" => {
            "push the carriage off the switch; if none is pressed, check its wiring and $5".into()
        }
        "50" | "79" => {
            "release the emergency stop or clear the fault, and restart the controller".into()
        }
        _ => return None,
    })
}

const ERRORS: [(u8, &str); 22] = [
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
    (45, "a limit switch is pressed"),
    (46, "it must be homed first"),
    (50, "the emergency stop is pressed"),
    (79, "a critical fault is not cleared"),
];

const ALARMS: [(u8, &str); 10] = [
    (1, "a limit switch was hit"),
    (2, "a move would pass the soft limits"),
    (3, "it was reset while moving"),
    (6, "homing was interrupted"),
    (7, "the door opened while homing"),
    (8, "a switch stayed closed while homing"),
    (9, "homing found no switch"),
    (10, "the emergency stop is pressed"),
    (11, "it must be homed first"),
    (12, "a limit switch is pressed"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_reports_of_both_generations() {
        let status = |line| match GrblReply::parse(line) {
            GrblReply::Status(status) => status,
            other => panic!("{other:?}"),
        };
        let new =
            status("<Hold:0|MPos:46.500,10.000,0.000|Bf:14,128|FS:0,500|WCO:10.000,10.000,0.000>");
        assert_eq!(
            new,
            StatusReport {
                state: GrblState::Held,
                machine: Some([46.5, 10.0, 0.0]),
                work: None,
                offset: Some([10.0, 10.0, 0.0])
            }
        );
        let old = status("<Hold,MPos:1.000,2.000,3.000,WPos:0.000,-2.000,3.000>");
        assert_eq!(
            old,
            StatusReport {
                state: GrblState::Holding,
                machine: Some([1.0, 2.0, 3.0]),
                work: Some([0.0, -2.0, 3.0]),
                offset: None
            }
        );
    }

    #[test]
    fn tells_a_banner_from_a_message_about_grbl() {
        assert_eq!(
            GrblReply::parse("\u{fffd}GrblHAL 1.1f ['$' or '$HELP' for help]"),
            GrblReply::Banner
        );
        assert_eq!(GrblReply::parse("[MSG:Grbl is fine]"), GrblReply::Other);
    }
}
