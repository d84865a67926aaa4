//! `penwalk trace`, on pictures of lines that are known.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use crate::picture::Picture;
use crate::support::{Desk, assert_same_ink, data, distance, length, svg_strokes};

type Lines = Vec<Vec<[f64; 2]>>;

/// The picture is 100 × 75 mm, at about 200 pixels to the inch.
const PIXELS_TO_A_MM: f64 = 8.0;
const BLACK: [u8; 3] = [25; 3];

/// Lines of an ink and a width, on cream paper with grain, lit from one side.
fn photograph(inks: &[(&Lines, [u8; 3], f64)]) -> Desk {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let grain = Vec::from_iter((0..800 * 600).map(|_| random.random_range(-9.0..9.0)));
    let picture = Picture::new(800, 600, |x, y| {
        let at = [x, y].map(|it| (it as f64 + 0.5) / PIXELS_TO_A_MM);
        let mut color = [245.0, 238.0, 220.0];
        for &(lines, ink, width) in inks {
            let segments = lines.iter().flat_map(|line| line.windows(2));
            let nearest = segments.map(|ends| distance(at, ends)).fold(f64::MAX, f64::min);
            let cover = ((width / 2.0 - nearest) * PIXELS_TO_A_MM + 0.5).clamp(0.0, 1.0);
            color = [0, 1, 2].map(|it| color[it] + cover * (f64::from(ink[it]) - color[it]));
        }
        color.map(|it| (it * (1.0 - 0.004 * at[0]) + grain[800 * y + x]) as u8)
    });
    let desk = Desk::new();
    desk.write("in.png", picture.png());
    desk
}

fn trace(desk: &Desk, flags: &[&str]) -> (Value, Lines) {
    let fixed = ["trace", "in.png", "--paper", "100x75", "--margin", "0", "-o", "out.svg"];
    let json = desk.json(&[&fixed, flags].concat());
    (json, svg_strokes(&desk.read("out.svg")))
}

#[test]
fn each_line_is_found_once_in_uneven_light_with_its_corners_and_no_whiskers() {
    let round = |step| f64::from(step * 6).to_radians().sin_cos();
    let lines = vec![
        (0..=60).map(round).map(|(sin, cos)| [72.0 + 18.0 * cos, 30.0 + 18.0 * sin]).collect(),
        vec![[8.0, 8.0], [40.0, 8.0], [40.0, 30.0], [8.0, 30.0], [8.0, 8.0]],
        vec![[8.0, 65.0], [18.0, 45.0], [28.0, 65.0], [38.0, 45.0]],
        vec![[50.0, 68.0], [92.0, 20.0]],
    ];
    for width in [0.3, 0.9] {
        let (_, found) = trace(&photograph(&[(&lines, BLACK, width)]), &[]);
        assert_same_ink(&found, &lines, 0.3);
        assert!((length(&found) / length(&lines) - 1.0).abs() < 0.01, "{}", length(&found));
    }
}

#[test]
fn crossings_go_straight_through() {
    let lines = vec![
        vec![[10.0, 10.0], [90.0, 65.0]],
        vec![[10.0, 55.0], [90.0, 20.0]],
        vec![[25.0, 5.0], [25.0, 70.0]],
    ];
    let (_, found) = trace(&photograph(&[(&lines, BLACK, 0.8)]), &["--optimize", "off"]);
    let chords = Vec::from_iter(found.iter().map(|line| vec![line[0], line[line.len() - 1]]));
    assert_eq!(found.len(), 3);
    assert_same_ink(&chords, &lines, 0.3);
    assert_same_ink(&found, &lines, 0.3);
}

#[test]
fn each_ink_gets_a_pen_unless_fewer_are_given() {
    let row = |y| vec![vec![[10.0, y], [90.0, y]]];
    let inks = [
        (&row(15.0), BLACK, 0.5),
        (&row(35.0), [200, 30, 30], 0.5),
        (&row(55.0), [30, 50, 180], 0.5),
    ];
    let desk = photograph(&inks);
    let (json, _) = trace(&desk, &[]);
    let color =
        |layer: &Value| layer["color"].as_str().unwrap().parse::<penwalk::Color>().unwrap().0;
    let mut colors = Vec::from_iter(json["layers"].as_array().unwrap().iter().map(color));
    colors.iter_mut().for_each(|color| *color = color.map(|it| it / 128));
    colors.sort_unstable();
    assert_eq!(colors, [[0, 0, 0], [0, 0, 1], [1, 0, 0]], "{json}");
    let (json, found) = trace(&desk, &["--pens", "black"]);
    assert!(json["layers"].as_array().unwrap().iter().all(|layer| layer["pen"] == 1));
    assert_same_ink(&found, &[row(15.0), row(35.0), row(55.0)].concat(), 0.3);
}

#[test]
fn a_solid_area_is_outlined_or_filled() {
    let (line, bar) =
        (vec![vec![[10.0, 10.0], [90.0, 10.0]]], vec![vec![[40.0, 45.0], [60.0, 45.0]]]);
    let desk = photograph(&[(&line, BLACK, 0.5), (&bar, BLACK, 16.0)]);
    let (json, found) = trace(&desk, &[]);
    assert_eq!((&json["center_lines"], &json["outlines"]), (&1.into(), &1.into()), "{json}");
    let on_edge = |&at: &[f64; 2]| at[1] < 11.0 || (distance(at, &bar[0]) - 8.0).abs() < 0.3;
    assert!(found.iter().flatten().all(on_edge));
    let filled = trace(&desk, &["--fill", "hatch", "--pen-width", "0.5"]).1;
    let area = 20.0 * 16.0 + 64.0 * std::f64::consts::PI;
    assert!((0.9..1.2).contains(&((length(&filled) - 80.0) * 0.5 / area)), "{}", length(&filled));
    let (json, _) = trace(&desk, &["--widest-line", "20"]);
    assert_eq!(json["outlines"], 0);
}

#[test]
fn a_picture_gives_the_same_lines_at_any_size() {
    let (line, bar) =
        (vec![vec![[10.0, 10.0], [90.0, 10.0]]], vec![vec![[40.0, 45.0], [60.0, 45.0]]]);
    let desk = photograph(&[(&line, BLACK, 0.5), (&bar, BLACK, 6.0)]);
    let mut small = trace(&desk, &["--area", "0,0,20,15", "--keep-page"]).1;
    small.iter_mut().flatten().for_each(|at| *at = at.map(|mm| 5.0 * mm));
    assert_same_ink(&small, &trace(&desk, &[]).1, 0.2);
}

#[test]
fn brown_is_another_ink_than_yellow() {
    let row = |y| vec![vec![[10.0, y], [90.0, y]]];
    let desk = photograph(&[(&row(15.0), [120, 70, 30], 0.8), (&row(55.0), [240, 190, 20], 0.8)]);
    assert_eq!(trace(&desk, &[]).0["layers"].as_array().unwrap().len(), 2);
}

#[test]
fn a_file_of_lines_is_sent_on_to_plot() {
    Desk::new().fails(&["trace", &data("dxf/r12.dxf")], 1, &["r12.dxf", "penwalk plot"]);
}

#[test]
fn bare_paper_is_refused_whatever_its_grain() {
    photograph(&[]).fails(&["trace", "in.png"], 1, &["in.png", "no lines", "--faintest"]);
}
