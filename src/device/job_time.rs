//! How long a job takes, with its waits and its ways to the ink.

use super::{BedPoint, Job, JobPosition, Step, Stop};

impl Job {
    /// How long the rest should take.
    pub(crate) fn seconds_from(&self, from: JobPosition) -> f64 {
        let model = self.profile().model();
        let drawing: f64 =
            self.remainder(from).iter().map(|sheet| sheet.totals(&model).seconds()).sum();
        let travel = |from: BedPoint, to: BedPoint| model.travel(to - from).seconds();
        // Where the last stroke ended, and where the pen has gone for ink since.
        let (mut end, mut errand, mut more) = (None, None, 0.0);
        for step in self.steps().iter().skip(from.step) {
            match step {
                Step::Wait(seconds) => more += seconds,
                Step::Dip(well) => {
                    (errand, more) = (Some(BedPoint::from(*well)), more + model.lift_seconds())
                }
                Step::Stop(Stop::Reink) => errand = Some(BedPoint::zero()),
                _ => {}
            }
            if let Some((&first, &last)) = step.points().first().zip(step.points().last()) {
                if let Some(via) = errand.take() {
                    more += travel(via, first)
                        + end.map_or(0.0, |end| travel(end, via) - travel(end, first));
                }
                end = Some(last);
            }
        }
        drawing + more
    }

    /// The share of its time that lies before `place`, and the seconds that are left.
    pub(crate) fn progress(&self, place: JobPosition) -> (f64, f64) {
        let [all, left] = [JobPosition::default(), place].map(|at| self.seconds_from(at));
        ((1.0 - left / all.max(1e-9)).clamp(0.0, 1.0), left)
    }

    /// How often the pen goes for ink.
    pub(crate) fn dips(&self) -> usize {
        self.steps()
            .iter()
            .filter(|step| matches!(step, Step::Dip(_) | Step::Stop(Stop::Reink)))
            .count()
    }
}
