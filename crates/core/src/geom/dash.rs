//! Cuts a polyline into dashes.

use super::{Point, Rect, segment_in_rect};

/// Lengths that are drawn and skipped in turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Dashes {
    /// Where each dash starts and ends within one period.
    marks: Vec<[f64; 2]>,
    period: f64,
}

impl Dashes {
    /// `lengths` are dashes and gaps in turn, and are gone through twice if their number is odd.
    /// `None` if one is negative or they add up to nothing.
    pub fn new(lengths: &[f64]) -> Option<Self> {
        let lengths = lengths.repeat(1 + lengths.len() % 2);
        let mut period = 0.0_f64;
        let marks = lengths.chunks_exact(2).map(|pair| {
            let start = period;
            period += pair[0] + pair[1];
            [start, start + pair[0]]
        });
        let marks = marks.collect();
        (period.is_normal() && lengths.iter().all(|&it| it >= 0.0))
            .then_some(Self { marks, period })
    }

    /// The dashes of `line` within `window`, starting `offset` into the pattern. One of no length is
    /// a point twice. What lies outside costs nothing. `None` if there are more than `most`.
    pub fn apply(
        &self,
        line: &[Point],
        offset: f64,
        window: Rect,
        most: usize,
    ) -> Option<Vec<Vec<Point>>> {
        // Rounding must not decide whether one more dash begins.
        let slack = self.period.min(window.width()) * 1e-7;
        let mut dashes: Vec<Vec<Point>> = Vec::new();
        let mut traveled = offset.rem_euclid(self.period);
        let mut last_dash = None;
        let mut tries_left = most + line.len();
        for pair in line.windows(2) {
            let before = traveled;
            traveled += pair[0].distance_to(pair[1]);
            let Some([from, to]) = segment_in_rect(pair[0], pair[1], window) else { continue };
            let entry = before + pair[0].distance_to(from);
            let (first_round, phase) = (entry.div_euclid(self.period), entry % self.period);
            let length = from.distance_to(to);
            let at = |along: f64| match along {
                _ if along <= 0.0 => from,
                _ if along >= length => to,
                _ => from + (to - from) * (along / length),
            };
            let passed = self.marks.partition_point(|mark| mark[1] < phase - slack);
            for count in passed.. {
                let (round, index) = ((count / self.marks.len()) as f64, count % self.marks.len());
                let [start, end] = self.marks[index].map(|at| round * self.period + at - phase);
                if start >= length - slack && (start > 0.0 || start == end) {
                    break;
                }
                tries_left = tries_left.checked_sub(1)?;
                let dash = Some((first_round + round, index));
                match dashes.last_mut() {
                    Some(open) if last_dash == dash && open.last() == Some(&from) => {
                        open.push(at(end))
                    }
                    _ if start == end || end > slack => dashes.push(vec![at(start), at(end)]),
                    _ => {}
                }
                last_dash = dash;
            }
        }
        (dashes.len() <= most).then_some(dashes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;

    const WINDOW: Rect = Rect::new(point(-1.0, -1.0), point(21.0, 21.0));

    fn dashes(lengths: &[f64], offset: f64, line: &[(f64, f64)]) -> Vec<Vec<(f64, f64)>> {
        let line: Vec<Point> = line.iter().map(|&at| at.into()).collect();
        let dashes = Dashes::new(lengths).unwrap().apply(&line, offset, WINDOW, 100).unwrap();
        let rounded = |at: &Point| ((*at * 1e3).round() / 1e3).to_tuple();
        dashes.iter().map(|dash| dash.iter().map(rounded).collect()).collect()
    }

    #[test]
    fn a_dash_goes_round_a_corner() {
        assert_eq!(
            dashes(&[4.0, 2.0], -2.0, &[(0.0, 0.0), (10.0, 0.0), (10.0, 4.0)]),
            [vec![(2.0, 0.0), (6.0, 0.0)], vec![(8.0, 0.0), (10.0, 0.0), (10.0, 2.0)]]
        );
    }

    #[test]
    fn a_dash_of_no_length_on_a_corner_is_one_dot() {
        assert_eq!(
            dashes(&[0.0, 5.0], 0.0, &[(0.0, 0.0), (5.0, 0.0), (5.0, 6.0)]),
            [(0.0, 0.0), (5.0, 0.0), (5.0, 5.0)].map(|dot| vec![dot; 2])
        );
    }

    #[test]
    fn the_pattern_keeps_step_outside_the_window_at_no_cost() {
        assert_eq!(
            dashes(&[5.0, 10.0], 0.0, &[(-1.5e9, 0.0), (1e9, 0.0)]),
            [[(0.0, 0.0), (5.0, 0.0)], [(15.0, 0.0), (20.0, 0.0)]]
        );
    }
}
