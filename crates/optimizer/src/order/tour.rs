//! A round trip through strokes, and the exchange of its hops.
//!
//! Stroke `s` has the two *ports* `2s`, its start, and `2s + 1`, its end. Each port is joined by a
//! hop to one other, its *mate*.

/// The most hops that one exchange replaces.
const MAX_HOPS: usize = 4;

/// Two ports to be joined.
pub(super) type Hop = [u32; 2];

pub(super) struct Tour {
    /// The port by which each stroke is entered, in order.
    entries: Vec<u32>,
    /// For each port, twice its stroke's place in `entries`, plus one if the pen leaves by it.
    slots: Vec<u32>,
    mates: Vec<u32>,
    scratch: Vec<u32>,
}

/// The stretches that are left when some hops are cut, each as its first and last slot, in the
/// order and direction in which new hops join them.
struct Stretches {
    slots: [[u32; 2]; MAX_HOPS],
    count: usize,
}

impl Tour {
    pub(super) fn new(entries: Vec<u32>) -> Self {
        let ports = 2 * entries.len();
        let mut tour =
            Self { entries, slots: vec![0; ports], mates: vec![0; ports], scratch: Vec::new() };
        for place in 0..tour.entries.len() {
            let (entry, next) = (tour.entries[place], tour.entries[(place + 1) % (ports / 2)]);
            tour.put(place, entry);
            tour.join([entry ^ 1, next]);
        }
        tour
    }

    pub(super) fn mate(&self, port: u32) -> u32 {
        self.mates[port as usize]
    }

    pub(super) fn slot(&self, port: u32) -> u32 {
        self.slots[port as usize]
    }

    /// The ports by which the other strokes are entered, for a pen that sets out from `port`.
    pub(super) fn entries_after(&self, port: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.mate(port)), |&entry| Some(self.mate(entry ^ 1)))
            .take(self.entries.len() - 1)
    }

    /// Whether the tour would stay in one piece with `hops` in place of the hops at their ports.
    pub(super) fn allows(&self, hops: &[Hop]) -> bool {
        self.stretches(hops).is_some()
    }

    /// Replaces the hops at these ports with `hops`, if the tour allows it.
    pub(super) fn exchange(&mut self, hops: &[Hop]) {
        let Some(Stretches { mut slots, count }) = self.stretches(hops) else { return };
        let strokes = self.entries.len();
        let size = |&[first, last]: &[u32; 2]| {
            let (low, high) = if first % 2 == 0 { (first, last) } else { (last, first) };
            (high as usize / 2 + strokes - low as usize / 2) % strokes + 1
        };
        // The longest stretch stays where it is, and the others are written after it.
        let stretches = &mut slots[..count];
        let longest = (0..count).max_by_key(|&index| size(&stretches[index])).unwrap_or(0);
        stretches.rotate_left(longest);
        if stretches[0][0] % 2 == 1 {
            stretches[1..].reverse();
            stretches.iter_mut().for_each(|stretch| stretch.reverse());
        }
        let mut moved = std::mem::take(&mut self.scratch);
        for stretch in &stretches[1..] {
            let backward = stretch[0] % 2 == 1;
            let low = stretch[usize::from(backward)] as usize / 2;
            let (high, before) = (low + size(stretch), moved.len());
            moved.extend_from_slice(&self.entries[low..high.min(strokes)]);
            moved.extend_from_slice(&self.entries[..high.saturating_sub(strokes)]);
            if backward {
                moved[before..].reverse();
                moved[before..].iter_mut().for_each(|entry| *entry ^= 1);
            }
        }
        let mut place = stretches[0][1] as usize / 2;
        for entry in moved.drain(..) {
            place = if place + 1 == strokes { 0 } else { place + 1 };
            self.put(place, entry);
        }
        self.scratch = moved;
        hops.iter().for_each(|&hop| self.join(hop));
    }

    /// `None` if the hops close a round trip before all stretches are on it.
    fn stretches(&self, hops: &[Hop]) -> Option<Stretches> {
        let ports = hops.as_flattened();
        let slot = |index: usize| self.slot(ports[index]);
        let mut sorted: [usize; 2 * MAX_HOPS] = std::array::from_fn(|index| index);
        let sorted = &mut sorted[..ports.len()];
        sorted.sort_unstable_by_key(|&index| slot(index));
        sorted.rotate_left(slot(sorted[0]) as usize % 2);
        let mut far_end = [0; 2 * MAX_HOPS];
        for stretch in sorted.chunks_exact(2) {
            (far_end[stretch[0]], far_end[stretch[1]]) = (stretch[1], stretch[0]);
        }
        let mut stretches = Stretches { slots: [[0; 2]; MAX_HOPS], count: 0 };
        let mut index = 0;
        loop {
            stretches.slots[stretches.count] = [slot(index), slot(far_end[index])];
            stretches.count += 1;
            index = far_end[index] ^ 1;
            if index == 0 {
                return (stretches.count == hops.len()).then_some(stretches);
            }
        }
    }

    fn put(&mut self, place: usize, entry: u32) {
        self.entries[place] = entry;
        self.slots[entry as usize] = 2 * place as u32;
        self.slots[entry as usize ^ 1] = 2 * place as u32 + 1;
    }

    fn join(&mut self, [a, b]: Hop) {
        (self.mates[a as usize], self.mates[b as usize]) = (b, a);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn five_strokes() -> Tour {
        Tour::new(vec![0, 2, 4, 6, 8])
    }

    #[test]
    fn exchanges_reverse_and_move_stretches() {
        let mut tour = five_strokes();
        tour.exchange(&[[1, 5], [2, 6]]);
        assert_eq!(tour.entries_after(1).collect::<Vec<_>>(), [5, 3, 6, 8]);
        tour.exchange(&[[1, 8], [9, 5], [7, 0]]);
        assert_eq!(tour.entries_after(1).collect::<Vec<_>>(), [8, 5, 3, 6]);
    }

    #[test]
    fn an_exchange_that_splits_the_tour_is_refused() {
        let mut tour = five_strokes();
        assert!(!tour.allows(&[[1, 6], [2, 5]]));
        tour.exchange(&[[1, 6], [2, 5]]);
        assert_eq!(tour.entries_after(1).collect::<Vec<_>>(), [2, 4, 6, 8]);
    }
}
