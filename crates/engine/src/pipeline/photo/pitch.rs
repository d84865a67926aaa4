//! Finds the finest pitch whose plot fits a time.

use penwalk_core::problem::Result;

/// Pitches are whole hundredths of a millimeter, so that they can be typed again.
const STEPS_PER_MM: f64 = 100.0;
/// The search aims at this share of the time, and is content with the second.
const AIM: f64 = 0.98;
const CLOSE_ENOUGH: f64 = 0.94;

pub(super) struct PitchSearch {
    pub(super) seconds: f64,
    pub(super) finest: f64,
    pub(super) coarsest: f64,
    /// Whether time falls a little faster than the pitch grows, as a doodle's does, or a little slower.
    pub(super) is_steep: bool,
}

impl PitchSearch {
    /// Tries pitches from `first` on, and gives the finest that fits, with what `trial` made of it.
    /// Once one fits, it stops after `tries` in all. `trial` also gives the plot's seconds.
    pub(super) fn run<T>(
        &self,
        first: f64,
        tries: usize,
        mut trial: impl FnMut(f64) -> Result<(f64, T)>,
    ) -> Result<Option<(f64, T)>> {
        let (mut low, mut high, mut pitch) = (self.finest, self.coarsest.max(self.finest), first);
        let (mut best, mut last) = (None, None);
        for count in 1.. {
            pitch = whole(pitch).max(low).min(high);
            let (seconds, made) = trial(pitch)?;
            let ratio = seconds / self.seconds;
            if ratio <= 1.0 {
                (best, high) = (Some((pitch, made)), whole(pitch - 1.0 / STEPS_PER_MM));
            } else {
                low = whole(pitch + 1.0 / STEPS_PER_MM);
            }
            let is_content =
                (CLOSE_ENOUGH..=1.0).contains(&ratio) || count >= tries && best.is_some();
            if is_content || low > high {
                break;
            }
            let (excess, root) = (ratio / AIM, (ratio / AIM).sqrt());
            let step = if self.is_steep { root } else { excess.max(0.3) } * root.sqrt();
            // At first it hardly falls, as crossings make up for the wider spacing.
            let least = if best.is_none() { 1.0 + 0.01 * count as f64 } else { 0.0 };
            // From two trials on, the share of the picture that fits is taken to grow evenly.
            let (own, share) = (pitch, 1.0 / ratio);
            let growth =
                last.replace((own, share)).map(|(was, fitted)| (share - fitted) / (own - was));
            let growth = growth.filter(|growth: &f64| growth.is_normal() && *growth > 0.0);
            let learned = growth.map(|it| (1.0 + (1.0 / AIM - share) / it / own).clamp(0.5, 3.0));
            pitch *= learned.unwrap_or(step).max(least);
        }
        Ok(best)
    }
}

fn whole(pitch: f64) -> f64 {
    (pitch * STEPS_PER_MM).round() / STEPS_PER_MM
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pitch_fits_and_is_nearly_the_finest_that_does() {
        let seconds_at = |pitch: f64| 3000.0 / (pitch * pitch.sqrt()).max(0.25);
        for seconds in [10.0, 200.0, 2700.0, 11_000.0, 20_000.0] {
            let search = PitchSearch { seconds, finest: 0.3, coarsest: 10.0, is_steep: true };
            let found = search.run(0.3, 8, |pitch| Ok((seconds_at(pitch), ()))).unwrap();
            match found.map(|(pitch, ())| pitch) {
                None => assert!(seconds_at(10.0) > seconds),
                Some(pitch) => {
                    assert!(seconds_at(pitch) <= seconds, "{pitch} for {seconds}");
                    assert!(
                        pitch == 0.3 || seconds_at(0.94 * pitch) > seconds,
                        "{pitch} for {seconds}"
                    );
                }
            }
        }
    }
}
