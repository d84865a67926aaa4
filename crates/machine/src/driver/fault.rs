//! Why a plotter could not be reached, or stopped.

use std::{fmt, io};

use penwalk_core::problem::{Error, ErrorKind, Message, message};

use crate::device::BedPoint;
use crate::encode::Chunk;

#[derive(Debug)]
pub enum Fault {
    Interrupted,
    Disconnected(io::Error),
    /// The same over a network, where there is no cable to look at.
    OffNetwork(io::Error),
    NoAnswer {
        expected: &'static str,
    },
    Garbled {
        expected: &'static str,
    },
    Silent,
    Restarted,
    Alarm {
        reason: String,
        position_kept: bool,
    },
    Refused {
        command: String,
        reason: String,
        remedy: Message,
    },
    /// At rest, the controller does not report the place to which it was sent.
    Astray {
        expected: BedPoint,
        found: BedPoint,
    },
    /// Bytes were lost or damaged on the way.
    Line(&'static str),
    /// The machine's own controls have paused it, and may have moved the pen.
    Paused,
    /// The machine has gone on to other things, after which nothing is known of the pen.
    Displaced(Error),
    /// Any other, which the driver need not tell apart but by its kind.
    Other(Error),
}

impl Fault {
    /// Nothing has moved.
    pub(super) fn not_ready(cause: impl Into<Message>, remedy: impl Into<Message>) -> Self {
        Self::Other(Error::new(ErrorKind::NotReady, cause).with_remedy(remedy))
    }

    pub(super) fn halted(cause: impl Into<Message>, remedy: impl Into<Message>) -> Self {
        Self::Other(Error::new(ErrorKind::Halted, cause).with_remedy(remedy))
    }

    pub(super) fn wrong_device(cause: impl Into<Message>, remedy: Message) -> Self {
        Self::Other(Error::new(ErrorKind::WrongDevice, cause).with_remedy(remedy))
    }

    pub(super) fn answers_like(found: &str, expected: &str, device: &str) -> Self {
        let cause = format!("the device answers like {found}, not like {expected}");
        Self::wrong_device(cause, message!("try [device {}], or let <doctor> name it", device))
    }

    /// Something on a network has taken the connection.
    pub fn stranger(expected: &str) -> Self {
        let cause = format!("it takes the connection, but does not answer like {expected}");
        Self::Other(Error::new(ErrorKind::NoAnswer, cause).with_remedy(
            "give the number of its Telnet port, which is usually 23 and not that of its web page",
        ))
    }

    pub(super) fn held_back(target: f64, z: f64) -> Self {
        Self::halted(
            format!(
                "the plotter reports Z {z:.2} where it was sent to Z {target:.2}, so the axis is at the end of its travel"
            ),
            message!(
                "fit the pen higher or lower in its holder, and set the paper's height again with <jog>"
            ),
        )
    }

    pub(super) fn refused(chunk: Option<&Chunk>, reason: String) -> Self {
        let text = |chunk: &Chunk| {
            String::from_utf8_lossy(&chunk.bytes).chars().take(60).collect::<String>()
        };
        let (command, remedy) = match chunk {
            Some(chunk @ Chunk { line: Some(line), .. }) => (
                format!("line {line} ({})", text(chunk)),
                message!("correct that line, or let <plot> translate the file"),
            ),
            Some(chunk) => (
                format!("`{}`", text(chunk)),
                "check the cable, and that the profile suits this machine".into(),
            ),
            None => ("a command".into(), "look over the sheet, and check the cable".into()),
        };
        Self::Refused { command, reason, remedy }
    }

    /// A refusal whose cause is known has a remedy of its own.
    pub(super) fn with_remedy(mut self, fitting: Option<Message>) -> Self {
        if let (Self::Refused { remedy, .. }, Some(fitting)) = (&mut self, fitting) {
            *remedy = fitting;
        }
        self
    }

    pub(super) fn loses_position(&self) -> bool {
        matches!(
            self,
            Self::Restarted
                | Self::Displaced(_)
                | Self::Astray { .. }
                | Self::Alarm { position_kept: false, .. }
        )
    }
}

impl From<&Fault> for Error {
    fn from(fault: &Fault) -> Self {
        let (kind, cause, remedy) = match fault {
            Fault::Interrupted => {
                return Self::new(ErrorKind::Interrupted, "the plot was interrupted");
            }
            Fault::Disconnected(error) => (
                ErrorKind::Disconnected,
                message!("the connection was lost ({})", error),
                message!("check the cable and the power"),
            ),
            Fault::OffNetwork(error) => (
                ErrorKind::Disconnected,
                message!("the connection was lost ({})", error),
                message!("check the network and the power, and that no other program is connected"),
            ),
            Fault::NoAnswer { expected } => (
                ErrorKind::NoAnswer,
                message!("there was no answer where {} was expected", expected),
                message!(
                    "check that it is switched on, that [device] and the baud rate ([baud]) are right, and that the cable fits (HP plotters need a crossed one)"
                ),
            ),
            Fault::Garbled { expected } => (
                ErrorKind::NoAnswer,
                message!("the answer was garbled, and not that of {}", expected),
                message!("the baud rate is probably wrong, so give the device's own with [baud]"),
            ),
            Fault::Silent => (
                ErrorKind::NoAnswer,
                message!("the plotter stopped answering"),
                message!("check the cable and the power"),
            ),
            Fault::Restarted => (
                ErrorKind::Halted,
                message!("the controller restarted and forgot its position"),
                message!("check its power supply and its connection, and that nothing else resets it"),
            ),
            Fault::Alarm { reason, .. } => (
                ErrorKind::Halted,
                message!("the controller raised an alarm: {}", reason),
                message!("clear the cause before going on"),
            ),
            Fault::Refused { command, reason, remedy } => (
                ErrorKind::Refused,
                message!("the plotter refused {}: {}", command, reason),
                remedy.clone(),
            ),
            Fault::Astray { expected, found } => (
                ErrorKind::Halted,
                format!(
                    "the plotter reports X {:.1}, Y {:.1} where it was sent to X {:.1}, Y {:.1}, so a move was cut short, ignored or damaged on the way",
                    found.x, found.y, expected.x, expected.y
                ).into(),
                message!("look over the sheet, and let <doctor> check the machine's limits"),
            ),
            Fault::Line(cause) => (
                ErrorKind::NoAnswer,
                message!("{}", cause),
                message!("try a shorter or better shielded cable"),
            ),
            Fault::Paused => {
                return Self::new(ErrorKind::Interrupted, "it was paused at the machine");
            }
            Fault::Other(error) | Fault::Displaced(error) => return error.clone(),
        };
        Self::new(kind, cause).with_remedy(remedy)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::from(&fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self).fmt(out)
    }
}
