//! A session on the caller's own thread, and what each of its tasks works with.

use penwalk_core::problem::{Error, message};
use penwalk_machine::device::{Firmware, Profile};
use penwalk_machine::driver::{Fault, IfBusy, Link, Machine, Stopped, warning};

use super::dialog::{Client, ClientDialog};
use super::line::PlotterLine;
use super::wire_log::WireLog;
use super::{Asking, Failure};
use crate::connection::Connection;
use crate::store::{Journal, Store};

/// A plotter that works on the caller's own thread, as in a browser.
///
/// With a [store in memory](Store::in_memory), and a link or the port `sim`, it starts no thread or
/// process, reads no clock but the link's, and touches no file.
pub struct DirectSession {
    pub(super) store: Store,
    pub(super) connection: Connection,
    pub(super) dialog: ClientDialog,
    pub(super) line: PlotterLine,
    /// The machine as the last task left it, unless it must be greeted afresh.
    pub(super) held: Option<(Machine, Readiness)>,
    /// That of the plot which is about to begin or go on.
    pub(super) journal: Option<Journal>,
}

/// What a machine that is held between tasks is ready for.
#[derive(Clone, Copy)]
pub(super) enum Readiness {
    /// Only the pen's height may change.
    Height,
    Origin,
    /// And a sheet is being drawn, a little at a time, since this second of the link's clock.
    Sheet(f64),
}

impl DirectSession {
    /// The port is opened by the first task that needs it.
    pub fn new(
        store: &Store,
        connection: &Connection,
        asking: Asking,
        client: impl Client + 'static,
    ) -> Self {
        Self {
            store: store.clone(),
            connection: connection.clone(),
            dialog: ClientDialog::new(Box::new(client), asking),
            line: PlotterLine::new(store, connection.endpoint.clone(), WireLog::default()),
            held: None,
            journal: None,
        }
    }

    /// Talks over `link`, and opens nothing. The connection's port only names it in journals.
    #[must_use]
    pub fn over(mut self, link: Box<dyn Link>) -> Self {
        self.held = None;
        self.line = PlotterLine::over(self.connection.port().unwrap_or("link"), link);
        self
    }

    /// Finds out what is on the line, and in what state. Nothing moves.
    pub(super) fn greet(&mut self, profile: &Profile, if_busy: IfBusy) -> Result<Machine, Error> {
        self.held = None;
        let was_open = self.line.is_open_on_network();
        let mut greeted = Machine::connect(self.line.link(profile)?, profile, if_busy);
        if was_open && matches!(greeted, Err(Fault::OffNetwork(_))) {
            // The plotter may have been switched off and on since the last task.
            self.line.close();
            greeted = Machine::connect(self.line.link(profile)?, profile, if_busy);
        }
        if let (Err(Fault::Garbled { .. } | Fault::NoAnswer { .. }), Some(other)) =
            (&greeted, at_other_baud_rate(profile))
            && let Ok(machine) = Machine::connect(self.line.link(&other)?, &other, if_busy)
        {
            let (baud, tried) = (other.serial.baud, profile.serial.baud);
            let cause = format!("the controller answers at {baud} baud, not at {tried}");
            let remedy = message!("[baud {}] saves the wait, and <calibrate> keeps it", baud);
            self.dialog.warn([warning(cause, remedy)]);
            greeted = Ok(machine);
        }
        let mut machine =
            greeted.map_err(|fault| Error::from(fault).within(self.line.name_and_rate(profile)))?;
        self.dialog.warn(machine.warnings().to_vec());
        self.line.remind(&mut machine, profile, &self.store);
        Ok(machine)
    }

    pub(super) fn name_port(&self, fault: Fault) -> Error {
        match fault {
            Fault::Interrupted => fault.into(),
            _ => Error::from(fault).within(self.line.name()),
        }
    }

    pub(super) fn failure(&self, Stopped { fault, pen_is_up }: Stopped) -> Failure {
        Failure { pen_is_up: Some(pen_is_up), ..self.name_port(fault).into() }
    }

    /// Whether a person stands by a real machine, and confirms even what is likely.
    pub(super) fn is_watched(&self) -> bool {
        self.dialog.asking == Asking::Always && self.line.port().is_some()
    }

    pub(super) fn outdate_waiting_plots(&self, count_continues: bool) {
        if let Some(port) = self.line.port() {
            self.store.outdate_origins(&port, count_continues);
        }
    }
}

/// Marlin comes with one rate, and many makers of printers choose the other.
fn at_other_baud_rate(profile: &Profile) -> Option<Profile> {
    let is_guessed = profile.unconfirmed.iter().any(|key| key == "serial.baud");
    profile.firmware().filter(|&firmware| firmware == Firmware::Marlin && is_guessed)?;
    let mut other = profile.clone();
    other.serial.baud = match profile.serial.baud {
        250_000 => 115_200,
        115_200 => 250_000,
        _ => return None,
    };
    Some(other)
}
