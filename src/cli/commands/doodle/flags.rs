//! The flags that say which doodle to draw, and how.

use std::path::PathBuf;

use penwalk::pipeline::values::people;
use penwalk::pipeline::{DoodleSettings, Input, Merit, Subject, Touch, WantedEnding};
use penwalk::{Color, Error, Length};

/// Flags that only steer a walk.
const WALKING: [&str; 15] = [
    "digits",
    "sheet",
    "search",
    "by",
    "from",
    "min_moves",
    "ending",
    "rules",
    "lookahead",
    "list_rules",
    "print_rules",
    "worksheet",
    "answer",
    "pupils",
    "trace",
];

#[derive(clap::Args)]
pub(super) struct ChoiceArgs {
    /// The same seed always gives the same doodle [default: a handsome one]
    #[arg(long, value_name = "N", conflicts_with_all = ["search", "by", "from"])]
    seed: Option<u64>,
    /// Steer with your own digits, such as "7203 1145"
    #[arg(long, conflicts_with_all = ["seed", "search", "by", "from", "sheet"])]
    digits: Option<String>,
    /// Draw a contact sheet of N doodles, each with its seed
    #[arg(long, value_name = "N")]
    sheet: Option<u16>,
    /// Try N seeds and keep the best
    #[arg(long, value_name = "N")]
    search: Option<u32>,
    /// What a search looks for [default: length]
    #[arg(long, value_name = "MERIT", ignore_case = true, hide_short_help = true)]
    by: Option<Merit>,
    /// The first seed to try [default: a random one]
    #[arg(long, value_name = "SEED", hide_short_help = true)]
    from: Option<u64>,
    /// Look for a doodle of at least N moves [default: 120, and 0 with --search]
    #[arg(long, value_name = "N", hide_short_help = true)]
    min_moves: Option<usize>,
    /// Look for a doodle that ends so [default: closed, and any with --search]
    #[arg(long, ignore_case = true, hide_short_help = true)]
    ending: Option<WantedEnding>,
}

impl ChoiceArgs {
    pub(super) fn apply(self, doodle: &mut DoodleSettings) {
        doodle.seed = self.seed;
        doodle.digits = self.digits;
        doodle.sheet = self.sheet;
        doodle.search = self.search;
        doodle.by = self.by;
        doodle.from = self.from;
        doodle.min_moves = self.min_moves;
        doodle.ending = self.ending;
    }
}

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// Built-in rules (see --list-rules) or a rule file [default: monro]
    #[arg(long, value_name = "NAME|FILE")]
    pub(super) rules: Option<String>,
    /// Moves to look ahead; 0 is Monro's main rules alone [default: 5]
    #[arg(long, value_name = "N")]
    lookahead: Option<u8>,
    /// List the built-in rules
    #[arg(long, hide_short_help = true)]
    pub(super) list_rules: bool,
    /// Print the rule file, as a start for your own
    #[arg(long, conflicts_with_all = ["list_rules", "lookahead"], hide_short_help = true)]
    pub(super) print_rules: bool,
}

impl RuleArgs {
    pub(super) fn apply(self, doodle: &mut DoodleSettings) {
        doodle.rules = self.rules;
        doodle.lookahead = self.lookahead;
    }
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").conflicts_with_all(WALKING))]
pub(super) struct GrowthArgs {
    /// Fill an SVG file's shape with one line; or page, circle, heart
    #[arg(long, value_name = "FILE|NAME", group = "subject")]
    shape: Option<String>,
    /// Fill the letters of a word
    #[arg(long, value_name = "TEXT", group = "subject")]
    word: Option<String>,
    /// Draw a PNG or JPEG picture with one line; `penwalk photo` is finer
    #[arg(long, value_name = "FILE", group = "subject")]
    image: Option<PathBuf>,
    /// The distance between lines [default: 2mm, and 0.75mm for a picture]
    #[arg(long, value_name = "LENGTH", requires = "subject")]
    pitch: Option<Length>,
    /// Keep an SVG shape's size and position instead of fitting it to the page
    #[arg(long, requires = "shape", conflicts_with_all = ["word", "image", "fit"], hide_short_help = true)]
    true_size: bool,
    /// Multiply the picture's contrast; 1 leaves it as it is
    #[arg(long, value_name = "FACTOR", hide_short_help = true)]
    #[arg(requires = "image", conflicts_with_all = ["shape", "word"])]
    contrast: Option<f32>,
    /// How much to stress small features such as eyes; 1 is usual and 0 none
    #[arg(long, value_name = "FACTOR", hide_short_help = true)]
    #[arg(requires = "image", conflicts_with_all = ["shape", "word"])]
    detail: Option<f32>,
    /// Put ink where the picture is light, as for a white pen on black paper
    #[arg(long, requires = "image", conflicts_with_all = ["shape", "word"], hide_short_help = true)]
    invert: bool,
}

impl GrowthArgs {
    pub(super) fn apply(self, doodle: &mut DoodleSettings) -> Result<(), Error> {
        let shape = self.shape.as_deref().map(Subject::shape_named).transpose()?;
        let image = self.image.map(|path| Subject::Image(Input::Path(path)));
        doodle.subject = shape.or(self.word.map(Subject::Word)).or(image);
        doodle.pitch = self.pitch;
        doodle.true_size = self.true_size;
        doodle.contrast = self.contrast;
        doodle.detail = self.detail;
        doodle.invert = self.invert;
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct StyleArgs {
    /// Any of rounded, weave, ribbon and checker, with commas between
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    style: Vec<Touch>,
    /// Share the line's length among N pens
    #[arg(long, value_name = "N", hide_short_help = true)]
    pens: Option<u32>,
    /// The pens' colors, such as navy,teal,#c03020; the checker style takes the last
    #[arg(long, value_delimiter = ',', hide_short_help = true)]
    colors: Vec<Color>,
}

impl StyleArgs {
    pub(super) fn apply(self, doodle: &mut DoodleSettings) {
        doodle.style = self.style;
        doodle.pens = self.pens;
        doodle.colors = self.colors;
    }
}

#[derive(clap::Args)]
pub(super) struct TeachingArgs {
    /// Draw the field, tables and digits, to do the doodle with a pencil
    #[arg(long, conflicts_with_all = ["sheet", "style", "pens", "colors"])]
    worksheet: bool,
    /// Show the finished doodle on the worksheet
    #[arg(long, requires = "worksheet", hide_short_help = true)]
    answer: bool,
    /// A worksheet for each of N pupils, or of these names, and an answer key
    #[arg(long, value_name = "N|NAMES", requires = "worksheet", hide_short_help = true)]
    #[arg(conflicts_with_all = ["digits", "trace"])]
    pupils: Option<String>,
    /// List every move, and why it is not the length that the digit asked for
    #[arg(long, conflicts_with = "sheet", hide_short_help = true)]
    pub(super) trace: bool,
}

impl TeachingArgs {
    pub(super) fn apply(self, doodle: &mut DoodleSettings) {
        doodle.worksheet = self.worksheet;
        doodle.answer = self.answer;
        if let Some((number, names)) = self.pupils.as_deref().map(people) {
            (doodle.pupils, doodle.names) = (Some(number), names);
        }
    }
}
