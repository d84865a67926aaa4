//! Why a plotter could not be reached, or stopped. Each message gives the cause and the remedy.

use std::io;

use crate::encode::Chunk;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the plot was interrupted")]
    Interrupted,
    #[error("the connection was lost ({0}); check the cable and the power")]
    Disconnected(io::Error),
    #[error(
        "there was no answer where {expected} was expected; check that it is switched on, that --device and the baud rate (--baud) are right, and that the cable fits (HP plotters need a crossed one)"
    )]
    NoAnswer { expected: &'static str },
    #[error(
        "the answer was garbled, and not that of {expected}; the baud rate is probably wrong, so give the device's own with --baud"
    )]
    Garbled { expected: &'static str },
    #[error("the device answers like {found}, not like {expected}; try --device {device}")]
    WrongDevice { expected: &'static str, found: &'static str, device: &'static str },
    /// Nothing has moved. The text gives the cause and the remedy.
    #[error("{0}")]
    NotReady(String),
    #[error("the plotter stopped answering; check the cable and the power")]
    Silent,
    #[error(
        "the controller restarted and forgot its position; check its power supply and the cable"
    )]
    Restarted,
    #[error("the controller raised an alarm: {reason}; clear the cause before going on")]
    Alarm { reason: String, position_kept: bool },
    #[error("the plotter refused {command}: {reason}")]
    Refused { command: String, reason: String },
    #[error("{0}; try a shorter or better shielded cable")]
    Line(&'static str),
    /// The text gives the cause and the remedy.
    #[error("{0}")]
    Halted(String),
}

impl Fault {
    pub(super) fn refused(chunk: Option<&Chunk>, reason: String) -> Self {
        let text = |chunk: &Chunk| {
            String::from_utf8_lossy(&chunk.bytes).chars().take(60).collect::<String>()
        };
        let (command, remedy) = match chunk {
            Some(chunk @ Chunk { line: Some(line), .. }) => (
                format!("line {line} ({})", text(chunk)),
                "correct that line, or let `penwalk plot` translate the file",
            ),
            Some(chunk) => (
                format!("`{}`", text(chunk)),
                "check the cable, and that the profile suits this machine",
            ),
            None => ("a command".into(), "look over the sheet, and check the cable"),
        };
        Self::Refused { command, reason: format!("{reason}; {remedy}") }
    }

    pub(super) fn loses_position(&self) -> bool {
        matches!(self, Self::Restarted | Self::Alarm { position_kept: false, .. })
    }
}
