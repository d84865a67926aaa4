//! What would not fit in memory is refused before the work, with the settings that are to blame.

use crate::support::{Desk, data};

const A4: &str = r#"width="210mm" height="297mm" viewBox="0 0 210 297""#;

fn desk_with(shapes: &str) -> Desk {
    let desk = Desk::new();
    desk.write("in.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {A4}>{shapes}</svg>"#));
    desk
}

/// One stroke that goes up and down the page so many times.
fn zigzag(times: usize) -> Desk {
    desk_with(&format!(r#"<path fill="none" stroke="red" d="M20 20{}"/>"#, "V280V20".repeat(times)))
}

#[track_caller]
fn is_refused(desk: &Desk, command: &str, words: &[&str]) {
    let args = Vec::from_iter(command.split(' ').chain(["--json"]));
    let ran = desk.fails(&args, 1, words);
    assert!(ran.stdout.contains(r#""error_kind":"too_large""#), "{}", ran.stdout);
}

#[test]
fn copies_refills_and_seams_count_toward_the_size_of_a_plot() {
    let (desk, plot) = (zigzag(30_000), "plot in.svg --fit --optimize off");
    let copies = format!("{plot} --device axidraw --copies");
    is_refused(&desk, &format!("{copies} 500"), &["12 million points", "fewer --copies"]);
    desk.ok(&Vec::from_iter(format!("{copies} 5").split(' ')));
    let reink = format!("{plot} --device axidraw --reink 5");
    is_refused(&desk, &reink, &["2.5 million strokes", "longer --reink"]);
    is_refused(&desk, &format!("{plot} --paper 200x20000 --tile a4"), &["limit", "--tile"]);
}

#[test]
fn so_do_the_pieces_that_a_crop_makes() {
    let command = "plot in.svg --optimize off --crop 0,100,200,50";
    is_refused(&zigzag(1_300_000), command, &["2.5 million strokes", "--crop"]);
}

#[test]
fn a_simulated_plot_of_many_days_is_refused() {
    let command = "plot in.svg --fit --optimize off --device axidraw --port sim --copies 500";
    is_refused(&zigzag(500), command, &["hours", "--port sim", "--copies"]);
}

#[test]
fn a_photograph_has_a_limit_for_one_pen_and_for_all() {
    let desk = Desk::new();
    desk.write("cat.jpg", std::fs::read(data("../../plots/sources/cat.jpg")).unwrap());
    is_refused(&desk, "photo cat.jpg --paper a3 --pen-width 0.06", &["one pen", "--pen-width"]);
    let command = "photo cat.jpg --paper a1 --pens cmyk,red,green";
    is_refused(&desk, command, &["all pens", "fewer --pens"]);
}

#[test]
fn a_style_that_would_make_too_many_points_is_refused_before_the_doodle_grows() {
    let command = "doodle --shape page --paper 9000x9000 --pitch 5 --style ribbon";
    is_refused(&Desk::new(), command, &["12 million points", "--style", "--pitch"]);
}

#[test]
fn the_lines_of_a_fill_are_counted_before_they_are_made() {
    let squares = (0..20).map(|index| format!("M{} 5h9v280h-9z", 5 + 10 * index));
    let desk = desk_with(&format!(r#"<path d="{}"/>"#, String::from_iter(squares)));
    let command = "plot in.svg --fill hatch --hatch-spacing 0.0002";
    is_refused(&desk, command, &["5 million lines", "--hatch-spacing"]);
}

#[test]
fn tags_and_attributes_are_counted_together_before_they_are_parsed() {
    let desk = desk_with(&r#"<a b="" c="" d="" e="" f="" g=""/>"#.repeat(1_500_001));
    is_refused(&desk, "plot in.svg", &["12 million attributes"]);
}
