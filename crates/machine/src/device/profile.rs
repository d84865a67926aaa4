//! What penwalk knows about a plotter. `docs/profiles.md` describes each key.

use penwalk_core::sheet::Page;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Commands;
use super::gcode::{Firmware, Gcode, Heights};

pub(super) const FORMAT_VERSION: u32 = 1;

/// What penwalk knows about a kind of plotter. A `Store` has them by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    pub(super) version: u32,
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub description: String,
    /// The simulated machine that stands in for this one.
    #[doc(hidden)]
    pub simulator: String,
    /// The keys whose values no manual confirms.
    #[doc(hidden)]
    pub unconfirmed: Vec<String>,
    #[doc(hidden)]
    pub serial: Serial,
    #[doc(hidden)]
    pub bed: Bed,
    #[doc(hidden)]
    pub motion: Motion,
    #[doc(hidden)]
    pub pen: PenLift,
    #[serde(skip_serializing_if = "Commands::is_empty")]
    pub(crate) commands: Commands,
    #[serde(flatten)]
    #[doc(hidden)]
    pub language: Language,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Serial {
    pub baud: u32,
    #[serde(default)]
    pub handshake: Handshake,
}

/// How the device keeps its buffer from overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Handshake {
    /// By its answers alone, which needs only three wires.
    #[default]
    Poll,
    /// By XON and XOFF
    XonXoff,
    /// By a wire of its own
    Hardware,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bed {
    /// HP-GL units or motor steps.
    pub units_per_mm: f64,
    pub origin: Corner,
    pub x_axis: Direction,
    pub y_axis: Direction,
    /// Least x and y, then greatest, in millimeters along the machine's axes.
    #[serde(default, deserialize_with = "some_numbers")]
    pub reach: Option<[f64; 4]>,
    /// For machines whose reach depends on the sheet, smallest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub papers: Vec<PaperReach>,
}

/// The point of the sheet that lies at the machine's zero, seen from the front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    LowerLeft,
    LowerRight,
    UpperLeft,
    UpperRight,
    Center,
}

/// Seen from the front, `Up` being away from the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Right,
    Left,
    Up,
    Down,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaperReach {
    pub paper: String,
    /// How far inside the sheet's corner the zero lies, in millimeters.
    #[serde(default, deserialize_with = "numbers")]
    pub(crate) inset: [f64; 2],
    #[serde(deserialize_with = "numbers")]
    pub(crate) reach_units: [f64; 4],
    /// HP-GL that selects this size.
    #[serde(default)]
    pub setup: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    pub draw_speed: f64,
    pub travel_speed: f64,
    pub draw_acceleration: f64,
    pub travel_acceleration: f64,
    /// Where the firmware has a limit that no command of a plot lifts, as Marlin's `M201`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) top_acceleration: Option<f64>,
    pub(crate) junction_deviation: f64,
    /// Whether to send a speed even where the machine has its own: `VS`, or `G1` for travel.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) send_speeds: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PenLift {
    /// More than one means a carousel.
    #[serde(default = "one")]
    pub count: u32,
    pub lower_seconds: f64,
    pub raise_seconds: f64,
    /// Up and down as the profile had them, if they were changed for one plot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub as_built: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Hpgl(Hpgl),
    Gcode(Gcode),
    Ebb(Ebb),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hpgl {
    /// Part of the answer to `OI`.
    #[serde(default)]
    pub model: String,
    #[serde(default = "yes")]
    pub answers: bool,
    pub(crate) buffer_bytes: usize,
    /// `OH` or `OW`.
    pub(crate) limits_query: Option<String>,
    /// Whether to ask the plotter, all through a plot, where it has been sent.
    #[serde(default = "yes")]
    pub(crate) verify: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ebb {
    pub servo: Servo,
    pub up_percent: f64,
    pub down_percent: f64,
    /// Percent of the servo's range a second.
    pub raise_rate: f64,
    pub lower_rate: f64,
    /// The share of its stroke above which the pen is surely off the paper.
    pub clearance: f64,
    /// Whether to travel while the pen is still rising or already falling.
    #[serde(default)]
    pub overlap_lifts: bool,
    /// Whether to lift only to the clearance for a short hop.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub low_lifts: bool,
    /// Whether it has a NextDraw's home switch. If that is not stated, the board is asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub homing: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Servo {
    Standard,
    Brushless,
}

/// serde would drop the surplus, and so read `[0, 0, 299,5, 220]` as a bed that is 5 mm deep.
fn numbers<'de, D: Deserializer<'de>, const N: usize>(from: D) -> Result<[f64; N], D::Error> {
    exactly(Vec::deserialize(from)?)
}

fn some_numbers<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 4]>, D::Error> {
    Option::deserialize(from)?.map(exactly).transpose()
}

fn exactly<E: de::Error, const N: usize>(numbers: Vec<f64>) -> Result<[f64; N], E> {
    numbers.try_into().map_err(|numbers: Vec<f64>| {
        let count = numbers.len();
        E::custom(format!(
            "this needs {N} numbers, and has {count}; write decimals with a point, and thousands without a comma"
        ))
    })
}

fn one() -> u32 {
    1
}

fn yes() -> bool {
    true
}

impl Profile {
    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which machines it is for.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// `HP-GL`, `G-code` or `EBB`.
    pub fn language(&self) -> &'static str {
        self.abilities().language
    }

    /// How many pens it holds at once.
    pub fn pens(&self) -> u32 {
        self.pen.count
    }

    /// The keys whose values no manual confirms.
    pub fn unconfirmed(&self) -> &[String] {
        &self.unconfirmed
    }

    /// Whether its pen is on a Z axis that can be steered, so that the paper's height can be set.
    pub fn steers_z(&self) -> bool {
        self.abilities().steers_z
    }

    /// Whether the machine answers at all. Nothing can be proved of a cutter that does not.
    pub fn answers(&self) -> bool {
        self.abilities().answers
    }

    #[doc(hidden)]
    pub fn firmware(&self) -> Option<Firmware> {
        self.gcode().map(|gcode| gcode.firmware)
    }

    /// The heights of a pen that its commands send to places on the Z axis.
    pub(crate) fn z_heights(&self) -> Option<Heights> {
        self.gcode()?.heights()
    }

    /// What the pen can reach, on a machine whose reach does not depend on the sheet.
    #[doc(hidden)]
    pub fn reach(&self) -> Option<[f64; 4]> {
        let [x, y] = self.gcode().map_or([0.0; 2], |gcode| gcode.pen_offset.map(f64::abs));
        self.bed.reach.map(|[x0, y0, x1, y1]| [x0, y0, x1 - x, y1 - y])
    }
}

impl PaperReach {
    /// Its size. A profile that has been checked names only papers that have one.
    pub fn page(&self) -> Option<Page> {
        self.paper.parse().ok()
    }
}

impl Hpgl {
    /// The slowest that `VS` can set, in mm/s.
    pub(crate) const SLOWEST_SPEED: f64 = 3.8;
}

impl Ebb {
    pub(crate) const MAX_STEPS_A_SECOND: f64 = 25_000.0;
}

impl Servo {
    /// The time between two pulses.
    pub(crate) fn period_seconds(self) -> f64 {
        if self == Self::Standard { 0.024 } else { 0.003 }
    }

    /// The pulse widths at 0 and 100 percent, in twelfths of a microsecond.
    pub fn range(self) -> (f64, f64) {
        if self == Self::Standard { (9855.0, 27831.0) } else { (5400.0, 12600.0) }
    }
}

impl Direction {
    pub fn runs_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

impl Corner {
    pub fn name(self) -> &'static str {
        match self {
            Self::LowerLeft => "near left corner",
            Self::LowerRight => "near right corner",
            Self::UpperLeft => "far left corner",
            Self::UpperRight => "far right corner",
            Self::Center => "center",
        }
    }
}
