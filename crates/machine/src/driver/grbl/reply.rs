//! The lines that GRBL 0.9, 1.1, grblHAL and FluidNC send.

use crate::driver::axes::Axes;
use crate::driver::findings::printable;

#[derive(Debug, PartialEq)]
pub(super) enum GrblReply {
    Ok,
    /// These two have a number, or the words of version 0.9.
    Error(String),
    Alarm(String),
    /// An error in words. It goes to every client, and the line that caused it still gets `ok`.
    Complaint(String),
    Banner,
    Status(StatusReport),
    Other,
}

/// A report gives one of the two positions, and now and then the offset between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct StatusReport {
    pub(super) state: GrblState,
    pub(super) machine: Option<Axes>,
    pub(super) work: Option<Axes>,
    pub(super) offset: Option<Axes>,
    /// Whether a file or a macro is running. No client's lines are read meanwhile.
    pub(super) runs_file: bool,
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
            Self::Error(printable(code))
        } else if let Some(code) = lower.strip_prefix("alarm:") {
            Self::Alarm(printable(code))
        } else if lower.starts_with("[msg:err") {
            let words = line.splitn(3, ':').last().unwrap_or_default();
            Self::Complaint(printable(words.trim_end_matches(']')))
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
        Some(Self {
            state,
            machine: axes("mpos:"),
            work: axes("wpos:"),
            offset: axes("wco:"),
            runs_file: fields.split('|').any(tells_of_a_file),
        })
    }
}

/// grblHAL uses the same field for a bare number, which only says whether a card is in.
fn tells_of_a_file(field: &str) -> bool {
    field.is_empty()
        || field.ends_with(": sent")
        || field.strip_prefix("sd:").is_some_and(|progress| progress.parse::<u8>().is_err())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_reports_of_both_generations() {
        let status = |line: &str| match GrblReply::parse(line) {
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
                offset: Some([10.0, 10.0, 0.0]),
                runs_file: false
            }
        );
        let old = status("<Hold,MPos:1.000,2.000,3.000,WPos:0.000,-2.000,3.000>");
        assert_eq!(
            old,
            StatusReport {
                state: GrblState::Holding,
                machine: Some([1.0, 2.0, 3.0]),
                work: Some([0.0, -2.0, 3.0]),
                offset: None,
                runs_file: false
            }
        );
        for (field, runs_file) in
            [("SD:33.33,/sd/a.nc", true), ("SD:Pending", true), ("SD:1", false)]
        {
            assert_eq!(
                status(&format!("<Idle|MPos:0,0,0|{field}>")).runs_file,
                runs_file,
                "{field}"
            );
        }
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
