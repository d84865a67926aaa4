//! How slow work tells how far it has come, and learns that it is no longer wanted.

use crate::cancel::Cancel;

#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub cancel: &'a Cancel,
    listener: &'a (dyn Fn(f64) + Sync),
    /// Where this work lies in the whole, which runs from 0 to 1.
    start: f64,
    share: f64,
}

impl<'a> Monitor<'a> {
    pub fn new(cancel: &'a Cancel, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { cancel, listener, start: 0.0, share: 1.0 }
    }

    /// For work of which nobody is told.
    pub fn silent(cancel: &'a Cancel) -> Self {
        Self::new(cancel, &|_| {})
    }

    /// For the part of this work that begins at `start`, and is this `share` of it.
    pub fn part(self, start: f64, share: f64) -> Self {
        Self { start: self.start + self.share * start, share: self.share * share, ..self }
    }

    /// For one of `count` equal parts.
    pub fn nth(self, index: usize, count: usize) -> Self {
        self.part(index as f64 / count as f64, 1.0 / count as f64)
    }

    /// `done` runs from 0 to 1.
    pub fn tell(self, done: f64) {
        (self.listener)((self.start + self.share * done).min(1.0));
    }
}
