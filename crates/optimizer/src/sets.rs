//! Two ways to group numbers: sets that can be merged, and lists that are built once.

/// Disjoint sets of the numbers below some count.
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of the set that holds `member`.
    pub(super) fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Merges two sets, and tells whether they were apart.
    pub(super) fn merge(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// For each number, the least member of its set.
    pub(super) fn into_labels(mut self) -> Vec<u32> {
        for member in 0..self.0.len() {
            self.0[member] = self.0[self.0[member] as usize];
        }
        self.0
    }
}

/// A list for each key below some count, all in one allocation.
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Each list keeps the order of `entries`.
    pub(super) fn new(keys: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; keys + 2];
        entries.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = vec![T::default(); starts[keys + 1] as usize];
        entries.for_each(|(key, value)| {
            let next = &mut starts[key as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        starts.pop();
        Self { starts, values }
    }

    pub(super) fn of(&self, key: u32) -> &[T] {
        &self.values[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    pub(super) fn keys(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }
}
