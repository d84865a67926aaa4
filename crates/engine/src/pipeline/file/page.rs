//! HP-GL and G-code files know a machine's axes and no page. This finds them one.

use penwalk_core::geom::{BedFrame, PageFrame, Rect, Transform};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{FileKind, Placement, Profile};
use penwalk_machine::encode::page_of_file;

use crate::pipeline::frame::Frame;
use crate::pipeline::{Layout, papers};

/// A page, and the way from a file's axes to it.
type OnPage = (Page, Transform<BedFrame, PageFrame>);

/// The nominal unit of HP-GL is 0.025 mm.
const USUAL_HPGL_UNITS_PER_MM: f64 = 40.0;

pub(super) fn hpgl_units_per_mm(profile: Option<&Profile>) -> f64 {
    speaking(profile, true).map_or(USUAL_HPGL_UNITS_PER_MM, |profile| profile.bed.units_per_mm)
}

fn speaking(profile: Option<&Profile>, hpgl: bool) -> Option<&Profile> {
    let kind = if hpgl { FileKind::Hpgl } else { FileKind::Gcode };
    profile.filter(|profile| profile.abilities().file_kind == Some(kind))
}

/// The paper on which to put a CAD model. The user's default counts only where the shown command can name it.
pub(super) fn for_model(frame: &Frame) -> Page {
    let usual_page = if frame.layout.rotate.is_none() { frame.usual_page } else { Page::A4 };
    Frame { usual_page, ..*frame }.page()
}

/// The page for a file whose ink has these bounds.
pub(super) fn find(bytes: &[u8], is_hpgl: bool, ink: Rect<BedFrame>, frame: &Frame) -> OnPage {
    let hint = page_of_file(bytes, hpgl_units_per_mm(frame.profile));
    // The user's default counts only where the shown command can name it as the paper.
    let Layout { paper, scale, rotate, .. } = *frame.layout;
    let has_a_say = paper.is_none() && scale.is_none() && rotate.is_none();
    let pages =
        papers::for_reading(&hint, paper, if has_a_say { frame.usual_page } else { Page::A4 });
    let holds = |(page, to_page): &OnPage| papers::holds(*page, to_page, ink, 0.02);
    // On the machine that it was written for, every line stays exactly where it is.
    if let Some(profile) = speaking(frame.profile, is_hpgl) {
        let placements = pages.iter().map(|&page| Placement::new(profile, page));
        let fitting = placements.filter(|placement| {
            placement.turned == hint.turned
                && placement.reach.inflate(0.02, 0.02).contains_box(&ink)
        });
        if let Some(found) =
            fitting.map(|placement| (placement.page, placement.bed_to_page())).find(holds)
        {
            return found;
        }
    }
    let in_place = pages.iter().map(|&page| (page, from_lower_left(page, hint.turned)));
    let centered = |(page, to_page): OnPage| {
        (page, to_page.then_translate(page.rect().center() - to_page.transform_point(ink.center())))
    };
    // A drawing around the machine's zero is better moved than given a huge page.
    let nearest = in_place.clone().flat_map(|placed| [placed, centered(placed)]);
    let found = in_place.clone().take(2).find(holds).or_else(|| nearest.clone().find(holds));
    found.unwrap_or_else(|| {
        let own_size = Page { width: ink.width() + 20.0, height: ink.height() + 20.0 };
        centered((own_size, from_lower_left(own_size, false)))
    })
}

fn from_lower_left(page: Page, turned: bool) -> Transform<BedFrame, PageFrame> {
    if turned {
        Transform::new(0.0, 1.0, 1.0, 0.0, 0.0, 0.0)
    } else {
        Transform::new(1.0, 0.0, 0.0, -1.0, 0.0, page.height)
    }
}
