//! The paper on a simulated machine, and the files that show it.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use penwalk_core::files::Staged;
use penwalk_core::geom::{self, PageFrame, TableFrame, Transform};
use penwalk_core::problem::{Error, ErrorKind};
use penwalk_core::sheet::{Color, Layer, Page, Sheet};
use penwalk_machine::device::{Placement, Profile};
use penwalk_sim::InkStroke;

use super::virtual_plotter::on_page;
use crate::export::{Export, Format};

const PAPERS: [&str; 5] = ["a4", "a3", "a2", "a1", "a0"];

pub(super) struct SavedInk {
    profile: Profile,
    paper: Option<Page>,
    outputs: Vec<(PathBuf, Format)>,
    /// How many strokes had been drawn at the last saving, and how many points the last one had.
    saved: (usize, usize),
    saving: Option<JoinHandle<Result<(), Error>>>,
}

impl SavedInk {
    /// Checks at once that the files can be written, and leaves them as they are.
    pub(super) fn new(
        profile: &Profile,
        paper: Option<Page>,
        paths: &[PathBuf],
    ) -> Result<Self, Error> {
        let outputs = paths.iter().map(|path| Ok((path.clone(), picture_format(path)?)));
        let outputs = outputs.collect::<Result<_, Error>>()?;
        paths.iter().try_for_each(|path| Staged::write(path, |_| Ok(())).map(drop))?;
        Ok(Self { profile: profile.clone(), paper, outputs, saved: (0, 0), saving: None })
    }

    /// Saves new ink without keeping the machine from answering.
    pub(super) fn save_in_background(&mut self, ink: &[InkStroke]) -> Result<(), Error> {
        let amount = (ink.len(), ink.last().map_or(0, |stroke| stroke.points.len()));
        if amount != self.saved && self.saving.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait()?;
            self.saved = amount;
            let (drawing, profile, outputs) =
                (self.drawing(ink), self.profile.clone(), self.outputs.clone());
            self.saving = Some(thread::spawn(move || save(&drawing, &profile, &outputs)));
        }
        Ok(())
    }

    pub(super) fn finish(mut self, ink: &[InkStroke]) -> Result<Sheet, Error> {
        self.wait()?;
        let drawing = self.drawing(ink);
        save(&drawing, &self.profile, &self.outputs)?;
        Ok(drawing)
    }

    fn wait(&mut self) -> Result<(), Error> {
        let failed = || Err(Error::new(ErrorKind::Unwritable, "saving failed"));
        self.saving.take().map_or(Ok(()), |saving| saving.join().unwrap_or_else(|_| failed()))
    }

    fn drawing(&self, ink: &[InkStroke]) -> Sheet {
        let (page, to_page) = self.page(ink);
        let layer = |strokes: &[InkStroke]| {
            let pen = strokes[0].pen;
            let strokes = strokes.iter().filter_map(|ink| on_page(ink, &to_page));
            Layer::new(&format!("Pen {pen}"), pen, Color::of_pen(pen), strokes.collect())
        };
        Sheet { page, layers: ink.chunk_by(|a, b| a.pen == b.pen).map(layer).collect() }
    }

    /// The paper that was named, else the smallest that holds the ink, else one made to measure.
    fn page(&self, ink: &[InkStroke]) -> (Page, Transform<TableFrame, PageFrame>) {
        let place = |page| (page, Placement::new(&self.profile, page).table_to_page());
        if let Some(paper) = self.paper {
            return place(paper);
        }
        let bounds = geom::bounds(ink.iter().flat_map(|stroke| stroke.points.iter().copied()));
        let bounds = bounds.unwrap_or_default();
        let papers = PAPERS.into_iter().filter_map(|name| name.parse().ok()).map(Page::landscape);
        let holding = papers.map(place).find(|(page, to_page)| {
            page.rect().inflate(0.1, 0.1).contains_box(&to_page.outer_transformed_box(&bounds))
        });
        holding.unwrap_or_else(|| {
            let area = bounds.inflate(10.0, 10.0);
            let page = Page { width: area.width(), height: area.height() };
            (page, Transform::new(1.0, 0.0, 0.0, -1.0, -area.min.x, area.max.y))
        })
    }
}

fn picture_format(path: &Path) -> Result<Format, Error> {
    match Format::of_path(path) {
        Ok(format) if format.usual_device().is_none() => Ok(format),
        _ => Err(Error::usage("the simulator saves pictures")
            .with_remedy(format!("end {} with .svg, .png, .pdf or .html", path.display()))),
    }
}

fn save(drawing: &Sheet, profile: &Profile, outputs: &[(PathBuf, Format)]) -> Result<(), Error> {
    let export = Export {
        title: "Simulated plot",
        ..Export::unoptimized(std::slice::from_ref(drawing), Some(profile))
    };
    for (path, format) in outputs {
        export.stage(path, *format)?.into_iter().try_for_each(Staged::commit)?;
    }
    Ok(())
}
