//! Live text.

use super::Plot;

fn lettering(attributes: &str, content: &str) -> Plot {
    let text = format!(
        r#"<text x="50" y="40" font-size="10" fill="blue" stroke="none" {attributes}>{content}</text>"#
    );
    Plot::of(&text, &[])
}

#[test]
fn capitals_stand_on_the_baseline_at_their_anchor() {
    let [left, top, right, bottom] = lettering("", "HH").warns(&[]).bounds();
    assert!((50.0..52.0).contains(&left) && (top, bottom) == (33.0, 40.0));
    let shift = left + right - 100.0;
    lettering(r#"text-anchor="middle""#, "\n  HH ").has_bounds([
        left - shift / 2.0,
        top,
        right - shift / 2.0,
        bottom,
    ]);
    lettering(r#"style="text-anchor:end""#, "HH").has_bounds([
        left - shift,
        top,
        right - shift,
        bottom,
    ]);
    lettering(r#"dominant-baseline="central""#, "HH").has_bounds([left, 36.5, right, 43.5]);
    lettering(r#"transform="rotate(90 50 40)""#, "HH").has_bounds([
        50.0,
        left - 10.0,
        57.0,
        right - 10.0,
    ]);
}

#[test]
fn spans_have_their_own_place_size_and_color() {
    let plot = lettering(
        "",
        r#"H<tspan x="50" dy="2em" fill="red" style="font:5px serif">H</tspan><tspan visibility="hidden">y</tspan>"#,
    );
    assert_eq!((plot.bounds()[3], &*plot.layers("color")), (50.0, "#0000ff #ff0000"));
}

#[test]
fn text_follows_a_path_and_inherits_through_use() {
    let body = r##"<defs><path id="p" d="M20 10V70"/><text id="t"><textPath href="#p" startOffset="50%">H</textPath></text></defs>
        <use href="#t" font-size="10"/>"##;
    let [left, top, right, _] = Plot::of(body, &[]).bounds();
    assert!((left, right) == (20.0, 27.0) && (40.0..42.0).contains(&top));
}

#[test]
fn characters_that_the_font_lacks_are_named() {
    lettering("", "é 茶").warns(&["茶"]);
}
