//! A printer's other clients: its web page or its menu, and the file that it prints by itself.

use std::collections::VecDeque;
use std::time::Duration;

use super::board::{Marlin, MarlinStep};
use crate::models::PrinterFirmware;
use crate::world::World;

/// How long a heater takes to get hot.
const HEATING_SECONDS: usize = 120;
/// What `M27` counts for each line of a file.
const LINE_BYTES: usize = 20;

#[derive(Default)]
pub(super) struct Others {
    /// Scripts that wait for their turn.
    pub(super) scripts: VecDeque<String>,
    print: Option<Print>,
}

struct Print {
    name: String,
    lines: Vec<&'static str>,
    done: usize,
    is_running: bool,
}

impl Others {
    pub(super) fn next_printed_line(&mut self, world: &mut World) -> Option<&'static str> {
        let print = self.print.as_mut().filter(|print| print.is_running)?;
        let line = print.lines.get(print.done).copied();
        print.done += 1;
        if line.is_none() {
            self.print = None;
            world.reply("Done printing file\n");
        }
        line
    }

    /// Says whether there is a file to start or to hold.
    pub(super) fn set_running(&mut self, is_running: bool) -> bool {
        self.print.as_mut().map(|print| print.is_running = is_running).is_some()
    }

    pub(super) fn is_printing(&self) -> bool {
        self.print.as_ref().is_some_and(|print| print.is_running)
    }

    /// Says whether there was a file to close.
    pub(super) fn cancel(&mut self) -> bool {
        self.print.take().is_some()
    }
}

impl Marlin {
    /// `M23`. Every file draws squares in the air, and two begin by waiting.
    pub(super) fn open_file(&mut self, name: &str, world: &mut World) {
        let opening = match name {
            "heat" => "M109 S200",
            "dwell" => "G4 P120000",
            _ => "G21",
        };
        let square = ["G1 X40 Y20", "G1 X40 Y40", "G1 X20 Y40", "G1 X20 Y20"];
        let lines =
            [&[opening, "G90", "G1 Z10 F1200"][..], &square.repeat(15), &["M104 S0"]].concat();
        let size = lines.len() * LINE_BYTES;
        world.reply(match self.dialect {
            PrinterFirmware::Marlin => format!("File opened: {name} Size: {size}\nFile selected\n"),
            PrinterFirmware::Klipper => format!("File opened:{name} Size:{size}\nFile selected\n"),
        });
        self.others.print = Some(Print { name: name.into(), lines, done: 0, is_running: false });
    }

    /// `M27`. To Marlin 2.0, a print that is paused is none; only its file is still open.
    pub(super) fn print_report(&self, asks_for_name: bool) -> String {
        let is_marlin = self.dialect == PrinterFirmware::Marlin;
        match &self.others.print {
            print if is_marlin && asks_for_name => {
                format!("Current file: {}\n", print.as_ref().map_or("(no file)", |it| &it.name))
            }
            Some(print) if print.is_running || !is_marlin => {
                let [done, size] = [print.done, print.lines.len()].map(|lines| lines * LINE_BYTES);
                format!("SD printing byte {done}/{size}\n")
            }
            _ if is_marlin => "Not SD printing\n".into(),
            _ => "Not SD printing.\n".into(),
        }
    }

    /// `M109` takes no other command until it is done, and reports once a second.
    pub(super) fn wait_for_heat(&mut self) {
        let line = match self.dialect {
            PrinterFirmware::Marlin => " T:25.00 /200.00 B:25.00 /0.00 @:127 B@:0 W:?\n",
            PrinterFirmware::Klipper => "B:25.0 /0.0 T0:25.0 /200.0\n",
        };
        let second = [MarlinStep::Say(line), MarlinStep::Block(Duration::from_secs(1))];
        self.steps.extend(second.repeat(HEATING_SECONDS));
    }

    /// What Marlin's menu does, with host actions built in. Says whether it has such an entry.
    pub(super) fn choose_in_menu(&mut self, entry: &str, world: &mut World) -> bool {
        let action = match entry {
            "PAUSE" => {
                self.others.set_running(false);
                "pause"
            }
            "RESUME" => {
                self.steps.pop_front_if(|step| *step == MarlinStep::AwaitButton);
                self.others.set_running(true);
                "resume"
            }
            "CANCEL_PRINT" => {
                self.others.cancel();
                "cancel"
            }
            _ => return false,
        };
        world.reply(format!("//action:{action}\n"));
        true
    }

    /// Marlin's `M125` parks the head, takes no command until its knob is pressed, and returns.
    pub(super) fn park_and_wait(&mut self) {
        let here = self.modes.position;
        let [above, aside] = [here.xy(), self.least.xy()].map(|at| at.extend(here.z + 20.0));
        let go = |to| MarlinStep::Move(to, 100.0);
        self.steps.extend([MarlinStep::Say("//action:paused\n"), go(above), go(aside)]);
        self.steps.extend([MarlinStep::Drain, MarlinStep::AwaitButton, go(above), go(here)]);
        self.steps.extend([MarlinStep::Drain, MarlinStep::Say("//action:resumed\n")]);
    }
}
