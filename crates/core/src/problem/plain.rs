//! Puts things in a user's words.

/// The complaints of serde name Rust's types.
/// So `invalid type: integer 3, expected struct Bed` becomes `write a group of keys, not 3`.
pub fn in_plain_words(complaint: &str) -> String {
    let complaint = complaint
        .replace("unknown field", "unknown key")
        .replace("missing field", "missing key")
        .replace("unknown variant", "unknown word");
    let mismatch = ["invalid type: ", "invalid value: "].iter().find_map(|opening| {
        let (before, rest) = complaint.split_once(opening)?;
        Some((before, rest.rsplit_once(", expected ")?))
    });
    let Some((before, (found, wanted))) = mismatch else { return complaint };
    // A line, a key or a place in the JSON may follow.
    let end = ["\n", " at line "].iter().filter_map(|it| wanted.find(it)).min();
    let (wanted, after) = wanted.split_at(end.unwrap_or(wanted.len()));
    let wanted = match wanted {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, from 0 up",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" | "path string" => "text in quotes",
        "a sequence" => "a list",
        "string or map" | "string or table" | "variant identifier" => "a word in quotes",
        _ if wanted.contains("struct ") || wanted == "a map" => "a group of keys",
        _ if wanted.contains("enum ") => "a word in quotes",
        _ => wanted,
    };
    let kinds = ["integer ", "floating point ", "boolean ", "string "];
    let found = match found {
        "sequence" => "a list",
        "map" => "a group of keys",
        "unit value" | "null" => "nothing",
        _ => kinds.iter().find_map(|kind| found.strip_prefix(kind)).unwrap_or(found),
    };
    format!("{before}write {wanted}, not {}{after}", found.trim_matches('`'))
}

/// A time as people say it.
pub fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
