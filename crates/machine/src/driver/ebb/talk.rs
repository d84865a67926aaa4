//! Commands and queries to an EiBotBoard, one at a time, in either of its reply modes.

use crate::driver::link::Wire;
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

pub(super) const REPLY_SECONDS: f64 = 3.0;
const GARBLED: Fault = Fault::Line("the board's answer was garbled");
/// In the older mode, no `OK` follows their answers.
const BARE_QUERIES: [&str; 3] = ["QM", "QG", "PI"];

/// A board's firmware, and the way in which it answers.
#[derive(Default)]
pub(super) struct EbbFirmware {
    pub(super) identity: String,
    pub(super) version: [u32; 2],
    /// In the newer mode, replies begin with the command's name and there is no `OK`.
    names_its_replies: bool,
}

impl EbbFirmware {
    /// Asks for the version until it comes, which also brings questions and replies into step.
    pub(super) fn find(wire: &mut Wire) -> Result<Option<Self>> {
        for _ in 0..4 {
            wire.write("V\r")?;
            if let Some(reply) =
                wire.wait_for(1.0, |line| line.contains("EBB").then(|| line.to_owned()))?
            {
                wire.discard(0.05)?;
                let last_word = reply.rsplit(' ').next().unwrap_or("");
                let mut numbers = last_word.split('.').map(|number| number.parse().unwrap_or(0));
                return Ok(Some(Self {
                    identity: reply.trim_start_matches("V,").to_owned(),
                    version: [numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)],
                    names_its_replies: reply.starts_with("V,"),
                }));
            }
        }
        Ok(None)
    }

    /// Firmware 3 has a deep queue, variables, a flag for lost power and stops at a switch.
    pub(super) fn is_third_generation(&self) -> bool {
        self.version >= [3, 0]
    }

    pub(super) fn answer(&self, wire: &mut Wire, query: &str) -> Result<String> {
        let name = query.split(',').next().unwrap_or(query);
        let answer = command(wire, query)?;
        if !self.names_its_replies && !BARE_QUERIES.contains(&name) {
            reply(wire, query)?;
        }
        Ok(answer.trim_start_matches(name).trim_start_matches(',').to_owned())
    }

    pub(super) fn numbers<const N: usize>(&self, wire: &mut Wire, query: &str) -> Result<[i64; N]> {
        let answer = self.answer(wire, query)?;
        let numbers: Option<Vec<i64>> = answer
            .split(',')
            .map(|field| field.trim().parse::<i32>().ok().map(i64::from))
            .collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(GARBLED)
    }

    pub(super) fn number(&self, wire: &mut Wire, query: &str) -> Result<i64> {
        self.numbers(wire, query).map(|[number]| number)
    }

    /// Reading it clears the flags.
    pub(super) fn status(&self, wire: &mut Wire) -> Result<StatusBits> {
        let bits = u8::from_str_radix(&self.answer(wire, "QG")?, 16).map_err(|_| GARBLED)?;
        let is_set = |mask: u8| bits & mask != 0;
        Ok(StatusBits {
            met_switch: is_set(0x80),
            lost_power: is_set(0x40),
            button: is_set(0x20),
            is_busy: is_set(0x0f),
        })
    }

    /// Says whether it came to rest within `seconds`.
    pub(super) fn comes_to_rest(&self, wire: &mut Wire, seconds: f64) -> Result<bool> {
        let deadline = wire.after(seconds);
        // The number of fields depends on the version.
        while self.answer(wire, "QM")?.split(',').any(|busy| busy != "0") {
            if wire.now() > deadline {
                return Ok(false);
            }
            wire.discard(0.02)?;
        }
        Ok(true)
    }

    /// Waits for moves of our own, which should take `seconds`.
    pub(super) fn wait_for_rest(&self, wire: &mut Wire, seconds: f64) -> Result<()> {
        if self.comes_to_rest(wire, REPLY_SECONDS + seconds)? {
            return Ok(());
        }
        self.stop_dead(wire)?;
        Err(Fault::Alarm { reason: "a move did not end in its time".into(), position_kept: false })
    }

    pub(super) fn stop_dead(&self, wire: &mut Wire) -> Result<()> {
        self.answer(wire, "ES").map(drop)
    }
}

pub(super) struct StatusBits {
    pub(super) met_switch: bool,
    pub(super) lost_power: bool,
    pub(super) button: bool,
    pub(super) is_busy: bool,
}

pub(super) fn command(wire: &mut Wire, text: &str) -> Result<String> {
    wire.write(format!("{text}\r"))?;
    reply(wire, text)
}

pub(super) fn commands(wire: &mut Wire, texts: &[&str]) -> Result<()> {
    texts.iter().try_for_each(|text| command(wire, text).map(drop))
}

fn reply(wire: &mut Wire, command: &str) -> Result<String> {
    match wire.line(wire.after(REPLY_SECONDS))? {
        Some(line) if line.contains("Err") => Err(Fault::refused(Some(&Chunk::new(command)), line)),
        reply => reply.ok_or(Fault::Silent),
    }
}
