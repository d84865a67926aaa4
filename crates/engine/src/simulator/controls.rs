//! Faults, and what a person does at the machine, each by a word.

use std::time::Duration;

use penwalk_sim::{Glitch, SimulatedMachine};

type NamedAction = (&'static str, fn(&mut SimulatedMachine));

const CONTROLS: [NamedAction; 11] = [
    ("button", SimulatedMachine::press_button),
    ("lever-up", |machine| machine.set_lever_up(true)),
    ("lever-down", |machine| machine.set_lever_up(false)),
    ("origin", SimulatedMachine::push_to_origin),
    ("sheet", |machine| drop(machine.take_ink())),
    ("reboot", |machine| machine.inject(Glitch::Reboot)),
    ("lose-byte", |machine| machine.inject(Glitch::LoseByte)),
    ("corrupt-byte", |machine| machine.inject(Glitch::CorruptByte)),
    ("lose-reply", |machine| machine.inject(Glitch::LoseReply)),
    ("stall", |machine| machine.inject(Glitch::Stall(Duration::from_secs(10)))),
    ("disconnect", |machine| machine.inject(Glitch::Disconnect)),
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
pub(super) fn apply(word: &str, machine: &mut SimulatedMachine) -> String {
    if let Some((_, act)) = CONTROLS.iter().find(|(name, _)| *name == word) {
        act(machine);
    } else if let Some((_, script)) = OTHER_CLIENTS.iter().find(|(name, _)| *name == word) {
        machine.serve_other_client(script);
    } else {
        let [own, others] = [&CONTROLS.map(|it| it.0)[..], &OTHER_CLIENTS.map(|it| it.0)];
        return format!(
            "Type one of: {}; for a printer, also {}",
            own.join(", "),
            others.join(", ")
        );
    }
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
