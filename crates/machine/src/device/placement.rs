//! Where a page lies on a machine. Pages are turned and moved, never scaled or mirrored.

use penwalk_core::geom::{
    BedFrame, PageFrame, Rect, TableFrame, Transform, Vector, point, rounded, vector,
};
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::Page;

use super::profile::{Bed, Corner, Direction, PaperReach, Profile};

#[derive(Clone, Debug)]
pub struct Placement {
    pub page: Page,
    /// Whether the top of the page lies to the left.
    pub turned: bool,
    /// The sheet to load, on a machine that knows only certain sizes.
    pub paper: Option<PaperReach>,
    pub reach: Rect<BedFrame>,
    to_table: Transform<PageFrame, TableFrame>,
    wiring: Transform<TableFrame, BedFrame>,
}

impl Placement {
    pub fn new(profile: &Profile, page: Page) -> Self {
        let bed = &profile.bed;
        if let Some(reach) = profile.reach() {
            let [upright, turned] = [false, true]
                .map(|turned| Self::at_corner(bed, page, turned, [0.0; 2], rect(reach, 1.0)));
            let covered = |placement: &Self| placement.reachable().map_or(0.0, |rect| rect.area());
            return if covered(&turned) > covered(&upright) + 1e-6 { turned } else { upright };
        }
        let paper = sheet_for(bed, page);
        let reach = paper.map_or(Rect::zero(), |paper| rect(paper.reach_units, bed.units_per_mm));
        // A page that is smaller than the reach need not lose its edge to the rollers.
        let lying = page.landscape();
        let inset = paper
            .filter(|_| lying.width > reach.width() || lying.height > reach.height())
            .map_or([0.0; 2], |paper| paper.inset);
        Self {
            paper: paper.cloned(),
            ..Self::at_corner(bed, page, page.height > page.width, inset, reach)
        }
    }

    fn at_corner(
        bed: &Bed,
        page: Page,
        turned: bool,
        inset: [f64; 2],
        reach: Rect<BedFrame>,
    ) -> Self {
        let (lying, from_lower_left) = if turned {
            (page.turned(), Transform::new(0.0, 1.0, 1.0, 0.0, 0.0, 0.0))
        } else {
            (page, Transform::new(1.0, 0.0, 0.0, -1.0, 0.0, page.height))
        };
        let (left, right, lower, upper) =
            (inset[0], lying.width - inset[0], inset[1], lying.height - inset[1]);
        let zero = match bed.origin {
            Corner::LowerLeft => vector(left, lower),
            Corner::LowerRight => vector(right, lower),
            Corner::UpperLeft => vector(left, upper),
            Corner::UpperRight => vector(right, upper),
            Corner::Center => vector(lying.width / 2.0, lying.height / 2.0),
        };
        Self {
            page,
            turned,
            paper: None,
            reach,
            to_table: from_lower_left.then_translate(-zero),
            wiring: bed.wiring(),
        }
    }

    /// The size of the sheet to load, on a machine that knows only certain sizes.
    pub fn sheet(&self) -> Option<Page> {
        self.paper.as_ref()?.page()
    }

    /// The HP-GL that selects that size.
    pub fn setup(&self) -> &str {
        self.paper.as_ref().map_or("", |paper| &paper.setup)
    }

    pub(crate) fn to_bed(&self) -> Transform<PageFrame, BedFrame> {
        self.to_table.then(&self.wiring)
    }

    pub fn bed_to_page(&self) -> Transform<BedFrame, PageFrame> {
        self.to_bed().inverse().unwrap_or_default()
    }

    /// For what a machine really drew. It leaves out the profile's axes, so that wrong ones show.
    pub fn table_to_page(&self) -> Transform<TableFrame, PageFrame> {
        self.to_table.inverse().unwrap_or_default()
    }

    /// All that the pen can reach, on the page or beyond it.
    pub fn reach_on_page(&self) -> Rect {
        self.bed_to_page().outer_transformed_box(&self.reach)
    }

    /// The part of the page that the pen can reach.
    pub fn reachable(&self) -> Option<Rect> {
        self.reach_on_page().intersection(&self.page.rect())
    }
}

impl Profile {
    /// How far the pen reaches along each axis, on the paper that allows it the most.
    pub fn largest_reach_mm(&self) -> [f64; 2] {
        let pages = self.bed.papers.iter().filter_map(PaperReach::page);
        let reaches = pages.chain([Page::A4]).map(|page| Placement::new(self, page).reach);
        let largest = reaches.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap_or_default();
        largest.size().to_array().map(rounded)
    }

    /// Refuses paper that was asked for by name, if the machine cannot hold a sheet so large.
    #[doc(hidden)]
    pub fn check_paper(&self, page: Page) -> Result<(), Error> {
        let sheet = sheet_for(&self.bed, page).and_then(PaperReach::page).map(Page::landscape);
        if sheet.is_none_or(|sheet| sheet.is_same_paper(page) || holds(sheet, page)) {
            return Ok(());
        }
        let sizes = Vec::from_iter(self.bed.papers.iter().map(|paper| paper.paper.as_str()));
        Err(Error::new(
            ErrorKind::OutOfReach,
            format!("the {} cannot hold {page} paper", self.name),
        )
        .with_remedy(message!(
            "choose a [paper] that it takes ({}), or spread the page over several with [tile]",
            sizes.join(", ")
        )))
    }
}

impl Bed {
    /// From directions as seen from the front to the machine's axes.
    pub fn wiring(&self) -> Transform<TableFrame, BedFrame> {
        let [x, y]: [Vector<TableFrame>; 2] = [self.x_axis, self.y_axis].map(|axis| match axis {
            Direction::Right => vector(1.0, 0.0),
            Direction::Left => vector(-1.0, 0.0),
            Direction::Up => vector(0.0, 1.0),
            Direction::Down => vector(0.0, -1.0),
        });
        Transform::new(x.x, y.x, x.y, y.y, 0.0, 0.0)
    }
}

fn rect([x0, y0, x1, y1]: [f64; 4], units_per_mm: f64) -> Rect<BedFrame> {
    Rect::new(point(x0, y0) / units_per_mm, point(x1, y1) / units_per_mm)
}

/// `sheet` lies on its long side.
fn holds(sheet: Page, page: Page) -> bool {
    let lying = page.landscape();
    sheet.width >= lying.width && sheet.height >= lying.height
}

/// The very sheet if the machine knows it, else the first that holds the page, else the largest.
fn sheet_for(bed: &Bed, page: Page) -> Option<&PaperReach> {
    let sheets = || bed.papers.iter().filter_map(|paper| Some((paper, paper.page()?.landscape())));
    let same = sheets().find(|(_, sheet)| sheet.is_same_paper(page));
    let holding = || sheets().find(|&(_, sheet)| holds(sheet, page));
    same.or_else(holding).map(|(paper, _)| paper).or(bed.papers.last())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::built_in_names;

    #[test]
    fn no_page_is_mirrored_or_scaled_on_any_device() {
        for name in built_in_names() {
            for page in [Page::A4, Page::A4.landscape(), Page { width: 80.0, height: 100.0 }] {
                // The page's y runs down and the table's up, so a true picture has determinant -1.
                let placement = Placement::new(&Profile::built_in(name).unwrap(), page);
                assert_eq!(placement.to_table.determinant(), -1.0, "{name}");
            }
        }
    }

    #[test]
    fn paper_is_refused_only_if_no_sheet_of_the_machine_holds_it() {
        let takes = |name, paper: &str| {
            Profile::built_in(name).unwrap().check_paper(paper.parse().unwrap()).is_ok()
        };
        assert!(["a5", "a3", "tabloid", "400x290mm"].iter().all(|paper| takes("hp7475a", paper)));
        assert!(
            !takes("hp7475a", "a1") && !takes("hp7475a", "430x295mm") && !takes("hp7440a", "a3")
        );
        assert!(takes("draftmaster", "a1") && takes("axidraw", "a1"));
    }

    #[test]
    fn the_7475a_cannot_reach_the_edges_of_a4() {
        let placement =
            Placement::new(&Profile::built_in("hp7475a").unwrap(), Page::A4.landscape());
        let reach = placement.reachable().unwrap();
        let expected = [10.0, 210.0 - 4.0 - 7721.0 / 40.2, 10.0 + 11040.0 / 40.2, 206.0];
        for (found, expected) in
            [reach.min.x, reach.min.y, reach.max.x, reach.max.y].into_iter().zip(expected)
        {
            assert!((found - expected).abs() < 1e-9);
        }
    }
}
