//! `@layer`: which rules overrule which.

use std::collections::HashMap;

/// Each layer by its number. 0 is the sheet itself, which holds the rules that are in no layer.
pub(super) struct CascadeLayers<'a> {
    /// The layers inside each, in the order of their first mention.
    children: Vec<Vec<usize>>,
    named: HashMap<(usize, &'a str), usize>,
}

impl<'a> CascadeLayers<'a> {
    pub(super) fn new() -> Self {
        Self { children: vec![Vec::new()], named: HashMap::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.children.len()
    }

    /// The layer that a name such as `base.lines` means within `parent`. No name makes a new one.
    pub(super) fn find(&mut self, parent: usize, name: &'a str) -> usize {
        name.trim().splitn(16, '.').fold(parent, |parent, name| {
            let next = self.children.len();
            let layer = if name.is_empty() {
                next
            } else {
                *self.named.entry((parent, name)).or_insert(next)
            };
            if layer == next {
                self.children[parent].push(layer);
                self.children.push(Vec::new());
            }
            layer
        })
    }

    /// For each layer, how many overrule it: those after it, and those that it is inside.
    pub(super) fn weakness(&self) -> Vec<usize> {
        let (mut weakness, mut pending, mut stronger) = (vec![0; self.count()], vec![0], 0);
        while let Some(layer) = pending.pop() {
            weakness[layer] = stronger;
            stronger += 1;
            pending.extend(&self.children[layer]);
        }
        weakness
    }
}
