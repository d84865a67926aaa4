//! The short way in: one sheet that a program draws on. The pipeline and the session do the rest.

use std::path::Path;

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::{Color, Page, Sheet, Stroke};
use penwalk_engine::pipeline::{
    Details, DoodleSettings, Effort, Format, Input, Pipeline, Plan, Request, Source,
};
use penwalk_engine::session::{Command, Event, Options, Outcome, Session};
use penwalk_engine::store::Store;
use penwalk_machine::device::Profile;

/// One sheet of strokes, in layers that are plotted in order, each with its own pen.
///
/// It takes no notice of the user's defaults. For more than its methods do, turn it into a
/// [`Sheet`], or into a [`Source`] for a [`Request`].
#[derive(Clone, Debug)]
pub struct Drawing {
    sheet: Sheet,
    device: Option<Profile>,
}

impl Drawing {
    /// An empty sheet. `paper` is a name such as `"a4"` or `"letter"`, or a size: `"297x210mm"`.
    pub fn new(paper: &str) -> Result<Self, Error> {
        let no_paper =
            |remedy: String| Error::usage(format!("{paper:?} is no paper")).with_remedy(remedy);
        let page: Page = paper.parse().map_err(no_paper)?;
        Ok(Sheet::new(page).into())
    }

    /// Monro's doodle for `seed`, on A4. It is the one that `penwalk doodle --seed` draws.
    pub fn doodle(seed: u64) -> Result<Self, Error> {
        let mut settings = DoodleSettings::default();
        settings.seed = Some(seed);
        let plan = Pipeline::for_profile(unoptimized(Source::Doodle(settings)), None)?.run()?;
        Ok(first(plan.sheets())?.into())
    }

    /// Reads an SVG file's bytes at their true size. Also gives warnings about what a pen cannot draw.
    ///
    /// Of several pages only the first is read, with a warning.
    pub fn from_svg(bytes: &[u8]) -> Result<(Self, Vec<String>), Error> {
        let input = Input::Bytes { name: "the file".into(), bytes: bytes.into() };
        let plan = Pipeline::for_profile(unoptimized(Source::File(input)), None)?.run()?;
        if !matches!(plan.details(), Details::File(file) if file.format == "SVG") {
            let error = Error::new(ErrorKind::BadDrawing, "it is not SVG");
            return Err(error.with_remedy("save the drawing as SVG"));
        }
        let mut warnings = Vec::from_iter(plan.warnings().iter().map(ToString::to_string));
        warnings
            .extend((plan.sheets().len() > 1).then(|| "only the file's first page is read".into()));
        Ok((first(plan.sheets())?.into(), warnings))
    }

    /// Chooses the plotter: a name from `penwalk devices`, or the path of a `.toml` profile.
    ///
    /// From then on its reach limits [`fit`](Self::fit), and its speeds guide the optimizer.
    pub fn use_device(&mut self, device: &str) -> Result<(), Error> {
        self.device = Some(Store::for_user().profile(device.trim())?);
        Ok(())
    }

    /// Takes the next pen. `color` is a CSS color, such as `"crimson"` or `"#1848c0"`.
    pub fn start_layer(&mut self, name: &str, color: &str) -> Result<(), Error> {
        self.sheet.add_layer(name, color.parse().map_err(Error::usage)?);
        Ok(())
    }

    /// Adds a line through `points` to the latest layer, or to a black one. One point is a dot.
    ///
    /// Fails if a coordinate is not a number, or lies more than 100 m out.
    pub fn add_stroke(
        &mut self,
        points: impl IntoIterator<Item = impl Into<[f64; 2]>>,
    ) -> Result<(), Error> {
        let stroke = Stroke::through(points);
        stroke.iter().try_for_each(Stroke::check)?;
        match self.sheet.layers.last_mut() {
            Some(layer) => layer.strokes.extend(stroke),
            None => self.sheet.add_layer("Black", Color::BLACK).strokes.extend(stroke),
        }
        Ok(())
    }

    /// Scales and centers the ink to fill the page, inside the margin and the device's reach.
    pub fn fit(&mut self, margin_mm: f64) -> Result<(), Error> {
        let bad = |remedy| Error::usage(message!("[margin] is {}", margin_mm)).with_remedy(remedy);
        let mut request = unoptimized(self.clone().into());
        request.layout.fit = true;
        request.layout.margin = Some(Length::try_from(margin_mm).map_err(bad)?);
        self.sheet = first(self.preview(request)?.sheets())?;
        Ok(())
    }

    /// Joins and reorders the strokes for the shortest plot. No ink moves by more than 0.05 mm.
    ///
    /// A sheet with senseless values stays as it is, for `save` or `plot` to refuse.
    pub fn optimize(&mut self) {
        let plan = self.preview(Request::new(self.clone().into()));
        if let Ok(sheet) = plan.and_then(|plan| first(plan.sheets())) {
            self.sheet = sheet;
        }
    }

    /// The points of each stroke, in the order of plotting.
    pub fn strokes(&self) -> impl Iterator<Item = Vec<[f64; 2]>> {
        self.sheet
            .strokes()
            .map(|stroke| stroke.points().iter().map(|point| point.to_array()).collect())
    }

    /// How long the plot should take, in seconds.
    pub fn seconds(&self) -> f64 {
        self.sheet.totals(&Profile::model_or_typical(self.device.as_ref())).seconds()
    }

    /// Writes an `.svg`, `.png`, `.pdf`, `.html`, `.hpgl` or `.gcode` file, atomically.
    ///
    /// The last two need a device that speaks their language.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut request = unoptimized(self.clone().into());
        request.outputs.output.push(path.into());
        let mut plan = match path.extension().unwrap_or_default().to_string_lossy().parse() {
            Ok(Format::Hpgl | Format::Gcode) => {
                Pipeline::for_profile(request, Some(self.device()?))?.run()?
            }
            _ => self.preview(request)?,
        };
        plan.set_title(&path.file_stem().unwrap_or_default().to_string_lossy());
        plan.write(None, ToString::to_string).map(drop)
    }

    /// Plots on a simulation of the device, and gives what its pen drew.
    pub fn simulate(&self) -> Result<Self, Error> {
        let ink = self.run("sim", &mut |_| true)?;
        Ok(Self { sheet: first(&ink)?, device: self.device.clone() })
    }

    /// Plots on the device at `port`, and returns when it has proved that it finished.
    ///
    /// The pen must stand at the origin, unless the machine can find that itself. Where the plot
    /// needs another pen, `attend` is told what to do; it returns `true` when that is done, or
    /// `false` to stop. If the plot stops early for any reason, `penwalk resume` finishes it.
    pub fn plot(&self, port: &str, mut attend: impl FnMut(&str) -> bool) -> Result<(), Error> {
        self.run(port, &mut attend).map(drop)
    }

    /// Gives the ink, if `port` is the simulator.
    fn run(&self, port: &str, attend: &mut dyn FnMut(&str) -> bool) -> Result<Vec<Sheet>, Error> {
        let mut request = unoptimized(self.clone().into());
        request.device.port = Some(port.into());
        let pipeline = Pipeline::for_profile(request, Some(self.device()?))?;
        let plot = pipeline.run()?.take_plot().zip(pipeline.connection());
        let (plot, connection) = plot.ok_or_else(no_device)?;
        let session = Session::open(&Store::for_user(), connection, &Options::default())?;
        let outcome = session.run(Command::Plot(plot), |event| match event {
            Event::Question(question) => {
                Some(if attend(&question.text) { Command::Continue } else { Command::Stop })
            }
            _ => None,
        });
        Ok(match outcome? {
            Outcome::Plotted(plotted) => plotted.ink.unwrap_or_default(),
            _ => Vec::new(),
        })
    }

    /// Ink may be off the page or out of reach until it is to be plotted.
    fn preview(&self, request: Request) -> Result<Plan, Error> {
        Pipeline::for_profile(request, self.device.as_ref())?.preview(&Cancel::default(), |_| {})
    }

    fn device(&self) -> Result<&Profile, Error> {
        self.device.as_ref().ok_or_else(no_device)
    }
}

/// A plan's sheet, or a simulator's, can be read and saved as a drawing.
impl From<Sheet> for Drawing {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, device: None }
    }
}

impl From<Drawing> for Sheet {
    fn from(drawing: Drawing) -> Self {
        drawing.sheet
    }
}

impl From<Drawing> for Source {
    fn from(drawing: Drawing) -> Self {
        Self::Sheets(vec![drawing.sheet])
    }
}

fn unoptimized(source: Source) -> Request {
    let mut request = Request::new(source);
    request.optimizing.optimize = Effort::Off;
    request
}

fn first(sheets: &[Sheet]) -> Result<Sheet, Error> {
    sheets.first().cloned().ok_or_else(|| Error::new(ErrorKind::NothingToDraw, "there is no sheet"))
}

fn no_device() -> Error {
    Error::usage("no plotter is chosen").with_remedy("call `use_device` first")
}
