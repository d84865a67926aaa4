//! The files that a request names, and the writing of them.

use std::fs;
use std::path::{Path, PathBuf};

use penwalk_core::files::{self, Staged};
use penwalk_core::problem::{Error, ErrorKind, Message, Warning, WarningKind, message};
use penwalk_core::sheet::Bulk;
use penwalk_machine::device::Profile;
use same_file::Handle;

use super::{Format, Outputs};
use crate::export::{Export, earlier_run, name_when_old};
use crate::request::usage;
use crate::store::Store;

/// What [`Plan::write`](super::Plan::write) did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// Formats that hold one sheet get a numbered file for each.
    pub files: Vec<PathBuf>,
    /// The file that was named `-`, for the caller to pass on.
    pub standard_output: Vec<u8>,
    /// What there is to say of files that were there before.
    pub warnings: Vec<Warning>,
}

/// Outputs whose formats are known, and whose folders exist.
#[derive(Clone, Debug)]
pub(super) struct Destinations {
    files: Vec<(PathBuf, Format)>,
    /// No output keeps all that an input holds, so none may replace one.
    inputs: Vec<PathBuf>,
    /// The plotter that HP-GL or G-code is for, if not the plan's own.
    pub(super) write_for: Option<Profile>,
    show_travel: bool,
    show_reach: bool,
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Tells a plain file from every other, whatever it is called. Opening a pipe could block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

impl Outputs {
    /// Whether one of them goes to standard output.
    #[doc(hidden)]
    pub fn has_standard_output(&self) -> bool {
        self.output.iter().any(|path| is_stdout(path))
    }

    /// `inputs` are the files that the request itself reads.
    pub(super) fn settle(
        &self,
        inputs: Vec<PathBuf>,
        store: &Store,
    ) -> Result<Destinations, Error> {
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
                // Whoever made a folder of that name might later remove their home by mistake.
                let remedy = match folder.starts_with("~") {
                    true => "write the home folder's name in full",
                    false => "make it first",
                };
                let (path, folder) = (path.display(), folder.display());
                let cause = format!("cannot write {path}: there is no folder {folder}");
                return Err(Error::new(ErrorKind::Unwritable, cause).with_remedy(remedy));
            }
            files.push((path.clone(), format));
        }
        if self.output.iter().filter(|path| is_stdout(path)).count() > 1 {
            return Err(usage("standard output can hold one thing", "write the rest to files"));
        }
        let write_for = self.write_for.as_deref().map(|name| store.profile(name)).transpose()?;
        let mut inputs = [inputs, self.inputs.clone()].concat();
        inputs.extend(self.write_for.as_ref().map(PathBuf::from));
        let Self { show_travel, show_reach, .. } = *self;
        let settled = Destinations { files, inputs, write_for, show_travel, show_reach };
        self.output.iter().try_for_each(|path| settled.refuse_overwrite(path, "output"))?;
        if settled.write_for.is_some() && !settled.has(Format::Hpgl) && !settled.has(Format::Gcode)
        {
            let cause = message!("[write_for] is for HP-GL and G-code files");
            return Err(usage(cause, message!("name one with [output], or leave it out")));
        }
        Ok(settled)
    }
}

impl Destinations {
    pub(super) fn has(&self, wanted: Format) -> bool {
        self.files.iter().any(|(_, format)| *format == wanted)
    }

    pub(super) fn are_all(&self, wanted: Format) -> bool {
        !self.files.is_empty() && self.files.iter().all(|(_, format)| *format == wanted)
    }

    /// The input that lies at `path`, if any does.
    fn input_at(&self, path: &Path) -> Option<&PathBuf> {
        let file = identity(path).filter(|_| !is_stdout(path))?;
        self.inputs.iter().find(|input| {
            let read = if is_stdout(input) { Handle::stdin().ok() } else { identity(input) };
            read.as_ref() == Some(&file)
        })
    }

    pub(super) fn refuse_overwrite(&self, path: &Path, setting: &'static str) -> Result<(), Error> {
        let Some(input) = self.input_at(path) else { return Ok(()) };
        let name = if is_stdout(input) { path } else { input };
        let cause = format!(" would replace {}, which is being read", name.display());
        Err(usage(Message::setting(setting).then(cause), "choose another name"))
    }

    pub(super) fn implied_devices(&self) -> Vec<&'static str> {
        let formats = self.files.iter().filter(|_| self.write_for.is_none());
        formats.filter_map(|(_, format)| format.usual_device()).collect()
    }

    pub(super) fn check_language(&self, own: Option<&Profile>) -> Result<(), Error> {
        let Some(profile) = self.write_for.as_ref().or(own) else { return Ok(()) };
        let Some((path, format)) = self.files.iter().find(|it| !it.1.suits(profile)) else {
            return Ok(());
        };
        let (name, language, path) = (&profile.name, profile.language(), path.display());
        let cause = format!("the {name} speaks {language}, so {path} cannot be written for it");
        let remedy = message!(
            "choose another [device] or a format in its language, or keep these lines with [write_for {}]",
            format.usual_device().unwrap_or_default()
        );
        Err(usage(cause, remedy))
    }

    /// Files for plotters hold `export`, and the others show `picture`.
    pub(super) fn write(&self, export: &Export, picture: &Export) -> Result<Written, Error> {
        let Self { show_travel, show_reach, .. } = *self;
        if show_travel || show_reach {
            // Guides are drawn on a copy.
            let remedy = message!("leave out [show_travel] and [show_reach]");
            picture.sheets.iter().map(Bulk::of_sheet).sum::<Bulk>().check("the picture", remedy)?;
        }
        let picture = Export { show_travel, show_reach, ..*picture };
        let export = export.written_for(self.write_for.as_ref());
        let (mut staged, mut written, mut earlier) = (Vec::new(), Written::default(), Vec::new());
        for (path, format) in &self.files {
            let export = if format.usual_device().is_some() { &export } else { &picture };
            if is_stdout(path) {
                written.standard_output = export.to_bytes(*format, ErrorKind::Unwritable)?;
                continue;
            }
            let names = export.names(path, *format);
            names.iter().try_for_each(|name| self.refuse_overwrite(name, "output"))?;
            // Beside a lone file, numbered ones may well be other drawings.
            let is_numbered = names.len() > 1;
            if !format.holds_many_sheets() && (is_numbered || !path.exists()) {
                earlier.push((earlier_run(path), is_numbered));
            }
            staged.extend(export.stage(path, *format)?);
            written.files.extend(names);
        }
        staged.into_iter().try_for_each(Staged::commit)?;
        for (mut old, is_numbered) in earlier {
            old.retain(|name| !written.files.contains(name) && self.input_at(name).is_none());
            written.warnings.extend(tell_apart(&old, is_numbered));
        }
        Ok(written)
    }
}

/// Keeps `old` sheets from being plotted among the new ones. Nothing is deleted.
fn tell_apart(old: &[PathBuf], renames: bool) -> Option<Warning> {
    let names = match old {
        [] => return None,
        [only] => format!("{} is", files::name(only)),
        [first, .., last] => format!("{} to {} are", files::name(first), files::name(last)),
    };
    let warning = Warning::new(
        WarningKind::OldFiles,
        format!("{names} not among the files that were just written"),
    );
    let is_renamed = renames && old.iter().all(|it| fs::rename(it, name_when_old(it)).is_ok());
    Some(warning.with_remedy(match is_renamed {
        true => "to keep them apart, .old has been added to their names",
        false => "take care not to plot them by mistake",
    }))
}
