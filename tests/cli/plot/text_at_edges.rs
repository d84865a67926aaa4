//! Text that meets the edge of its page, its box or its path.

use super::{Plot, page};
use crate::support::{Desk, data};

const OVER_THE_EDGE: &str =
    r#"<text x="70" y="40" font-size="10">Featherstone<tspan fill="red">haugh</tspan></text>"#;

#[test]
fn text_that_the_page_would_cut_is_refused_unless_it_is_fitted_or_cropped() {
    let (desk, name) = (Desk::new(), data("lettering/long_name.svg"));
    let refused = desk.run(&["plot", &name, "--json"]);
    assert!(refused.code == Some(1) && refused.stdout.contains("off_paper"), "{}", refused.stdout);
    desk.fails(&["plot", &name], 1, &["on the left", "--fit", "--crop 0,0,162,114"]);
    let cropped = desk.json(&["plot", &name, "--crop", "0,0,162,114"]);
    assert_eq!(cropped["bounds_mm"][2], 162.0);

    let whole = Plot::of(&OVER_THE_EDGE.replace("70", "2"), &["--fit"]);
    let framed =
        r#"<clipPath id="c"><rect width="100" height="80"/></clipPath><g clip-path="url(#c)">"#;
    for body in [OVER_THE_EDGE.into(), format!("{framed}{OVER_THE_EDGE}</g>")] {
        let fitted = Plot::of(&body, &["--fit"]);
        fitted.warns(&[]).has_length(whole.length()).has_bounds(whole.bounds());
    }
}

#[test]
fn text_beside_the_page_is_left_out_with_a_warning() {
    let body = r#"<path d="M9 9H50"/><text x="120" y="40" font-size="10">Scratch</text>"#;
    Plot::of(body, &[]).has_length(41.0).warns(&["cut off"]);
}

#[test]
fn the_refusal_gives_the_page_its_number_in_the_file() {
    let pages =
        [0, 200, 400].map(|x| format!(r#"<inkscape:page x="{x}" y="0" width="100" height="80"/>"#));
    let view = r#"<namedview xmlns="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">"#;
    let third = OVER_THE_EDGE.replace("70", "470");
    let desk = Desk::new();
    desk.write(
        "in.svg",
        page(&format!(r#"{view}{}</namedview><path d="M9 9H50"/>{third}"#, pages.concat())),
    );
    desk.fails(&["plot", "in.svg"], 1, &["page 3 of in.svg runs off the paper"]);
    let fitted = desk.json(&["plot", "in.svg", "--fit", "--landscape"]);
    assert_eq!(
        (fitted["layers"].as_array().unwrap().len(), &fitted["warnings"][0]),
        (3, &().into())
    );
}

#[test]
fn wrapped_text_stays_in_its_box() {
    for width in [38, 39, 40, 41, 42, 43, 44] {
        let words = "HH HH HH HHH HH HHHH H HH";
        for body in [
            format!(
                r#"<text x="10" y="12" font-size="9" style="inline-size:{width}px">{words}</text>"#
            ),
            format!(
                r#"<foreignObject x="10" width="{width}" height="80">
                <div xmlns="http://www.w3.org/1999/xhtml" style="font-size:9px">{words}</div></foreignObject>"#
            ),
        ] {
            let right = Plot::of(&body, &[]).bounds()[2];
            assert!(right <= 10.0 + f64::from(width), "{right}: {body}");
        }
    }
}

#[test]
fn letters_past_the_end_of_their_path_get_a_warning() {
    let along = |words| {
        format!(
            r##"<path id="p" d="M9 40H40"/><text font-size="10"><textPath href="#p">{words}</textPath></text>"##
        )
    };
    Plot::of(&along("Hi ho"), &[]).warns(&[]);
    Plot::of(&along("Featherstonehaugh"), &[]).warns(&["past the end"]);
}
