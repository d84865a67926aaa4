//! Faults, and what a person does at the machine, each by a word.

use std::time::Duration;

use penwalk_sim::{Fault, Simulator};

type Control = (&'static str, fn(&mut Simulator));

const CONTROLS: [Control; 11] = [
    ("button", Simulator::press_button),
    ("lever-up", |machine| machine.set_lever_up(true)),
    ("lever-down", |machine| machine.set_lever_up(false)),
    ("origin", Simulator::push_to_origin),
    ("sheet", |machine| drop(machine.take_ink())),
    ("reboot", |machine| machine.inject(Fault::Reboot)),
    ("lose-byte", |machine| machine.inject(Fault::LoseByte)),
    ("corrupt-byte", |machine| machine.inject(Fault::CorruptByte)),
    ("lose-reply", |machine| machine.inject(Fault::LoseReply)),
    ("stall", |machine| machine.inject(Fault::Stall(Duration::from_secs(10)))),
    ("disconnect", |machine| machine.inject(Fault::Disconnect)),
];

/// Returns what to tell the person who typed `word`.
pub(super) fn apply(word: &str, machine: &mut Simulator) -> String {
    let Some((_, act)) = CONTROLS.iter().find(|(name, _)| *name == word) else {
        return format!("Type one of: {}", CONTROLS.map(|(name, _)| name).join(", "));
    };
    act(machine);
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
