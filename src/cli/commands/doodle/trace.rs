//! A walk, move by move, to check a pencil drawing against.

use serde_json::{Value, json};

use crate::cli::summary::count;
use crate::walker::{Doodle, Move, Obstacle, Spot};

fn reason(step: &Move) -> Option<&'static str> {
    step.obstacle.map(|obstacle| match obstacle {
        Obstacle::Rim => "leaves the field",
        Obstacle::Overlap => "runs along a line",
        Obstacle::Corner => "passes through a corner",
        Obstacle::EndsOnLine => "ends on a line",
        Obstacle::DeadEnd => "leads to a dead end",
    })
}

fn spot(Spot(x, y): Spot) -> String {
    format!("({x}, {y})")
}

pub(super) fn text(doodle: &Doodle) -> String {
    let row = |cells: [&dyn std::fmt::Display; 9]| {
        let [number, from, heading, letter, digit, wanted, length, to, why] = cells;
        let row = format!(
            "{number:>4}  {from:<10}  {heading:<10}  {letter:<6}  {digit:<5}  {wanted:<6}  {length:<6}  {to:<10}  {why}"
        );
        row.trim_end().to_owned()
    };
    let mut lines = vec![row([
        &"Move", &"From", &"Heading", &"Letter", &"Digit", &"Wanted", &"Length", &"To", &"",
    ])];
    for (number, step) in (1..).zip(&doodle.moves) {
        let why = reason(step).map_or(String::new(), |reason| format!("{} {reason}", step.wanted));
        let heading = doodle.figure.lattice.heading_name(step.heading);
        let (from, to) = (spot(step.from), spot(step.to));
        let Move { letter, digit, wanted, length, .. } = step;
        lines.push(row([&number, &from, &heading, letter, digit, wanted, length, &to, &why]));
    }
    if !doodle.way_home.is_empty() {
        let way: Vec<_> = doodle.way_home.iter().copied().map(spot).collect();
        let rubbed_out = count(doodle.taken_back, "move");
        lines.push(format!("Trapped: rub out {rubbed_out} and go home by {}", way.join(", ")));
    }
    lines.join("\n") + "\n"
}

pub(super) fn json(doodle: &Doodle) -> Value {
    let of_move = |step: &Move| {
        json!({
            "from": step.from,
            "heading": doodle.figure.lattice.heading_name(step.heading),
            "letter": step.letter,
            "digit": step.digit,
            "wanted": step.wanted,
            "length": step.length,
            "to": step.to,
            "reason": reason(step),
        })
    };
    doodle.moves.iter().map(of_move).collect()
}
