//! The controller's coordinates and the job's.
//!
//! A printer's other clients would inherit a `G92`, and after a kill nobody could take it back. So
//! a printer is given none, and the origin is added to each line here.

use std::ops::Range;

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::Shifter;

use super::controller::MarlinDriver;
use super::reply::position_in;
use crate::driver::axes::{Axes, difference};
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

/// Klipper does not tell when Z was homed. So each height that it is sent ends in these digits,
/// which are far less than a step. They outlast moves by a distance, but neither homing nor a restart.
const Z_MARK_MM: f64 = 0.000_37;
/// Less than a step too.
const TRIAL_MM: f64 = 0.001;

#[derive(Default)]
pub(super) struct Frame {
    /// The job's zero on the machine, unless the controller has been told it.
    origin: Option<Axes>,
    pub(super) shifter: Shifter,
    /// Whether Klipper has been seen to move X and Y, as it does only when they are homed.
    pub(super) is_homed: bool,
    /// Whether Z should bear the mark now.
    pub(super) is_marked: bool,
}

impl MarlinDriver {
    pub(super) fn is_a_printer(&self) -> bool {
        self.gcode.homing || self.settings.is_klipper()
    }

    /// Finds out where the controller's present zero lies, as homing and `G92` move it.
    pub(super) fn read_shift(&mut self, wire: &mut Wire) -> Result<Axes> {
        let before = self.settings.shift.take();
        self.settings.exact_position = None;
        let query = if self.settings.is_klipper() { "GET_POSITION" } else { "M211" };
        let mut outcome = self.inquire(wire, query, |marlin| marlin.settings.shift.is_some());
        // It has told before, so the `ok`s were late ones for other lines.
        if outcome.is_ok() && before.is_some() && self.settings.shift.is_none() {
            outcome = self
                .report(wire)
                .and_then(|_| self.inquire(wire, query, |it| it.settings.shift.is_some()));
        }
        self.settings.shift = self.settings.shift.or(before);
        outcome.map(|()| self.shift())
    }

    pub(super) fn shift(&self) -> Axes {
        self.settings.shift.unwrap_or_default()
    }

    /// The position from the controller's present zero, with the machine at rest.
    pub(super) fn report(&mut self, wire: &mut Wire) -> Result<Axes> {
        self.reported = None;
        for _ in 0..3 {
            self.command(wire, "M400", 10.0)?;
            self.command(wire, "M114", 0.0)?;
            if self.reported.is_none() {
                self.reported =
                    wire.wait_for(10.0, |line| position_in(&line.to_ascii_lowercase()))?;
                self.overhear(wire, 0.1)?;
            }
            if let Some(reported) = self.reported {
                return Ok(reported);
            }
        }
        Err(Fault::not_ready(
            "the controller does not report its position (M114)",
            "check that it runs Marlin",
        ))
    }

    pub(super) fn in_machine(&self, report: Axes) -> Axes {
        difference(report, self.shift().map(|mm| -mm))
    }

    pub(super) fn in_job(&self, report: Axes) -> Axes {
        difference(report, self.job_zero())
    }

    /// From the controller's present zero.
    fn job_zero(&self) -> Axes {
        self.frame.origin.map_or([0.0; 3], |origin| difference(origin, self.shift()))
    }

    /// Makes the present position count as `pen_at`, and gives the job's zero on the machine.
    pub(super) fn set_origin(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        let axes = if self.gcode.pen_is_on_an_axis() { 3 } else { 2 };
        let report = self.report(wire)?;
        // A report is rounded, so declaring it back would shift the origin a little each time.
        let moves =
            difference(self.in_job(report), pen_at)[..axes].iter().any(|mm| mm.abs() > 1e-6);
        self.reaches_paper &= !moves;
        if self.is_a_printer() {
            let shift = self.read_shift(wire)?;
            let mut origin = difference(self.in_machine(report), pen_at).map(rounded);
            origin[axes..].copy_from_slice(&shift[axes..]);
            return Ok(*self.frame.origin.insert(origin));
        } else if moves {
            let [x, y, z] = pen_at.map(rounded);
            let height = if axes == 3 { format!(" Z{z}") } else { String::new() };
            self.command(wire, &format!("G92 X{x} Y{y}{height}"), 0.0)?;
        }
        self.read_shift(wire)
    }

    /// A line of the job, in the controller's coordinates.
    pub(super) fn for_controller(&mut self, line: &str) -> String {
        let mut by = self.job_zero();
        if self.marks_z() {
            by[2] += Z_MARK_MM;
            self.frame.is_marked |= line.starts_with('G') && line.contains('Z');
        }
        self.frame.shifter.shift(line, by)
    }

    fn marks_z(&self) -> bool {
        self.settings.is_klipper() && self.gcode.pen_is_on_an_axis()
    }

    /// Whether Z bore the mark when the shift was last read, if that can be told.
    pub(super) fn z_is_marked(&self) -> Option<bool> {
        let [.., z] = self.settings.exact_position.filter(|_| self.marks_z())?;
        Some((z - rounded(z) - Z_MARK_MM).abs() < 3e-6)
    }

    /// Reads the shift, and says whether nobody has taken the mark away.
    pub(super) fn keeps_mark(&mut self, wire: &mut Wire) -> Result<bool> {
        self.read_shift(wire)?;
        let is_marked = self.z_is_marked();
        let was_marked = std::mem::replace(&mut self.frame.is_marked, is_marked == Some(true));
        Ok(!was_marked || is_marked != Some(false))
    }

    /// Puts the mark back after the owner's own commands, which may have moved Z.
    pub(super) fn mark_again(&mut self, wire: &mut Wire) -> Result<()> {
        if !self.marks_z() || !self.frame.is_marked || self.frame.shifter.is_relative {
            return Ok(());
        }
        let (shift, [.., base]) = (self.settings.shift, self.read_shift(wire)?);
        self.settings.shift = shift;
        match self.settings.exact_position.filter(|_| self.z_is_marked() == Some(false)) {
            Some([.., z]) => {
                self.command(wire, &format!("G1 Z{:.6}", rounded(z) + Z_MARK_MM - base), 1.0)
            }
            None => Ok(()),
        }
    }

    /// Klipper refuses even the least move of an axis that is not homed.
    pub(super) fn try_axes(&mut self, wire: &mut Wire, axes: Range<usize>) -> Result<()> {
        let (report, shift) = (self.report(wire)?, self.read_shift(wire)?);
        let at = self.settings.exact_position.map_or(report, |it| difference(it, shift));
        self.save_modes(wire)?;
        let mut outcome = self.command(wire, "G90", 0.0);
        for axis in axes {
            let line = format!("G1 {}{:.6} F600", ['X', 'Y', 'Z'][axis], at[axis] + TRIAL_MM);
            outcome = outcome.and_then(|()| match self.command(wire, &line, 1.0) {
                // At the end of its travel, it knows where it is.
                Err(Fault::Refused { reason, .. }) if reason.contains("out of range") => Ok(()),
                other => other,
            });
        }
        if let Ok(()) | Err(Fault::Refused { .. }) = outcome {
            self.restore_modes(wire)?;
        }
        outcome
    }
}
