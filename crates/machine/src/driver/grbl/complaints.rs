//! Tells FluidNC's complaints about our lines from those about another client's.
//!
//! All clients hear each one. Ours comes just before the `ok` of the line that caused it, and comes
//! of the configuration, so it comes with the first line of that kind and with each that follows.

use std::collections::HashSet;
use std::time::Duration;

use crate::driver::Fault;
use crate::driver::link::Wire;
use crate::encode::Chunk;

const LONGEST_GAP_SECONDS: f64 = 0.1;
const MOST_KINDS: usize = 256;

#[derive(Default)]
pub(super) struct Complaints {
    latest: Option<(String, Duration)>,
    /// The kinds of line that have been taken without one.
    taken: HashSet<Vec<u8>>,
    /// The words of the last that was surely another's.
    others: Option<String>,
}

impl Complaints {
    pub(super) fn hear(&mut self, words: String, wire: &Wire) {
        let earlier = self.latest.replace((words, wire.now()));
        self.others = earlier.map(|(words, _)| words).or(self.others.take());
    }

    /// The one that has only just come, and so may belong to the answer that is here now.
    pub(super) fn take_fresh(&mut self, wire: &Wire) -> Option<String> {
        let (words, time) = self.latest.take()?;
        let is_fresh = wire.seconds_since(time) <= LONGEST_GAP_SECONDS + wire.line_seconds(100);
        if !is_fresh {
            self.others = Some(words.clone());
        }
        is_fresh.then_some(words)
    }

    /// `chunk` of a stream has got its `ok`. A move that is not made shows in the position.
    pub(super) fn check(&mut self, chunk: &Chunk, wire: &Wire) -> Result<(), Fault> {
        let is_first = chunk.path.is_empty()
            && self.taken.len() < MOST_KINDS
            && self.taken.insert(kind(chunk));
        match self.take_fresh(wire) {
            Some(words) if is_first && self.others.as_ref() != Some(&words) => {
                Err(refusal(chunk, &words))
            }
            words => {
                self.others = words.or(self.others.take());
                Ok(())
            }
        }
    }
}

/// A line's first word, and the letters of the rest.
fn kind(chunk: &Chunk) -> Vec<u8> {
    let bytes = chunk.bytes.iter().copied();
    let is_in_word = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let length = 1 + bytes.clone().skip(1).take_while(is_in_word).count();
    bytes.clone().take(length).chain(bytes.skip(length).filter(u8::is_ascii_alphabetic)).collect()
}

pub(super) fn refusal(chunk: &Chunk, words: &str) -> Fault {
    let remedy = "correct the controller's configuration, or the profile".into();
    Fault::refused(Some(chunk), format!("it says \"{words}\"")).with_remedy(Some(remedy))
}
