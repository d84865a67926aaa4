//! The plain moves of G-code: the pen's own commands, a wait, and a straight line.

use penwalk_core::geom::{BedFrame, Vector, point, rounded};
use penwalk_core::interpret::gcode::in_capitals;
use penwalk_core::motion::Model;

use crate::device::{BedPoint, Firmware, Gcode, Profile};
use crate::encode::Chunk;

/// The last digit that is written.
const LEAST_MM: f64 = 0.001;

pub(crate) struct GcodeEncoder<'a> {
    pub(super) gcode: &'a Gcode,
    pub(super) model: Model,
    pub(super) at: BedPoint,
    /// The hop for which the last stroke lifted the pen.
    pub(super) hop: Option<Vector<BedFrame>>,
}

impl<'a> GcodeEncoder<'a> {
    pub(crate) fn new(profile: &Profile, gcode: &'a Gcode, at: BedPoint) -> Self {
        Self { gcode, model: profile.model(), at, hop: None }
    }

    pub(super) fn move_pen(&self, commands: &str, seconds: f64, out: &mut Vec<Chunk>) {
        let lines = commands.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines = lines.map(|line| Chunk::new(in_capitals(line)));
        if self.gcode.pen_is_on_an_axis() {
            out.extend(lines);
        } else {
            if self.gcode.firmware == Firmware::Marlin {
                // Marlin would turn the servo at once, while Klipper queues that with the moves.
                out.push(Chunk::barrier("M400"));
            }
            out.extend(lines.chain([self.dwell(seconds)]));
        }
        out.last_mut()
            .into_iter()
            .for_each(|last| last.seconds = seconds + self.gcode.servo_delay());
    }

    pub(super) fn move_to(
        &mut self,
        word: &str,
        to: BedPoint,
        speed: Option<f64>,
        seconds: f64,
    ) -> Chunk {
        let feed =
            speed.map(|speed| format!(" F{:.0}", (speed * 60.0).max(1.0))).unwrap_or_default();
        // FluidNC's wall plotter takes the target of a move of no length for its belts' lengths.
        let stays = self.at.to_array().map(rounded) == to.to_array().map(rounded);
        let to = if stays && self.gcode.never_homes {
            point(rounded(to.x) + LEAST_MM, to.y)
        } else {
            to
        };
        let text = format!("{word} X{} Y{}{feed}", rounded(to.x), rounded(to.y));
        Chunk::moving(text, vec![std::mem::replace(&mut self.at, to), to], seconds)
    }

    pub(super) fn dwell(&self, seconds: f64) -> Chunk {
        let text = match self.gcode.firmware {
            Firmware::Marlin | Firmware::Klipper => format!("G4 P{:.0}", seconds * 1000.0),
            Firmware::Grbl | Firmware::DrawCore => format!("G4 P{}", rounded(seconds)),
        };
        Chunk { seconds, ..Chunk::barrier(text) }
    }

    pub(super) fn travel_to(&mut self, to: BedPoint) -> Chunk {
        let trapezoid = self.model.travel(to - self.at);
        // This speed lets both axes run at the travel speed.
        self.travel_at(to, trapezoid.peak.max(self.model.travel_speed), trapezoid.seconds())
    }

    /// `speed` is left out where the controller's own will do.
    pub(super) fn travel_at(&mut self, to: BedPoint, speed: f64, seconds: f64) -> Chunk {
        let (word, speed) = match (self.gcode.firmware, self.model.paces_travel) {
            // A DrawCore's maker never sends it a rapid, whose speed may be more than it can do.
            (_, true) | (Firmware::DrawCore, _) => ("G1", Some(speed)),
            // Marlin's G0 has no speed of its own.
            (Firmware::Marlin | Firmware::Klipper, _) => ("G0", Some(speed)),
            (Firmware::Grbl, _) => ("G0", None),
        };
        self.move_to(word, to, speed, seconds)
    }
}
