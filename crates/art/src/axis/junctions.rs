//! Makes whole lines of an axis's branches.
//!
//! The axis is bent wherever lines meet. So each branch is cut back to where it runs true, and is
//! then continued by the one that lies most nearly straight ahead.

use std::collections::BTreeMap;

use super::{Axis, Disk, Line, median, roughness, tidied};
use crate::path::{Path, Spot, meeting};

/// In radians, the most that a line may turn on its way through a junction, and across a gap.
const SHARPEST_THROUGH: f32 = 0.85;
const SHARPEST_ACROSS: f32 = 0.7;

/// So many forks may make one junction.
const MOST_FORKS: usize = 6;

/// In pixels, the longest gap that is closed.
const LONGEST_GAP: f32 = 24.0;

struct Branch {
    disks: Vec<Disk>,
    radius: f32,
    /// The fork at its start and at its end.
    forks: [Option<usize>; 2],
    /// How many disks are cut off there.
    cuts: [usize; 2],
    is_dropped: bool,
}

/// One end of a branch. Its number is twice the branch's, and one more for the far end.
#[derive(Clone, Copy)]
struct End {
    number: usize,
    at: Spot,
    /// Outward.
    heading: Spot,
    radius: f32,
}

struct Network {
    branches: Vec<Branch>,
    /// For each end: the places that follow it, and the end that then takes over.
    sequels: Vec<(Path, Option<usize>)>,
}

impl Axis {
    /// Gaps in a line are closed where `has_trace` finds some ink all the way.
    pub(crate) fn lines(&self, has_trace: impl Fn(Spot) -> bool) -> Vec<Line> {
        let branch = |chain: &Vec<usize>| {
            let disks = self.evenly(chain);
            let forks = [chain[0], chain[chain.len() - 1]]
                .map(|it| Some(it).filter(|&it| self.degree(it) == 3));
            let most = (disks.len() - 1) * 4 / if forks.contains(&None) { 6 } else { 10 };
            let cuts = forks.map(|fork| {
                fork.map_or(0, |it| most.min((1.3 * self.disks[it].radius + 1.0) as usize))
            });
            Branch {
                radius: median(disks.iter().map(|disk| disk.radius)),
                disks,
                forks,
                cuts,
                is_dropped: false,
            }
        };
        let branches = Vec::from_iter(self.chains().iter().map(branch));
        let mut network =
            Network { sequels: vec![(Path::new(), None); 2 * branches.len()], branches };
        for (forks, ends) in network.junctions() {
            let center =
                forks.iter().map(|&it| self.disks[it].at).sum::<Spot>() / forks.len() as f32;
            network.resolve(center, ends);
        }
        network.close_gaps(has_trace);
        network.into_lines()
    }
}

impl End {
    /// How far a line turns that leaves this end and enters `other`.
    fn turn_to(&self, other: &Self) -> f32 {
        let angle = |a: Spot, b: Spot| libm::atan2f(a.cross(b), a.dot(b)).abs();
        let chord = other.at - self.at;
        // The direction of a short step says little.
        let trust = (chord.length() / (2.0 * self.radius + 2.0)).min(1.0);
        let by_chord = angle(self.heading, chord) + angle(chord, -other.heading);
        by_chord * trust + angle(self.heading, -other.heading) * (1.0 - trust)
    }

    fn curve_to(&self, other: &Self) -> Path {
        let distance = (other.at - self.at).length();
        let [first, second] = [self, other].map(|end| end.at + end.heading * distance / 3.0);
        let at = |share: f32| {
            let [a, b, c] = [(self.at, first), (first, second), (second, other.at)]
                .map(|it| it.0.lerp(it.1, share));
            a.lerp(b, share).lerp(b.lerp(c, share), share)
        };
        (1..distance as usize).map(|step| at(step as f32 / distance.floor())).collect()
    }

    /// Where it would run into a line, if that is ahead and within `reach`.
    fn hitting(&self, line: [Spot; 2], reach: f32) -> Option<Spot> {
        let distance =
            meeting([self.at, self.heading], line).filter(|it| (0.0..=reach).contains(it))?;
        Some(self.at + self.heading * distance)
    }
}

impl Network {
    fn end(&self, number: usize) -> End {
        let Branch { disks, radius, cuts, .. } = &self.branches[number / 2];
        let kept = &disks[cuts[0]..disks.len() - cuts[1]];
        let back = (kept.len() - 1).min((3.0 * radius).max(8.0) as usize);
        let [at, behind] = [0, back]
            .map(|it| kept[if number.is_multiple_of(2) { it } else { kept.len() - 1 - it }].at);
        End {
            number,
            at,
            heading: (at - behind).try_normalize().unwrap_or_default(),
            radius: *radius,
        }
    }

    /// The forks of each junction, and the ends that lead into it. Two lines that cross make two
    /// forks, and the branch between those is dropped.
    fn junctions(&mut self) -> Vec<(Vec<usize>, Vec<End>)> {
        let mut ends = BTreeMap::<usize, Vec<End>>::new();
        for number in 0..2 * self.branches.len() {
            self.branches[number / 2].forks[number % 2]
                .into_iter()
                .for_each(|it| ends.entry(it).or_default().push(self.end(number)));
        }
        let mut members = BTreeMap::from_iter(ends.keys().map(|&fork| (fork, vec![fork])));
        let mut owners = BTreeMap::from_iter(ends.keys().map(|&fork| (fork, fork)));
        let mut order = Vec::from_iter(0..self.branches.len());
        order.sort_by_key(|&it| self.branches[it].disks.len());
        for index in order {
            let [Some(one), Some(other)] = self.branches[index].forks else { continue };
            let [kept, merged] = [one, other].map(|it| owners[&it]);
            let has_room = members[&kept].len() + members[&merged].len() <= MOST_FORKS;
            if kept != merged && has_room && self.is_overlap(index, [&ends[&one], &ends[&other]]) {
                self.branches[index].is_dropped = true;
                let moved = members.remove(&merged).unwrap_or_default();
                owners.extend(moved.iter().map(|&fork| (fork, kept)));
                members.entry(kept).or_default().extend(moved);
            }
        }
        let junction = |forks: Vec<usize>| {
            let own = forks
                .iter()
                .flat_map(|fork| &ends[fork])
                .filter(|it| !self.branches[it.number / 2].is_dropped);
            (forks.clone(), own.copied().collect())
        };
        members.into_values().map(junction).collect()
    }

    /// Whether a branch is no longer than the stretch on which the lines at its forks lie over each other.
    fn is_overlap(&self, index: usize, forks: [&[End]; 2]) -> bool {
        let disks = &self.branches[index].disks;
        let (first, last) = (disks[0], disks[disks.len() - 1]);
        let along = (last.at - first.at).try_normalize().unwrap_or_default();
        let half = |ends: &[End], inward: Spot| match Vec::from_iter(
            ends.iter().filter(|it| it.number / 2 != index),
        )[..]
        {
            [one, other] if one.heading.dot(inward).min(other.heading.dot(inward)) > 0.6 => {
                let sine = (one.heading - other.heading).length() / 2.0;
                Some(0.65 * (one.radius + other.radius + 1.0) / sine.max(0.08))
            }
            _ => None,
        };
        let shallow =
            half(forks[0], along).zip(half(forks[1], -along)).map_or(0.0, |(a, b)| 2.0 * a.min(b));
        (disks.len() - 1) as f32 <= shallow.max(0.9 * (first.radius + last.radius))
    }

    fn link(&mut self, one: usize, other: usize, mut way: Path) {
        self.sequels[one] = (way.clone(), Some(other));
        way.reverse();
        self.sequels[other] = (way, Some(one));
    }

    /// Links the pairs that turn least, each end once, and gives them.
    fn link_best(&mut self, mut pairs: Vec<(f32, [End; 2])>) -> Vec<[End; 2]> {
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut linked = Vec::new();
        for (_, [one, other]) in pairs {
            if [one, other].iter().all(|end| self.sequels[end.number].1.is_none()) {
                self.link(one.number, other.number, one.curve_to(&other));
                linked.push([one, other]);
            }
        }
        linked
    }

    fn resolve(&mut self, center: Spot, mut ends: Vec<End>) {
        if let [a, b, c] = ends[..]
            && [[a, b, c], [b, c, a], [c, a, b]]
                .into_iter()
                .any(|it| self.join_as_point(it, center))
        {
            return;
        }
        let pairs = ends
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| ends[..index].iter().map(move |&other| [one, other]));
        let turns = pairs
            .map(|pair| (pair[0].turn_to(&pair[1]), pair))
            .filter(|it| it.0 <= SHARPEST_THROUGH);
        let through = self.link_best(turns.collect());
        ends.retain(|end| self.sequels[end.number].1.is_none());
        let reach = |end: &End| (end.at - center).length() + 10.0 * end.radius;
        if let [one, other] = ends[..] {
            let is_near = |at: &Spot| (*at - center).length() < 3.0 * one.radius + 3.0;
            let corner = one.hitting([other.at, other.heading], reach(&one)).filter(is_near);
            if through.is_empty() || corner.is_some() {
                return self.link(one.number, other.number, vec![corner.unwrap_or(center)]);
            }
        }
        for end in ends {
            let hits =
                through.iter().filter_map(|[a, b]| end.hitting([a.at, b.at - a.at], reach(&end)));
            let nearest =
                hits.min_by(|a, b| (*a - center).length().total_cmp(&(*b - center).length()));
            self.sequels[end.number].0 = vec![nearest.unwrap_or(center)];
        }
    }

    /// The legs of a sharp corner run together before its tip, and look like a fork with a `stem`.
    fn join_as_point(&mut self, [one, other, stem]: [End; 3], fork: Spot) -> bool {
        let (branch, radius) = (&self.branches[stem.number / 2], (one.radius + other.radius) / 2.0);
        let tip = if stem.number % 2 == 0 {
            branch.disks[branch.disks.len() - 1]
        } else {
            branch.disks[0]
        };
        let (length, apart) = ((tip.at - fork).length(), (one.heading - other.heading).length());
        let leads_out = (one.heading + other.heading).dot(tip.at - fork) > 1.4 * length;
        if !branch.forks.contains(&None)
            || !leads_out
            || length > 14.0 * radius + 4.0
            || apart > 1.3
        {
            return false;
        }
        let farthest = (tip.at - one.at).length() + radius;
        let corner = one.hitting([other.at, other.heading], farthest).unwrap_or(tip.at);
        let tapers = tip.radius < 0.7 * radius;
        if (tip.at - corner).length() > 1.5 * radius + 1.5 + if tapers { 0.6 * length } else { 0.0 }
        {
            return false;
        }
        self.branches[stem.number / 2].is_dropped = true;
        self.link(one.number, other.number, vec![corner]);
        true
    }

    fn close_gaps(&mut self, has_trace: impl Fn(Spot) -> bool) {
        let is_loose = |&number: &usize| {
            let Branch { disks, forks, is_dropped, .. } = &self.branches[number / 2];
            forks[number % 2].is_none() && !is_dropped && disks[0].at != disks[disks.len() - 1].at
        };
        let cell = |at: Spot| (at / LONGEST_GAP).floor().to_i32().to_array();
        let (mut cells, mut pairs) = (BTreeMap::<_, Vec<End>>::new(), Vec::new());
        for one in Vec::from_iter((0..self.sequels.len()).filter(is_loose).map(|it| self.end(it))) {
            let [x, y] = cell(one.at);
            for &other in (x - 1..=x + 1)
                .flat_map(|x| cells.range([x, y - 1]..=[x, y + 1]))
                .flat_map(|it| it.1)
            {
                let (gap, turn) = ((other.at - one.at).length(), one.turn_to(&other));
                let is_inked =
                    || (1..8).all(|step| has_trace(one.at.lerp(other.at, step as f32 / 8.0)));
                if gap <= LONGEST_GAP && turn <= SHARPEST_ACROSS && is_inked() {
                    pairs.push((gap * (1.0 + turn), [one, other]));
                }
            }
            cells.entry([x, y]).or_default().push(one);
            // Pruning has shortened it.
            self.sequels[one.number].0 = vec![one.at + one.heading * roughness(one.radius) / 2.0];
        }
        self.link_best(pairs);
    }

    fn into_lines(mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        // Those with ends first, and then the rings.
        let (open, linked): (Vec<_>, Vec<_>) =
            (0..self.sequels.len()).partition(|&it| self.sequels[it].1.is_none());
        for first in open.into_iter().chain(linked) {
            let mut path = Path::from_iter(
                self.sequels[first].0.first().copied().filter(|_| self.sequels[first].1.is_none()),
            );
            let (mut radii, mut is_alone, mut next) = (Vec::new(), true, Some(first));
            while let Some(entry) = next.filter(|&it| !self.branches[it / 2].is_dropped) {
                let Branch { disks, forks, cuts, is_dropped, .. } = &mut self.branches[entry / 2];
                let mut kept = disks[cuts[0]..disks.len() - cuts[1]].to_vec();
                if entry % 2 == 1 {
                    kept.reverse();
                }
                path.extend(
                    kept.iter()
                        .map(|disk| disk.at)
                        .chain(self.sequels[entry ^ 1].0.iter().copied()),
                );
                radii.extend(kept.iter().map(|disk| disk.radius));
                (*is_dropped, is_alone, next) =
                    (true, is_alone && *forks == [None; 2], self.sequels[entry ^ 1].1);
            }
            if !radii.is_empty() {
                path.extend(next.map(|_| path[0]));
                let radius = median(radii.into_iter());
                lines.push(Line { path: tidied(&path, radius), radius, is_alone });
            }
        }
        lines
    }
}
