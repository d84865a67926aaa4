//! Worksheets for walking a doodle with a pencil: one, or one for each pupil and an answer key.

use penwalk_art::walker::sheets::{Exercise, Worksheets, answer_key};
use penwalk_art::walker::{Rules, digits};
use penwalk_core::sheet::{Sheet, font};

use super::choose::Chosen;
use super::easel::Easel;
use super::settings::DoodleSettings;
use crate::pipeline::work::Work;

/// A worksheet has this many digits to spare, since one slip of the pencil changes the whole walk.
const SPARE_DIGITS: usize = 50;

/// `given` are the user's own digits, if the doodle has no seed.
pub(super) fn single(
    chosen: &Chosen,
    given: &[u8],
    rules: &Rules,
    settings: &DoodleSettings,
    easel: &Easel,
) -> Sheet {
    draw(&Worksheets::new(rules, easel.page, easel.area), chosen, given, "", settings)
}

pub(super) fn for_class(
    all: &[Chosen],
    rules: &Rules,
    settings: &DoodleSettings,
    easel: &Easel,
    work: &Work,
) -> Vec<Sheet> {
    let lacking = settings.names.iter().flat_map(|name| font::letter(name, 1.0).missing);
    work.warn_all(font::missing_warning(lacking));
    let worksheets = Worksheets::new(rules, easel.page, easel.area);
    let (mut sheets, mut entries) = (Vec::new(), Vec::new());
    for (index, chosen) in all.iter().enumerate() {
        let name = settings.names.get(index);
        sheets.push(draw(&worksheets, chosen, &[], name.map_or("", String::as_str), settings));
        let caption = name.map_or(chosen.title(), |name| format!("{name}: {}", chosen.title()));
        entries.push((caption, &chosen.doodle));
    }
    sheets.extend(answer_key(rules, &entries, easel.page, easel.area));
    sheets
}

fn draw(
    worksheets: &Worksheets,
    chosen: &Chosen,
    given: &[u8],
    name: &str,
    settings: &DoodleSettings,
) -> Sheet {
    let plenty = (chosen.doodle.moves.len() + 1).next_multiple_of(SPARE_DIGITS) + SPARE_DIGITS;
    let digits: Vec<u8> = match chosen.seed {
        Some(seed) => digits::of_seed(seed).take(plenty).collect(),
        None => given.iter().copied().take(plenty).collect(),
    };
    let answer = settings.answer.then_some(&chosen.doodle.figure);
    worksheets.draw(&Exercise { title: &chosen.title(), name, digits: &digits, answer })
}
