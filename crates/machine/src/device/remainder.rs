//! What is left of a job after some place: its ink, and its time with waits and dips.

use penwalk_core::motion::{Model, Timer, Totals};
use penwalk_core::sheet::{Layer, Sheet, Stroke};

use super::{BedPoint, Job, JobPen, JobPosition, Step, Stop};

/// The steps from one taking of a pen to the next.
struct PenRun<'a> {
    pen: &'a JobPen,
    steps: &'a [Step],
    /// How many points of the first step are drawn already.
    drawn: usize,
}

impl Job {
    /// What is left to draw after `place`, sheet by sheet.
    pub fn remainder(&self, place: JobPosition) -> Vec<Sheet> {
        let layer =
            |run: &PenRun| Layer { strokes: self.strokes(run).collect(), ..run.pen.empty_layer() };
        let sheet = |runs: Vec<PenRun>| Sheet {
            page: self.placement().page,
            layers: runs.iter().map(layer).filter(|layer| !layer.strokes.is_empty()).collect(),
        };
        let sheets = self.runs_from(place).into_iter().map(sheet);
        sheets.filter(|sheet| !sheet.layers.is_empty()).collect()
    }

    /// How long the rest should take.
    pub fn seconds_from(&self, from: JobPosition) -> f64 {
        let model = self.profile().model();
        let sheets = self.runs_from(from);
        let drawing: f64 = sheets.iter().map(|runs| self.totals(runs, &model).seconds()).sum();
        let travel = |from: BedPoint, to: BedPoint| model.travel(to - from).seconds();
        // Where the last stroke ended, and where the pen has gone for ink since.
        let (mut end, mut ink_at, mut more) = (None, None, 0.0);
        for step in self.steps().iter().skip(from.step) {
            match step {
                Step::Wait(seconds) => more += seconds,
                Step::Dip(well) => {
                    (ink_at, more) = (Some(BedPoint::from(*well)), more + model.lift_seconds())
                }
                Step::Stop(Stop::Reink) => ink_at = Some(BedPoint::zero()),
                _ => {}
            }
            if let Some((&first, &last)) = step.points().first().zip(step.points().last()) {
                if let Some(via) = ink_at.take() {
                    more += travel(via, first)
                        + end.map_or(0.0, |end| travel(end, via) - travel(end, first));
                }
                end = Some(last);
            }
        }
        drawing + more
    }

    /// The share of its time that lies before `place`, and the seconds that are left.
    pub fn progress(&self, place: JobPosition) -> (f64, f64) {
        let (all, left) = self.seconds_in_all_and_from(place);
        ((1.0 - left / all.max(1e-9)).clamp(0.0, 1.0), left)
    }

    pub fn seconds_in_all_and_from(&self, place: JobPosition) -> (f64, f64) {
        let all = self.seconds_from(JobPosition::default());
        (all, if place == JobPosition::default() { all } else { self.seconds_from(place) })
    }

    /// The runs of each sheet.
    fn runs_from(&self, place: JobPosition) -> Vec<Vec<PenRun<'_>>> {
        let (mut in_hand, mut drawn) = (self.pen_at(place), place.point);
        let rest = self.steps().get(place.step..).unwrap_or_default();
        let mut sheets = Vec::new();
        for sheet in rest.split(|step| matches!(step, Step::Stop(Stop::ChangePaper { .. }))) {
            let runs = sheet.chunk_by(|_, next| next.pen().is_none()).filter_map(|steps| {
                let drawn = std::mem::take(&mut drawn);
                Some(PenRun { pen: steps.first()?.pen().or(in_hand)?, steps, drawn })
            });
            sheets.push(runs.collect());
            (in_hand, drawn) = (None, 0);
        }
        sheets
    }

    /// Each is laid on the page only as it is asked for, so that a large job is never held twice.
    fn strokes(&self, run: &PenRun) -> impl Iterator<Item = Stroke> {
        let (to_page, mut drawn) = (self.placement().bed_to_page(), run.drawn);
        run.steps.iter().filter_map(move |step| {
            let points = step.points().iter().skip(std::mem::take(&mut drawn));
            Stroke::new(points.map(|&point| to_page.transform_point(point)).collect())
        })
    }

    /// Counted on the page, so that they agree with the totals of the drawing.
    fn totals(&self, runs: &[PenRun], model: &Model) -> Totals {
        let mut pen_at = None;
        let totals = runs.iter().map(|run| {
            let model = model.at_speed(run.pen.speed);
            let mut timer = Timer::new(&model, pen_at);
            for stroke in self.strokes(run) {
                timer.add(stroke.points(), |_, _| {});
                pen_at = Some(stroke.end());
            }
            timer.totals
        });
        totals.sum()
    }
}

#[cfg(test)]
mod tests {
    use penwalk_core::geom::point;
    use penwalk_core::sheet::{Color, Page};

    use super::*;
    use crate::device::Profile;

    #[test]
    fn the_time_of_the_rest_is_that_of_its_ink_from_any_place() {
        let zigzag =
            |y: f64| Stroke::new(vec![point(20.0, y), point(50.0, y + 9.0), point(70.0, y)]);
        let layer = |pen: u32, speed| Layer {
            speed,
            ..Layer::new(
                "",
                pen,
                Color([0; 3]),
                [30.0, 60.0].into_iter().filter_map(zigzag).collect(),
            )
        };
        let sheet = Sheet { page: Page::A4, layers: vec![layer(1, None), layer(2, Some(5.0))] };
        let profile = Profile::built_in("grbl-z").unwrap();
        let job = Job::new(&profile, [&sheet, &sheet].into_iter(), None).unwrap();
        let points_from = |place| -> usize {
            let sheets = job.remainder(place);
            let seconds: f64 = sheets.iter().map(|it| it.totals(&profile.model()).seconds()).sum();
            assert_eq!(job.seconds_from(place), seconds, "{place:?}");
            sheets.iter().flat_map(Sheet::strokes).map(|stroke| stroke.points().len()).sum()
        };
        let mut left = 24;
        for (step, kind) in job.steps().iter().enumerate() {
            assert_eq!(points_from(JobPosition::start_of(step)), left);
            for point in 0..kind.points().len() {
                assert_eq!(points_from(JobPosition { step, point }), left);
                left -= 1;
            }
        }
        assert_eq!(job.remainder(JobPosition::default()).len(), 2);
        assert_eq!(job.progress(job.end()), (1.0, 0.0));
    }
}
