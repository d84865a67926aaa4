//! A session with a plotter, as the user meets it at a terminal.

mod task_display;

use std::io::{self, IsTerminal};
use std::path::Path;

use penwalk::Connection;
use penwalk::session::{Asking, Command, Failure, Options, Outcome, Session};
use penwalk_engine::settings::quoted;
use serde_json::json;

use super::console::{Console, fields};
use super::flags::{Flags, Machine};
use super::{Context, Result, Trouble, keys, signals};
use task_display::{Setup, TaskDisplay};

pub(super) struct Plotter<'a> {
    session: Session,
    setup: Setup,
    console: &'a Console,
    answers: bool,
}

impl<'a> Plotter<'a> {
    /// For commands that exist only to move a machine.
    pub(super) fn named(flags: &Flags<Machine>, context: &'a Context) -> Result<Self> {
        Self::open(&Connection::new(&context.store, &flags.request()?.device)?, None, context)
    }

    /// `input` is the file that the drawing came from.
    pub(super) fn open(
        connection: &Connection,
        input: Option<&Path>,
        context: &'a Context,
    ) -> Result<Self> {
        let real = |path: Option<&Path>| path?.canonicalize().ok();
        if real(input).is_some_and(|input| Some(input) == real(context.log.as_deref())) {
            return Err(Trouble::usage(
                "--log names the file that is being read; choose another name",
            ));
        }
        let has_no_answers = io::stdin().is_terminal() || input == Some(Path::new("-"));
        let is_at_terminal = has_no_answers && keys::are_available();
        let mut options = Options::default();
        options.log.clone_from(&context.log);
        options.asking = match (context.asks_nothing, is_at_terminal) {
            (true, _) => Asking::Never,
            (false, true) => Asking::Always,
            (false, false) => Asking::WhenNeeded,
        };
        signals::outlasts_hangups();
        let session = Session::open(&context.store, connection, &options)?;
        let (port, profile) = (connection.port(), connection.profile());
        let setup = Setup {
            is_simulated: port.is_none(),
            steers_z: profile.steers_z(),
            is_at_terminal,
            how_to_resume: how_to_resume(port),
        };
        Ok(Self { session, setup, console: &context.console, answers: profile.answers() })
    }

    /// "The pen is" where the machine has proved it, and less where it never answers.
    pub(super) fn pen_is(&self) -> &'static str {
        if self.answers { "The pen is" } else { "If the commands arrived, the pen is" }
    }

    /// Sees one task through, with progress, keys and questions.
    pub(super) fn run(&self, task: Command) -> Result<Outcome> {
        TaskDisplay::new(&self.session, &self.setup, self.console)
            .attend(task)
            .map_err(|failure| self.explain(failure))
    }

    fn explain(&self, Failure { error, pen_is_up, saved_as, wire_log, .. }: Failure) -> Trouble {
        let mut advice = String::from(match pen_is_up {
            Some(true) => ". The pen is up",
            Some(false) => ". The pen may still be down",
            None => "",
        });
        if saved_as.is_some() {
            advice += &self.setup.how_to_resume;
        }
        let wire_log = wire_log.map(|path| path.display().to_string());
        if let Some(path) = &wire_log {
            advice += &format!(". The last of the talk with the machine is in {path}");
        }
        let mut fields =
            fields(json!({ "pen_is_up": pen_is_up, "id": saved_as, "wire_log": wire_log }));
        fields.retain(|_, value| !value.is_null());
        Trouble { error, advice, fields }
    }
}

fn how_to_resume(port: Option<&str>) -> String {
    let port = quoted(port.unwrap_or("sim"));
    format!(
        ". The plot is saved: leave the sheet and the pen where they are, and go on with `penwalk resume --port {port}`"
    )
}
