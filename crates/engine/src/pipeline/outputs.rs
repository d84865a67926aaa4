//! The files that a request names, and the writing of them.

use std::path::{Path, PathBuf};

use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_machine::device::Profile;

use super::{Format, Outputs};
use crate::export::Export;
use crate::request::usage;

/// What [`Plan::write`](super::Plan::write) did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// Formats that hold one sheet get a numbered file for each.
    pub files: Vec<PathBuf>,
    /// The file that was named `-`, for the caller to pass on.
    pub standard_output: Vec<u8>,
}

/// Outputs whose formats are known, and whose folders exist.
#[derive(Clone, Debug)]
pub(super) struct Destinations {
    files: Vec<(PathBuf, Format)>,
    show_travel: bool,
    show_reach: bool,
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl Outputs {
    /// Whether one of them goes to standard output.
    #[doc(hidden)]
    pub fn has_standard_output(&self) -> bool {
        self.output.iter().any(|path| is_stdout(path))
    }

    pub(super) fn settle(&self) -> Result<Destinations, Error> {
        let mut files = Vec::new();
        for path in &self.output {
            let format = Format::of_path(path).or_else(|formats| {
                self.format.ok_or_else(|| {
                    let remedy = message!("give it an extension or add [format]: {}", formats);
                    usage(format!("cannot tell the format of `{}`", path.display()), remedy)
                })
            })?;
            // A long plot must not end in a picture that cannot be saved.
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
                let (path, folder) = (path.display(), folder.display());
                let cause = format!("cannot write {path}: there is no folder {folder}");
                return Err(Error::new(ErrorKind::Unwritable, cause).with_remedy("make it first"));
            }
            files.push((path.clone(), format));
        }
        if self.output.iter().filter(|path| is_stdout(path)).count() > 1 {
            return Err(usage("standard output can hold one thing", "write the rest to files"));
        }
        Ok(Destinations { files, show_travel: self.show_travel, show_reach: self.show_reach })
    }
}

impl Destinations {
    pub(super) fn has(&self, wanted: Format) -> bool {
        self.files.iter().any(|(_, format)| *format == wanted)
    }

    pub(super) fn are_all(&self, wanted: Format) -> bool {
        !self.files.is_empty() && self.files.iter().all(|(_, format)| *format == wanted)
    }

    /// No output keeps all that its input holds, so none may replace it.
    pub(super) fn refuse_overwrite(&self, input: &Path) -> Result<(), Error> {
        let Ok(real) = input.canonicalize() else { return Ok(()) };
        if self.files.iter().any(|(path, _)| path.canonicalize().is_ok_and(|path| path == real)) {
            let cause = message!("[output] would replace {}, which is being read", input.display());
            return Err(usage(cause, "choose another name"));
        }
        Ok(())
    }

    pub(super) fn implied_devices(&self) -> Vec<&'static str> {
        self.files.iter().filter_map(|(_, format)| format.usual_device()).collect()
    }

    pub(super) fn check_language(&self, profile: &Profile) -> Result<(), Error> {
        let Some((path, _)) = self.files.iter().find(|(_, format)| !format.suits(profile)) else {
            return Ok(());
        };
        let (name, language, path) = (&profile.name, profile.language(), path.display());
        let cause = format!("the {name} speaks {language}, so {path} cannot be written for it");
        Err(usage(cause, message!("choose another [device], or a format in its language")))
    }

    /// Files for plotters hold `export`, and the others show `picture`.
    pub(super) fn write(&self, export: &Export, picture: &Export) -> Result<Written, Error> {
        let Self { show_travel, show_reach, .. } = *self;
        let picture = Export { show_travel, show_reach, ..*picture };
        let (mut staged, mut written) = (Vec::new(), Written::default());
        for (path, format) in &self.files {
            let export = if format.usual_device().is_some() { export } else { &picture };
            if is_stdout(path) {
                written.standard_output = export.to_bytes(*format, ErrorKind::Unwritable)?;
            } else {
                staged.extend(export.stage(path, *format)?);
            }
        }
        for (path, file) in staged {
            file.commit()?;
            written.files.push(path);
        }
        Ok(written)
    }
}
