//! What holds for every kind of fill, on shapes of any form.

use penwalk_core::geom::{self, FillRule, Point, Region, point};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const PEN: f64 = 0.4;

fn shaded(area: &Area, kind: FillKind, coverage: f64, degrees: f64) -> Vec<Polyline> {
    let angles = &[degrees];
    let shade =
        Shade { kind, angles, coverage, pen_width: PEN, closest: PEN, edge: Border::Cut, seed: 1 };
    fill(area, &shade, Monitor::silent(&Default::default())).unwrap().lines
}

fn distance(at: Point, lines: &[Polyline]) -> f64 {
    let segments = lines.iter().flat_map(|line| line.windows(2));
    segments.map(|ends| geom::distance_to_segment(at, ends[0], ends[1])).fold(f64::MAX, f64::min)
}

fn tangle() -> impl Strategy<Value = Area> {
    prop::collection::vec((0..12u8, 0..12u8), 3..10).prop_map(|corners| {
        let ring = corners.into_iter().map(|(x, y)| point(x.into(), y.into())).collect();
        Area::of(&Region::new(vec![ring], FillRule::EvenOdd))
    })
}

fn kind() -> impl Strategy<Value = FillKind> {
    prop::sample::select(vec![FillKind::Hatch, FillKind::Cross, FillKind::Concentric])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 120, ..Default::default() })]

    #[test]
    fn ink_stays_inside(area in tangle(), kind in kind(), tenths in 1..=10u8, degrees in 0..12u8) {
        let (region, rim) = (area.region(), Vec::from_iter(area.outlines()));
        let lines = shaded(&area, kind, f64::from(tenths) / 10.0, f64::from(degrees) * 15.0);
        for ends in lines.iter().flat_map(|line| line.windows(2)) {
            for at in [0.0, 0.3, 0.5, 1.0].map(|part| ends[0].lerp(ends[1], part)) {
                prop_assert!(region.contains(at) && distance(at, &rim) > PEN / 2.0 - 0.01, "{at:?}");
            }
        }
    }

    #[test]
    fn black_leaves_no_gaps(area in tangle(), kind in kind(), degrees in 0..12u8) {
        let lines = shaded(&area, kind, 1.0, f64::from(degrees) * 15.0);
        let reach = area.inset(PEN / 2.0).region();
        let probes = (0..900).map(|it| point(f64::from(it % 30), f64::from(it / 30)) * 0.37);
        for at in probes.filter(|&at| reach.contains(at)) {
            prop_assert!(distance(at, &lines) < 0.85 * PEN, "{at:?}");
        }
    }
}
