//! Reads a file as one area, for a doodle to fill.

use anyhow::Result;

use super::Svg;
use crate::geom::Region;
use crate::problem::{Warning, WarningKind};
use crate::scene;

/// The silhouette of an SVG or SVGZ file, and the file's warnings.
pub(crate) fn read_shape(bytes: &[u8]) -> Result<(Region, Vec<Warning>)> {
    let Svg { scenes, mut warnings, .. } =
        Svg::parse(crate::import::unpack(bytes.to_vec())?, None, None)?;
    // A shape is refitted, so its true size does not matter.
    warnings.retain(|warning| warning.kind() != WarningKind::UnsureSize);
    Ok((scene::silhouette(&scenes[0])?, warnings))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom;

    fn area(body: &str) -> Result<f64> {
        let file =
            format!(r#"<svg width="100mm" height="100mm" viewBox="0 0 100 100">{body}</svg>"#);
        let (region, _) = read_shape(file.as_bytes())?;
        Ok(region.rings().iter().map(|ring| geom::ring_area(ring)).sum::<f64>().abs().round())
    }

    #[test]
    fn the_shape_is_what_shows_as_filled_or_else_what_is_enclosed() {
        let square = |side: u32, more: &str| {
            format!(r#"<rect x="10" y="10" width="{side}" height="{side}" {more}/>"#)
        };
        let (white, line) = (r#"fill="white""#, r#"fill="none" stroke="red""#);
        let ground = r#"<rect width="100" height="100" fill="linen"/>"#;
        let clip = format!(r#"<clipPath id="c">{}</clipPath>"#, square(5, ""));
        let notes = |shapes: String| {
            format!(r#"<g inkscape:groupmode="layer" inkscape:label="% notes">{shapes}</g>"#)
        };
        for (body, expected) in [
            (square(20, "") + &square(10, ""), 400.0),
            (square(20, "") + &square(10, white) + &square(5, ""), 325.0),
            (ground.to_owned() + &square(20, "") + &square(50, line), 400.0),
            (square(20, line) + &square(10, line), 300.0),
            (clip + &square(20, r#"clip-path="url(#c)""#), 25.0),
            (square(20, "") + &notes(square(10, white) + &square(50, "")), 400.0),
            (notes(square(20, "")), 400.0),
            (square(500, ""), 8100.0),
            (ground.to_owned(), 10_000.0),
        ] {
            assert_eq!(area(&body).unwrap(), expected, "{body}");
        }
        assert!(area(r#"<path d="M9 9h9v9" fill="none" stroke="red"/>"#).is_err());
    }
}
