//! The flags that say how to read a file, where to put it, and which of its layers to draw.

use std::path::PathBuf;

use penwalk::Length;
use penwalk::pipeline::values::{self, degrees, factor, layer_speed, number};
use penwalk::pipeline::{ByLayer, FillKind, Layers, Layout, Reading};

#[derive(clap::Args)]
pub(super) struct LayoutArgs {
    /// Enlarge or shrink the drawing: 2, 0.5 or 50%
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    scale: Option<f64>,
    /// Turn the drawing clockwise
    #[arg(long, value_name = "DEGREES", value_parser = degrees, allow_negative_numbers = true)]
    rotate: Option<f64>,
    /// Move the ink to the middle of the paper
    #[arg(long, alias = "centre")]
    center: bool,
}

impl LayoutArgs {
    pub(super) fn apply(self, layout: &mut Layout) {
        layout.scale = self.scale;
        layout.rotate = self.rotate;
        layout.center = self.center;
    }
}

#[derive(clap::Args)]
pub(super) struct LayerArgs {
    /// Show the file's layers or colors, with their pens, and stop
    #[arg(long)]
    pub(super) list_layers: bool,
    /// Plot only this layer, by name, number or color; repeat for an order
    #[arg(long = "layer", value_name = "LAYER")]
    picked: Vec<String>,
    /// Leave out this layer, or all lines of this color; repeatable
    #[arg(long = "skip-layer", value_name = "LAYER", hide_short_help = true)]
    skipped: Vec<String>,
    /// Draw a layer or a pen at its own speed, in mm/s, as in red=20 or pen2=20; repeatable
    #[arg(long = "layer-speed", value_name = "LAYER=SPEED", value_parser = layer_speed, hide_short_help = true)]
    speeds: Vec<(String, f64)>,
    /// Your pens in order, as in black,red,#1848c0; each line gets the nearest
    #[arg(long, value_name = "COLORS", value_delimiter = ',')]
    pens: Vec<String>,
    /// Make a layer of each color, even if the file has layers of its own
    #[arg(long, hide_short_help = true)]
    by_color: bool,
}

impl LayerArgs {
    pub(super) fn apply(self, layers: &mut Layers) {
        layers.layer = self.picked;
        layers.skip_layer = self.skipped;
        layers.layer_speed = self.speeds;
        layers.pens = self.pens;
        layers.by_color = self.by_color;
    }
}

#[derive(clap::Args)]
pub(super) struct ReadingArgs {
    /// Shade filled shapes by their tone: hatch, cross, concentric or doodle
    ///
    /// For one layer or color, write LAYER=KIND. The kind outline draws only the edge.
    #[arg(long, value_name = "KIND", value_parser = values::fill)]
    fill: Vec<ByLayer<FillKind>>,
    /// Outline filled shapes and hatch them evenly, whatever their tone
    #[arg(long, hide_short_help = true)]
    hatch: bool,
    /// Hatch at this angle, counterclockwise from level; repeatable, also as LAYER=DEGREES [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = values::hatch_angle, allow_negative_numbers = true, hide_short_help = true)]
    hatch_angle: Vec<ByLayer<f64>>,
    /// Hatch, or shade black, with lines this far apart [default: the pen's width]
    #[arg(long, value_name = "LENGTH", hide_short_help = true)]
    hatch_spacing: Option<Length>,
    /// The font for text: sans, serif, script, gothic, or an SVG font's file
    ///
    /// There are also sans-bold, serif-bold, serif-italic, serif-bold-italic and script-bold.
    /// All have Greek and Cyrillic.
    #[arg(long, value_name = "NAME|FILE")]
    font: Option<PathBuf>,
    /// Leave out lines that are hidden behind filled shapes
    #[arg(long)]
    remove_hidden: bool,
    /// Pixels to the inch in an SVG file that gives no real size [default: 96]
    #[arg(long, value_name = "N", value_parser = number)]
    dpi: Option<f64>,
    /// How G-code lifts the pen: z, spindle, fan, servo or moves; z:5,0 is down at 5 and up at 0
    /// [default: detected]
    #[arg(long, value_name = "HOW", hide_short_help = true)]
    pen_lift: Option<String>,
}

impl ReadingArgs {
    pub(super) fn apply(self, reading: &mut Reading) {
        if let Some(font) = &self.font {
            reading.set_font(font);
        }
        reading.fill = self.fill;
        reading.hatch = self.hatch;
        reading.hatch_angle = self.hatch_angle;
        reading.hatch_spacing = self.hatch_spacing;
        reading.remove_hidden = self.remove_hidden;
        reading.dpi = self.dpi;
        reading.pen_lift = self.pen_lift;
    }
}
