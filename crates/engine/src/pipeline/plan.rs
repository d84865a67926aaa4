//! What a pipeline gives: sheets to show and to save, and a plot that is ready for a session.

use penwalk_core::geom::rounded;
use penwalk_core::motion;
use penwalk_core::problem::{Error, ErrorKind, Message, Warning, WarningKind, message};
use penwalk_core::sheet::{Color, Sheet, Stroke};
use penwalk_machine::device::{Firmware, Job, Profile};
use penwalk_machine::encode::{SetOnPrinter, file_origin};

use super::outputs::Destinations;
use super::{Details, Extent, Format, Request, Summary, Written};
use crate::export::Export;
use crate::plot::Plot;
use crate::preview;
use crate::request::usage;
use crate::settings::with_flags;

const MAX_THUMBNAIL_PIXELS: u16 = 2000;

/// Finished sheets, with all that is known about them.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) request: Request,
    pub(super) title: String,
    pub(super) sheets: Vec<Sheet>,
    pub(super) summary: Summary,
    pub(super) before_optimizing: motion::Totals,
    pub(super) details: Details,
    pub(super) warnings: Vec<Warning>,
    pub(super) profile: Option<Profile>,
    pub(super) destinations: Destinations,
    pub(super) printer: Option<(String, SetOnPrinter)>,
    pub(super) plot: Option<Plot>,
    pub(super) refusal: Option<Error>,
    pub(super) sheet_names: Vec<String>,
    pub(super) paper: Color,
    pub(super) extent: Option<Extent>,
}

impl Plan {
    /// The request, with the seed, the plotter and all else that was chosen written into it.
    /// It gives this plan again, and so does its [command](Request::command).
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// What the plot is called in files and journals.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Calls it something else.
    pub fn set_title(&mut self, title: &str) {
        self.title = title.into();
        self.plot.iter_mut().for_each(|plot| plot.title = title.into());
    }

    /// The sheets, in the order and the directions in which they are drawn.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// Sizes, distances and times.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What is particular to the source, such as a doodle's seed.
    pub fn details(&self) -> &Details {
        &self.details
    }

    /// What the user should know before plotting.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Hands over the plot, once. There is none unless a device was settled on.
    pub fn take_plot(&mut self) -> Option<Plot> {
        self.plot.take()
    }

    /// The plot, as often as it is wanted, or the reason why there is none.
    pub fn plot(&self) -> Result<Plot, Error> {
        let no_plotter = || usage("no plotter is named", message!("give [device]"));
        match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => self.plot.clone().ok_or_else(no_plotter),
        }
    }

    /// Why a [preview](super::Pipeline::preview) cannot be plotted as it is.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// Where the drawing lies, unless it is spread over tiles or is plotted as it is.
    #[doc(hidden)]
    pub fn extent(&self) -> Option<Extent> {
        self.extent
    }

    /// The sheets, for the page's player.
    #[doc(hidden)]
    pub fn playback(&self) -> serde_json::Value {
        self.export(&[]).playback().to_json()
    }

    /// A PNG of the first sheet, whose longer side has so many pixels, up to 2,000.
    #[doc(hidden)]
    pub fn thumbnail(&self, pixels: u16) -> Result<Vec<u8>, Error> {
        let (mut bytes, pixels) = (Vec::new(), pixels.min(MAX_THUMBNAIL_PIXELS).into());
        let sheet = self.sheets.first();
        let sheet =
            sheet.ok_or_else(|| Error::new(ErrorKind::NothingToDraw, "there is no sheet"))?;
        let sheet = &preview::emboldened(sheet, pixels);
        let written = preview::png::write_sized(sheet, self.export(&[]).paper, pixels, &mut bytes);
        written
            .map(|()| bytes)
            .map_err(|error| Error::new(ErrorKind::Unwritable, error.to_string()))
    }

    /// A picture of the first sheet in at most so many characters.
    #[doc(hidden)]
    pub fn text_picture(&self, columns: u8, rows: u8) -> String {
        let [columns, rows] = [columns, rows].map(|count| usize::from(count.max(1)));
        let picture = |sheet| preview::text::picture(sheet, columns, rows);
        self.sheets.first().map(picture).unwrap_or_default()
    }

    /// The sheets as one file.
    ///
    /// HP-GL and G-code are written for the plan's plotter if it speaks them, and otherwise for the
    /// usual one. The lines are the plan's own, so it is an error if that one cannot reach them.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        let warnings = Vec::from_iter(self.warnings.iter().map(|it| with_flags(&it.message())));
        self.bytes_of(self.export(&warnings), format)
    }

    /// The same for one sheet, counted from 1.
    pub fn sheet_to_bytes(&self, number: usize, format: Format) -> Result<Vec<u8>, Error> {
        let index = number.wrapping_sub(1);
        let missing = || Error::usage(format!("there is no sheet {number}"));
        let sheets = self.sheets.get(index..number).ok_or_else(missing)?;
        let sheet_names = self.sheet_names.get(index..number).unwrap_or_default();
        let export = Export { sheets, sheet_names, before_optimizing: None, ..self.export(&[]) };
        self.bytes_of(export, format)
    }

    fn bytes_of(&self, export: Export, format: Format) -> Result<Vec<u8>, Error> {
        let stand_in = self.stand_in(format)?;
        let origin = if format == Format::Gcode { self.file_origin()? } else { [0.0; 3] };
        Export { origin, ..export.written_for(stand_in.as_ref()) }
            .to_bytes(format, ErrorKind::Usage)
    }

    /// Where the drawing's zero lies in a G-code file.
    fn file_origin(&self) -> Result<[f64; 3], Error> {
        let profile = self.destinations.write_for.as_ref().or(self.profile.as_ref());
        let Some(profile) = profile.filter(|it| it.firmware() == Some(Firmware::Klipper)) else {
            return Ok([0.0; 3]);
        };
        let is_own = self.profile.as_ref().is_some_and(|it| it.name == profile.name);
        let outlines = self.outlines(is_own);
        let job = Job::new(profile, outlines.iter(), self.request.plotting.reinking())?;
        file_origin(&job, self.printer.as_ref().map(|it| it.1).unwrap_or_default())
    }

    /// The user must know if a file rests on something that its command does not show.
    fn warning_about_origin(&self, [x, y, z]: [f64; 3]) -> Option<Warning> {
        let (port, set) = self.printer.as_ref()?;
        let origin =
            set.origin.filter(|it| *it != [0.0; 2]).map(|_| format!("the origin (X{x} Y{y})"));
        let paper =
            set.z_zero.filter(|it| rounded(*it) == z).map(|_| format!("the paper's height (Z{z})"));
        let taken = Vec::from_iter(origin.into_iter().chain(paper)).join(" and ");
        (!taken.is_empty()).then(|| {
            Warning::new(
                WarningKind::Controller,
                format!("the file takes {taken} from what was last set on {port}"),
            )
            .with_remedy("write it again if the pen is clamped anew or the sheet is moved")
        })
    }

    /// The corners of the ink are as far out as any of it, and each layer may have its own height.
    fn outlines(&self, keeps_heights: bool) -> Vec<Sheet> {
        let outline = |sheet: &Sheet| {
            let strokes = Vec::from_iter(sheet.bounds().map(Stroke::outline));
            let mut outline = Sheet::in_black(sheet.page, "", strokes);
            let with_height =
                sheet.layers.iter().filter(|it| keeps_heights && it.control.pen_down.is_some());
            let model = outline.layers.first().cloned();
            outline.layers.extend(with_height.filter_map(|it| {
                let mut layer = model.clone()?;
                layer.control.pen_down = it.control.pen_down;
                Some(layer)
            }));
            outline
        };
        self.sheets.iter().map(outline).collect()
    }

    /// The plotter that such a file is written for, if that is not the plan's own.
    #[doc(hidden)]
    pub fn stand_in(&self, format: Format) -> Result<Option<Profile>, Error> {
        if format.usual_device().is_some() {
            self.request.source.check_plottable()?;
        }
        let named = self.destinations.write_for.as_ref();
        let profile = match (named, format.stand_in_for(named.or(self.profile.as_ref()))) {
            (_, Some(usual)) => Profile::built_in(usual)?,
            (Some(named), None) if format.usual_device().is_some() => named.clone(),
            _ => return Ok(None),
        };
        let name = &profile.name;
        let outlines = self.outlines(false);
        Job::new(&profile, outlines.iter(), self.request.plotting.reinking()).map_err(|error| {
            let cause =
                format!("such a file is written for the {name}, which cannot reach all of this");
            let remedy = message!("lay it out for that with [device {}]", name);
            let (device, is_plain) = (&self.request.device, !profile.abilities().has_quick_lifts);
            let given_up = [
                ("write_for", named.is_some()),
                ("overlap_lifts", is_plain && device.overlap_lifts),
                ("low_lifts", is_plain && device.low_lifts),
            ];
            let given_up = given_up.into_iter().filter(|(_, is_given)| *is_given).enumerate();
            let remedy = given_up.fold(remedy, |remedy, (index, (setting, _))| {
                let words = if index == 0 { " in place of " } else { ", and in place of " };
                remedy.then(words).then(Message::setting(setting))
            });
            Error::new(error.kind(), cause).with_remedy(remedy)
        })?;
        Ok(Some(profile))
    }

    /// Whether such a file can be written, without writing it.
    #[doc(hidden)]
    pub fn check_writable(&self, format: Format) -> Result<(), Error> {
        self.stand_in(format)?;
        (format == Format::Gcode).then(|| self.file_origin()).transpose().map(drop)
    }

    /// What a file of this format would lose, unless the plan's own warnings say so.
    #[doc(hidden)]
    pub fn loss_in(&self, format: Format) -> Option<Warning> {
        let stand_in = (format == Format::Hpgl).then(|| self.stand_in(format))?.ok()?;
        let profile = stand_in.as_ref().or(self.profile.as_ref())?;
        super::lost_stops::warning(profile, &self.sheets, &self.request.plotting)
            .filter(|warning| !self.warnings.contains(warning))
    }

    /// Writes the request's files: all of them, or none.
    ///
    /// Pictures show `ink` instead of the plan, if a simulator ran; with no sheets it drew nothing.
    /// An HTML page shows the warnings, in the words that `word` gives them.
    pub fn write(
        &self,
        ink: Option<&[Sheet]>,
        word: impl Fn(&Warning) -> String,
    ) -> Result<Written, Error> {
        let warnings = Vec::from_iter(self.warnings.iter().map(word));
        let export = self.export(&warnings);
        for format in [Format::Hpgl, Format::Gcode] {
            self.destinations.has(format).then(|| self.stand_in(format)).transpose()?;
        }
        let blank = |sheet: &Sheet| Sheet::new(sheet.page);
        let blank = Vec::from_iter(self.sheets.first().map(blank));
        let picture = match ink {
            Some([]) => Export { sheets: &blank, before_optimizing: None, ..export },
            Some(sheets) => {
                let copies = self.request.plotting.copy_count();
                let before = (0..copies).map(|_| self.before_optimizing).sum();
                Export { sheets, before_optimizing: Some(before), ..export }
            }
            None => Export { ..export },
        };
        let origin =
            self.destinations.has(Format::Gcode).then(|| self.file_origin()).transpose()?;
        let mut written = self
            .destinations
            .write(&Export { origin: origin.unwrap_or_default(), ..export }, &picture)?;
        written.warnings.extend(origin.and_then(|origin| self.warning_about_origin(origin)));
        if self.destinations.has(Format::Hpgl) {
            written.warnings.extend(self.loss_in(Format::Hpgl));
        }
        Ok(written)
    }

    fn export<'a>(&'a self, warnings: &'a [String]) -> Export<'a> {
        let export = Export::new(&self.sheets, self.profile.as_ref(), self.before_optimizing);
        let (sheet_names, reinking) = (&self.sheet_names[..], self.request.plotting.reinking());
        Export { title: &self.title, paper: self.paper, warnings, sheet_names, reinking, ..export }
    }
}
