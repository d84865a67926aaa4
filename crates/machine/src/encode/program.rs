//! The chunks for a job, or for the rest of one, encoded as they are needed.

use std::vec;

use penwalk_core::motion::Model;

use super::encoder::{Encoder, StrokePart};
use super::{Chunk, Extras, commands, ebb, gcode, hpgl};
use crate::device::{BedPoint, Job, JobPosition, Language, Profile, Step, Stop};

/// Runs from a place to the job's next stop or its end, and parks the pen there.
pub struct Program<'a> {
    job: &'a Job,
    encoder: Box<dyn Encoder + 'a>,
    /// The one that the encoder was made for. A pen may have a height of its own.
    profile: &'a Profile,
    extras: Extras,
    pen_at: BedPoint,
    model: Model,
    /// `None` once the pen is parked.
    next: Option<JobPosition>,
    ready: vec::IntoIter<Chunk>,
}

/// Something that the user asks for by hand.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Sets the modes and lifts the pen.
    Begin,
    /// Only sets the modes, for a pen on the Z axis.
    SetModes,
    MoveZ(f64),
    Raise,
    Lower,
    Travel(BedPoint),
}

impl<'a> Program<'a> {
    pub fn new(job: &'a Job, from: JobPosition, pen_at: BedPoint, extras: Extras) -> Self {
        let pen = job.pen_in_hand(from);
        let profile = job.profile_for(job.pen_at(from));
        let mut encoder = encoder_for(profile, pen_at, extras);
        let mut ready = Vec::new();
        encoder.begin(&mut ready);
        pen.into_iter().for_each(|pen| encoder.take_pen(pen, &mut ready));
        let model = profile.model().at_speed(pen.and_then(|pen| pen.speed));
        Self {
            job,
            encoder,
            profile,
            extras,
            pen_at,
            model,
            next: Some(from),
            ready: ready.into_iter(),
        }
    }

    /// The profile's start commands, which come before the first program of a plot.
    pub fn start(profile: &Profile) -> Vec<Chunk> {
        commands::chunks(profile, profile.commands.start()).collect()
    }

    /// The chunks for `actions`.
    pub fn by_hand(
        profile: &Profile,
        actions: &[Action],
        pen_at: BedPoint,
        extras: Extras,
    ) -> Vec<Chunk> {
        let mut encoder = encoder_for(profile, pen_at, extras);
        let mut out = Vec::new();
        for action in actions {
            match *action {
                Action::Begin => encoder.begin(&mut out),
                Action::SetModes => encoder.set_modes(&mut out),
                Action::MoveZ(z) => encoder.move_z(z, &mut out),
                Action::Raise => encoder.raise(&mut out),
                Action::Lower => encoder.lower(&mut out),
                Action::Travel(to) => encoder.travel(to, &mut out),
            }
        }
        out
    }

    fn encode_step(&mut self, place: JobPosition) -> Vec<Chunk> {
        let mut out = Vec::new();
        self.next = Some(JobPosition::start_of(place.step + 1));
        match self.job.steps().get(place.step) {
            Some(Step::Pen(pen)) => {
                let profile = self.job.profile_for(Some(pen));
                if !std::ptr::eq(self.profile, profile) {
                    self.profile = profile;
                    self.encoder = encoder_for(profile, self.pen_at, self.extras);
                    self.encoder.begin(&mut out);
                }
                self.model = profile.model().at_speed(pen.speed);
                self.encoder.take_pen(pen, &mut out);
            }
            Some(Step::Stroke(points)) => {
                let points = points.get(place.point..).unwrap_or_default();
                // The last point of a line that is already drawn must not become a dot.
                if points.len() > usize::from(place.point > 0) {
                    let next = match self.job.steps().get(place.step + 1) {
                        Some(Step::Stroke(next)) => next.first(),
                        _ => None,
                    };
                    let hop = next.zip(points.last()).map(|(&next, &end)| next - end);
                    let part = StrokePart { points, start: place, model: &self.model, hop };
                    self.encoder.stroke(&part, &mut out);
                }
                out.last_mut().into_iter().for_each(|lift| lift.place = self.next);
            }
            Some(&Step::Wait(seconds)) => {
                for passed in 0..seconds.ceil() as u32 {
                    self.encoder.stand_still((seconds - f64::from(passed)).min(1.0), &mut out);
                }
                out.last_mut().into_iter().for_each(|last| last.place = self.next);
            }
            Some(&Step::Dip(well)) => {
                let part = StrokePart {
                    points: &[well.into()],
                    start: place,
                    model: &self.model,
                    hop: None,
                };
                self.encoder.stroke(&part, &mut out);
                out.last_mut().into_iter().for_each(|lift| lift.place = self.next);
            }
            last @ (Some(Step::Stop(_)) | None) => {
                self.encoder.park(&mut out);
                let profile = self.job.profile();
                let own = match last {
                    Some(Step::Stop(Stop::ChangePen(pen))) => {
                        profile.commands.pen_change(pen.number)
                    }
                    Some(_) => Vec::new(),
                    None => profile.commands.end(),
                };
                out.extend(commands::chunks(profile, own));
                self.next = None;
            }
        }
        self.pen_at =
            out.iter().rev().find_map(|chunk| chunk.path.last()).map_or(self.pen_at, |&at| at);
        out
    }
}

impl Iterator for Program<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        loop {
            if let Some(chunk) = self.ready.next() {
                return Some(chunk);
            }
            self.ready = self.encode_step(self.next?).into_iter();
        }
    }
}

fn encoder_for<'a>(
    profile: &'a Profile,
    pen_at: BedPoint,
    extras: Extras,
) -> Box<dyn Encoder + 'a> {
    match &profile.language {
        Language::Hpgl(hpgl) => Box::new(hpgl::HpglEncoder::new(profile, hpgl, pen_at, extras)),
        Language::Gcode(gcode) => Box::new(gcode::GcodeEncoder::new(profile, gcode, pen_at)),
        Language::Ebb(ebb) => Box::new(ebb::EbbEncoder::new(profile, ebb, pen_at, extras)),
    }
}
