//! One plotter, real or simulated: commands go in, and events come out.
//!
//! A session alone decides where the pen is, keeps the journal, and changes the simulator's pens.
//! [`Session`] runs a [`DirectSession`] on its own thread, and never waits for whoever watches it.

mod awake;
mod calibrate;
mod command;
mod dialog;
mod direct;
mod doctor;
mod event;
mod line;
mod manual;
mod monitor;
mod moves;
mod options;
mod origin;
mod pace;
mod pen_tuning;
mod plotting;
mod steering;
mod tasks;
mod wire_log;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use command::{Adjustment, Command, PenPosition};
pub use dialog::Client;
pub use direct::DirectSession;
#[cfg(test)]
pub(crate) use doctor::check_up;
pub use doctor::{Checkup, examine};
pub use event::{Calibrated, Event, Failure, Outcome, Plotted, Question, Topic};
pub use options::{Asking, Options};

pub use penwalk_machine::driver::{Hold, Link};

use penwalk_core::problem::{Error, ErrorKind};

use crate::connection::Connection;
use crate::store::Store;
use wire_log::WireLog;

/// A plotter that takes commands. Dropping it stops any plot in good order, and closes the port.
#[derive(Debug)]
pub struct Session {
    /// `None` closes the session.
    commands: Sender<Option<Command>>,
    events: Receiver<Event>,
    thread: Option<JoinHandle<()>>,
}

impl Session {
    /// Starts a session. The port is opened by the first command that needs it.
    pub fn open(store: &Store, connection: &Connection, options: &Options) -> Result<Self, Error> {
        let log = WireLog::new(options.log.as_deref())?;
        let ((sender, commands), (teller, events)) = (mpsc::channel(), mpsc::channel());
        let (store, connection, asking) = (store.clone(), connection.clone(), options.asking);
        let simulated_plot = options.simulated_plot;
        let work = move || {
            let client = Channels { commands, teller, is_closed: false };
            let mut session = DirectSession::new(&store, &connection, asking, client);
            let line = &mut session.line;
            (line.log, line.simulated_plot, line.uses_system) = (log, simulated_plot, true);
            session.serve();
        };
        let thread =
            thread::Builder::new().name("session".into()).spawn(work).map_err(|error| {
                Error::new(ErrorKind::NotReady, format!("cannot start a session: {error}"))
            })?;
        Ok(Self { commands: sender, events, thread: Some(thread) })
    }

    /// Returns at once. What comes of it is told by events.
    pub fn send(&self, command: Command) {
        self.commands.send(Some(command)).ok();
    }

    /// The next event, or `None` if there is none within `wait`. Events keep until they are taken.
    pub fn next_event(&self, wait: Duration) -> Option<Event> {
        match self.events.recv_timeout(wait) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                let error = Error::new(ErrorKind::Disconnected, "the session has ended");
                Some(Event::Failed(error.into()))
            }
        }
    }

    /// Sends `task`, and waits for its end.
    ///
    /// `on_event` sees each event before that, and may reply. A question that it leaves without a
    /// reply counts as [`Command::Unanswered`].
    pub fn run(
        &self,
        task: Command,
        mut on_event: impl FnMut(&Event) -> Option<Command>,
    ) -> Result<Outcome, Failure> {
        self.send(task);
        loop {
            match self.next_event(Duration::MAX) {
                Some(Event::Finished(outcome)) => return Ok(outcome),
                Some(Event::Failed(failure)) => return Err(failure),
                Some(event) => match (on_event(&event), event) {
                    (Some(reply), _) => self.send(reply),
                    (None, Event::Question(_)) => self.send(Command::Unanswered),
                    (None, _) => {}
                },
                None => {}
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.commands.send(None).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// The thread's end.
struct Channels {
    commands: Receiver<Option<Command>>,
    teller: Sender<Event>,
    is_closed: bool,
}

impl Client for Channels {
    fn tell(&mut self, event: Event) {
        self.teller.send(event).ok();
    }

    fn poll(&mut self) -> Option<Command> {
        let command = self.commands.try_recv().ok()?;
        self.is_closed |= command.is_none();
        command.or(Some(Command::Stop))
    }

    fn wait(&mut self) -> Option<Command> {
        let command = if self.is_closed { None } else { self.commands.recv().ok().flatten() };
        self.is_closed |= command.is_none();
        command
    }
}
