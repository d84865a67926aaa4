//! Seeds for requests that give none.

use penwalk_core::problem::{Error, message};
use rand::TryRng;

use super::limits::usage;

/// Few enough digits to copy from a sheet of paper.
const FRESH_SEEDS: u32 = 1_000_000;

/// A random seed of at most six digits.
pub fn fresh_seed() -> Result<u64, Error> {
    let random = rand::rngs::SysRng.try_next_u32();
    let random =
        random.map_err(|_| usage("no random seed is to be had", message!("give [seed]")))?;
    Ok(u64::from(random % FRESH_SEEDS))
}
