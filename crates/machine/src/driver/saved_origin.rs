//! What is kept of the origin and the paper's height from one command to the next.

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Travel, across};
use crate::encode::SetOnPrinter;

/// A printer is put to other uses, so it is taken to be as it was left for only this long.
pub(super) const PRINTER_MEMORY_SECONDS: f64 = 3600.0;

/// What ties a job to a machine's coordinates. The journal keeps it, and so does the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedOrigin {
    /// The controller's position of the job's zero, unless the controller has since forgotten.
    pub zero: Option<Axes>,
    /// Whether `zero` counts from the homing switches, and so outlasts a restart.
    pub homed: bool,
    /// Whether homing left out X or Y. The axes that it took are those that have a `travel`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_partly_homed: bool,
    /// Where in the job the pen was left standing, if it was stopped in good order.
    pub rest: Option<Axes>,
    /// Whether the count may be wrong, although the controller goes on with it.
    pub is_lost: bool,
    /// Whether it is lost only for want of homing, and so not on an axis that has no switch.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_only_unhomed: bool,
    /// `None` in the journals of the first release.
    pub(super) paper: Option<PaperHeight>,
    pub(super) travel: Option<Travel>,
    /// Where in the job the carriage stood at first, which is a place that it surely reaches.
    pub(super) start: [f64; 2],
    /// The origin that was left in the controller, and the one that it keeps by itself. Any other
    /// that is found there later was set by someone else.
    pub(super) offset: Axes,
    pub(super) stored: Axes,
    /// A printer's own accelerations for printing and for travel, while a plot has set another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) accelerations: Option<[f64; 2]>,
}

impl SavedOrigin {
    /// What of it holds for a file that the printer is to run by itself.
    pub fn for_a_file(&self, age_seconds: f64) -> SetOnPrinter {
        let z_zero = match self.paper {
            Some(PaperHeight::Homed(z)) if age_seconds <= PRINTER_MEMORY_SECONDS => Some(z),
            _ => None,
        };
        SetOnPrinter { origin: self.zero.filter(|_| self.homed).map(across), z_zero }
    }

    /// Whether `travel` was found by homing, and is no guess.
    pub(super) fn has_homed_axes(&self) -> bool {
        self.homed || self.is_partly_homed
    }

    /// What is left of it when another command moves the machine.
    pub fn outdated(self, count_continues: bool) -> Self {
        Self { zero: self.zero.filter(|_| count_continues || self.homed), rest: None, ..self }
    }
}

/// The controller's Z of the job's Z0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PaperHeight {
    Unknown,
    /// True while the controller keeps its count.
    Counted(f64),
    /// It counts from a switch, and so outlasts a restart.
    Homed(f64),
}

impl PaperHeight {
    pub(super) fn z(self) -> Option<f64> {
        match self {
            Self::Unknown => None,
            Self::Counted(z) | Self::Homed(z) => Some(z),
        }
    }

    pub(super) fn of(origin: &SavedOrigin) -> Self {
        // The first release took the top of a homed axis for the paper.
        let first_release = || match origin.zero {
            Some([.., z]) if !origin.homed => Self::Counted(z),
            _ => Self::Unknown,
        };
        origin.paper.unwrap_or_else(first_release)
    }
}

pub(super) type SaveOrigin = Box<dyn FnMut(&SavedOrigin)>;

/// How the last command left this machine, and the way to tell the next.
#[derive(Default)]
pub(super) struct Memory {
    pub(super) last: Option<SavedOrigin>,
    pub(super) age_seconds: f64,
    save: Option<SaveOrigin>,
    kept: Option<SavedOrigin>,
}

impl Memory {
    pub(super) fn new(last: Option<SavedOrigin>, age_seconds: f64, save: SaveOrigin) -> Self {
        Self { last, age_seconds, save: Some(save), kept: None }
    }

    pub(super) fn keep(&mut self, origin: &SavedOrigin) {
        if let Some(save) = &mut self.save
            && self.kept.replace(*origin) != Some(*origin)
        {
            save(origin);
        }
    }
}
