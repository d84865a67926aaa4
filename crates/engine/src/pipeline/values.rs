//! Reads the values of settings as people type them, and writes them so. An error says how to type one.
//!
//! Whether a value makes sense is checked with the rest of its request.

use super::{ByLayer, FillKind};

/// A value as one word of a command that may be pasted into a shell. Control characters, which
/// could act as keys there, become spaces.
pub fn quoted(value: &str) -> String {
    let word = value.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:,=+@%".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word,
        false => shlex::try_quote(&word).map(String::from).unwrap_or_default(),
    }
}

/// A finite number.
pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "write a number, with a point for decimals".into())
}

/// Such as 90, 90deg or 90°.
pub fn degrees(text: &str) -> Result<f64, String> {
    number(text.trim().trim_end_matches('°').trim_end_matches("deg"))
}

/// Such as 2, 0.5 or 50%.
pub fn factor(text: &str) -> Result<f64, String> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Ok(number(percent)? / 100.0),
        None => number(text),
    }
}

/// Such as 20 or 20mm/s.
pub fn speed(text: &str) -> Result<f64, String> {
    number(text.trim().trim_end_matches("mm/s"))
}

/// Such as 45min, 2h, 1h30min, 1:30 or 90s. A bare number is minutes.
pub fn seconds(text: &str) -> Result<f64, String> {
    let sum = |text: &str| {
        let (mut rest, mut total) = (text, 0.0);
        loop {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let amount = number(&rest[..rest.len() - after.len()]).ok()?;
            rest = after.trim_start_matches(|c: char| !c.is_ascii_digit());
            total += amount
                * match after[..after.len() - rest.len()].trim() {
                    "h" | "hr" | "hour" | "hours" | ":" => 3600.0,
                    "" | "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
                    "s" | "sec" | "second" | "seconds" => 1.0,
                    _ => return None,
                };
            if rest.is_empty() {
                return Some(total);
            }
        }
    };
    let text = text.trim().to_lowercase();
    // With two colons, the last number would be taken for minutes.
    let total = sum(&text).filter(|_| text.matches(':').count() < 2);
    total.ok_or_else(|| "write a time such as 45min, 2h or 1h30min".into())
}

/// A number of people, or their names with commas between. Gives the number and any names.
pub fn people(text: &str) -> (usize, Vec<String>) {
    if let Ok(number) = text.trim().parse() {
        return (number, Vec::new());
    }
    let names = text.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty());
    let names = Vec::from_iter(names.map(String::from));
    (names.len(), names)
}

/// A layer or a pen, and its speed: `red=20`.
pub fn layer_speed(text: &str) -> Result<(String, f64), String> {
    let pair = text.rsplit_once('=').ok_or("write a layer and a speed in mm/s, as in red=20")?;
    Ok((pair.0.to_owned(), speed(pair.1)?))
}

/// A GRBL setting's number and its value: `110=3000` or `$110=3000`.
pub fn grbl_setting(text: &str) -> Result<(u16, f64), String> {
    let pair = text.trim_start_matches('$').split_once('=');
    let pair = pair.and_then(|(key, value)| key.parse().ok().zip(number(value).ok()));
    pair.ok_or_else(|| "write a setting's number and its value, such as 110=3000".into())
}

/// A kind of fill, for all shapes or for a layer: `hatch` or `sky=hatch`.
pub fn fill(text: &str) -> Result<ByLayer<FillKind>, String> {
    by_layer(text, |kind| kind.parse::<FillKind>().map_err(|error| error.to_string()))
}

/// An angle, for all shapes or for a layer: `30` or `sky=30`.
pub fn hatch_angle(text: &str) -> Result<ByLayer<f64>, String> {
    by_layer(text, degrees)
}

fn by_layer<T>(text: &str, read: fn(&str) -> Result<T, String>) -> Result<ByLayer<T>, String> {
    Ok(match text.rsplit_once('=') {
        Some((layer, value)) => ByLayer::Only(layer.to_owned(), read(value)?),
        None => ByLayer::Rest(read(text)?),
    })
}
