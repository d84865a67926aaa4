//! Writes into a request what was chosen for it, so that it gives the same plan again.

use penwalk_core::problem::{Error, message};
use rand::TryRng;

use super::{Details, DoodleSettings, PatternsSheets, Request, Source};
use crate::request::{DeviceSettings, usage};
use crate::store::{Defaults, Store};
use penwalk_core::sheet::Page;
use penwalk_machine::device::Profile;

/// Few enough digits to copy from a sheet of paper.
const FRESH_SEEDS: u32 = 1_000_000;

/// A random seed of at most six digits.
pub fn fresh_seed() -> Result<u64, Error> {
    let random = rand::rngs::SysRng.try_next_u32();
    let random =
        random.map_err(|_| usage("no random seed is to be had", message!("give [seed]")))?;
    Ok(u64::from(random % FRESH_SEEDS))
}

/// Gives a source a seed if it needs one. From here on, nothing is left to chance.
pub(super) fn seed(source: &mut Source) -> Result<(), Error> {
    let seed = match source {
        Source::Doodle(doodle) if doodle.subject.is_some() => &mut doodle.seed,
        Source::Doodle(doodle) if doodle.digits.is_none() && doodle.seed.is_none() => {
            &mut doodle.from
        }
        Source::Photo(photo) => &mut photo.seed,
        Source::Patterns(PatternsSheets::Puzzles(book)) => &mut book.seed,
        Source::Patterns(PatternsSheets::Master(master)) => &mut master.seed,
        _ => return Ok(()),
    };
    seed.map_or_else(fresh_seed, Ok).map(|chosen| *seed = Some(chosen))
}

/// Names the profile that the defaults, the files or the port have led to.
pub(super) fn plotter(
    settings: &mut DeviceSettings,
    profile: Option<&Profile>,
    defaults: &Defaults,
    store: &Store,
) {
    let Some(Profile { name, .. }) = profile.filter(|_| settings.device.is_none()) else { return };
    // The default may be a file, which its profile's name would not find.
    let is_it = |default: &String| store.profile(default).is_ok_and(|it| it.name == *name);
    settings.device = defaults.device.clone().filter(is_it).or_else(|| Some(name.clone()));
}

/// Names the paper of the defaults, if that is what the drawing was laid out for.
pub(super) fn paper(request: &mut Request, default: Option<Page>, used: Option<Page>) {
    let layout = &mut request.layout;
    let is_fitted = layout.fit && layout.area.is_none() && layout.tile.is_none();
    layout.paper = layout.paper.or(match request.source {
        // It may have kept the way that its own page lay.
        Source::File(_) | Source::Sheets(_) => default.and(used).filter(|_| is_fitted),
        _ => default,
    });
}

/// Puts the seed that a search has found in place of the search.
pub(super) fn found(request: &mut Request, details: &Details) {
    if let (Source::Doodle(doodle), Details::Walked(walk, _)) = (&mut request.source, details) {
        let DoodleSettings { seed, search, by, from, min_moves, ending, .. } = doodle;
        (*seed, *search, *by, *from, *min_moves, *ending) =
            (walk.seed, None, None, None, None, None);
    }
}
