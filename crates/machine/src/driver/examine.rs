//! Finds out what is on a line, and in what state. Nothing moves, and no job is disturbed.

use super::family::{Family, protocol_for};
use super::findings::{Inspection, printable};
use super::link::{EDITOR_OFF, NETWORK_SILENCE_SECONDS, Wire};
use super::protocol::BOOT_LOADER_SECONDS;
use super::{Link, Result};
use crate::device::Profile;

/// The likeliest first. 1200 is left out, since it sends many USB boards to their boot loader.
pub const USUAL_BAUD_RATES: [u32; 8] = [115_200, 9600, 250_000, 57_600, 38_400, 19_200, 4800, 2400];
const ANSWER_SECONDS: f64 = 0.25;
/// A printer answers only between the moves of its print.
const BUSY_SECONDS: f64 = 1.5;

pub struct Examiner {
    wire: Wire,
}

impl Examiner {
    pub fn new(link: Box<dyn Link>, baud: u32) -> Self {
        Self { wire: Wire::new(link, baud) }
    }

    /// Tries the rate at which the line is open, and then the usual ones.
    pub fn find(&mut self) -> Result<Option<(Family, u32)>> {
        let first = self.wire.baud();
        if self.wire.is_network() {
            let found = self.ask(&["?", "\n"], NETWORK_SILENCE_SECONDS / 2.0)?;
            return Ok(found.map(|family| (family, first)));
        }
        if self.wire.wait_for(BOOT_LOADER_SECONDS + 1.0, Family::that_says)?.is_some() {
            self.wire.discard(0.3)?;
        }
        let mut patience = BUSY_SECONDS;
        // The first comes again, for a controller that was still starting.
        let others = USUAL_BAUD_RATES.into_iter().filter(|&baud| baud != first);
        for baud in [first].into_iter().chain(others).chain([first]) {
            // Not every adapter can be set to every rate.
            if (baud == self.wire.baud() || self.wire.set_baud(baud).is_ok())
                && let Some(family) = self.probe_and_wait(std::mem::take(&mut patience))?
            {
                if family == Family::Grbl {
                    self.wire.write(EDITOR_OFF)?;
                }
                self.wire.discard(0.2)?;
                return Ok(Some((family, baud)));
            }
        }
        Ok(None)
    }

    fn probe_and_wait(&mut self, seconds: f64) -> Result<Option<Family>> {
        match self.probe()? {
            None => self.wire.wait_for(seconds, Family::that_says),
            found => Ok(found),
        }
    }

    /// Each question is harmless to those who did not answer the ones before it. The first two
    /// also spoil any half command that a line ending would otherwise run. `ESC.Y` wakes an HP
    /// plotter as `ESC.(` does, but to GRBL that would begin a comment, and spoil nothing.
    fn probe(&mut self) -> Result<Option<Family>> {
        self.wire.discard(0.02)?;
        let seconds = ANSWER_SECONDS + self.wire.line_seconds(40);
        self.ask(&["\x1b.Y\x1b.B", "?", "\rV\r", "\n"], seconds)
    }

    fn ask(&mut self, questions: &[&str], seconds: f64) -> Result<Option<Family>> {
        for question in questions {
            self.wire.write(question)?;
            if let Some(family) = self.wire.wait_for(seconds, Family::that_says)? {
                return Ok(Some(family));
            }
        }
        Ok(None)
    }

    pub fn is_network(&self) -> bool {
        self.wire.is_network()
    }

    pub fn has_heard_noise(&self) -> bool {
        self.wire.has_heard_anything()
    }

    /// `profile` must be of the family that was found.
    pub fn examine(&mut self, profile: &Profile) -> Result<Inspection> {
        let found = protocol_for(profile).inspect(&mut self.wire, profile)?;
        let mut settings = Vec::new();
        for line in self.wire.first_lines() {
            let line = line.trim_start_matches("echo:").trim();
            let is_marlin_s =
                line.starts_with('M') && line[1..].starts_with(|c: char| c.is_ascii_digit());
            let is_grbl_s = line.starts_with('$')
                && line[1..].starts_with(|c: char| c.is_ascii_digit())
                || ["[VER", "[OPT", "[G54", "[G92"].iter().any(|it| line.starts_with(it));
            // GRBL 0.9 adds an explanation.
            let setting = printable(line.split(" (").next().unwrap_or(line));
            if (is_marlin_s || is_grbl_s) && !settings.contains(&setting) {
                settings.push(setting);
            }
        }
        Ok(Inspection { settings, ..found })
    }
}
