//! Neighbor search: a k-d tree of points or segments that is built once and then only read.

use std::ops::{ControlFlow, Range};

use penwalk_core::geom::{self, Point, Rect};

const LEAF_ITEMS: usize = 8;
/// Smaller parts are not worth handing to another thread.
const PARALLEL_ITEMS: usize = 20_000;
/// A search along a segment gives up after its share of so many nodes, within these limits. So
/// long lines in a dense drawing cannot make the work quadratic.
const NODES_IN_ALL: usize = 60_000_000;
const NODES_IN_A_SEARCH: (usize, usize) = (250, 2000);

pub(super) trait Bounded: Copy + Send {
    fn bounds(&self) -> Rect;
}

/// A numbered point.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) at: Point,
    pub(super) id: u32,
}

/// A numbered straight line.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) id: u32,
}

impl Bounded for Site {
    fn bounds(&self) -> Rect {
        Rect::new(self.at, self.at)
    }
}

impl Bounded for Segment {
    fn bounds(&self) -> Rect {
        Rect::new(self.from.min(self.to), self.from.max(self.to))
    }
}

/// Each node holds the middle item of its range, or all of them if they are few.
pub(super) struct Tree<T> {
    items: Vec<T>,
    /// The bounds of each subtree. The children of node `n` are `2n` and `2n + 1`.
    boxes: Vec<Rect>,
}

struct Node {
    number: usize,
    items: Range<usize>,
}

impl Node {
    /// The node's own items, and its children.
    fn open(&self) -> (Range<usize>, Option<[Self; 2]>) {
        if self.items.len() <= LEAF_ITEMS {
            return (self.items.clone(), None);
        }
        let middle = self.items.start + self.items.len() / 2;
        let low = Self { number: 2 * self.number, items: self.items.start..middle };
        let high = Self { number: 2 * self.number + 1, items: middle + 1..self.items.end };
        (middle..middle + 1, Some([low, high]))
    }
}

impl<T: Bounded> Tree<T> {
    pub(super) fn new(mut items: Vec<T>) -> Self {
        arrange(&mut items);
        let nodes = 2 * (items.len() / LEAF_ITEMS + 1).next_power_of_two();
        let mut tree = Self { items, boxes: vec![Rect::zero(); nodes] };
        tree.fill_boxes(&tree.root());
        tree
    }

    /// Searches that follow this order take much the same turns, which makes them quicker.
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    fn root(&self) -> Node {
        Node { number: 1, items: 0..self.items.len() }
    }

    fn fill_boxes(&mut self, node: &Node) -> Rect {
        let (own, children) = node.open();
        let mut bounds =
            self.items[own].iter().map(T::bounds).reduce(geom::enclosing).unwrap_or_default();
        for child in children.iter().flatten() {
            bounds = geom::enclosing(bounds, self.fill_boxes(child));
        }
        self.boxes[node.number] = bounds;
        bounds
    }

    /// Visits items that may lie within `reach` of a segment, those nearer the root first.
    pub(super) fn along<B>(
        &self,
        [from, to]: [Point; 2],
        reach: f64,
        mut visit: impl FnMut(&T) -> ControlFlow<B>,
    ) -> Option<B> {
        let area = Rect::new(from.min(to), from.max(to)).inflate(reach, reach);
        let step = to - from;
        let margin = reach * step.length();
        let is_near = |rect: &Rect| {
            let overlaps = (rect.min.x <= area.max.x)
                & (rect.max.x >= area.min.x)
                & (rect.min.y <= area.max.y)
                & (rect.max.y >= area.min.y);
            overlaps && {
                let spread = (rect.width() * step.y.abs() + rect.height() * step.x.abs()) / 2.0;
                step.cross(rect.center() - from).abs() <= spread + margin
            }
        };
        let (fewest, most) = NODES_IN_A_SEARCH;
        let mut budget = (NODES_IN_ALL / (self.items.len() + 1)).clamp(fewest, most);
        self.descend(&self.root(), &is_near, &mut budget, &mut visit).break_value()
    }

    fn descend<B>(
        &self,
        node: &Node,
        is_near: &impl Fn(&Rect) -> bool,
        budget: &mut usize,
        visit: &mut impl FnMut(&T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        *budget -= 1;
        let (own, children) = node.open();
        for item in &self.items[own] {
            if is_near(&item.bounds()) {
                visit(item)?;
            }
        }
        for child in children.iter().flatten() {
            if *budget > 0 && is_near(&self.boxes[child.number]) {
                self.descend(child, is_near, budget, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The sites found so far with their squared distances, nearest first.
struct Nearest {
    at: Point,
    count: usize,
    reach2: f64,
    found: Vec<(f64, u32)>,
}

impl Tree<Site> {
    /// The ids of up to `count` sites nearer to `at` than `reach`, nearest first.
    pub(super) fn nearest(
        &self,
        at: Point,
        count: usize,
        reach: f64,
    ) -> impl Iterator<Item = u32> + use<> {
        let found = Vec::with_capacity(count + 1);
        let mut nearest = Nearest { at, count, reach2: reach * reach, found };
        self.gather(&self.root(), &mut nearest);
        nearest.found.into_iter().map(|(_, id)| id)
    }

    fn gather(&self, node: &Node, nearest: &mut Nearest) {
        let at = nearest.at;
        let (own, children) = node.open();
        for site in &self.items[own] {
            let distance2 = (site.at - at).square_length();
            if distance2 < nearest.reach2 {
                let rank = nearest.found.iter().filter(|found| found.0 <= distance2).count();
                nearest.found.insert(rank, (distance2, site.id));
                nearest.found.truncate(nearest.count);
                if nearest.found.len() == nearest.count {
                    nearest.reach2 = nearest.found[nearest.count - 1].0;
                }
            }
        }
        let Some(children) = children else { return };
        let distances2 = children.each_ref().map(|child| {
            let rect = self.boxes[child.number];
            (at.clamp(rect.min, rect.max) - at).square_length()
        });
        for side in if distances2[0] <= distances2[1] { [0, 1] } else { [1, 0] } {
            if distances2[side] < nearest.reach2 {
                self.gather(&children[side], nearest);
            }
        }
    }
}

/// Splits the items at the median of their wider extent, and then each half likewise.
fn arrange<T: Bounded>(items: &mut [T]) {
    if items.len() <= LEAF_ITEMS {
        return;
    }
    let center = |item: &T| item.bounds().center();
    let sample = items.iter().step_by(items.len() / 16 + 1).map(center);
    let is_wide = geom::bounds(sample).is_some_and(|rect| rect.width() > rect.height());
    let (middle, parallel) = (items.len() / 2, items.len() > PARALLEL_ITEMS);
    let (low, _, high) = if is_wide {
        items.select_nth_unstable_by(middle, |a, b| center(a).x.total_cmp(&center(b).x))
    } else {
        items.select_nth_unstable_by(middle, |a, b| center(a).y.total_cmp(&center(b).y))
    };
    if parallel {
        rayon::join(|| arrange(low), || arrange(high));
    } else {
        arrange(low);
        arrange(high);
    }
}

#[cfg(test)]
mod tests {
    use penwalk_core::geom::{distance_to_segment, point};

    use super::*;

    fn scattered(count: u32) -> Vec<Site> {
        let at = |id: u32| point(f64::from(id * 7919 % 101), f64::from(id * 104_729 % 97) / 3.0);
        (0..count).map(|id| Site { at: at(id), id }).collect()
    }

    #[test]
    fn searches_agree_with_looking_at_every_site() {
        for count in (0..80).chain([1000]) {
            let sites = scattered(count);
            let tree = Tree::new(sites.clone());
            let (from, to) = (point(20.3, 11.1), point(70.0, 25.0));

            let distance = |id: u32| sites[id as usize].at.distance_to(from);
            let mut distances: Vec<f64> = (0..count).map(distance).filter(|&d| d < 30.0).collect();
            distances.sort_by(f64::total_cmp);
            distances.truncate(5);
            assert_eq!(tree.nearest(from, 5, 30.0).map(distance).collect::<Vec<_>>(), distances);

            let mut visited = Vec::new();
            tree.along::<()>([from, to], 2.0, |site| {
                visited.push(site.id);
                ControlFlow::Continue(())
            });
            let mut near = sites.iter().filter(|site| distance_to_segment(site.at, from, to) < 2.0);
            assert!(near.all(|site| visited.contains(&site.id)), "{count} sites");
        }
    }
}
