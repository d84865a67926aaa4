//! The owner's own commands, which a profile adds to every plot and plot file.

use penwalk_core::interpret::gcode::{Extended, in_capitals};
use serde::{Deserialize, Serialize};

/// It stands for the pen's number in `pen_change`.
const PEN: &str = "{pen}";
/// GRBL takes 79 characters to a line, and Marlin needs room for a number and a checksum.
pub(super) const LONGEST_LINE: usize = 63;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Commands {
    start: String,
    end: String,
    pen_change: String,
}

/// What the commands of one language may hold.
pub(super) struct Grammar {
    /// Besides letters, digits, spaces, points and minus signs.
    marks: &'static str,
    /// Whether a semicolon ends a command. In G-code it begins a comment.
    has_semicolons: bool,
    /// Why a command cannot be allowed, if so. It comes in upper case, but for Klipper's values.
    objection: fn(&str) -> Option<&'static str>,
}

const MOVES_THE_ORIGIN: &str = "it would move the origin or change the scale";

pub(super) const GCODE: Grammar = Grammar {
    marks: "_=",
    has_semicolons: false,
    objection: |line| {
        let packed = line.replace(' ', "");
        let number = |word: &str| word.split(char::is_alphabetic).next()?.parse::<f64>().ok();
        let sets_origin =
            |code: f64| code == 10.0 || code.trunc() == 92.0 || (54.0..60.0).contains(&code);
        let moves_it = packed.split('G').skip(1).filter_map(number).any(sets_origin);
        (moves_it && Extended::parse(line).is_none()).then_some(MOVES_THE_ORIGIN)
    },
};

pub(super) const HPGL: Grammar = Grammar {
    marks: ",+",
    has_semicolons: true,
    objection: |instruction| {
        let mut letters = instruction.chars().filter(char::is_ascii_alphabetic);
        match instruction.get(..2) {
            _ if letters.nth(2).is_some() => Some("each instruction must end in a semicolon"),
            Some("SC" | "RO" | "PS" | "IN") => Some(MOVES_THE_ORIGIN),
            Some("LB") => Some("a label needs a control character to end it"),
            _ => instruction.starts_with('O').then_some("nothing would read its answer"),
        }
    },
};

pub(super) const EBB: Grammar = Grammar {
    marks: ",",
    has_semicolons: false,
    objection: |command| {
        let name = command.split(',').next().unwrap_or_default();
        let is_wait = name == "SM" && command.ends_with(",0,0");
        let is_allowed = is_wait || ["PD", "PO", "S2", "SE", "SP", "SR"].contains(&name);
        (!is_allowed).then_some(
            "the board counts its steps, so only PD, PO, S2, SE, SP, SR and waits such as SM,500,0,0 will do",
        )
    },
};

impl Commands {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn start(&self) -> Vec<String> {
        split(&self.start)
    }

    pub(super) fn add_to_start(&mut self, command: &str) {
        self.start = format!("{}\n{command}", self.start).trim().into();
    }

    pub fn end(&self) -> Vec<String> {
        split(&self.end)
    }

    pub fn pen_change(&self, pen: u32) -> Vec<String> {
        let mut text = self.pen_change.clone();
        while let Some(start) = text.to_ascii_lowercase().find(PEN) {
            text.replace_range(start..start + PEN.len(), &pen.to_string());
        }
        split(&text)
    }

    pub(super) fn check(&self, grammar: &Grammar) -> Result<(), String> {
        let texts = [("start", &self.start), ("end", &self.end), ("pen_change", &self.pen_change)];
        let commented =
            texts.iter().find(|(_, text)| text.contains(';') && !grammar.has_semicolons);
        if let Some((key, _)) = commented {
            return Err(format!(
                "`commands.{key}` holds ';'; write one command to a line, without comments"
            ));
        }
        let lists =
            [("start", self.start()), ("end", self.end()), ("pen_change", self.pen_change(999))];
        for (key, commands) in lists {
            for command in commands {
                let is_odd = |c: &char| {
                    !c.is_ascii_alphanumeric() && !" .-".contains(*c) && !grammar.marks.contains(*c)
                };
                if let Some(odd) = command.chars().find(is_odd) {
                    return Err(format!(
                        "`commands.{key}` holds {odd:?}; write only the commands, without comments"
                    ));
                } else if command.len() > LONGEST_LINE {
                    return Err(format!(
                        "`commands.{key}` has a command of more than {LONGEST_LINE} characters; split it"
                    ));
                } else if let Some(reason) = (grammar.objection)(&command) {
                    return Err(format!("`commands.{key}` cannot hold {command}: {reason}"));
                }
            }
        }
        Ok(())
    }
}

fn split(text: &str) -> Vec<String> {
    let commands = text.split(['\n', '\r', ';']).map(str::trim);
    commands.filter(|command| !command.is_empty()).map(in_capitals).collect()
}
