//! Seeds for commands that were given none.

use anyhow::{Context, Result};
use rand::TryRng;

/// Few enough digits to copy from a sheet of paper.
const FRESH_SEEDS: u32 = 1_000_000;

pub(in crate::cli) fn fresh_seed() -> Result<u64> {
    let random =
        rand::rngs::SysRng.try_next_u32().context("no random seed to be had; give --seed")?;
    Ok(u64::from(random % FRESH_SEEDS))
}
