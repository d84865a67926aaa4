//! The digits that steer a walk: typed in, or drawn from a seed.

use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// At least one number from 0 to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digits(Vec<u8>);

impl Digits {
    pub fn values(&self) -> &[u8] {
        &self.0
    }
}

impl FromStr for Digits {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_separator = |c: char| {
            c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '\u{feff}')
        };
        let mut digits = Vec::new();
        for (index, c) in text.chars().enumerate().filter(|&(_, c)| !is_separator(c)) {
            digits.push(c.to_digit(10).ok_or_else(|| {
                let place = index + 1;
                format!(
                    "character {place} is {c:?}; write 0 to 9, with spaces or dashes if you like"
                )
            })? as u8);
        }
        if digits.is_empty() { Err("give at least one digit".into()) } else { Ok(Self(digits)) }
    }
}

/// The endless digits of a seed. They must never change: every seed keeps its doodle.
pub fn of_seed(seed: u64) -> impl Iterator<Item = u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::repeat_with(move || (random.next_u64() % 10) as u8)
}
