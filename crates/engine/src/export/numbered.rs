//! The names of files that hold one sheet each.

use std::path::{Path, PathBuf};

/// No run writes more sheets than so many digits count.
const MOST_DIGITS: u32 = 6;

/// `path` itself for one sheet, and otherwise a numbered name beside it for each.
pub fn numbered_names(path: &Path, sheets: usize) -> Vec<PathBuf> {
    match sheets {
        1 => vec![path.to_owned()],
        _ => (1..=sheets).map(|number| name(path, number, sheets.to_string().len())).collect(),
    }
}

/// The files that are numbered as a run that was given `path` would have left them.
pub(crate) fn earlier_run(path: &Path) -> Vec<PathBuf> {
    let run = |digits: u32| {
        let names = (1..10_usize.pow(digits)).map(|number| name(path, number, digits as usize));
        let found = Vec::from_iter(names.take_while(|name| name.is_file()));
        let is_a_run = found.len() > 1 && found.len().ilog10() + 1 == digits;
        if is_a_run { found } else { Vec::new() }
    };
    (1..=MOST_DIGITS).flat_map(run).collect()
}

/// A free name for an old file, which a pattern such as `poster-*.svg` does not match.
pub(crate) fn name_when_old(path: &Path) -> PathBuf {
    let mut name = path.with_added_extension("old");
    for number in 2.. {
        if name.symlink_metadata().is_err() {
            break;
        }
        name.set_extension(format!("old{number}"));
    }
    name
}

fn name(path: &Path, number: usize, digits: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:0digits$}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
