//! The steps of a job, and a place among them. Journals store these types.

use penwalk_core::sheet::{Color, Layer};
use serde::{Deserialize, Serialize};

use super::{BedPoint, Profile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The strokes that follow are drawn with this.
    Pen(JobPen),
    Stroke(#[serde(with = "as_pairs")] Vec<BedPoint>),
    /// The pen is parked until the user has done something.
    Stop(Stop),
    /// The raised pen stands still for so many seconds.
    Wait(f64),
    /// The pen is lowered into the ink that stands here.
    Dip([f64; 2]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobPen {
    pub number: u32,
    /// Its place in the carousel.
    pub stall: u32,
    pub layer: String,
    pub color: [u8; 3],
    pub width_mm: f64,
    pub speed: Option<f64>,
    /// Its height on the paper, if not the profile's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub down: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    ChangePen(JobPen),
    ChangePaper {
        sheet: usize,
        sheets: usize,
    },
    Reink,
    /// The name of the layer that comes next asks for a stop.
    Layer {
        name: String,
    },
    /// A file that is sent as it is has a stop of its own.
    Asked {
        line: usize,
    },
}

/// Every step before `step` is done, and that stroke is drawn as far as its point `point`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobPosition {
    pub step: usize,
    pub point: usize,
}

impl JobPosition {
    pub fn start_of(step: usize) -> Self {
        Self { step, point: 0 }
    }
}

impl Step {
    /// Whether it is done with the pen that an earlier step took.
    pub(super) fn needs_a_pen(&self) -> bool {
        matches!(self, Self::Stroke(_) | Self::Wait(_) | Self::Dip(_))
    }

    pub(super) fn pen(&self) -> Option<&JobPen> {
        match self {
            Self::Pen(pen) => Some(pen),
            _ => None,
        }
    }

    pub(super) fn points(&self) -> &[BedPoint] {
        match self {
            Self::Stroke(points) => points,
            _ => &[],
        }
    }
}

impl Stop {
    /// What the user must do, as a sentence without its period.
    pub fn task(&self, profile: &Profile) -> String {
        match self {
            Self::ChangePen(pen) => pen.task(profile),
            Self::ChangePaper { sheet, sheets } => format!("Load sheet {sheet} of {sheets}"),
            Self::Layer { name } => format!("The layer {name:?} asks for a stop. Do what it needs"),
            Self::Reink => "Re-ink the pen".into(),
            Self::Asked { line } => {
                format!("Line {line} of the file asks for a stop. Do what it needs")
            }
        }
    }
}

impl JobPen {
    pub fn task(&self, profile: &Profile) -> String {
        let stall = if profile.pen.count > 1 {
            format!(" at place {} of the carousel", self.stall)
        } else {
            String::new()
        };
        format!("Put in pen {} ({}){stall}", self.number, self.layer)
    }

    pub fn empty_layer(&self) -> Layer {
        Layer {
            width_mm: self.width_mm,
            speed: self.speed,
            ..Layer::new(&self.layer, self.number, Color(self.color), Vec::new())
        }
    }
}

/// Stores points as `[x, y]`.
mod as_pairs {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::device::BedPoint;

    pub(super) fn serialize<S: Serializer>(points: &[BedPoint], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(points.iter().map(|point| point.to_array()))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<BedPoint>, D::Error> {
        Ok(Vec::<[f64; 2]>::deserialize(from)?.into_iter().map(BedPoint::from).collect())
    }
}
