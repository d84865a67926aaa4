//! Builds every profile in `devices` into the binary, so that a new plotter is one file.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=devices");
    let mut profiles = Vec::new();
    for entry in fs::read_dir("devices")? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            profiles.push((name.to_owned(), fs::read_to_string(&path)?));
        }
    }
    profiles.sort();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("profiles.rs"), format!("&{profiles:?}"))
}
