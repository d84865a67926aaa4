//! Faults, and what a person does at the machine, each by a word.

use std::time::Duration;

use penwalk_sim::{Glitch, OtherClient, Server};

type NamedAction = (&'static str, fn(&mut Server));

/// Somebody else's job, which stays where it is for half a minute.
const OTHER_FILE: &str = "G4 P30";

const CONTROLS: [NamedAction; 17] = [
    ("button", |server| server.machine().press_button()),
    ("lever-up", |server| server.machine().set_lever_up(true)),
    ("lever-down", |server| server.machine().set_lever_up(false)),
    ("origin", |server| server.machine().push_to_origin()),
    ("sheet", |server| drop(server.machine().take_ink())),
    ("reboot", |server| server.inject(Glitch::Reboot)),
    ("lose-byte", |server| server.inject(Glitch::LoseByte)),
    ("corrupt-byte", |server| server.inject(Glitch::CorruptByte)),
    ("lose-reply", |server| server.inject(Glitch::LoseReply)),
    ("stall", |server| server.inject(Glitch::Stall(Duration::from_secs(10)))),
    ("disconnect", |server| server.inject(Glitch::Disconnect)),
    ("half-open", Server::leave_half_open),
    ("feed-hold", |server| server.machine().serve_other(OtherClient::Sends("!"))),
    ("cycle-start", |server| server.machine().serve_other(OtherClient::Sends("~"))),
    ("soft-reset", |server| server.machine().serve_other(OtherClient::Sends("\x18"))),
    ("run-file", |server| server.machine().serve_other(OtherClient::RunsFile(OTHER_FILE))),
    ("broadcast", |server| server.machine().serve_other(OtherClient::Errs)),
];

/// What a printer's other clients do, and the commands that they give for it.
const OTHER_CLIENTS: [(&str, &str); 12] = [
    ("print", "M23 cube\nM24"),
    ("print-heat", "M23 heat\nM24"),
    ("print-dwell", "M23 dwell\nM24"),
    ("pause", "PAUSE"),
    ("resume", "RESUME"),
    ("cancel", "CANCEL_PRINT"),
    ("park", "M125"),
    ("typo", "QUERY_ENDSTOP"),
    ("query", "M114\nM105"),
    ("home", "G28 X Y"),
    ("motors-off", "M84"),
    ("shutdown", "M112"),
];

/// Returns what to tell the person who typed `word`.
pub(super) fn apply(word: &str, server: &mut Server) -> String {
    if let Some((_, act)) = CONTROLS.iter().find(|(name, _)| *name == word) {
        act(server);
    } else if let Some((_, script)) = OTHER_CLIENTS.iter().find(|(name, _)| *name == word) {
        server.machine().serve_other(OtherClient::Sends(script));
    } else {
        let [own, others] = [&CONTROLS.map(|it| it.0)[..], &OTHER_CLIENTS.map(|it| it.0)];
        return format!(
            "Type one of: {}; for a printer, also {}",
            own.join(", "),
            others.join(", ")
        );
    }
    let machine = server.machine();
    let (at, pen) = (machine.position(), if machine.pen_is_down() { "down" } else { "up" });
    let counters =
        machine.gauges().map(|gauges| format!(" The step counters are {:?}.", gauges.steps));
    format!(
        "Done. The pen is {pen} at {:.2}, {:.2} mm.{}",
        at.x,
        at.y,
        counters.unwrap_or_default()
    )
}
