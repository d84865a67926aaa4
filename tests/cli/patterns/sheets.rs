use std::process::Command;

use crate::support::{Desk, can_run, data, svg_strokes};

type Stroke = Vec<[f64; 2]>;

fn player_page(desk: &Desk, options: &[&str]) -> Vec<Stroke> {
    let command = ["patterns", "sheets", "--only", "player", "--optimize", "off", "-o", "page.svg"];
    desk.ok(&[&command, options].concat());
    svg_strokes(&desk.read("page.svg"))
}

/// The sides of the closed squares that are large enough to be grids.
fn grid_sides(strokes: &[Stroke]) -> Vec<f64> {
    let sides = strokes.iter().filter(|stroke| stroke.len() == 5).filter_map(|corners| {
        let [width, height] = [0, 1].map(|axis| (corners[2][axis] - corners[0][axis]).abs());
        (width > 40.0 && (width - height).abs() < 0.01).then_some(width)
    });
    sides.collect()
}

fn output_of(desk: &Desk, program: &str, args: &[&str]) -> Vec<u8> {
    let output = Command::new(program).args(args).current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{program}: {output:?}");
    output.stdout
}

#[test]
fn every_layout_has_cells_of_12_mm_inside_the_margins() {
    let desk = Desk::new();
    for (paper, size) in [
        ("a4", [210.0, 297.0]),
        ("letter", [215.9, 279.4]),
        ("279.4x215.9", [279.4, 215.9]),
        ("a3", [297.0, 420.0]),
    ] {
        for count in [1, 2, 4, 6] {
            let strokes = player_page(&desk, &["--paper", paper, "--per-page", &count.to_string()]);
            let sides = grid_sides(&strokes);
            assert_eq!(sides.len(), count, "{paper}");
            assert!(sides.iter().all(|&side| side >= 6.0 * 12.0), "{paper}, {count}: {sides:?}");
            let inside =
                |at: &[f64; 2]| [0, 1].iter().all(|&i| (9.9..size[i] - 9.9).contains(&at[i]));
            assert!(strokes.iter().flatten().all(inside), "{paper}, {count}");
        }
    }
}

#[test]
fn cut_marks_lie_on_lines_that_nothing_else_crosses() {
    let strokes = player_page(&Desk::new(), &["--per-page", "4"]);
    for (axis, middle) in [(0, 105.0), (1, 148.5)] {
        let near = strokes.iter().filter(|stroke| {
            stroke.iter().any(|at| at[axis] < middle + 2.0)
                && stroke.iter().any(|at| at[axis] > middle - 2.0)
        });
        let on_the_cut: Vec<bool> =
            near.map(|stroke| stroke.iter().all(|at| at[axis] == middle)).collect();
        // Three marks, and the arm of the cross that belongs to the other cut.
        assert_eq!((on_the_cut.iter().filter(|&&on| on).count(), on_the_cut.len()), (3, 4));
    }
}

#[test]
fn small_paper_takes_fewer_sheets_rather_than_smaller_cells() {
    let desk = Desk::new();
    assert_eq!(grid_sides(&player_page(&desk, &["--paper", "a5"])).len(), 2);
    assert_eq!(grid_sides(&player_page(&desk, &["--paper", "a6"])).len(), 1);
    desk.fails(
        &["patterns", "sheets", "--paper", "a5", "--per-page", "6"],
        2,
        &["12 mm", "--per-page 2"],
    );
    desk.fails(&["patterns", "sheets", "--paper", "80x80"], 2, &["larger paper"]);
    desk.fails(&["patterns", "sheets", "--per-page", "3"], 2, &["1, 2, 4 or 6"]);
}

#[test]
fn long_names_stay_on_the_page_and_missing_characters_are_reported() {
    let desk = Desk::new();
    let sheets =
        |names: &str| desk.json(&["patterns", "sheets", "--optimize", "off", "--players", names]);
    let long = sheets(&format!("Zoë,{},Łøß", "Ẃ".repeat(150)));
    assert_eq!(long["warnings"].as_array().unwrap().len(), 0);
    assert!(long["bounds_mm"][2].as_f64().unwrap() <= 200.0);
    assert!(sheets("North,東")["warnings"][0].as_str().unwrap().contains('東'));
}

#[test]
fn a_set_holds_what_its_match_needs() {
    let desk = Desk::new();
    let grids = |flags: &str| {
        let line = format!("patterns sheets --optimize off -o set.svg --players 5 {flags}");
        let files = desk.json(&Vec::from_iter(line.split(' ')))["files"].take();
        let pages = files.as_array().unwrap().iter().map(|file| desk.read(file.as_str().unwrap()));
        pages.map(|page| grid_sides(&svg_strokes(&page)).len()).sum::<usize>()
    };
    assert_eq!((grids("--only player"), grids("--only designer")), (20, 5));
    assert_eq!((grids("--only player --games 2"), grids("--only designer --games 7")), (8, 7));
    desk.fails(&["patterns", "sheets", "--games", "0"], 2, &["--games", "from 1 to 12"]);
}

#[test]
fn a_class_sits_at_tables_of_at_most_six_with_their_own_pages() {
    let line = "patterns sheets --players 28 --games 1 --optimize off";
    let result = Desk::new().json(&Vec::from_iter(line.split(' ')));
    let seats =
        Vec::from_iter(result["tables"].as_array().unwrap().iter().map(|it| &it["players"]));
    assert_eq!(seats, [6, 6, 6, 5, 5]);
    // A card, the grids, a Designer's sheet and a tally for each, and the lesson.
    assert_eq!(result["pages"], 3 * 5 + 2 * 4 + 1);
}

#[test]
fn named_pens_draw_the_colors_that_the_preview_shows() {
    let desk = Desk::new();
    let line =
        "patterns sheets --only tally --pens black,red --device hp7475a --port sim -o ink.svg";
    let layers = desk.json(&Vec::from_iter(line.split(' ')))["layers"].take();
    let pens = layers.as_array().unwrap().iter().map(|it| format!("{} {}", it["pen"], it["name"]));
    assert_eq!(Vec::from_iter(pens), [r#"1 "black""#, r#"2 "red""#]);
    let ink = desk.read("ink.svg");
    assert!(ink.contains("#000000") && ink.contains("#ff0000") && !ink.contains("#b43824"));
}

#[test]
fn each_set_of_symbols_is_drawn_differently_and_with_one_pen() {
    let desk = Desk::new();
    let pages = ["sackson", "shapes", "suits", "W,X,Y,Z"]
        .map(|set| player_page(&desk, &["--symbols", set]));
    assert!((1..pages.len()).all(|index| !pages[..index].contains(&pages[index])));
    let layers = desk.json(&["patterns", "sheets", "--optimize", "off"])["layers"].clone();
    assert!(layers.as_array().unwrap().iter().all(|layer| layer["pen"] == 1));
}

#[test]
fn the_pdfs_are_sound_vector_files_of_the_right_size() {
    if !(can_run("qpdf", &["--version"]) && can_run("pdfinfo", &["-v"])) {
        return;
    }
    let (desk, game) = (Desk::new(), data("inputs/game.txt"));
    for (command, pages, size) in [
        (&["sheets", "--games", "1"][..], 6, "595.276 x 841.89 pts (A4)"),
        (
            &["sheets", "--paper", "letter", "--per-page", "6", "--games", "1"],
            5,
            "612 x 792 pts (letter)",
        ),
        (&["puzzles", "--seed", "1", "--count", "7"], 4, "(A4)"),
        (&["score", &game], 2, "(A4)"),
    ] {
        desk.ok(&[&["patterns"], command, &["-o", "out.pdf"]].concat());
        output_of(&desk, "qpdf", &["--check", "out.pdf"]);
        let info = String::from_utf8(output_of(&desk, "pdfinfo", &["out.pdf"])).unwrap();
        let page_count = info.lines().find_map(|line| line.strip_prefix("Pages:")).unwrap();
        assert!(page_count.trim() == pages.to_string() && info.contains(size), "{info}");
        let images =
            String::from_utf8(output_of(&desk, "pdfimages", &["-list", "out.pdf"])).unwrap();
        assert_eq!(images.lines().count(), 2, "only the heading of the list: {images}");
    }
}

#[test]
fn poppler_finds_ink_on_every_page_and_none_in_the_margins() {
    if !can_run("pdftoppm", &["-v"]) {
        return;
    }
    let desk = Desk::new();
    desk.ok(&["patterns", "sheets", "--games", "1", "-o", "set.pdf"]);
    // One pixel to the millimeter.
    output_of(
        &desk,
        "pdftoppm",
        &["-png", "-scale-to-x", "210", "-scale-to-y", "297", "set.pdf", "page"],
    );
    for number in 1..=6 {
        let page = desk.picture(&format!("page-{number}.png")).gray();
        let ink = Vec::from_iter(page.places().filter(|&(x, y)| page.at(x, y)[0] < 250));
        assert!(ink.len() > 3000, "page {number}");
        assert!(
            ink.iter().all(|(x, y)| (9..=200).contains(x) && (9..=287).contains(y)),
            "page {number}"
        );
    }
}
