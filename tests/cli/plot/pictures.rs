//! penwalk's pictures beside those of rsvg-convert, which shares no code with it.

use std::fs;
use std::process::Command;

use crate::picture::Picture;
use crate::support::{Desk, can_run, data};

const WIDTH_PIXELS: &str = "700";

/// The widths of the lines differ, and so does the smoothing of their edges.
const SLACK_PIXELS: usize = 2;

fn render(desk: &Desk, name: &str) -> Picture<1> {
    // A pen makes no mitered points.
    desk.write("pen.css", "* { stroke-linejoin: round !important }");
    let mut rsvg = Command::new("rsvg-convert");
    rsvg.arg("--stylesheet").arg(desk.path("pen.css"));
    let png = rsvg.args(["-b", "white", "-w", WIDTH_PIXELS]).arg(desk.path(name)).output().unwrap();
    assert!(png.status.success(), "{}", String::from_utf8_lossy(&png.stderr));
    Picture::decode(png.stdout).gray()
}

/// How many clearly inked pixels of `this` have no trace of ink near them in `other`.
fn strays(this: &Picture<1>, other: &Picture<1>) -> usize {
    let near = |at: usize| at.saturating_sub(SLACK_PIXELS)..=at + SLACK_PIXELS;
    let is_inked = |x, y| x < other.width && y < other.height && other.at(x, y)[0] < 252;
    let inked = this.places().filter(|&(x, y)| this.at(x, y)[0] < 200);
    inked.filter(|&(x, y)| !near(x).any(|x| near(y).any(|y| is_inked(x, y)))).count()
}

/// The pixels that differ, one way and the other, once fills are inked and hide what is behind them.
fn differences(source: &[u8], flags: &[&str]) -> [usize; 2] {
    let desk = Desk::new();
    desk.write("in.svg", source);
    let plot =
        ["plot", "in.svg", "--optimize", "off", "--hatch", "--remove-hidden", "-o", "out.svg"];
    desk.ok(&[&plot, &["--pen-width", "0.2mm"][..], flags].concat());
    let (theirs, ours) = (render(&desk, "in.svg"), render(&desk, "out.svg"));
    [strays(&theirs, &ours), strays(&ours, &theirs)]
}

#[test]
fn the_pictures_match_those_of_rsvg_convert() {
    if !can_run("rsvg-convert", &["--version"]) {
        return;
    }
    let names = "arcs_zero_radius clip_circle closed_subpaths cm_size_no_viewbox css_colours dashes \
        doctype_entities hidden_layer matplotlib_chart matplotlib_like opacity_zero page_edge \
        px_size_root_style use_symbol viewbox_centred viewbox_only visibility_override white_background";
    let inputs = names.split(' ').map(|name| format!("inputs/{name}.svg"));
    for name in inputs.chain(["svg/sampler.svg".into()]) {
        assert_eq!(differences(&fs::read(data(&name)).unwrap(), &[]), [0, 0], "{name}");
    }
    let turned = differences(&fs::read(data("svg/sampler.svg")).unwrap(), &["--rotate", "180"]);
    assert!(turned.iter().all(|&count| count > 1000), "the comparison is blind: {turned:?}");
}
