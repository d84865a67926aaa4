//! The simulators against transcripts, measured times, careless senders and faults.
#![allow(clippy::disallowed_methods)]

mod faults;
mod ink;
mod timing;
mod transcripts;

use std::time::Duration;

use super::{Setup, SimulatedMachine};

fn machine(name: &str) -> SimulatedMachine {
    machine_with(name, |_| {})
}

fn machine_with(name: &str, change: impl FnOnce(&mut Setup)) -> SimulatedMachine {
    let mut setup = Setup::named(name).unwrap();
    change(&mut setup);
    SimulatedMachine::new(setup)
}

impl SimulatedMachine {
    fn wait(&mut self, seconds: f64) {
        self.advance_to(self.now() + Duration::from_secs_f64(seconds));
    }

    /// Sends everything at once, and returns all that comes back.
    fn blurt(&mut self, text: &str) -> String {
        self.write(text.as_bytes());
        self.run_until_rest();
        String::from_utf8_lossy(&self.read()).into_owned()
    }

    /// Sends G-code with at most 128 bytes unanswered, until the last line is answered.
    fn stream(&mut self, program: &str) {
        let lines: Vec<_> = program.split_inclusive('\n').collect();
        let (mut sent, mut answered) = (0, 0);
        while answered < lines.len() {
            while sent < lines.len() && lines[answered..=sent].concat().len() <= 128 {
                self.write(lines[sent].as_bytes());
                sent += 1;
            }
            self.advance_until_output(self.now() + Duration::from_secs(100));
            assert_eq!(self.read(), b"ok\r\n");
            answered += 1;
        }
    }

    /// The ink, to a tenth of a millimeter.
    fn picture(&self) -> Vec<Vec<[f64; 2]>> {
        let rounded = |stroke: &super::InkStroke| {
            stroke.points.iter().map(|&at| ((at * 10.0).round() / 10.0).to_array()).collect()
        };
        self.ink().iter().map(rounded).collect()
    }
}
