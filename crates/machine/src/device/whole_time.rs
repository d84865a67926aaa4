//! The time of a job whose dips and stops no sheet shows.

use penwalk_core::sheet::{Layer, Sheet, Stroke};

use super::{BedPoint, Job, JobPen, Step, Stop};

impl Job {
    /// From the greeting to the last trip home, without the time that a person takes at the stops.
    pub fn whole_seconds(&self) -> f64 {
        let (profile, model) = (self.profile(), self.profile().model());
        let sheets =
            self.steps().split(|step| matches!(step, Step::Stop(Stop::ChangePaper { .. })));
        let seconds =
            |sheet: Sheet| sheet.totals(&model).seconds() + profile.handling_seconds(&sheet);
        profile.greeting_seconds()
            + self.second_stop_seconds()
            + sheets.map(|steps| seconds(self.as_sheet(steps))).sum::<f64>()
    }

    /// The time of stops that come straight after another, as for a pen after a sheet.
    pub fn second_stop_seconds(&self) -> f64 {
        let is_double = |pair: &&[Step]| matches!(pair, [Step::Stop(_), Step::Stop(_)]);
        let count = self.steps().windows(2).filter(is_double).count();
        count as f64 * self.profile().stop_seconds(&self.profile().model())
    }

    /// What is saved of the greeting's homing. A pen that is said to stand at the origin needs none,
    /// and any other goes from the switches straight to where it is first lowered.
    pub fn homing_saved(&self, is_at_origin: bool) -> f64 {
        if is_at_origin {
            return self.profile().homing_seconds();
        }
        let switches = self.profile().gcode().filter(|it| it.homing).and_then(|it| it.home);
        let first = self.steps().iter().find_map(|step| match step {
            Step::Dip(well) => Some((*well).into()),
            _ => step.points().first().copied(),
        });
        let Some((switches, first)) = switches.map(BedPoint::from).zip(first) else { return 0.0 };
        let (model, origin) = (self.profile().model(), BedPoint::zero());
        let trip = |from: BedPoint, to: BedPoint| model.travel(to - from).seconds();
        trip(switches, origin) + trip(origin, first) - trip(switches, first)
    }

    /// Each dip is a layer of one dot, and each stop begins a layer.
    fn as_sheet(&self, steps: &[Step]) -> Sheet {
        let to_page = self.placement().bed_to_page();
        let on_page = |point: &BedPoint| to_page.transform_point(*point);
        let (mut layers, mut pen, mut has_stopped) = (Vec::<Layer>::new(), None::<&JobPen>, false);
        for (index, step) in steps.iter().enumerate() {
            let is_by_a_dip =
                steps[index.saturating_sub(1)..=index].iter().any(|it| matches!(it, Step::Dip(_)));
            pen = step.pen().or(pen);
            if let Step::Stop(_) = step {
                has_stopped = true;
            } else if has_stopped || is_by_a_dip || step.pen().is_some() {
                let stops = std::mem::take(&mut has_stopped);
                layers.extend(pen.map(|pen| {
                    let mut layer = pen.empty_layer();
                    (layer.control.stops, layer.control.pen_down) = (stops, pen.down);
                    layer
                }));
            }
            let Some(layer) = layers.last_mut() else { continue };
            match step {
                Step::Stroke(points) => {
                    layer.strokes.extend(Stroke::new(points.iter().map(on_page).collect()))
                }
                Step::Dip(well) => layer.strokes.push(Stroke::dot(on_page(&(*well).into()))),
                Step::Wait(seconds) => layer.control.wait_seconds += seconds,
                Step::Pen(_) | Step::Stop(_) => {}
            }
        }
        Sheet { page: self.placement().page, layers }
    }
}
