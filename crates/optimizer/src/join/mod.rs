//! Joins a layer's lines into few strokes, whatever order and direction they came in.

mod batches;
mod collinear;
mod contacts;
mod detours;
mod gaps;
mod graph;
mod matching;
mod network;
mod overlaps;
mod rows;
mod sweep;
mod trails;

pub(super) use gaps::Gaps;

use penwalk_core::parallel;
use penwalk_core::sheet::Stroke;

use self::batches::Room;
use self::graph::Graph;
use self::network::Network;
use super::outcome::Outcome;
use super::simplify::Trail;
use super::task::{Progress, Task};

/// How many nodes a detour is looked for among.
const DETOUR_NODES: usize = 64;
const MATCHING_ROUNDS: usize = 4;
/// In a larger layer, what retracing would save is estimated roughly: without the crossings, and
/// with `ADVICE_NODES` shared among all its nodes.
const MAX_EDGES_TO_ADVISE_FULLY: usize = 10_000;
const ADVICE_NODES: usize = 400_000;

/// The joined strokes, in no useful order.
pub(super) fn join(
    strokes: &[Stroke],
    gaps: &Gaps,
    task: &Task,
    progress: Progress,
) -> (Vec<Stroke>, Outcome) {
    Room::for_task(task).join(strokes, progress, |strokes, progress| {
        if task.options.cancel.is_canceled() {
            Default::default()
        } else {
            join_at_once(strokes, gaps, task, progress)
        }
    })
}

fn join_at_once(
    strokes: &[Stroke],
    gaps: &Gaps,
    task: &Task,
    progress: Progress,
) -> (Vec<Stroke>, Outcome) {
    let Task { options, model, tuning, .. } = task;
    let advises = tuning.advises && !options.retrace;
    let is_canceled_at = |fraction| {
        progress(fraction);
        options.cancel.is_canceled()
    };
    let (mut graph, dots) = Graph::new(strokes, options);
    if is_canceled_at(0.2) {
        return Default::default();
    }
    if tuning.looks_between_vertices && !options.keep_doubles {
        if graph.edges.len() > tuning.searched_edges {
            collinear::split(&mut graph);
        }
        overlaps::split(&mut graph, tuning.searched_edges);
    }
    if is_canceled_at(0.4) {
        return Default::default();
    }
    if options.retrace {
        contacts::connect_all(&mut graph);
        if !Gaps::is_negligible(gaps.sideways_reach()) {
            contacts::add_landings(&mut graph, gaps);
        }
    } else if tuning.looks_between_vertices {
        contacts::connect_loops(&mut graph);
    }
    let crossed = (advises && graph.edges.len() <= MAX_EDGES_TO_ADVISE_FULLY).then(|| {
        let mut graph = graph.clone();
        contacts::connect_all(&mut graph);
        gaps.link_ends(&mut graph);
        Network::new(&graph)
    });
    gaps.link_ends(&mut graph);
    let network = Network::new(&graph);
    drop(graph);
    if is_canceled_at(0.6) {
        return Default::default();
    }

    let settings = detours::DetourOptions {
        retrace: options.retrace,
        travel_share: tuning.travel_share,
        tolerance_mm: task.tolerance_mm,
        reach: tuning.matching_reach,
        rounds: MATCHING_ROUNDS,
        most_nodes: DETOUR_NODES,
        thorough_ends: tuning.thorough_ends,
    };
    let mut plan = detours::plan(&network, model, settings);
    let mut trails = trails::trace(&network, &plan.passes, model);
    trails.iter_mut().for_each(|trail| trim(trail, &network, &mut plan.passes));
    let mut outcome = account(&network, &plan.passes);
    if advises && trails.len() > 1 {
        let retracing = detours::DetourOptions { retrace: true, ..settings };
        let retracing = match &crossed {
            Some(crossed) => detours::plan(crossed, model, retracing),
            None => {
                let most_nodes = (ADVICE_NODES / (network.nodes.len() + 1)).clamp(3, DETOUR_NODES);
                detours::plan(
                    &network,
                    model,
                    detours::DetourOptions { rounds: 0, most_nodes, ..retracing },
                )
            }
        };
        outcome.retracing_would_save = (retracing.seconds_saved - plan.seconds_saved).max(0.0);
    }
    if is_canceled_at(0.8) {
        return Default::default();
    }

    let to_stroke = |ends: &[u32]| {
        let trail: Trail = ends.iter().flat_map(|&end| network.walk(end)).collect();
        trail.simplified(task)
    };
    let mut joined = parallel::flat_map(trails.len(), |at| to_stroke(&trails[at]));
    joined.extend(dots.into_iter().map(Stroke::dot));
    (joined, outcome)
}

/// Drops passes from the ends of an open trail for as long as they draw nothing that is needed.
fn trim(trail: &mut Vec<u32>, network: &Network, passes: &mut [u32]) {
    let mut spare = |end: &&u32| {
        let passes = &mut passes[**end as usize / 2];
        let is_spare = *passes > network.rules.required(network.chain_of(**end).count);
        *passes -= u32::from(is_spare);
        is_spare
    };
    let tail = trail.iter().rev().take_while(&mut spare).count();
    trail.truncate(trail.len() - tail);
    let head = trail.iter().take_while(&mut spare).count();
    trail.drain(..head);
}

/// How the ink of the passes differs from that of the input.
fn account(network: &Network, passes: &[u32]) -> Outcome {
    let mut outcome = Outcome::default();
    for (chain, &passes) in network.chains.iter().zip(passes) {
        let added = (f64::from(passes) - f64::from(chain.count)) * chain.length;
        if added < 0.0 {
            outcome.removed_mm -= added;
        } else if chain.count > 0 {
            outcome.retraced_mm += added;
        } else if !Gaps::is_negligible(chain.length) {
            outcome.bridged_mm += added;
        }
    }
    outcome
}
