//! How a photograph is to be drawn.

use penwalk_art::photo::{Adjustments, Brushstroke, MAX_PENS, Mark, PhotoStyle};
use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Color;

use super::refusals::{parsed, usage};
use super::{Input, Subject, Trim};
use crate::declare::*;

/// The usual colors of printing inks. Pure screen colors would promise too much.
const PROCESS_INKS: [(&str, Color); 4] = [
    ("cyan", Color([0x00, 0xae, 0xef])),
    ("magenta", Color([0xec, 0x00, 0x8c])),
    ("yellow", Color([0xff, 0xf2, 0x00])),
    ("black", Color::BLACK),
];
/// A factor that changes nothing.
const AS_IT_IS: f64 = 1.0;

/// A photograph, and how to draw it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Picture, [SourceKind::Photo]))]
#[non_exhaustive]
pub struct PhotoSettings {
    /// A PNG, JPEG or WebP picture, or - for standard input.
    #[schemars(transform = file("Photograph").positional().not_on_page("it is uploaded"))]
    pub file: Input,
    /// Draw as doodle, engrave, sketch, stipple, tour or spiral, or show all.
    #[schemars(transform = choice("Style", "STYLE").under(Topic::Inks).common())]
    pub style: PhotoStyle,
    /// Up to 8 pens: cmyk, or colors such as peru,#201810.
    #[schemars(transform = setting("Your pens", Form::Color).list().written("COLORS").usual("black")
        .under(Topic::Inks).common())]
    pub pens: Vec<String>,
    /// Draw as finely as fits this time, such as 45min or 2h.
    #[schemars(transform = number("Finish within", Unit::Seconds).at_least(1).under(Topic::Inks)
        .common())]
    pub within: Option<f64>,
    /// How coarsely to draw: the distance between a doodle's lines, or the size of a stipple's dots.
    #[schemars(transform = length("Coarseness").range(0.05, 100).usual("the pen's width, or twice that for dots")
        .excludes(&["within"], "both set the pitch").under(Topic::Inks).rare())]
    pub pitch: Option<Length>,
    /// Let a doodle lift the pen, so that no line joins what stands apart.
    #[schemars(transform = switch("Lift the pen between parts").under(Topic::Inks))]
    pub lifts: bool,
    /// The paper's color.
    #[schemars(transform = setting("Paper", Form::Color).usual("white, and black for a white pen")
        .under(Topic::Inks).rare())]
    pub paper_color: Option<Color>,
    /// The same seed always gives the same lines.
    #[schemars(transform = whole("Seed").under(Topic::Inks).common().rare())]
    pub seed: Option<u64>,
    /// Lighten the middle tones, or darken them.
    #[schemars(transform = number("Brightness", Unit::Factor).range(0, 10).usual(AS_IT_IS)
        .common())]
    pub brightness: Option<f64>,
    /// Multiply the contrast.
    #[schemars(transform = number("Contrast", Unit::Factor).range(0, 10).usual(AS_IT_IS).common())]
    pub contrast: Option<f64>,
    /// Multiply the contrast of a place with its surroundings.
    #[schemars(transform = number("Detail", Unit::Factor).written("N").range(0, 10).usual(AS_IT_IS).common())]
    pub local_contrast: Option<f64>,
    /// Multiply the strength of the colors.
    #[schemars(transform = number("Color", Unit::Factor).range(0, 10).usual(AS_IT_IS).common())]
    pub saturation: Option<f64>,
    /// Fade out over this share of an oval, such as 30%.
    #[schemars(transform = number("Vignette", Unit::Factor).written("SHARE").range(0, 1).usual(0)
        .common())]
    pub vignette: Option<f64>,
    /// Draw only inside an SVG file's shape; or circle, heart.
    #[schemars(transform = setting("Shape", Form::Shape).under(Topic::Subject).common())]
    pub shape: Option<Subject>,
    /// A picture that marks this one: white matters most, gray is usual, and black stays bare.
    #[schemars(transform = file("Mask").under(Topic::Subject).not_on_page("it is painted there"))]
    pub mask: Option<Input>,
    /// Paint focus, usual or bare: the brush's radius and the points of its way, in percent.
    #[schemars(transform = text("Painted marks", "MARK,R,X,Y…").repeated().items(1, 500).longest(4000)
        .under(Topic::Subject))]
    pub paint: Vec<String>,
    /// Crop: the percentages to cut off the left, top, right and bottom.
    #[schemars(transform = Trim::setting())]
    pub trim: Option<Trim>,
    /// Do not turn the page to suit the picture.
    #[schemars(transform = switch("Keep the page as it lies").rare())]
    pub keep_page: bool,
}

/// A pen that the user owns.
pub(crate) struct PhotoPen {
    /// Its place in the user's list, counted from 1.
    pub(crate) number: u32,
    pub(crate) name: String,
    pub(crate) color: Color,
}

impl PhotoSettings {
    /// Draws `file` with one black pen.
    pub fn new(file: Input) -> Self {
        Self { file, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.trim.unwrap_or_default().check()?;
        if let Some(Subject::Image(_)) = self.shape {
            return Err(usage(
                message!("[shape] cannot be a picture"),
                message!("give an SVG file, or use it as a [mask]"),
            ));
        }
        self.shape.iter().try_for_each(Subject::check)?;
        if self.lifts && !matches!(self.style, PhotoStyle::Doodle | PhotoStyle::All) {
            let cause = message!("[lifts] is for the doodle, not for the {}", self.style);
            return Err(usage(cause, "leave it out"));
        }
        self.paint().and(self.pens()).map(drop)
    }

    pub(crate) fn paint(&self) -> Result<Vec<Brushstroke>, Error> {
        let read = |text: &String| {
            brushstroke(text).map_err(|flaw| {
                let start = String::from_iter(text.chars().take(40));
                let remedy = message!("write it as in [paint {}]", "focus,15,50,35");
                usage(message!("[paint] is {}, but {}", start, flaw), remedy)
            })
        };
        self.paint.iter().map(read).collect()
    }

    /// In the order of plotting: the lightest first, since a pen picks up the ink that it crosses.
    pub(crate) fn pens(&self) -> Result<Vec<PhotoPen>, Error> {
        let mut named = Vec::new();
        for name in self.pens.iter().map(|name| name.trim().to_lowercase()) {
            match &*name {
                "cmyk" | "cmy" => {
                    named.extend(
                        PROCESS_INKS[..name.len()].iter().map(|&(name, ink)| (name.into(), ink)),
                    );
                }
                _ => named.push((name.clone(), parsed("pens", &name)?)),
            }
        }
        if named.is_empty() {
            named.push(match self.paper_color {
                Some(paper) if Color::GRAY.hides(paper) => ("white".into(), Color::WHITE),
                _ => ("black".into(), Color::BLACK),
            });
        }
        if named.len() > MAX_PENS {
            let cause = message!("[pens] names {} pens", named.len());
            return Err(usage(cause, format!("a photograph takes at most {MAX_PENS}")));
        }
        let pens = (1..).zip(named).map(|(number, (name, color))| PhotoPen { number, name, color });
        let mut pens = Vec::from_iter(pens);
        pens.sort_by_key(|pen| std::cmp::Reverse((pen.color.lightness(), pen.color)));
        match pens.windows(2).find(|pair| pair[0].color == pair[1].color) {
            Some(pair) => {
                Err(usage(message!("[pens] names {} twice", pair[0].name), "name each once"))
            }
            None => Ok(pens),
        }
    }

    pub(crate) fn paper(&self, pens: &[PhotoPen]) -> Color {
        self.paper_color.unwrap_or(Color::paper_for(pens.iter().map(|pen| pen.color)))
    }

    pub(crate) fn look(&self) -> Adjustments {
        Adjustments {
            brightness: self.brightness.unwrap_or(AS_IT_IS) as f32,
            contrast: self.contrast.unwrap_or(AS_IT_IS) as f32,
            saturation: self.saturation.unwrap_or(AS_IT_IS) as f32,
            local_contrast: self.local_contrast.unwrap_or(AS_IT_IS) as f32,
            vignette: self.vignette.unwrap_or(0.0) as f32,
        }
    }
}

fn brushstroke(text: &str) -> Result<Brushstroke, &'static str> {
    let mut words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
    let mark = match &*words.next().unwrap_or_default().to_lowercase() {
        "focus" => Mark::Focus,
        "usual" => Mark::Usual,
        "bare" => Mark::Bare,
        _ => return Err("it must begin with focus, usual or bare"),
    };
    let share = |word: &str| Some(word.trim_end_matches('%').parse::<f64>().ok()? / 100.0);
    let shares =
        Option::<Vec<_>>::from_iter(words.map(share)).ok_or("numbers must follow the mark")?;
    let Some((&radius, (points @ [_, ..], []))) =
        shares.split_first().map(|(it, rest)| (it, rest.as_chunks()))
    else {
        return Err("it needs a radius, and then an X and a Y for each point");
    };
    let is_near = |share: &f64| (-1.0..=2.0).contains(share);
    match radius > 0.0 && shares.iter().all(is_near) {
        true => Ok(Brushstroke { mark, radius, points: points.to_vec() }),
        false => Err("its numbers are percentages of the picture, and the radius is more than 0"),
    }
}
