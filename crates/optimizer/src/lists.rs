//! Lists that are built once.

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
