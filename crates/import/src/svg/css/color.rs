//! CSS colors, as they look on a light screen.

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};
use svgtypes::Color;

use super::syntax::{call, list, terms};

/// No real color is longer, and the bound keeps colors within colors from recursing deeply.
const LONGEST: usize = 1000;

/// `current` is what `currentColor` stands for.
pub(in crate::svg) fn parse(text: &str, current: Color) -> Option<Color> {
    let text = Some(text).filter(|text| text.len() <= LONGEST)?.to_ascii_lowercase();
    // SVG 1.1 lets a color for printers follow the one for screens.
    let text = text.split(" icc-color").next()?.split(" device-").next()?;
    let rgba = resolve(text, current)?.to_alpha_color::<Srgb>().to_rgba8();
    Some(Color::new_rgba(rgba.r, rgba.g, rgba.b, rgba.a))
}

fn resolve(text: &str, current: Color) -> Option<DynamicColor> {
    let plain = match (text.trim(), call(text.trim())) {
        (_, Some(("light-dark", sides))) => return resolve(list(sides).first()?, current),
        (_, Some(("color-mix", arguments))) => return mix(arguments, current),
        ("currentcolor", _) => {
            let Color { red, green, blue, alpha } = current;
            let current = color::AlphaColor::<Srgb>::from_rgba8(red, green, blue, alpha);
            return Some(DynamicColor::from_alpha_color(current));
        }
        ("canvastext" | "buttontext" | "fieldtext" | "windowtext" | "buttonborder", _) => "black",
        ("canvas" | "field" | "window", _) => "white",
        ("graytext", _) => "gray",
        ("linktext", _) => "#00e",
        (other, _) => other,
    };
    // The crate knows the grays only with an a.
    color::parse_color(&plain.replace("grey", "gray")).ok()
}

/// The arguments of `color-mix(in oklab, red 30%, blue)`.
fn mix(arguments: &str, current: Color) -> Option<DynamicColor> {
    let (method, one, other) = match list(arguments)[..] {
        [method, one, other] => (method, one, other),
        [one, other] => ("in oklab", one, other),
        _ => return None,
    };
    let mut words = method.trim().strip_prefix("in ")?.split_whitespace();
    let space = match words.next()? {
        "hsl" => ColorSpaceTag::Hsl,
        "hwb" => ColorSpaceTag::Hwb,
        name => name.parse().ok()?,
    };
    let direction = match words.next() {
        Some("longer") => HueDirection::Longer,
        Some("increasing") => HueDirection::Increasing,
        Some("decreasing") => HueDirection::Decreasing,
        _ => HueDirection::Shorter,
    };
    let part = |text: &str| {
        let (share, color): (Vec<_>, Vec<_>) =
            terms(text).into_iter().partition(|word| word.ends_with('%'));
        let share = share.first().map(|it| it.trim_end_matches('%').parse::<f32>());
        Some((resolve(color.first()?, current)?, share.transpose().ok()?))
    };
    let ((one, share), (other, other_share)) = (part(one)?, part(other)?);
    let share = share.unwrap_or(100.0 - other_share.unwrap_or(50.0));
    let sum = share + other_share.unwrap_or(100.0 - share);
    let weight = Some(1.0 - share / sum).filter(|weight| (0.0..=1.0).contains(weight))?;
    let mixed = one.interpolate(other, space, direction).eval(weight);
    Some(mixed.multiply_alpha((sum / 100.0).min(1.0)))
}
