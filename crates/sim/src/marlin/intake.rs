//! Marlin's serial input: lines, their numbers and checksums, and the short queue of commands.

use std::collections::VecDeque;

use crate::models::PrinterFirmware;
use crate::world::{Complaint, World};

const RECEIVE_BUFFER: usize = 127;
const LONGEST_LINE: usize = 95;
/// The command that is running is one of them.
const QUEUED_COMMANDS: usize = 4;

#[derive(Default)]
pub(super) struct Intake {
    dialect: PrinterFirmware,
    received: VecDeque<u8>,
    line: Vec<u8>,
    in_comment: bool,
    last_number: i64,
    /// Without their numbers and checksums.
    pub(super) commands: VecDeque<String>,
}

impl Intake {
    pub(super) fn new(dialect: PrinterFirmware) -> Self {
        Self { dialect, ..Self::default() }
    }

    pub(super) fn receive(&mut self, byte: u8, world: &mut World) {
        if self.received.len() < RECEIVE_BUFFER || self.dialect == PrinterFirmware::Klipper {
            self.received.push_back(byte);
        } else {
            world.complain(Complaint::Overflow);
        }
    }

    pub(super) fn has_unread_bytes(&self) -> bool {
        !self.received.is_empty()
    }

    pub(super) fn drop_unfinished_line(&mut self) {
        self.line.clear();
    }

    /// Reads on to the end of the next good line, if the queue has room, and returns its command.
    pub(super) fn read(&mut self, world: &mut World) -> Option<&str> {
        while self.commands.len() < QUEUED_COMMANDS {
            match self.received.pop_front()? {
                b'\n' | b'\r' => {
                    self.in_comment = false;
                    let line = std::mem::take(&mut self.line);
                    match self.check(line.trim_ascii_start()) {
                        Ok(_)
                            if line.trim_ascii().is_empty()
                                && self.dialect == PrinterFirmware::Marlin => {}
                        Ok(command) => {
                            self.renumber(&command);
                            self.commands.push_back(command);
                            return self.commands.back().map(String::as_str);
                        }
                        Err(reason) => self.ask_again(&line, reason, world),
                    }
                }
                b';' => self.in_comment = true,
                _ if self.in_comment || self.line.len() == LONGEST_LINE => {}
                byte => self.line.push(byte),
            }
        }
        None
    }

    fn check(&mut self, line: &[u8]) -> Result<String, &'static str> {
        let star = line.iter().rposition(|&byte| byte == b'*');
        let (body, sum) = line.split_at(star.unwrap_or(line.len()));
        let text = String::from_utf8_lossy(body);
        let Some((number, command)) = text.strip_prefix('N').map(leading_number) else {
            return Ok(text.trim().into());
        };
        if self.dialect == PrinterFirmware::Klipper {
            // It skips the number, and never looks at the checksum.
            return Ok(command.trim().into());
        }
        let renumbers = command.contains("M110");
        if !renumbers && number != self.last_number + 1 {
            return Err("Line Number is not Last Line Number+1");
        }
        let digits = sum.get(1..).ok_or("No Checksum with line number")?;
        let sum = leading_number(&String::from_utf8_lossy(digits)).0;
        if sum != i64::from(body.iter().fold(0, |sum, byte| sum ^ byte)) {
            return Err("checksum mismatch");
        }
        self.last_number = number;
        Ok(command.trim().into())
    }

    /// `M110` takes effect as soon as it is read.
    fn renumber(&mut self, command: &str) {
        if let Some((_, number)) =
            command.strip_prefix("M110").and_then(|rest| rest.split_once('N'))
        {
            self.last_number = leading_number(number).0;
        }
    }

    fn ask_again(&mut self, line: &[u8], reason: &str, world: &mut World) {
        let last = self.last_number;
        self.received.clear();
        world.reply(format!("Error:{reason}, Last Line: {last}\nResend: {}\nok\n", last + 1));
        world.refuse(line, reason);
    }
}

/// Like C's `strtol`, this reads 0 where there is no number.
fn leading_number(text: &str) -> (i64, &str) {
    let rest =
        text.strip_prefix('-').unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse::<i32>().map_or(0, i64::from), rest)
}
