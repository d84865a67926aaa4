//! How a photograph is to be drawn.

use std::str::FromStr;

use penwalk_art::photo::{Look, MAX_PENS};
use penwalk_core::geom::{Length, Rect, point};
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Color;
use serde::{Deserialize, Deserializer, Serialize};

use crate::pipeline::limits::{in_range, parsed, usage};
use crate::pipeline::{Input, Subject};

/// The usual colors of printing inks. Pure screen colors would promise too much.
const PROCESS_INKS: [(&str, Color); 4] = [
    ("cyan", Color([0x00, 0xae, 0xef])),
    ("magenta", Color([0xec, 0x00, 0x8c])),
    ("yellow", Color([0xff, 0xf2, 0x00])),
    ("black", Color::BLACK),
];
const GRAY_PAPER: Color = Color([0x80; 3]);

/// A photograph, and how to draw it with one closed, right-turning line for each pen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PhotoSettings {
    /// A PNG or JPEG picture.
    pub file: Input,
    /// The colors of up to eight pens, if not one black one. `cmyk` stands for four, and `cmy` for three.
    #[serde(default)]
    pub pens: Vec<String>,
    /// The paper's color. It is taken to be white, unless one of the pens is.
    pub paper_color: Option<Color>,
    /// The same seed and settings always give the same lines.
    pub seed: Option<u64>,
    /// The distance between lattice points, if not the pen's width.
    pub pitch: Option<Length>,
    /// Chooses the finest pitch whose plot takes no more than so many seconds.
    pub within: Option<f64>,
    /// Leaves the page as it is, even if the picture would be larger on it turned.
    #[serde(default)]
    pub keep_page: bool,
    /// Cuts these shares off the picture's left, top, right and bottom.
    pub trim: Option<Trim>,
    /// Draws only what lies inside this shape, which is fitted to the picture. In JSON, which
    /// may come from a stranger, it cannot name a file.
    #[serde(default, deserialize_with = "shape_without_file")]
    pub shape: Option<Subject>,
    /// Above 1 lightens the middle tones, and below 1 darkens them.
    pub brightness: Option<f64>,
    /// Multiplies the contrast.
    pub contrast: Option<f64>,
    /// Multiplies the strength of the colors.
    pub saturation: Option<f64>,
    /// Multiplies the contrast of each place with its surroundings.
    pub local_contrast: Option<f64>,
    /// Fades the picture into the paper, over this share of the way from an oval rim to the middle.
    pub vignette: Option<f64>,
}

/// The shares, from 0 to 1, to cut off a picture's left, top, right and bottom.
///
/// It is parsed from percentages: one for all sides, two for the sides and the ends, or four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trim(pub [f64; 4]);

/// A pen that the user owns.
pub(super) struct Pen {
    /// Its place in the user's list, counted from 1.
    pub(super) number: u32,
    pub(super) name: String,
    pub(super) color: Color,
}

impl PhotoSettings {
    /// Draws `file` with one black pen.
    pub fn new(file: Input) -> Self {
        Self {
            file,
            pens: Vec::new(),
            paper_color: None,
            seed: None,
            pitch: None,
            within: None,
            keep_page: false,
            trim: None,
            shape: None,
            brightness: None,
            contrast: None,
            saturation: None,
            local_contrast: None,
            vignette: None,
        }
    }

    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        in_range("brightness", self.brightness, 0.0..=10.0)?;
        in_range("contrast", self.contrast, 0.0..=10.0)?;
        in_range("saturation", self.saturation, 0.0..=10.0)?;
        in_range("local_contrast", self.local_contrast, 0.0..=10.0)?;
        in_range("vignette", self.vignette, 0.0..=1.0)?;
        in_range("within", self.within, 1.0..=1e9)?;
        in_range("pitch", self.pitch.map(Length::mm), 0.05..=100.0)?;
        if self.pitch.is_some() && self.within.is_some() {
            return Err(usage(
                message!("[pitch] and [within] both set the pitch"),
                "give one of them",
            ));
        }
        let Trim(sides @ [left, top, right, bottom]) = self.trim.unwrap_or_default();
        if !(sides.iter().all(|&side| side >= 0.0) && left + right < 0.99 && top + bottom < 0.99) {
            let remedy = "give the percentages to cut off the left, top, right and bottom";
            return Err(usage(message!("[trim] leaves nothing of the picture"), remedy));
        }
        if let Some(shape) = &self.shape {
            shape.check()?;
        }
        self.pens().map(drop)
    }

    /// In the order of plotting: the lightest first, since a pen picks up the ink that it crosses.
    pub(super) fn pens(&self) -> Result<Vec<Pen>, Error> {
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
                Some(paper) if GRAY_PAPER.hides(paper) => ("white".into(), Color::WHITE),
                _ => ("black".into(), Color::BLACK),
            });
        }
        if named.len() > MAX_PENS {
            let cause = message!("[pens] names {} pens", named.len());
            return Err(usage(cause, format!("a photograph takes at most {MAX_PENS}")));
        }
        let pens = (1..).zip(named).map(|(number, (name, color))| Pen { number, name, color });
        let mut pens = Vec::from_iter(pens);
        pens.sort_by_key(|pen| std::cmp::Reverse((pen.color.lightness(), pen.color)));
        match pens.windows(2).find(|pair| pair[0].color == pair[1].color) {
            Some(pair) => {
                Err(usage(message!("[pens] names {} twice", pair[0].name), "name each once"))
            }
            None => Ok(pens),
        }
    }

    /// Whoever names a white pen has dark paper, or gray paper if a black one is named too.
    pub(super) fn paper(&self, pens: &[Pen]) -> Color {
        let has =
            |is_such: fn(u8) -> bool| pens.iter().any(|pen| pen.color.0.into_iter().all(is_such));
        self.paper_color.unwrap_or(match (has(|light| light >= 0xf0), has(|light| light <= 0x30)) {
            (true, true) => GRAY_PAPER,
            (true, false) => Color::BLACK,
            (false, _) => Color::WHITE,
        })
    }

    pub(super) fn look(&self) -> Look {
        Look {
            brightness: self.brightness.unwrap_or(1.0) as f32,
            contrast: self.contrast.unwrap_or(1.0) as f32,
            saturation: self.saturation.unwrap_or(1.0) as f32,
            local_contrast: self.local_contrast.unwrap_or(1.0) as f32,
            vignette: self.vignette.unwrap_or(0.0) as f32,
        }
    }
}

fn shape_without_file<'a, D: Deserializer<'a>>(json: D) -> Result<Option<Subject>, D::Error> {
    match Option::deserialize(json)? {
        Some(Subject::Shape(_) | Subject::Image(_)) => {
            Err(serde::de::Error::custom("a photograph's shape cannot name a file here"))
        }
        shape => Ok(shape),
    }
}

impl Trim {
    /// The pixels that are left of a picture of this size.
    pub(super) fn of(self, size: [usize; 2]) -> Rect {
        let (Self([left, top, right, bottom]), [width, height]) =
            (self, size.map(|side| side as f64));
        Rect::new(
            point(left * width, top * height),
            point((1.0 - right) * width, (1.0 - bottom) * height),
        )
    }
}

impl FromStr for Trim {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let share =
            |part: &str| Some(part.trim().trim_end_matches('%').parse::<f64>().ok()? / 100.0);
        match Option::<Vec<f64>>::from_iter(text.split(',').map(share)).as_deref() {
            Some(&[all]) => Ok(Self([all; 4])),
            Some(&[sides, ends]) => Ok(Self([sides, ends, sides, ends])),
            Some(&[left, top, right, bottom]) => Ok(Self([left, top, right, bottom])),
            _ => Err("write the percentages to cut off the left, top, right and bottom, such as 20,0,20,35".into()),
        }
    }
}
