//! Counts what a reader passes over, for one warning.

use penwalk_core::problem::{Warning, WarningKind};

/// A warning names no more kinds than this.
const MAX_KINDS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) total: usize,
    /// A name, its count and its first line.
    kinds: Vec<(String, usize, usize)>,
}

impl Tally {
    pub(super) fn add(&mut self, name: &str, line: usize) {
        self.total += 1;
        if let Some((_, count, _)) = self.kinds.iter_mut().find(|(known, ..)| known == name) {
            *count += 1;
        } else if self.kinds.len() < MAX_KINDS {
            self.kinds.push((name.into(), 1, line));
        }
    }

    pub(super) fn forget(&mut self, name: &str) {
        self.total -=
            self.kinds.extract_if(.., |kind| kind.0 == name).map(|kind| kind.1).sum::<usize>();
    }

    /// `problem` completes "3 instructions ...".
    pub(super) fn warning(&self, problem: &str) -> Option<Warning> {
        let mut listed: Vec<_> = (self.kinds.iter())
            .map(|(name, count, line)| match count {
                1 => format!("{name} (line {line})"),
                _ => format!("{name} ({count} times, first on line {line})"),
            })
            .collect();
        let others = self.total - self.kinds.iter().map(|(_, count, _)| count).sum::<usize>();
        listed.extend((others > 0).then(|| format!("and {others} more")));
        let plural = if self.total == 1 { "" } else { "s" };
        (self.total > 0).then(|| {
            let cause = format!(
                "skipped {} instruction{plural} {problem}: {}",
                self.total,
                listed.join(", ")
            );
            Warning::new(WarningKind::Unread, cause).with_number("count", self.total as f64)
        })
    }
}
