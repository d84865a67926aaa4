//! The owner's own commands, as chunks.

use super::{Chunk, ChunkKind};
use crate::device::{Language, Profile};

pub(super) fn chunks(profile: &Profile, commands: Vec<String>) -> impl Iterator<Item = Chunk> {
    commands.into_iter().map(|command| {
        let seconds = seconds_of_waiting(&profile.language, &command).unwrap_or(0.0);
        let ending = match profile.language {
            Language::Hpgl(_) => ";",
            Language::Gcode(_) | Language::Ebb(_) => "",
        };
        Chunk { kind: ChunkKind::Doubtful, seconds, ..Chunk::new(command + ending) }
    })
}

/// A wait must be known, or the machine would be given up for silent.
fn seconds_of_waiting(language: &Language, command: &str) -> Option<f64> {
    let seconds = match language {
        Language::Hpgl(_) => None,
        Language::Gcode(gcode) => {
            let packed = command.replace(' ', "");
            let wait = packed.strip_prefix("G4").or(packed.strip_prefix("G04"))?;
            let number: f64 = wait.strip_prefix(['P', 'S'])?.parse().ok()?;
            let is_in_ms = gcode.firmware.is_like_marlin() && wait.starts_with('P');
            Some(if is_in_ms { number / 1000.0 } else { number })
        }
        Language::Ebb(_) => {
            let fields = Vec::from_iter(command.split(','));
            match fields[..] {
                ["SM", ms, ..] | ["SP", _, ms, ..] | ["S2", _, _, _, ms] => {
                    Some(ms.parse::<f64>().ok()? / 1000.0)
                }
                _ => None,
            }
        }
    };
    seconds.filter(|seconds| (0.0..1e6).contains(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_marlin_counts_a_wait_in_milliseconds() {
        for (name, seconds) in [("grbl-z", 20.0), ("idraw-a4", 20.0), ("marlin", 0.02)] {
            let language = Profile::built_in(name).unwrap().language;
            assert_eq!(seconds_of_waiting(&language, "G4 P20"), Some(seconds), "{name}");
        }
    }
}
