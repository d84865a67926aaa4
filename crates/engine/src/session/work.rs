//! The end of a session that does the work, on a thread of its own or on a browser's only one.

use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};

use super::wire_log::WireLog;
use super::{Client, Command, DirectSession, Event, Host, Options};
use crate::connection::Connection;
use crate::store::Store;

/// A session's other end, before it has begun.
pub struct SessionWork {
    pub(super) store: Store,
    pub(super) connection: Connection,
    pub(super) options: Options,
    pub(super) log: WireLog,
    pub(super) commands: Receiver<Option<Command>>,
    pub(super) teller: Sender<Event>,
}

impl SessionWork {
    /// Returns when its [`Session`](super::Session) has been dropped, and the pen is up.
    pub fn run(self, host: Rc<dyn Host>) {
        let Self { store, connection, options, log, commands, teller } = self;
        let client = Channels { host: host.clone(), commands, teller, is_closed: false };
        let mut session = DirectSession::new(&store, &connection, options.asking, client);
        let line = &mut session.line;
        (line.log, line.simulated_plot, line.host) = (log, options.simulated_plot, Some(host));
        session.serve();
    }
}

struct Channels {
    host: Rc<dyn Host>,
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
        let command = if self.is_closed { None } else { self.host.receive(&self.commands) };
        self.is_closed |= command.is_none();
        command
    }
}
