//! `penwalk photo`.

use std::path::PathBuf;

use penwalk::pipeline::values::{factor, seconds};
use penwalk::pipeline::{Details, Input, PhotoDetails, PhotoSettings, Source, Subject, Trim};
use penwalk::{Color, Length};

use crate::cli::console::fields;
use crate::cli::delivery::{Delivery, Report};
use crate::cli::options::OutputArgs;
use crate::cli::words::{count, rounded};
use crate::cli::{Context, Result};

const EXAMPLES: &str = "Examples:
  penwalk photo cat.jpg -o cat.png
  penwalk photo cat.jpg --pens cmyk --saturation 1.2 -o cat.svg
  penwalk photo cat.jpg --within 45min --device axidraw --port /dev/ttyACM0";

/// Draw a photograph, with one right-turning line for each pen
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A PNG or JPEG picture, or - for standard input
    file: PathBuf,
    /// Up to 8 pens: cmyk, or colors such as peru,#201810 [default: black]
    #[arg(long, value_name = "COLORS", value_delimiter = ',')]
    pens: Vec<String>,
    /// The paper's color [default: white, and black for a white pen]
    #[arg(long, value_name = "COLOR", hide_short_help = true)]
    paper_color: Option<Color>,
    /// Draw as finely as fits this time, such as 45min or 2h
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    within: Option<f64>,
    /// The distance between lines [default: the pen's width]
    #[arg(long, value_name = "LENGTH")]
    pitch: Option<Length>,
    /// The same seed always gives the same lines
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Do not turn the page to suit the picture
    #[arg(long, hide_short_help = true)]
    keep_page: bool,
    /// Crop: the percentages to cut off the left, top, right and bottom
    #[arg(long, value_name = "L,T,R,B")]
    trim: Option<Trim>,
    /// Draw only inside an SVG file's shape; or circle, heart
    #[arg(long, value_name = "FILE|NAME")]
    shape: Option<String>,
    /// Lighten the middle tones, or darken them; 1 leaves them
    #[arg(long, value_name = "N", value_parser = factor)]
    brightness: Option<f64>,
    /// Multiply the contrast
    #[arg(long, value_name = "N", value_parser = factor)]
    contrast: Option<f64>,
    /// Multiply the strength of the colors
    #[arg(long, value_name = "N", value_parser = factor)]
    saturation: Option<f64>,
    /// Multiply the contrast of each place with its surroundings
    #[arg(long, value_name = "N", value_parser = factor)]
    local_contrast: Option<f64>,
    /// Fade into the paper over this share of an oval, such as 30%
    #[arg(long, value_name = "SHARE", value_parser = factor)]
    vignette: Option<f64>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let mut photo = PhotoSettings::new(Input::Path(args.file));
    photo.pens = args.pens;
    photo.paper_color = args.paper_color;
    photo.within = args.within;
    photo.pitch = args.pitch;
    photo.seed = args.seed;
    photo.keep_page = args.keep_page;
    photo.trim = args.trim;
    photo.shape = args.shape.as_deref().map(Subject::shape_named).transpose()?;
    photo.brightness = args.brightness;
    photo.contrast = args.contrast;
    photo.saturation = args.saturation;
    photo.local_contrast = args.local_contrast;
    photo.vignette = args.vignette;
    Delivery::new(args.output.request(Source::Photo(photo)), context)?.deliver(|plan| {
        match plan.details() {
            Details::Photo(details) => describe(details),
            _ => Report::default(),
        }
    })
}

fn describe(photo: &PhotoDetails) -> Report {
    let moves = count(photo.lines.iter().map(|line| line.corners.len() - 1).sum(), "move");
    let (lines, pitch) = (count(photo.lines.len(), "closed line"), rounded(photo.pitch_mm));
    let mut rows = vec![
        ("Seed", photo.seed.to_string()),
        ("Photo", format!("{moves} in {lines}, at a pitch of {pitch} mm")),
    ];
    let paper = photo.paper_color.to_string();
    rows.extend((paper != "#ffffff").then(|| ("Paper", format!("taken to be {paper}"))));
    Report { rows, json: fields(photo), ..Report::default() }
}
