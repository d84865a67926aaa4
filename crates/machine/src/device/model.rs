//! How a profile's machine moves, for the optimizer, the estimate and the encoders.

use std::f64::consts::SQRT_2;

use penwalk_core::motion::{Axis, Lifting, Mechanism, Model, SerialLine, Sweep, Wording};

use super::{Ebb, Firmware, Gcode, Handshake, Hpgl, Language, Profile, Servo};

/// The driver sends only so far past what is proved drawn, however large the planner is.
const MAX_MOVES_PLANNED: usize = 40;
/// Half of gravity, which an HP plotter takes when `VS` names a speed.
const HP_GENTLE_ACCELERATION: f64 = 4900.0;
/// The share of a plot that goes to the driver's checks, for which a planner must run empty.
const CHECKS: f64 = 0.003;
const GCODE_CHECKS: f64 = 0.008;
/// A rapid on Z keeps the controller's own speed, however slowly the pen is told to travel.
const USUAL_RAPID: f64 = 100.0;
/// GRBL waits in steps of this many seconds.
const GRBL_TICK: f64 = 0.05;
/// A hobby servo hears of an order only with its next pulse.
const HOBBY_SERVO_LAG: f64 = 0.02;
/// The maker's software has no ramps, only steps of speed that are 25 ms or more apart. So the
/// motors take a smaller step than that from rest.
const EBB_JUMP_SECONDS: f64 = 0.02;
/// Klipper's pseudo-terminal has no baud rate, and is at least this quick.
const KLIPPER_BAUD: u32 = 1_000_000;
/// A machine that never answers is fed as if it were this much slower than its profile says.
pub(crate) const MUTE_CAUTION: f64 = 1.25;

#[doc(hidden)]
impl Profile {
    /// With no profile, times are those of a typical plotter.
    pub fn model_or_typical(profile: Option<&Self>) -> Model {
        profile.map_or(Model::REFERENCE, Self::model)
    }

    pub fn model(&self) -> Model {
        let (motion, pen) = (&self.motion, &self.pen);
        let model = Model {
            draw_speed: motion.draw_speed,
            travel_speed: motion.travel_speed,
            draw_acceleration: motion.draw_acceleration,
            travel_acceleration: motion.travel_acceleration,
            junction_deviation: motion.junction_deviation,
            lower_seconds: pen.lower_seconds,
            raise_seconds: pen.raise_seconds,
            step_mm: 1.0 / self.bed.units_per_mm,
            ..Model::REFERENCE
        };
        match &self.language {
            Language::Hpgl(hpgl) => self.for_hpgl(hpgl, model),
            Language::Gcode(gcode) => self.for_gcode(gcode, model),
            Language::Ebb(ebb) => for_ebb(ebb, model),
        }
    }

    /// Turns either kind of quick lift on, where the machine has it. Neither is turned off.
    pub fn quicken_lifts(&mut self, overlap: bool, low: bool) {
        let can = self.abilities().has_quick_lifts;
        match &mut self.language {
            Language::Gcode(Gcode { overlap_lifts, low_lifts, .. })
            | Language::Ebb(Ebb { overlap_lifts, low_lifts, .. }) => {
                *overlap_lifts |= can && overlap;
                *low_lifts |= can && low;
            }
            Language::Hpgl(_) => {}
        }
    }

    /// A start bit and a stop bit go with each byte.
    pub(super) fn byte_seconds(&self) -> f64 {
        let is_klipper = self.firmware() == Some(Firmware::Klipper);
        10.0 / f64::from(if is_klipper { KLIPPER_BAUD } else { self.serial.baud })
    }

    fn for_hpgl(&self, hpgl: &Hpgl, model: Model) -> Model {
        let wording = match hpgl.answers && hpgl.verify {
            // `PD`, a comma, a semicolon, and now and then a question.
            true => Wording::Relative(4.25),
            false if hpgl.answers => Wording::Absolute(10.5),
            false if self.serial.handshake == Handshake::Hardware => Wording::Absolute(13.0),
            // The caution that is added to all times is not added to the line's.
            false => Wording::Absolute(13.0 / MUTE_CAUTION),
        };
        let moves_ahead = (hpgl.buffer_bytes / 10).min(MAX_MOVES_PLANNED) as f64;
        let overhead = match (hpgl.answers, self.serial.handshake) {
            (true, _) => CHECKS,
            (false, Handshake::Hardware) => 0.0,
            (false, _) => MUTE_CAUTION - 1.0,
        };
        let line = SerialLine { byte_seconds: self.byte_seconds(), wording, moves_ahead };
        let model = Model {
            line: Some(line),
            overhead,
            gentle_acceleration: HP_GENTLE_ACCELERATION,
            ..model
        };
        model.at_speed(self.motion.send_speeds.then_some(model.draw_speed))
    }

    fn for_gcode(&self, gcode: &Gcode, mut model: Model) -> Model {
        let is_grbl = !gcode.firmware.is_like_marlin();
        let planned = gcode.planner_moves.min(MAX_MOVES_PLANNED);
        // What `M204` sets holds along the path.
        let per_axis = !self.commands.start().iter().any(|line| line.starts_with("M204"));
        (model.per_axis, model.lookahead) = (per_axis, Some(planned));
        model.paces_travel = self.motion.send_speeds;
        model.overhead = GCODE_CHECKS;
        model.line = Some(SerialLine {
            byte_seconds: self.byte_seconds(),
            // Marlin's lines carry a number and a checksum.
            wording: Wording::Absolute(if is_grbl { 18.0 } else { 30.0 }),
            moves_ahead: planned as f64,
        });
        let mechanism = match gcode.pen_stroke() {
            Some(stroke) if stroke.is_axis => {
                let rapid =
                    model.travel_speed.max(if model.paces_travel { USUAL_RAPID } else { 0.0 });
                let [raising_speed, lowering_speed] =
                    stroke.speeds.map(|speed| speed.unwrap_or(rapid));
                let stroke_mm = stroke.length();
                let acceleration = acceleration(stroke_mm, raising_speed, model.raise_seconds);
                Mechanism::Axis(Axis { stroke_mm, acceleration, raising_speed, lowering_speed })
            }
            _ if gcode.pen_is_on_an_axis() => Mechanism::Fixed,
            _ if is_grbl => {
                for wait in [&mut model.lower_seconds, &mut model.raise_seconds] {
                    *wait = (*wait / GRBL_TICK - 1e-9).ceil().max(0.0) * GRBL_TICK;
                }
                Mechanism::Awaited {
                    tick: GRBL_TICK,
                    delay: gcode.servo_delay(),
                    lag: HOBBY_SERVO_LAG,
                }
            }
            _ => Mechanism::Awaited { tick: 0.0, delay: gcode.servo_delay(), lag: HOBBY_SERVO_LAG },
        };
        let can = self.abilities().has_quick_lifts;
        model.with_lifting(Lifting {
            mechanism,
            clearance: gcode.clearance.unwrap_or(1.0).max(self.least_clearance()),
            overlap: can && gcode.overlap_lifts,
            low: can && gcode.low_lifts,
            ..Lifting::FIXED
        })
    }
}

/// The acceleration at which a move takes `seconds` from rest to rest.
fn acceleration(mm: f64, top_speed: f64, seconds: f64) -> f64 {
    match 2.0 * mm <= top_speed * seconds {
        true => 4.0 * mm / (seconds * seconds),
        false => top_speed / (seconds - mm / top_speed).max(0.001),
    }
}

impl Ebb {
    pub(super) fn sweep(&self) -> Sweep {
        // The maker's figures for any move, and for each percent.
        let (lag, slope) = match self.servo {
            Servo::Standard => (0.045, 0.00269),
            Servo::Brushless => (0.02, 0.00128),
        };
        let percent = (self.up_percent - self.down_percent).abs();
        Sweep {
            rise: percent / self.raise_rate,
            fall: percent / self.lower_rate,
            lag,
            stroke: percent * slope,
            period: self.servo.period_seconds(),
        }
    }
}

fn for_ebb(ebb: &Ebb, mut model: Model) -> Model {
    // On a diagonal one motor does all the work. A little is kept back for rounding.
    let fastest = 0.98 * Ebb::MAX_STEPS_A_SECOND * model.step_mm / SQRT_2;
    model.draw_speed = model.draw_speed.min(fastest);
    model.travel_speed = model.travel_speed.min(fastest);
    // One motor's step moves the pen half a step along each axis.
    model.step_mm /= SQRT_2;
    model.overhead = CHECKS;
    model.jump_seconds = EBB_JUMP_SECONDS;
    model.with_lifting(Lifting {
        mechanism: Mechanism::Queued(ebb.sweep()),
        clearance: ebb.clearance,
        overlap: ebb.overlap_lifts,
        low: ebb.low_lifts,
        ..Lifting::FIXED
    })
}
