//! What a plot takes besides its strokes and the hops between them.

use penwalk_core::sheet::{Sheet, Stroke};

use super::{BedPoint, Language, Placement, Profile};

/// Fetching a pen from a carousel, or putting it back. No manual gives it.
const CAROUSEL_SECONDS: f64 = 2.0;
/// Finding the switches from close by. Where the carriage really stands is not known.
const HOMING_SECONDS: f64 = 1.2;

#[doc(hidden)]
impl Profile {
    /// The time to greet and home the machine, to go from and to its origin, and to fetch pens.
    pub fn overhead_seconds(&self, sheets: &[Sheet]) -> f64 {
        let (model, has_fixed_origin) = (self.model(), self.abilities().has_fixed_origin);
        let seconds = |sheet: &Sheet| {
            let home =
                Placement::new(self, sheet.page).bed_to_page().transform_point(BedPoint::zero());
            let trip = |from, to| model.travel(to - from).seconds();
            let park = |from| if has_fixed_origin { 0.0 } else { trip(from, home) };
            let fetch = if self.pen.count > 1 { CAROUSEL_SECONDS } else { 0.0 };
            let (mut seconds, mut before) = (0.0, None);
            for layer in &sheet.layers {
                let (Some(start), Some(end)) = (
                    layer.strokes.first().map(Stroke::start),
                    layer.strokes.last().map(Stroke::end),
                ) else {
                    continue;
                };
                seconds += match before.replace((layer.pen, end)) {
                    None => fetch + trip(home, start),
                    Some((pen, _)) if pen == layer.pen => 0.0,
                    Some(_) if has_fixed_origin => fetch,
                    Some((_, from)) => park(from) + trip(home, start) - trip(from, start),
                };
            }
            seconds + before.map_or(0.0, |(_, end)| fetch + park(end) + model.raise_seconds)
        };
        let trips: f64 = sheets.iter().map(seconds).sum();
        let greeting = match &self.language {
            Language::Hpgl(_) => 0.5,
            Language::Gcode(gcode) => {
                let to_switches = BedPoint::from(gcode.home.unwrap_or_default()).to_vector();
                let homing = HOMING_SECONDS + 2.0 * model.travel(to_switches).seconds();
                // Its boot loader is waited for.
                2.0 + if gcode.homing { homing } else { 0.0 }
            }
            Language::Ebb(ebb) => 0.3 + if ebb.homing == Some(true) { HOMING_SECONDS } else { 0.0 },
        };
        if trips > 0.0 { greeting + trips } else { 0.0 }
    }
}
