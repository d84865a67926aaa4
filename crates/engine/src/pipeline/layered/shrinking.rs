//! Points out a fit that shrinks a drawing more than the machine makes necessary.

use penwalk_core::geom::Rect;
use penwalk_core::problem::{Message, Warning, WarningKind, message};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{Placement, Profile};

use crate::pipeline::frame::Frame;
use crate::pipeline::papers::LARGER_PAPERS;

/// A scale that is this near to another is as good.
const NEARLY: f64 = 0.9;
/// Another page is worth a warning if it makes the drawing this much larger.
const WORTH_TELLING: f64 = 1.2;
/// A machine is made for a paper if it reaches this share of it.
const MOST_OF_A_SHEET: f64 = 0.8;

/// `ink` is where the drawing lies on its `own` page, and `scale_on` is what a fit to a page gives.
pub(super) fn warning(
    ink: Rect,
    own: Page,
    used: Page,
    scale_on: impl Fn(Page) -> f64,
    frame: &Frame,
) -> Option<Warning> {
    let (layout, scale) = (frame.layout, scale_on(used));
    let machine = frame.profile.filter(|_| layout.paper.is_none() && layout.tile.is_none());
    let mut papers = vec![(None, used)];
    if let Some(profile) = machine.filter(|_| !used.holds(own)) {
        let named = LARGER_PAPERS.iter().filter_map(|&name| Some((Some(name), name.parse().ok()?)));
        papers.extend(named.filter(|&(_, paper)| is_made_for(profile, paper)));
        papers[1..].sort_by_key(|&(_, paper)| !own.is_same_paper(paper));
    }
    let ways =
        papers.into_iter().flat_map(|(name, paper)| [(name, paper), (name, paper.landscape())]);
    let mut ways = Vec::from_iter(ways.filter(|way| way.1.is_landscape() || !layout.landscape));
    // Nobody needs to be told of a paper that would enlarge the drawing.
    let merit = |page| scale_on(page).min(1.0);
    let best = ways.iter().map(|way| merit(way.1)).fold(0.0, f64::max);
    ways.retain(|way| merit(way.1) >= NEARLY * best && merit(way.1) >= WORTH_TELLING * scale);
    let &(name, page) = ways.first()?;

    let mut remedy = Message::from("add");
    if let Some(name) = name {
        remedy = remedy.then(message!(" [paper {}]", name));
    }
    if page.is_landscape() && !layout.landscape {
        remedy = remedy.then(message!(" [landscape]"));
    }
    remedy = remedy.then(format!(" to draw it at {}", in_words(scale_on(page))));
    let reach = machine.and_then(|profile| Placement::new(profile, own).reachable());
    if reach.is_some_and(|reach| reach.contains_box(&ink)) {
        remedy = remedy.then(message!(", or leave out [fit] to keep its size"));
    }
    let cause = message!("[fit] shrinks the drawing to {} to put it on {}", in_words(scale), used);
    Some(Warning::new(WarningKind::Shrunk, cause).with_remedy(remedy).with_number("scale", scale))
}

fn in_words(scale: f64) -> String {
    if scale < 0.05 { format!("1:{:.0}", 1.0 / scale) } else { format!("{:.0}%", 100.0 * scale) }
}

fn is_made_for(profile: &Profile, paper: Page) -> bool {
    let reached = Placement::new(profile, paper).reachable().map_or(0.0, |rect| rect.area());
    profile.check_paper(paper).is_ok() && reached >= MOST_OF_A_SHEET * paper.rect().area()
}
