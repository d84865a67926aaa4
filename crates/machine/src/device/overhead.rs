//! What a plot takes besides its strokes and the hops between them.

use penwalk_core::geom::Point;
use penwalk_core::motion::{Mechanism, Model, SerialLine, Totals};
use penwalk_core::sheet::{Layer, Sheet, Stroke};

use super::{BedPoint, Firmware, Gcode, Handshake, Language, MUTE_CAUTION, Placement, Profile};

/// Fetching a pen from a carousel, or putting it back. No manual gives it.
const CAROUSEL_SECONDS: f64 = 2.0;
/// Finding the switches from close by. Where the carriage really stands is not known.
const HOMING_SECONDS: f64 = 1.2;
/// A controller homes at its own speed, however slowly it is told to travel. This is an iDraw's.
const HOMING_SPEED: f64 = 133.3;
/// Marlin's `HOMING_FEEDRATE_MM_M`, as it comes.
const MARLIN_HOMING_SPEED: f64 = 50.0;
/// A machine that never answers is given this long to come to rest.
pub(crate) const LINGER_SECONDS: f64 = 1.0;
/// From this rate up, the line keeps ahead of a pen.
const FAST_BAUD: u32 = 115_200;
/// While GRBL waits for a servo it plans nothing, and its 128 bytes hold only so many moves beside
/// the pen's commands.
const MOVES_BEHIND_A_WAIT: f64 = 4.0;
/// About what a move takes in a cutter's HP-GL.
const BYTES_TO_A_MOVE: usize = 12;

#[doc(hidden)]
impl Profile {
    /// The time to greet and home the machine, to go from and to its origin, and to fetch pens.
    pub fn overhead_seconds(&self, sheets: &[Sheet]) -> f64 {
        let handling: f64 = sheets.iter().map(|sheet| self.handling_seconds(sheet)).sum();
        if handling > 0.0 { self.greeting_seconds() + handling } else { 0.0 }
    }

    /// The part of that which is spent once, however many sheets there are. It is reckoned for the
    /// slowest controller of each language.
    pub fn greeting_seconds(&self) -> f64 {
        match &self.language {
            Language::Hpgl(hpgl) if !hpgl.answers => 0.0,
            Language::Hpgl(_) => 0.1 + 150.0 * self.byte_seconds(),
            Language::Gcode(gcode) => {
                let lifts = match gcode.firmware {
                    _ if gcode.pen_is_on_an_axis() => 1.0,
                    // Once before it is homed, and once after.
                    Firmware::Klipper => 2.0,
                    Firmware::Marlin => 1.0,
                    _ => 0.0,
                };
                let first_lift = lifts * self.pen.raise_seconds;
                // Its boot loader is waited for, and its settings are read.
                let own = match self.simulator.as_str() {
                    // These are watched a moment for another client's job, and Marlin is asked too.
                    "grblhal" | "fluidnc" => 0.5,
                    _ if gcode.firmware == Firmware::Marlin => 0.2 + 1200.0 * self.byte_seconds(),
                    // It asks to be homed, which its profile leaves to it.
                    "fluidnc-servo" if !gcode.homing => 0.2 + HOMING_SECONDS,
                    _ => 0.0,
                };
                2.3 + 2300.0 * self.byte_seconds() + first_lift + own + self.homing_seconds()
            }
            Language::Ebb(_) => 0.3 + self.homing_seconds(),
        }
    }

    /// To the switches, and back to the origin.
    pub(super) fn homing_seconds(&self) -> f64 {
        match &self.language {
            Language::Gcode(gcode) if gcode.homing => {
                let model = self.model();
                let travel_speed = match gcode.firmware.is_like_marlin() {
                    true => MARLIN_HOMING_SPEED,
                    false => model.travel_speed.max(HOMING_SPEED),
                };
                let homing = Model { travel_speed, ..model.clone() };
                let to_switches = BedPoint::from(gcode.home.unwrap_or_default()).to_vector();
                HOMING_SECONDS
                    + homing.travel(to_switches).seconds()
                    + model.travel(to_switches).seconds()
            }
            Language::Ebb(ebb) if ebb.homing == Some(true) => HOMING_SECONDS + 0.5,
            Language::Hpgl(_) | Language::Gcode(_) | Language::Ebb(_) => 0.0,
        }
    }

    /// The part that each sheet takes. A layer that asks for a stop gets one.
    pub(super) fn handling_seconds(&self, sheet: &Sheet) -> f64 {
        let (model, has_fixed_origin) = (self.model(), self.abilities().has_fixed_origin);
        let home = Placement::new(self, sheet.page).bed_to_page().transform_point(BedPoint::zero());
        let trip =
            |from: Point, to: Point| model.travel(to - from).seconds() * (1.0 + model.overhead);
        let fetch = if self.pen.count > 1 { CAROUSEL_SECONDS } else { 0.0 };
        let inked = Vec::from_iter(sheet.layers.iter().filter(|layer| !layer.strokes.is_empty()));
        let is_at_hand = |pen| self.pen.count > 1 && pen <= self.pen.count;
        let goes_on =
            |a: &&Layer, b: &&Layer| !b.control.stops && (a.pen == b.pen || is_at_hand(b.pen));
        let (mut seconds, mut last_end) = (self.lost_lead(&model, sheet), None);
        // From one stop to the next.
        for layers in inked.chunk_by(goes_on) {
            let strokes = || layers.iter().flat_map(|layer| &layer.strokes);
            let Some((first, last)) = strokes().next().zip(strokes().next_back()) else { continue };
            // A change of height begins as a stop ends, with a lift.
            for same in layers.chunk_by(|a, b| a.control.pen_down == b.control.pen_down) {
                let own = same[0].control.pen_down.and_then(|down| self.lowering_to(down));
                seconds += self.stop_seconds(own.map(|own| own.model()).as_ref().unwrap_or(&model));
            }
            // A quick lift is made only between two strokes of one layer.
            for pair in layers.windows(2) {
                let Some((before, next)) = pair[0].strokes.last().zip(pair[1].strokes.first())
                else {
                    continue;
                };
                seconds += trip(before.end(), next.start())
                    - hop_seconds(&model, Some(before.end()), next);
            }
            seconds += layers.iter().map(|layer| self.own_height_seconds(layer)).sum::<f64>();
            seconds += self.servo_talk_seconds() * strokes().count() as f64;
            let slowest = layers.iter().filter_map(|layer| layer.speed).reduce(f64::min);
            let pens = layers.chunk_by(|a, b| a.pen == b.pen).count();
            let from = last_end.replace(last.end());
            seconds += match has_fixed_origin {
                true => trip(from.unwrap_or(home), first.start()),
                false => trip(home, first.start()) + trip(last.end(), home),
            };
            seconds += fetch * (pens + 1) as f64;
            seconds += self.blind_wait(&model.at_speed(slowest), strokes().rev())
                - hop_seconds(&model, from, first);
        }
        seconds
    }

    /// Making sure that the pen is up before it starts, and that it has come to rest at the end.
    pub(super) fn stop_seconds(&self, model: &Model) -> f64 {
        match (&self.language, model.lifting.mechanism) {
            (Language::Hpgl(hpgl), _) if !hpgl.answers => {
                LINGER_SECONDS + 2.0 * model.raise_seconds + 250.0 * self.byte_seconds()
            }
            (Language::Hpgl(_), _) => model.raise_seconds + 110.0 * self.byte_seconds(),
            (_, Mechanism::Axis(_)) => 0.05 + 150.0 * self.byte_seconds(),
            (_, Mechanism::Awaited { delay, .. }) => {
                // FluidNC waits only for an output that changes.
                let delay = if self.firmware() == Some(Firmware::Grbl) { 0.0 } else { delay };
                model.raise_seconds + delay + 250.0 * self.byte_seconds()
            }
            _ => 2.0 * model.raise_seconds + 0.01,
        }
    }

    /// A pen with a height of its own has another way to go.
    fn own_height_seconds(&self, layer: &Layer) -> f64 {
        let Some(own) = layer.control.pen_down.and_then(|down| self.lowering_to(down)) else {
            return 0.0;
        };
        let strokes = || layer.strokes.iter().map(Stroke::points);
        let seconds =
            |it: &Self| Totals::of(&it.model().at_speed(layer.speed), None, strokes()).seconds();
        seconds(&own) - seconds(self)
    }

    /// Marlin stands still for each stroke while its servo's commands are sent and answered.
    fn servo_talk_seconds(&self) -> f64 {
        let is_so = |it: &Gcode| it.firmware == Firmware::Marlin && !it.pen_is_on_an_axis();
        if self.gcode().is_some_and(is_so) { 160.0 * self.byte_seconds() } else { 0.0 }
    }

    /// The time that the line gains on long moves does not always tide it over short ones. With no
    /// answers and no handshake wire each instruction is waited out, and a planner runs empty at a servo.
    fn lost_lead(&self, model: &Model, sheet: &Sheet) -> f64 {
        if self.servo_talk_seconds() > 0.0 && self.serial.baud < FAST_BAUD {
            let lost = |layer: &Layer| {
                let (model, strokes) =
                    (model.at_speed(layer.speed), layer.strokes.iter().map(Stroke::points));
                let alone = strokes.clone().map(|it| Totals::of(&model, None, [it]).draw_seconds);
                alone.sum::<f64>() - Totals::of(&model, None, strokes).draw_seconds
            };
            return sheet.layers.iter().map(lost).sum();
        }
        let moves_ahead = match model.lifting.mechanism {
            Mechanism::Awaited { .. } if self.serial.baud < FAST_BAUD => MOVES_BEHIND_A_WAIT,
            _ if self.abilities().answers || self.serial.handshake == Handshake::Hardware => {
                return 0.0;
            }
            _ => 0.0,
        };
        let line = model.line.map(|line| SerialLine { moves_ahead, ..line });
        sheet.totals(&Model { line, ..model.clone() }).seconds() - sheet.totals(model).seconds()
    }

    /// A handshake wire tells nothing of the last buffer's worth of moves, so all of those are waited out
    /// with caution, although only the last third may be left to draw.
    fn blind_wait<'a>(
        &self,
        model: &Model,
        from_last: impl Iterator<Item = &'a Stroke> + Clone,
    ) -> f64 {
        let Language::Hpgl(hpgl) = &self.language else { return 0.0 };
        if hpgl.answers || self.serial.handshake != Handshake::Hardware {
            return 0.0;
        }
        let seconds_of_last = |mut left: usize| {
            let tail = from_last.clone().map_while(|stroke| {
                let (points, taken) = (stroke.points(), stroke.points().len().min(left));
                left -= taken;
                (taken > 0).then(|| &points[points.len() - taken..])
            });
            Totals::of(model, None, tail).seconds()
        };
        let moves = (hpgl.buffer_bytes + 200) / BYTES_TO_A_MOVE;
        MUTE_CAUTION * seconds_of_last(moves) - seconds_of_last(moves / 3)
    }
}

/// What a drawing's totals count for coming straight from `from`, which a stop between undoes.
fn hop_seconds(model: &Model, from: Option<Point>, stroke: &Stroke) -> f64 {
    let head = &stroke.points()[..stroke.points().len().min(3)];
    Totals::of(model, from, [head]).seconds() - Totals::of(model, None, [head]).seconds()
}
