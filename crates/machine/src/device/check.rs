//! Refuses a profile whose values make no sense, naming the key.

use std::ops::RangeInclusive;

use penwalk_core::interpret::gcode::Extended;
use penwalk_core::sheet::Page;
use serde::{Deserialize, Deserializer, de};

use super::commands::{self, Commands};
use super::gcode::{Firmware, Gcode, plain_lines, words};
use super::profile::{Bed, Ebb, Hpgl, Language, Motion, PenLift, Profile, Serial};

pub const BAUD_RATES: RangeInclusive<f64> = 75.0..=4e6;
pub(super) const SPEEDS: RangeInclusive<f64> = 0.5..=5000.0;
pub(super) const ACCELERATIONS: RangeInclusive<f64> = 1.0..=1e6;
/// A printer's Z takes 20 s to rise as far as it may be told to.
pub(super) const LONGEST_LIFT_SECONDS: f64 = 25.0;
pub(super) const PERCENTS: RangeInclusive<f64> = 0.0..=100.0;
const LONGEST_COMMAND: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    version: u32,
    name: String,
    #[serde(default)]
    description: String,
    simulator: Option<String>,
    #[serde(default)]
    unconfirmed: Vec<String>,
    serial: Serial,
    bed: Bed,
    motion: Motion,
    pen: PenLift,
    #[serde(default)]
    commands: Commands,
    hpgl: Option<Hpgl>,
    gcode: Option<Gcode>,
    ebb: Option<Ebb>,
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::checked(Unchecked::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl Profile {
    fn checked(file: Unchecked) -> Result<Self, String> {
        let mut simulator = file.simulator;
        let (language, usual_simulator) = match (file.hpgl, file.gcode, file.ebb) {
            (Some(hpgl), None, None) if hpgl.answers => (Language::Hpgl(hpgl), "hp7475a"),
            (Some(hpgl), None, None) => (Language::Hpgl(hpgl), "cutter"),
            (None, Some(gcode), None) if is_for_klipper(&gcode, simulator.as_deref()) => {
                simulator.take_if(|name| ["marlin", "ender3", "grbl"].contains(&name.as_str()));
                (Language::Gcode(Gcode { firmware: Firmware::Klipper, ..gcode }), "klipper")
            }
            (None, Some(gcode), None) if gcode.firmware == Firmware::Marlin => {
                (Language::Gcode(gcode), "marlin")
            }
            (None, Some(gcode), None) => (Language::Gcode(gcode), "grbl"),
            (None, None, Some(ebb)) => (Language::Ebb(ebb), "ebb-2.8"),
            _ => {
                return Err(
                    "a profile needs exactly one of the tables [hpgl], [gcode] and [ebb]".into()
                );
            }
        };
        let profile = Self {
            version: file.version,
            name: file.name,
            description: file.description,
            simulator: simulator.unwrap_or_else(|| usual_simulator.into()),
            unconfirmed: file.unconfirmed,
            serial: file.serial,
            bed: file.bed,
            motion: file.motion,
            pen: file.pen,
            commands: file.commands,
            language,
        };
        profile.check()?;
        Ok(profile)
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<(), String> {
        within("serial.baud", self.serial.baud.into(), BAUD_RATES)?;
        within("motion.draw_speed", self.motion.draw_speed, SPEEDS)?;
        within("motion.travel_speed", self.motion.travel_speed, SPEEDS)?;
        within("motion.draw_acceleration", self.motion.draw_acceleration, ACCELERATIONS)?;
        within("motion.travel_acceleration", self.motion.travel_acceleration, ACCELERATIONS)?;
        if let Some(top) = self.motion.top_acceleration {
            within("motion.top_acceleration", top, ACCELERATIONS)?;
        }
        within("motion.junction_deviation", self.motion.junction_deviation, 0.0..=1.0)?;
        within("pen.lower_seconds", self.pen.lower_seconds, 0.0..=LONGEST_LIFT_SECONDS)?;
        within("pen.raise_seconds", self.pen.raise_seconds, 0.0..=LONGEST_LIFT_SECONDS)?;
        let has_carousel = self.abilities().handles_own_pens;
        within("pen.count", self.pen.count.into(), 1.0..=if has_carousel { 64.0 } else { 1.0 })?;
        check_bed(&self.bed)?;
        self.check_depth()?;
        match &self.language {
            Language::Hpgl(hpgl) => check_hpgl(hpgl).and(self.commands.check(&commands::HPGL)),
            Language::Gcode(gcode) => {
                check_gcode(gcode, self.reach()).and(self.commands.check(&commands::GCODE))
            }
            Language::Ebb(ebb) => check_ebb(ebb).and(self.commands.check(&commands::EBB)),
        }
    }
}

/// `marlin` stands for Klipper too, in a profile that shows it otherwise.
fn is_for_klipper(gcode: &Gcode, simulator: Option<&str>) -> bool {
    let shows_it = simulator == Some("klipper") || gcode.has_extended_pen();
    gcode.firmware == Firmware::Klipper || gcode.firmware == Firmware::Marlin && shows_it
}

fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    in_range(value, range).map_err(|remedy| format!("`{key}` is {value}; {remedy}"))
}

pub(super) fn in_range(value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("it must be from {} to {}", range.start(), range.end()))
}

fn check_reach(key: &str, reach: [f64; 4], limit: f64) -> Result<(), String> {
    reach.iter().try_for_each(|&value| within(key, value, -limit..=limit))?;
    if reach[0] < reach[2] && reach[1] < reach[3] {
        return Ok(());
    }
    Err(format!("`{key}` is empty; give the least x and y, then the greatest"))
}

fn check_bed(bed: &Bed) -> Result<(), String> {
    within("bed.units_per_mm", bed.units_per_mm, 1.0..=5000.0)?;
    if bed.x_axis.runs_across() == bed.y_axis.runs_across() {
        return Err("`bed.x_axis` and `bed.y_axis` must be at right angles".into());
    }
    match bed.reach {
        Some(reach) if bed.papers.is_empty() => check_reach("bed.reach", reach, 100_000.0)?,
        None if !bed.papers.is_empty() => {}
        _ => {
            return Err(
                "[bed] needs either `reach` or `papers`; `papers = []` drops those of a base"
                    .into(),
            );
        }
    }
    for paper in &bed.papers {
        paper
            .paper
            .parse::<Page>()
            .map_err(|remedy| format!("`bed.papers.paper` is {:?}; {remedy}", paper.paper))?;
        check_reach("bed.papers.reach_units", paper.reach_units, 1e7)?;
        paper
            .inset
            .iter()
            .try_for_each(|&inset| within("bed.papers.inset", inset, -1000.0..=1000.0))?;
        if !paper.setup.is_empty() {
            check_command("bed.papers.setup", &paper.setup, ",;", LONGEST_COMMAND)?;
        }
    }
    Ok(())
}

fn check_hpgl(hpgl: &Hpgl) -> Result<(), String> {
    within("hpgl.buffer_bytes", hpgl.buffer_bytes as f64, 48.0..=1e7)?;
    match hpgl.limits_query.as_deref() {
        None | Some("OH" | "OW") => Ok(()),
        Some(other) => {
            Err(format!("`hpgl.limits_query` is {other:?}; it must be \"OH\" or \"OW\""))
        }
    }
}

fn check_gcode(gcode: &Gcode, reach: Option<[f64; 4]>) -> Result<(), String> {
    gcode.home.iter().flatten().try_for_each(|&mm| within("gcode.home", mm, -1e5..=1e5))?;
    gcode.pen_offset.iter().try_for_each(|&mm| within("gcode.pen_offset", mm, -500.0..=500.0))?;
    if reach.is_some_and(|[x0, y0, x1, y1]| x0 >= x1 || y0 >= y1) {
        return Err("`gcode.pen_offset` leaves nothing of `bed.reach`".into());
    }
    within("gcode.pen_delay", gcode.pen_delay.unwrap_or(0.0), 0.0..=60.0)?;
    if gcode.z_range.is_some_and(|[least, greatest]| least >= greatest) {
        return Err("`gcode.z_range` is empty; give the lower Z first".into());
    }
    if let Some(([least, greatest], heights)) = gcode.z_range.zip(gcode.heights())
        && ![heights.up, heights.down].iter().all(|z| (least..=greatest).contains(z))
    {
        return Err(format!(
            "the pen's servo follows Z only from {least} to {greatest} (`gcode.z_range`)"
        ));
    }
    if gcode.never_homes && gcode.homing {
        return Err("`gcode.never_homes` contradicts `gcode.homing`".into());
    }
    within("gcode.planner_moves", gcode.planner_moves as f64, 2.0..=10_000.0)?;
    within("gcode.paper_z", gcode.paper_z.unwrap_or(0.0), 0.0..=2000.0)?;
    if gcode.has_extended_pen() && gcode.firmware != Firmware::Klipper {
        return Err("only Klipper knows commands by name; start from `klipper-servo` or `klipper-macro`, or write `gcode.pen_up` and `gcode.pen_down` in G-code".into());
    }
    if settings(&gcode.pen_up) == settings(&gcode.pen_down) {
        return Err(same_heights("gcode.pen_up", "gcode.pen_down"));
    }
    within("gcode.clearance", gcode.clearance.unwrap_or(1.0), 0.1..=1.0)?;
    check_pen_command("gcode.pen_up", &gcode.pen_up)?;
    check_pen_command("gcode.pen_down", &gcode.pen_down)
}

fn check_pen_command(key: &str, text: &str) -> Result<(), String> {
    let check = |line| {
        match Extended::parse(line) {
        Some(_) => check_command(key, line, "_=", commands::LONGEST_LINE),
        None => check_command(key, line, "", LONGEST_COMMAND).and_then(|()| match words(line)[..] {
            [(_, Some(_)), ..] => Ok(()),
            _ => Err(format!(
                "`{key}` holds {line:?}, which is no G-code; begin with a letter and a number, as in G0, or with a macro's name"
            )),
        }),
    }
    };
    match text.trim().is_empty() {
        true => check(""),
        false => text.split('\n').filter(|line| !line.trim().is_empty()).try_for_each(check),
    }
}

/// What a pen's commands set. The kind of move and its feed rate are no height.
fn settings(commands: &str) -> (Vec<(char, Option<f64>)>, Vec<String>) {
    let mut words = words(&Vec::from_iter(plain_lines(commands)).join("\n"));
    words.retain(|word| !matches!(word, ('F', _) | ('G', Some(0.0 | 1.0))));
    let spelled = |it: Extended| {
        it.servo_position().and_then(|to| it.with_servo_position(to)).unwrap_or(it.to_string())
    };
    (words, commands.lines().filter_map(Extended::parse).map(spelled).collect())
}

fn same_heights(up: &str, down: &str) -> String {
    format!("`{up}` and `{down}` are the same, so the pen would never move; make them differ")
}

/// Anything more would let a profile halt the machine: GRBL acts on `!` wherever it stands.
fn check_command(key: &str, text: &str, also_allowed: &str, longest: usize) -> Result<(), String> {
    if let Some(odd) = text
        .chars()
        .find(|&c| !c.is_ascii_alphanumeric() && !" .-".contains(c) && !also_allowed.contains(c))
    {
        let remedy = match odd {
            ',' => "write decimals with a point",
            '_' | '=' => "write each of a named command's values as NAME=VALUE",
            _ => "write only the commands, without comments",
        };
        return Err(format!("`{key}` holds {odd:?}; {remedy}"));
    }
    if text.trim().is_empty() || text.lines().any(|line| line.len() > longest) {
        return Err(format!(
            "`{key}` must hold commands of at most {longest} characters to a line"
        ));
    }
    Ok(())
}

fn check_ebb(ebb: &Ebb) -> Result<(), String> {
    within("ebb.up_percent", ebb.up_percent, PERCENTS)?;
    within("ebb.down_percent", ebb.down_percent, PERCENTS)?;
    if ebb.up_percent == ebb.down_percent {
        return Err(same_heights("ebb.up_percent", "ebb.down_percent"));
    }
    within("ebb.raise_rate", ebb.raise_rate, 10.0..=10_000.0)?;
    within("ebb.lower_rate", ebb.lower_rate, 10.0..=10_000.0)?;
    within("ebb.clearance", ebb.clearance, 0.1..=1.0)
}
