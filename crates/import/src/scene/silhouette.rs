//! A scene as one area, for a doodle to fill.

use i_overlay::core::fill_rule::FillRule as OverlayFill;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::scale::FixedScaleFloatOverlay;
use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{self, FillRule, Point, Region};
use penwalk_core::problem::{Error, ErrorKind, Result};

use super::Scene;
use super::pile::{Pile, Piled};
use super::placer::{Placer, check_crossings};
use super::stencil::Stencils;
use super::tone::is_white;

/// The shape is worked out on a page this large, whatever the file's, since it will be refitted.
const WORKING_SIZE_MM: f64 = 300.0;
const GRID_STEPS_TO_A_MM: f64 = 1e4;

/// Rings that do not cross, with holes wound the other way, so that sets of them add up.
type Rings = Vec<Vec<[f64; 2]>>;

/// The area that a scene's filled shapes cover, less the white ones in front of them, in
/// millimeters on its page. If nothing is filled, its closed lines count instead, and one inside
/// another is a hole.
pub(super) fn silhouette(scene: &Scene) -> Result<Region> {
    let scale = WORKING_SIZE_MM / scene.page.width.max(scene.page.height);
    let mut placer = Placer::for_shading(scene, scale);
    let stencils = Stencils::new(&mut placer, &Pile::default(), false, &Cancel::default())?;
    let mut fills: Vec<(bool, Rings)> = Vec::new();
    let (mut background, mut loops) = (Rings::new(), Rings::new());
    let pile = Pile::all_in(scene, &[]).next().unwrap_or_default();
    for Piled { item, figure, .. } in pile.subjects() {
        if scene.figures.traits(figure).is_lettering {
            continue;
        }
        let mut outlines = placer.outlines(item, figure)?;
        if let Some(fill) = item.fill {
            let rings = clipped(&placer.area(&outlines, fill.rule)?, item.clip, &stencils)?;
            if !placer.covers_page(&outlines) || !stencils.spares(item.clip, placer.page) {
                fills.push((is_white(fill.color), rings));
            } else if !is_white(fill.color) {
                background = rings;
            }
        }
        if item.line.is_some() {
            outlines.retain(|line| line[0].distance_to(line[line.len() - 1]) < 0.05);
            loops.extend(clipped(
                &placer.area(&outlines, FillRule::EvenOdd)?,
                item.clip,
                &stencils,
            )?);
        }
    }

    // A background is the shape only where nothing else could be.
    let has_ink = fills.iter().any(|(is_white, rings)| !is_white && !rings.is_empty());
    let mut shape = if has_ink || !loops.is_empty() { Rings::new() } else { background };
    for run in fills.chunk_by(|a, b| a.0 == b.0) {
        let rings: Rings = run.iter().flat_map(|fill| fill.1.iter().cloned()).collect();
        let rule = if run[0].0 { OverlayRule::Difference } else { OverlayRule::Union };
        shape = combine(&shape, &rings, rule, OverlayFill::NonZero)?;
    }
    if shape.is_empty() {
        shape = combine(&loops, &Rings::new(), OverlayRule::Subject, OverlayFill::EvenOdd)?;
    }
    let page = vec![geom::corners(placer.page).map(Point::to_array).to_vec()];
    let shape = combine(&shape, &page, OverlayRule::Intersect, OverlayFill::NonZero)?;
    if shape.is_empty() {
        return Err(Error::new(ErrorKind::NothingToDraw, "it has no filled or closed shape")
            .with_remedy("fill one, and convert any text to paths"));
    }
    let to_points =
        |ring: Vec<[f64; 2]>| ring.into_iter().map(|at| Point::from(at) / scale).collect();
    Ok(Region::new(shape.into_iter().map(to_points).collect(), FillRule::NonZero))
}

fn clipped(region: &Region, clip: Option<usize>, stencils: &Stencils) -> Result<Rings> {
    let rings = region.rings().iter().map(|ring| ring.iter().map(|at| at.to_array()).collect());
    let fill = region.rule().into();
    let mut rings = combine(&rings.collect(), &Rings::new(), OverlayRule::Subject, fill)?;
    for parts in stencils.chain(clip) {
        let parts = parts.iter().map(|part| clipped(&part.region, part.clip, stencils));
        let window = parts.collect::<Result<Vec<_>>>()?.concat();
        rings = combine(&rings, &window, OverlayRule::Intersect, OverlayFill::NonZero)?;
    }
    Ok(rings)
}

fn combine(first: &Rings, second: &Rings, rule: OverlayRule, fill: OverlayFill) -> Result<Rings> {
    // The overlay keeps every crossing in memory, and a few thousand edges can make billions.
    let rings = first.iter().chain(second);
    let rings = rings.map(|ring| ring.iter().map(|&at| at.into()).collect());
    check_crossings(&Region::new(rings.collect(), FillRule::NonZero))?;
    let shapes = first.overlay_with_fixed_scale(second, rule, fill, GRID_STEPS_TO_A_MM);
    Ok(shapes
        .map_err(|error| {
            Error::new(ErrorKind::BadDrawing, format!("its shapes cannot be combined ({error:?})"))
                .with_remedy("simplify them")
        })?
        .concat())
}
