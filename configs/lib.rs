//! The files of this folder, as text. It is a crate so that they are packaged with the others.

macro_rules! rules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("rules/", $name, ".toml")))),*] };
}

/// The name and the text of each rule file, Monro's first.
pub const RULES: &[(&str, &str)] =
    &rules!("monro", "tartan", "shards", "pinwheel", "trefoil", "rosette", "fret", "snowflake");

/// The name and the text of each profile, in the order of the alphabet.
pub const DEVICES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/profiles.rs"));
