//! The papers that are tried where nobody has named one.

use penwalk_core::geom::{BedFrame, PageFrame, Rect, Transform};
use penwalk_core::sheet::Page;
use penwalk_machine::device::Profile;
use penwalk_machine::encode::PageHint;

/// From the smallest up.
pub(super) const LARGER_PAPERS: [&str; 5] = ["a3", "tabloid", "a2", "a1", "a0"];
/// Tried after a machine's own papers, which hold the American sizes if it takes those.
const METRIC_PAPERS: [&str; 5] = ["a4", "a3", "a2", "a1", "a0"];

/// The pages that a plot file may have been meant for, the likeliest first.
pub(super) fn for_reading(hint: &PageHint, asked: Option<Page>, usual: Page) -> Vec<Page> {
    let larger = named(["letter"]).chain(named(LARGER_PAPERS));
    let papers = asked.into_iter().chain([usual, Page::A4]).chain(larger).map(Page::landscape);
    let lying = papers.flat_map(|paper| {
        if hint.turned { vec![paper.turned()] } else { vec![paper, paper.turned()] }
    });
    own_first(hint, lying)
}

/// The same for a file that is sent as it is. A paper that is asked for is the one on the machine.
pub(super) fn for_sending(hint: &PageHint, asked: Option<Page>, profile: &Profile) -> Vec<Page> {
    let listed = named(profile.bed.papers.iter().map(|paper| paper.paper.as_str()));
    match asked {
        Some(paper) => vec![paper.landscape()],
        None => own_first(hint, listed.chain(named(METRIC_PAPERS)).map(Page::landscape)),
    }
}

/// Whether `ink` lies on `page`, or no more than `slack_mm` beyond it.
pub(super) fn holds(
    page: Page,
    to_page: &Transform<BedFrame, PageFrame>,
    ink: Rect<BedFrame>,
    slack_mm: f64,
) -> bool {
    page.rect().inflate(slack_mm, slack_mm).contains_box(&to_page.outer_transformed_box(&ink))
}

fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Page> {
    names.into_iter().filter_map(|name| name.parse().ok())
}

fn own_first(hint: &PageHint, others: impl Iterator<Item = Page>) -> Vec<Page> {
    hint.size.map(Page::of_size).into_iter().chain(others).collect()
}
