//! Layers and pens.

use super::{Plot, page};
use crate::support::Desk;

const LAYERED: &str = r##"
    <g inkscape:groupmode="layer" inkscape:label="Sky 0.3" stroke="navy"><path d="M9 9h10"/></g>
    <g inkscape:groupmode="layer" inkscape:label="1" stroke="darkred"><path d="M9 19h20"/></g>
    <g inkscape:groupmode="layer" inkscape:label="Ink"><path d="M9 29h30"/>
      <g inkscape:groupmode="layer" inkscape:label="Detail" stroke="#e11"><path d="M9 39h5"/></g></g>"##;

#[test]
fn layers_are_listed_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("in.svg", page(LAYERED));
    let listed = desk.ok(&["plot", "in.svg", "--list-layers", "-o", "out.svg"]).stdout;
    assert!(listed.contains("3  Ink      2 strokes, 35 mm, in #000000 and other"), "{listed}");
    assert!(!desk.path("out.svg").exists());
    assert_eq!(desk.json(&["plot", "in.svg", "--list-layers"])["layers"][0]["name"], "Sky 0.3");
    desk.fails(&["plot", "in.svg", "--layer", "Sea"], 1, &["no layer \"Sea\"", "\"Sky 0.3\""]);
}

#[test]
fn layers_are_picked_in_order_by_name_then_number_or_color() {
    let plot = Plot::of(LAYERED, &["--layer", "3", "--layer", "1", "--layer", "navy"]);
    assert_eq!((&*plot.layers("name"), &*plot.layers("pen")), ("Ink 1 Sky 0.3", "1 2 3"));
    assert_eq!(Plot::of(LAYERED, &["--skip-layer", "sky 0.3"]).layers("name"), "1 Ink");
    Plot::of(LAYERED, &["--skip-layer", "#e11"]).has_length(60.0).warns(&[]);
}

#[test]
fn a_layer_of_several_colors_is_pointed_out_and_can_be_parted() {
    Plot::of(LAYERED, &[]).warns(&["all the colors in \"Ink\""]);
    assert_eq!(
        Plot::of(LAYERED, &["--by-color"]).warns(&[]).layers("name"),
        "#000080 #8b0000 #000000 #ee1111"
    );
}

#[test]
fn each_line_goes_to_the_nearest_pen_in_the_order_of_the_pens() {
    let plot = Plot::of(LAYERED, &["--pens", "black,green,red,blue"]);
    assert_eq!((&*plot.layers("pen"), &*plot.layers("pen_down_mm")), ("1 3 4", "30.0 25.0 10.0"));
    let picked =
        Plot::of(LAYERED, &["--pens", "black,red,blue", "--layer", "Sky 0.3", "--layer", "1"]);
    assert_eq!(picked.layers("name"), "blue red");
}

#[test]
fn a_speed_slows_its_layer_alone_and_reaches_the_plotter() {
    let seconds =
        |plot: &Plot, layer: usize| plot.json["layers"][layer]["seconds"].as_f64().unwrap();
    let (usual, slow) = (Plot::of(LAYERED, &[]), Plot::of(LAYERED, &["--layer-speed", "Ink=5"]));
    assert!(
        seconds(&slow, 2) > seconds(&usual, 2) + 6.0 && seconds(&slow, 0) == seconds(&usual, 0)
    );
    let desk = Desk::new();
    desk.write("in.svg", page(LAYERED));
    desk.ok(&["plot", "in.svg", "--layer-speed", "Ink=7", "--fit", "-o", "out.gcode"]);
    assert!(desk.read("out.gcode").contains("F420"));
}

#[test]
fn layers_fitted_in_separate_runs_line_up() {
    let (all, one) = (Plot::of(LAYERED, &["--fit"]), Plot::of(LAYERED, &["--fit", "--layer", "1"]));
    assert_eq!(one.strokes, all.strokes[1..2]);
}
