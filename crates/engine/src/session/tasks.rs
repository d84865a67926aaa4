//! Takes one task after another, and tells how each has ended.

use penwalk_core::problem::ErrorKind;

use super::direct::DirectSession;
use super::{Command, Event, Failure, Outcome};

impl DirectSession {
    pub(super) fn serve(mut self) {
        while let Some(task) = self.dialog.next_task() {
            let ending = match self.run(task) {
                Ok(outcome) => Event::Finished(outcome),
                Err(failure) => Event::Failed(failure),
            };
            self.dialog.tell(ending);
        }
    }

    /// Carries out `task`. Until it ends, the client hears of it and may steer it.
    pub fn run(&mut self, task: Command) -> Result<Outcome, Failure> {
        self.dialog.begin_task();
        // A simulator's talk is not kept, since it can be had again.
        if let Some(folder) = self.store.state_folder().filter(|_| self.line.port().is_some()) {
            self.line.log.keep_tail_at(folder.join("last.log"));
        }
        let outcome = match task {
            Command::Plot(plot) => self.plot(plot),
            Command::Calibrate(name) => self.calibrate(&name),
            Command::Jog { right_mm, back_mm } => self.jog(right_mm, back_mm),
            Command::Rise { up_mm } => self.move_z(up_mm),
            Command::SetPaper => self.set_paper(),
            Command::ChooseOrigin => self.choose_origin(),
            Command::SetOrigin => self.set_origin(),
            Command::Pen(position) => self.move_pen(position),
            Command::FreeMotors => self.free_motors(),
            _ => Ok(Outcome::Done),
        };
        self.journal = None;
        let wire_log = self.line.log.save();
        self.dialog.warn(self.line.take_warnings());
        outcome.map_err(|failure| {
            use ErrorKind::{Disconnected, Halted, NoAnswer, NotReady, Refused, WrongDevice};
            let kind = failure.error.kind();
            let is_the_machine_s =
                [Disconnected, NoAnswer, WrongDevice, NotReady, Refused, Halted].contains(&kind);
            // Lines that a busy controller has not read go with the connection.
            if kind == Disconnected || is_the_machine_s && self.line.is_open_on_network() {
                self.line.close();
            }
            Failure { wire_log: wire_log.filter(|_| is_the_machine_s), ..failure }
        })
    }
}
