//! Asks the board, all through a plot, whether it has power and is where it was sent.

use penwalk_core::geom::point;
use penwalk_core::problem::Warning;

use super::board::EbbDriver;
use super::homing::CLEAR_OF_SWITCH_MM;
use crate::device::BedPoint;
use crate::driver::axes::difference;
use crate::driver::findings::warning;
use crate::driver::in_flight::InFlight;
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

const SUPPLY_POLL_SECONDS: f64 = 2.0;
const COUNTERS_POLL_SECONDS: f64 = 0.7;
/// In mid-move, each motor may be a step or two from the straight line.
const STEPS_OFF_COURSE: f64 = 4.0;
/// The frame stops a carriage about this far beyond its reach.
const BEYOND_REACH_MM: f64 = 1.0;
/// The maker's marks for a reading of the supply, of 1023: about 4 V and 6 V. A good 9 V reads 300,
/// or 245 on boards up to version 2.2.
pub(super) const LEAST_SUPPLY: i64 = 135;
const WEAK_SUPPLY: i64 = 200;

impl EbbDriver {
    pub(super) fn supply(&mut self, wire: &mut Wire) -> Result<i64> {
        self.supply_read_at = wire.now();
        self.dialect.numbers(wire, "QC").map(|[_, supply]| supply)
    }

    pub(super) fn check_supply(&mut self, wire: &mut Wire) -> Result<Option<Warning>> {
        match self.supply(wire)? {
            ..LEAST_SUPPLY => Err(Fault::not_ready(
                "the motors have no power",
                "plug in the plotter's power supply",
            )),
            LEAST_SUPPLY..WEAK_SUPPLY => Ok(Some(warning(
                "the motors' supply is weak, so they may miss steps",
                "use the plotter's own power supply",
            ))),
            _ => Ok(None),
        }
    }

    fn watch_supply(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        // A damaged question can bring another's answer, so a low reading is taken again.
        let is_low = self.supply(wire)? < LEAST_SUPPLY && self.supply(wire)? < LEAST_SUPPLY;
        if is_low || self.lost_power(wire)? {
            flight.rewind(self.supply_good);
            return Err(self.lose_count(wire, "its motors lost their power"));
        }
        self.supply_good = Some(flight.proved);
        Ok(())
    }

    fn lose_count(&mut self, wire: &mut Wire, reason: &str) -> Fault {
        self.void_count(wire).ok();
        Fault::Alarm { reason: reason.into(), position_kept: false }
    }

    /// Where the counters have the pen, in the job.
    pub(super) fn place(&self, wire: &mut Wire) -> Result<BedPoint> {
        let [x, y, _] = difference(self.counted_position(wire)?, self.zero);
        Ok(point(x, y))
    }

    /// The board answers while it moves, so even one endless line is checked with no stop. Says
    /// whether anything was asked, since many questions at once could let a short queue run empty.
    pub(super) fn check_on_the_way(
        &mut self,
        wire: &mut Wire,
        flight: &mut InFlight,
    ) -> Result<bool> {
        if flight.is_empty() || flight.expected.is_none() {
            Ok(false)
        } else if wire.seconds_since(self.supply_read_at) > SUPPLY_POLL_SECONDS {
            self.watch_supply(wire, flight).map(|()| true)
        } else if wire.seconds_since(self.counters_read_at) > COUNTERS_POLL_SECONDS {
            self.watch_course(wire, flight).map(|()| true)
        } else {
            Ok(false)
        }
    }

    fn watch_course(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        self.counters_read_at = wire.now();
        let at = self.place(wire)?;
        if flight.is_astray(at, STEPS_OFF_COURSE / self.steps_per_mm()) {
            self.dialect.wait_for_rest(wire, flight.seconds())?;
            let at = self.place(wire)?;
            return Err(self.shifted(wire, flight, at)?);
        }
        let may_be_lifting = flight.chunks().any(|chunk| chunk.bytes.starts_with(b"SP,"));
        if may_be_lifting { Ok(()) } else { self.check_pen(wire, flight, at) }
    }

    /// At rest, the step counters show whether every command since the last check arrived whole.
    pub(super) fn check_arrival(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        let at = self.place(wire)?;
        // A pen can be lifted without the motors' supply, and must be if that has failed.
        if flight.expected.is_some() {
            self.watch_supply(wire, flight)?;
        }
        if flight.pen_at.distance_to(at) > 2.0 / self.steps_per_mm() {
            return Err(self.shifted(wire, flight, at)?);
        }
        self.check_pen(wire, flight, at)
    }

    /// A damaged move is counted as it was made. So the counters still say where the pen is, unless
    /// the board has restarted or the shift has taken the carriage against its frame.
    fn shifted(&mut self, wire: &mut Wire, flight: &mut InFlight, at: BedPoint) -> Result<Fault> {
        flight.rewind(Some(flight.confirmed));
        let shift = at - flight.pen_at;
        let is_within = |[x0, y0, x1, y1]: [f64; 4]| {
            flight.course.doubtful_bounds().is_none_or(|bounds| {
                let shifted = bounds.translate(shift);
                let margins = [
                    shifted.min.x - x0,
                    shifted.min.y - y0,
                    x1 - shifted.max.x,
                    y1 - shifted.max.y,
                ];
                margins.iter().all(|&mm| mm > -BEYOND_REACH_MM)
            })
        };
        let reason = "its step counters are not where the moves should have left them, so look over the sheet";
        Ok(match self.profile.reach().is_some_and(is_within) && self.count_is_unbroken(wire)? {
            true => Fault::Alarm { reason: reason.into(), position_kept: true },
            false => self.lose_count(wire, reason),
        })
    }

    fn check_pen(&mut self, wire: &mut Wire, flight: &mut InFlight, at: BedPoint) -> Result<()> {
        if let Some(is_up) = self.pen_is_up
            && (self.dialect.number(wire, "QP")? == 1) != is_up
        {
            flight.rewind(Some(flight.confirmed));
            return Err(Fault::Line(
                "the pen is not where it was told to be, so a command was damaged on the way",
            ));
        }
        if self.may_be_a_nextdraw && at.x + self.zero[0] > CLEAR_OF_SWITCH_MM {
            self.may_be_a_nextdraw = false;
            self.refuse_a_nextdraw(wire).inspect_err(|_| flight.rewind(Some(flight.confirmed)))?;
        }
        Ok(())
    }
}
