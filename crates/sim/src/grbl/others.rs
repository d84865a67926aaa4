//! The controller's other clients. Their lines move the same machine, and are answered to them.

use std::collections::VecDeque;

use penwalk_core::interpret::gcode::Cleaner;

use super::board::{Grbl, GrblStep};
use crate::models::grbl::Lineage;
use crate::other_client::OtherClient;
use crate::world::World;

#[derive(Default)]
pub(super) struct Others {
    lines: VecDeque<Vec<u8>>,
    pub(super) runs_file: bool,
    pub(super) have_the_turn: bool,
    pub(super) have_taken_over: bool,
}

impl Grbl {
    pub(super) fn serve(&mut self, client: OtherClient<'_>, world: &mut World) {
        match client {
            OtherClient::Sends(text) | OtherClient::RunsFile(text) => {
                self.others.runs_file |= matches!(client, OtherClient::RunsFile(_));
                for line in text.lines() {
                    let mut cleaner = Cleaner::default();
                    let plain = line.bytes().filter(|&byte| !self.obey_realtime(byte, world));
                    let code = Vec::from_iter(plain.filter_map(|byte| cleaner.keep(byte)));
                    self.others.lines.extend((!code.is_empty()).then_some(code));
                }
            }
            OtherClient::Errs if self.flavor.family == Lineage::FluidNc => {
                world.reply(self.flavor.message("ERR: Invalid axis name Q"));
            }
            OtherClient::TakesOver if self.flavor.family == Lineage::GrblHal => {
                world.reply(self.flavor.message("WEBSOCKET STREAM ACTIVE"));
                self.others.have_taken_over = true;
                self.forget_sender();
            }
            OtherClient::Errs | OtherClient::TakesOver => {}
        }
    }

    /// Says whether it was another's turn, and that one had a line.
    pub(super) fn takes_others_line(&mut self, world: &mut World) -> bool {
        let others = &mut self.others;
        let is_due = others.runs_file || others.have_the_turn || self.received.is_empty();
        let Some(line) = others.lines.pop_front_if(|_| is_due) else {
            others.runs_file = false;
            return false;
        };
        others.have_the_turn = false;
        let own_error = self.last_error.take();
        self.carry_out(&line, world).ok();
        self.last_error = own_error;
        true
    }

    /// grblHAL greets each client of its network port, although it has not restarted.
    pub(super) fn greet_sender(&mut self, world: &mut World) {
        self.forget_sender();
        self.others.have_taken_over = false;
        if self.flavor.family == Lineage::GrblHal {
            world.reply(format!("\r\n{}\r\n", self.flavor.banner));
        }
    }

    fn forget_sender(&mut self) {
        self.received.clear();
        self.forget_line();
        self.steps.retain(|step| *step != GrblStep::Acknowledge);
    }
}
