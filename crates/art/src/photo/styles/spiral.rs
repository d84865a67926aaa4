//! One line from the middle outward, which swings wider and faster in the darks.
//!
//! Once it meets the picture's edge it goes to and fro in arcs, and along the edge to each corner.

use std::f32::consts::TAU;

use super::Task;
use crate::photo::lines::{Path, Spot, density, drawn_toward, simplified, spot, turned, unit};
use crate::plane::Plane;

/// The distance between turns for one pen, which also sets the lightest tone.
const SPACING: f32 = 4.8;
/// A swing takes at least this far along the turn, or its ink would run together.
const SHORTEST_SWING: f32 = 1.0;
const USUAL_SWING: f32 = 1.9;
/// How far a turn bends toward a shadow.
const PULL: f32 = 4.7;

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let coarseness = task.thrift.sqrt();
    let spacing = SPACING * coarseness * libm::cbrtf(task.pen_count() as f32);
    // The pens' turns lie between each other.
    let start = (task.study.seed % 360) as f32 / 360.0 + task.rank as f32 / task.pen_count() as f32;
    let arcs = arcs(task.presence(), spacing, start);
    let floor = 0.8 / spacing;
    let tone = task.sharpened(0.9).softened(1.0);
    let [near, far] = [2.0, spacing].map(|sigma| tone.softened(sigma));
    let pull = near.zip(&far, |near, far| PULL * spacing * (near - far) / (0.25 + far));
    let arcs = Vec::from_iter(arcs.iter().map(|arc| drawn_toward(arc, &pull, 0.35 * spacing)));
    let tone = tone.zip(&density(&arcs, tone.size(), spacing / 2.0), |tone, density| {
        // A plain line is already darker than the palest tones, so those are pressed together.
        let tone = match task.pen_count() {
            1 => tone + floor * (1.0 - tone / (2.0 * floor)).max(0.0).powi(2),
            // The other pens' plain lines add their tone.
            _ => tone - floor * (1.0 - tone) / 2.0,
        };
        tone / (density * spacing).max(0.6)
    });
    let swing = USUAL_SWING * coarseness * (1.0 + 0.1 * task.random());
    let swung = |arc: &Path| swung(arc, &tone, spacing, swing);
    chained(arcs.iter().map(swung).collect(), task.presence(), spacing)
}

/// The parts of the spiral that lie on the picture, from the inside out, with points 1 apart.
fn arcs(presence: &Plane, spacing: f32, start_turns: f32) -> Vec<Path> {
    let middle = Spot::from(presence.size().map(|side| (side - 1) as f32 / 2.0));
    let (mut arcs, mut arc, mut turns) = (Vec::new(), Vec::new(), 0.0_f64);
    while turns as f32 * spacing <= middle.length() + spacing {
        let radius = turns as f32 * spacing;
        let at = middle + unit(TAU * (turns.fract() as f32 + start_turns)) * radius;
        if presence.holds(at.into()) && presence.sample(at.into()) > 0.5 {
            arc.push(at);
        } else if !arc.is_empty() {
            arcs.push(std::mem::take(&mut arc));
        }
        turns += f64::from(1.0 / spot(TAU * radius, spacing).length());
    }
    // One that only grazes the edge would cost a lift, and show nothing.
    arcs.retain(|arc| arc.len() > 2 && arc.iter().any(|&at| is_inland(presence, at, 1.5)));
    arcs
}

/// A zigzag along `arc` that covers as much as `tone` asks. It starts and ends as the arc does.
fn swung(arc: &[Spot], tone: &Plane, spacing: f32, usual_swing: f32) -> Path {
    let (last, widest) = (arc.len() - 1, spacing - 0.2);
    let (mut path, mut along, mut side) = (vec![arc[0]], 1.0_f32, 1.0);
    while along < last as f32 - 0.5 {
        let index = along as usize;
        let at = arc[index].lerp(arc[index + 1], along.fract());
        let across = turned(arc[index + 1] - arc[index], spot(0.0, side)).normalize();
        // Corners hide some of the ink.
        let tone = tone.sample(at.into());
        let stretch = (tone * spacing * (1.0 + 0.3 * tone)).max(1.0);
        let slope = (stretch * stretch - 1.0).sqrt();
        let swing = usual_swing.min(widest / slope).max(SHORTEST_SWING);
        path.push(at + across * (slope * swing).min(widest) / 2.0);
        (along, side) = (along + swing, -side);
    }
    path.push(arc[last]);
    let parts = (0..path.len() - 1)
        .step_by(64)
        .map(|from| simplified(&path[from..path.len().min(from + 65)], 0.06));
    let mut path = Vec::from_iter(parts.flatten());
    path.dedup();
    path
}

/// Joins each arc to the nearest end of another. Far ones are reached along a whole picture's edge.
fn chained(mut arcs: Vec<Path>, presence: &Plane, spacing: f32) -> Vec<Path> {
    let last = Spot::from(presence.size().map(|side| (side - 1) as f32));
    let is_whole = presence.values.iter().all(|&it| it > 0.5);
    let mut lines = Vec::new();
    let mut line = if arcs.is_empty() { Vec::new() } else { arcs.remove(0) };
    while let Some(&tip) = line.last() {
        let ends = arcs
            .iter()
            .enumerate()
            .flat_map(|(index, arc)| [(index, arc[0]), (index, arc[arc.len() - 1])]);
        let gap = |end: &(usize, Spot)| (end.1 - tip).length();
        let Some((index, end)) = ends.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { break };
        let mut next = arcs.remove(index);
        if next[0] != end {
            next.reverse();
        }
        let is_along_edge = |share: f32| {
            !is_inland(presence, tip.lerp(end, share), spacing / 2.0)
                && presence.sample(tip.lerp(end, share).into()) + presence.sample(end.into()) > 0.0
        };
        if is_whole {
            line.extend(along_edge(tip, end, last, false));
        } else if (end - tip).length() > 6.0 * spacing
            || ![0.25, 0.5, 0.75].into_iter().all(is_along_edge)
        {
            lines.push(std::mem::take(&mut line));
        }
        line.append(&mut next);
    }
    if let Some(&tip) = line.last().filter(|_| is_whole) {
        line.extend(along_edge(tip, tip, last, true));
    }
    lines.push(line);
    lines
}

fn is_inland(presence: &Plane, at: Spot, reach: f32) -> bool {
    (0..6)
        .map(|step| at + unit(step as f32) * reach)
        .all(|at| presence.holds(at.into()) && presence.sample(at.into()) > 0.5)
}

/// The shorter way between two places along the picture's edge, or else the way all round.
fn along_edge(from: Spot, to: Spot, last: Spot, is_all_round: bool) -> Path {
    let corners = [Spot::zero(), spot(last.x, 0.0), last, spot(0.0, last.y)];
    // A place's nearest side, counted clockwise from the top, and the share of the way along that.
    let position = |at: Spot| {
        let [x, y] = [at.x / last.x, at.y / last.y];
        let sides =
            [(at.y, x), (last.x - at.x, 1.0 + y), (last.y - at.y, 3.0 - x), (at.x, 4.0 - y)];
        sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |side| side.1)
    };
    let place = |position: f32| {
        let position = position.rem_euclid(4.0);
        corners[position as usize % 4].lerp(corners[(position as usize + 1) % 4], position.fract())
    };
    let start = position(from);
    let end =
        start + if is_all_round { 4.0 } else { (position(to) - start + 2.0).rem_euclid(4.0) - 2.0 };
    let mut passed = Vec::from_iter(
        (start.min(end).ceil() as i32..end.max(start).ceil() as i32).map(|it| it as f32),
    );
    if end < start {
        passed.reverse();
    }
    [start].into_iter().chain(passed).chain([end]).map(place).collect()
}
