//! Loops on all cores, with their results in order.
//!
//! Each use of rayon's iterators compiles its whole scheduler again. These share one copy of it.

use rayon::prelude::*;

/// Work is cut into about this many parts, which keeps many cores evenly busy.
const PARTS: usize = 1024;

type BoxedWork<'a> = Box<dyn FnOnce() + Send + 'a>;

/// For items that each take some work.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (items, work) = (Vec::from_iter(items), &work);
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    let mut tasks = Vec::<BoxedWork>::with_capacity(items.len());
    for (item, result) in items.into_iter().zip(&mut results) {
        tasks.push(Box::new(move || *result = Some(work(item))));
    }
    run(tasks);
    results.into_iter().flatten().collect()
}

/// All that `find` gives for each number below `count`. It suits millions of small items.
pub fn flat_map<T: Send, Found: IntoIterator<Item = T>>(
    count: usize,
    find: impl Fn(usize) -> Found + Sync,
) -> Vec<T> {
    let length = count / PARTS + 1;
    join_parts(count.div_ceil(length), &|part| {
        let mut found = Vec::new();
        for index in part * length..count.min((part + 1) * length) {
            found.extend(find(index));
        }
        found
    })
}

fn join_parts<T: Send>(count: usize, part: &(dyn Fn(usize) -> Vec<T> + Sync)) -> Vec<T> {
    let parts = map(0..count, part);
    let mut all = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|mut part| all.append(&mut part));
    all
}

fn run(tasks: Vec<BoxedWork>) {
    let longest = tasks.len() / PARTS + 1;
    tasks.into_par_iter().with_max_len(longest).for_each(|task| task());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_taken_once_and_in_order() {
        for count in [0, 1, PARTS - 1, PARTS, PARTS + 1, 5 * PARTS + 3] {
            let thirds = |number: usize| vec![number; number % 3];
            assert_eq!(map(0..count, thirds), Vec::from_iter((0..count).map(thirds)));
            assert_eq!(flat_map(count, thirds), Vec::from_iter((0..count).flat_map(thirds)));
        }
    }
}
